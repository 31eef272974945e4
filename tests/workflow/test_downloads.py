"""Downloads, against a server on loopback."""

import hashlib
import io
import re
import tarfile
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import yaml
from tiny_study import ROOT, choi_text, lay_out, planned, run, summary

from topicseg import TopicsegError
from topicseg.study.data.download import fetch, mirror
from topicseg.study.data.sources import Source, load_files

BODY = choi_text(0).encode()
SHA256 = hashlib.sha256(BODY).hexdigest()
DIGEST = hashlib.sha256(f"{SHA256}  a.ref\n".encode()).hexdigest()


def archive(*names):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = len(BODY)
            tar.addfile(member, io.BytesIO(BODY))
    return packed.getvalue()


BODIES = {
    "wrong": b"<html>",
    "tar": archive("top/a.ref", "top/b.txt"),
    "escape": archive("top/a.ref", "top/../../x"),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.path.strip("/")
        self.server.asked[fault] += 1
        if fault == "stall":
            time.sleep(0.6)
            return
        statuses = {
            "404": 404,
            "503": 503,
            "moved": 302,
            "busy": 429 * (self.server.asked[fault] == 1),
            "down": 429 * (self.server.asked[fault] == 1),
            "flaky": 503 * (self.server.asked[fault] == 1),
        }
        body = BODIES.get(fault, BODY)
        self.send_response(statuses.get(fault) or 200)
        if fault == "busy":
            self.send_header("Retry-After", "7")
        self.send_header("Location", "/good")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:50] if fault == "short" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("TOPICSEG_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        http.asked, http.url = Counter(), f"http://127.0.0.1:{http.server_port}/"
        Thread(target=http.serve_forever, args=[0.02]).start()
        yield http
        http.shutdown()


def source(server, fault):
    if fault in ("tar", "escape"):
        return {"archive": server.url + fault, "within": "*", "keep": ["*.ref"], "digest": DIGEST}
    return {"sha256": {server.url + fault: SHA256}}


@pytest.mark.parametrize("fault", ["good", "moved", "flaky", "tar"])
def test_what_can_succeed_does(server, tmp_path, fault):
    fetch("mine", Source(**source(server, fault)), tmp_path / "a.zip", attempts=2, timeout=5)
    assert list(load_files(tmp_path / "a.zip").values()) == [BODY]


def test_no_source_rests_on_the_name_of_a_repository():
    sources = yaml.safe_load((ROOT / "workflow/sources.yaml").read_bytes())["sources"].values()
    roots = [s["within"].split("/")[0] for s in sources if "/archive/" in s.get("archive", "")]
    assert len(roots) > 25 and set(roots) == {"*"}


def test_each_fault_is_named_retried_only_if_that_helps_and_stops_no_other_experiment(
    server, tmp_path
):
    requests = {"404": 1, "wrong": 1, "escape": 1, "503": 2, "short": 2, "stall": 2}
    corpus = {"reader": "choi", "language": "en", "experiments": ["benchmarks"]}
    folder = lay_out(
        tmp_path,
        sources={f"s{fault}": source(server, fault) for fault in requests},
        corpora={f"c{fault}": {**corpus, "source": f"s{fault}"} for fault in requests},
        only=["labelled", *(f"c{fault}" for fault in requests)],
        downloads={"attempts": 2, "timeout": 0.5},
    )
    printed = run(folder, ok=False)
    assert server.asked == requests
    for fault in requests:
        assert f"source s{fault} from {server.url}{fault}" in printed
    assert all(
        cause in printed for cause in ("wrong checksum", "outside its folder", "TOPICSEG_MIRROR")
    )
    assert not list((folder / "resources").glob("*"))
    assert (folder / "results/tables/themes.csv").exists()
    assert not (folder / "results/tables/summary.csv").exists()


def test_a_filled_mirror_serves_a_run_with_no_request(server, tmp_path):
    folder = lay_out(tmp_path)
    (folder / "workflow/sources.yaml").write_text(f"sources: {{mine: {source(server, 'tar')}}}")
    config = yaml.safe_load((folder / "config.yaml").read_bytes())
    config |= {"collections": {}, "corpora": {}, "cells": {}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    run(folder, "mirror")
    run(folder, "resources/mine.zip", env={"TOPICSEG_MIRROR": "mirror"})
    assert load_files(folder / "resources/mine.zip") == {"a.ref": BODY}
    assert server.asked == {"tar": 1}


def test_a_mirror_is_checked_like_a_download(server, tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/good").write_bytes(BODY + b"!")
    monkeypatch.setenv("TOPICSEG_MIRROR", str(tmp_path))
    with pytest.raises(TopicsegError, match="wrong checksum"):
        fetch("mine", Source(**source(server, "good")), tmp_path / "a.zip", attempts=1, timeout=1)


def test_a_server_that_asks_for_a_pause_gets_it(server, tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr("topicseg.study.data.download.time.sleep", pauses.append)
    fetch("mine", Source(**source(server, "busy")), tmp_path / "a.zip", attempts=2, timeout=5)
    assert pauses == [7]


def test_a_mirror_goes_past_what_fails_and_keeps_what_it_has(server, tmp_path):
    sources = {name: Source(**source(server, name)) for name in ("down", "404", "good")}
    sources["404"].optional = True
    with pytest.raises(TopicsegError, match="The mirror lacks down\\."):
        mirror(sources, str(tmp_path), attempts=1, timeout=5)
    mirror(sources, str(tmp_path), attempts=1, timeout=5)
    assert server.asked == {"down": 2, "404": 2, "good": 1}
    assert (tmp_path / "down/down").read_bytes() == BODY


def test_without_an_optional_source_the_rest_finishes_and_the_next_run_tries_again(
    server, tmp_path
):
    corpus = {"reader": "choi", "language": "en", "experiments": ["benchmarks"]}
    folder = lay_out(
        tmp_path,
        sources={"gone": source(server, "down") | {"optional": True}},
        downloads={"attempts": 1},
        corpora={"law": {**corpus, "source": "gone"}, "texts": {**corpus, "path": "texts"}},
        only=["law", "texts"],
    )
    printed = run(folder)
    assert f"source gone from {server.url}down" in printed and "does without it" in printed
    assert {key[1] for key in summary(folder / "results/tables/summary.csv")} == {"texts"}
    for page in ("report.html", "tables/leaderboard.md"):
        assert re.search(r"could\snot\sbe\shad:\slaw", (folder / "results" / page).read_text())
    run(folder, "results/tables/summary.csv")
    assert {key[1] for key in summary(folder / "results/tables/summary.csv")} == {"law", "texts"}
    assert not planned(folder, "results/tables/summary.csv") and server.asked == {"down": 2}

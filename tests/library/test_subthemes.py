"""Themes have a finer level, and shares by a column."""

import csv
import io
import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from samples import sentences
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import topicseg
from topicseg import TopicsegError
from topicseg.numeric.kmeans import kmeans

GOODS = {
    "parcel courier delivery": ["late week wait", "damaged box dent", "wrong address street"],
    "refund money bank": ["card fee charge", "voucher gift code", "invoice tax receipt"],
}


def complaints(seed):
    rng = random.Random(seed)
    kinds = [(broad, fine) for broad in GOODS for fine in GOODS[broad]] * 30
    texts = [" ".join([*broad.split(), *rng.sample(fine.split(), 2)]) for broad, fine in kinds]
    return texts, [fine for _, fine in kinds]


def test_subthemes_divide_their_theme_and_mix_no_planted_kinds():
    texts, kinds = complaints(0)
    found = topicseg.themes(texts, themes=2)
    parts = [(theme.id, part) for theme in found.themes for part in theme.subthemes]
    assert [part.id for _, part in parts] == list(range(len(parts))) and len(parts) >= 6
    for theme, part in parts:
        members = [i for i, d in enumerate(found.documents) if d[0].subtheme == part.id]
        assert len(members) == part.size and len({kinds[i] for i in members}) == 1
        assert {found.documents[i][0].theme for i in members} == {theme}


def test_subthemes_ignore_the_order_and_are_saved(tmp_path):
    texts, _ = complaints(1)
    found = topicseg.themes(texts, themes=2)
    found.save(tmp_path / "a.json")
    wanted = [d[0].subtheme for d in found.documents]
    assert [d[0].subtheme for d in topicseg.themes(texts[::-1], themes=2).documents] == wanted[::-1]
    again = topicseg.themes(texts, saved=tmp_path / "a.json")
    assert [d[0].subtheme for d in again.documents] == wanted


@pytest.fixture
def records():
    texts = sentences((8, 4))
    months = ["March"] * 6 + ["feb"] * 2 + ["Feb ", "feb", " March", None]
    return [{"text": text, "Month": month} for text, month in zip(texts, months, strict=True)]


def test_shares_by_hand(records):
    found = topicseg.themes(records, themes=2, by="month")
    rows = list(csv.DictReader(io.StringIO(found.format("shares"))))
    assert [(r["Month"], r["theme"], r["count"], r["share"]) for r in rows] == [
        *[("feb", "0", "2", "0.5"), ("feb", "1", "2", "0.5")],
        *[("March", "0", "6", "0.8571"), ("March", "1", "1", "0.1429")],
        *[("(blank)", "0", "0", "0.0"), ("(blank)", "1", "1", "1.0")],
    ]
    assert len(json.loads(found.to_json())["shares"]) == 6
    assert "86%" in found.format("outline") and "86%" in found.format("html")


def test_a_column_that_cannot_serve_is_named(records):
    with pytest.raises(TopicsegError, match="columns are text, Month"):
        topicseg.themes(records, by="year")
    with pytest.raises(TopicsegError, match="101 values"):
        topicseg.themes([{"text": "Bread", "id": i} for i in range(101)], by="id")


@pytest.mark.parametrize("command", ["themes", "segment"])
def test_a_page_names_the_input_that_failed(run, tmp_path, command):
    run(
        f"{command} a.txt b.pdf --html out.html",
        {"a.txt": "\n\n".join(sentences()), "b.pdf": "%PDF-"},
        code=1,
    )
    assert "b.pdf: It is a damaged" in (tmp_path / "out.html").read_text("utf-8")


def test_a_small_collection_does_not_import_scikit_learn():
    call = f"topicseg.themes({sentences((6, 6))})"
    code = f"import sys, topicseg; {call}; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(3))
def test_kmeans_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    points = np.repeat(rng.normal(0, 5, (8, 10)), 30, axis=0) + rng.normal(size=(240, 10))
    theirs = KMeans(8, n_init=5, random_state=seed).fit_predict(points)
    assert adjusted_rand_score(theirs, kmeans(points, 8, rng, sample=240, starts=2)) == 1


def test_the_svd_of_a_large_collection_runs_on_one_thread():
    """Threads add in another order. It needs a new process, where scipy has started none yet."""
    code = f"""
import sys, threadpoolctl, topicseg
def watch(frame, event, _):
    if event == "call" and frame.f_code.co_name == "randomized_svd":
        sys.setprofile(None)
        print(max(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))
sys.setprofile(watch)
topicseg.themes({sentences((110, 110))}, themes=2)
"""
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "2")
    done = subprocess.run(
        [sys.executable, "-"], input=code.encode(), env=os.environ | threads, capture_output=True
    )
    assert done.stdout.split() == [b"1"]

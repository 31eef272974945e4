"""Readers, variants and stored formats."""

import gzip
import json
import os
from pathlib import Path

import numpy as np
import pytest
import yaml
from samples import sections
from topicseg.study.score_controlled import scored_cuts

from topicseg import TopicsegError
from topicseg.segmenters import c99, default, u00
from topicseg.segmenters._search.analysis import Passage
from topicseg.storage import load_arrays, save_arrays
from topicseg.study.corpora import choi, jsonl, markdown, newsgroups, sectors, wikinews
from topicseg.study.corpus import Corpus, Document, with_dev_split
from topicseg.study.download import fetch
from topicseg.study.predict_cuts import predict
from topicseg.study.score_cuts import score
from topicseg.study.sources import Source, load_files
from topicseg.study.variants.arrange import concatenate
from topicseg.study.variants.cleaning import Cleaner
from topicseg.study.variants.controlled import build_controlled
from topicseg.study.variants.noise import corrupt
from topicseg.study.variants.orders import concatenation_orders

CORPUS = Corpus(
    "en", with_dev_split(Document.of_sections(f"d{i}", sections(seed=i)) for i in range(10))
)


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (choi, "==========\r\nOne.\r\nTwo.\r\n==========\r\nThree.\r\n==========\r\n"),
        (
            choi,
            "========,1,Title.\nOne.\n***LIST***\nTwo.\n========,2,Empty.\n========,2,B.\nThree.",
        ),
        (markdown, "# Title\n\nOne.\nTwo.\n\n```\n# code\n```\n\nNext\n----\nThree.\n"),
        (jsonl, '{"segments": ["One. Two.", ["Three."]]}\n'),
    ],
)
def test_gold_marks_never_reach_the_text(reader, text):
    (document,) = reader.read({"a": text.encode("utf-8-sig")})
    assert document.sections == [("One.", "Two."), ("Three.",)]


@pytest.mark.parametrize(("rule", "size"), [("keep", 3), ("one_copy", 2), ("drop", 1)])
def test_cross_posts(rule, size):
    files = {
        name: f"Message-ID: <{i}>\nNewsgroups: x\n\nbody".encode()
        for name, i in (("a/1", 1), ("b/1", 1), ("b/2", 2))
    }
    assert [d.units for d in newsgroups.read(files, cross_posts=rule)] == [("body",)] * size


def test_headers_titles_and_datelines_are_dropped():
    page = b"HTTP/1.0 200 OK\nServer: x\n\n<p>Oil\0 wells"
    (document,) = sectors.read({"energy.sector/a/b": page}, min_terms=1)
    assert (document.units, document.labels) == (("Oil wells",), ("energy",))
    (item,) = wikinews.read({"a": ("Titre\n3 mars 2018 . – " + "Le pain est bon. " * 50).encode()})
    assert set(item.units) == {"Le pain est bon."}


def test_noise_is_seeded_and_near_its_rate_and_cleaning_undoes_much_of_it():
    (clean,) = sections((400,))
    noisy = corrupt(clean, 0.1, 0)
    assert noisy == corrupt(clean, 0.1, 0) != corrupt(clean, 0.1, 1)
    known = set(" ".join(clean).lower().split())

    def damage(lines):
        return np.mean([word not in known for word in " ".join(lines).lower().split()])

    assert 0.06 < damage(noisy) < 0.12
    assert damage(Cleaner(noisy).clean(noisy)) < 0.85 * damage(noisy)


def test_every_controlled_condition_holds_the_same_sections():
    built = build_controlled(CORPUS, words=10**6, rates=[0.2], seeds=[0])
    found = {}
    for document in built.test:
        found.setdefault(tuple(document.tags.values()), []).extend(document.sections)
    assert len(found) == 2 * (5 + 3 + 3)
    assert {len(parts) for parts in found.values()} == {24}
    original = sorted(section for document in CORPUS.test for section in document.sections)
    assert all(sorted(parts) == original for tags, parts in found.items() if "clean" in tags)


def test_joins_between_documents_are_not_scored():
    joined = concatenate(CORPUS.documents[:2], "both")
    assert scored_cuts(joined, [13, 30, 37]) == ([12], [13, 30], [12, 24, 48, 60])


def test_orders_are_permutations_and_runs_are_long():
    classes = np.repeat(np.arange(5), 100)
    orders = concatenation_orders(classes, (3, 11), 0)
    assert all(sorted(order) == list(range(500)) for order in orders.values())
    changes = {name: np.count_nonzero(np.diff(classes[order])) for name, order in orders.items()}
    assert changes["runs"] < 90 < 350 < changes["random"]


def test_a_version_1_corpus_opens_and_a_later_version_is_refused(tmp_path):
    document = {
        "name": "a",
        "units": [0, 1, 0],
        "gold": [2],
        "labels": ["x", "y"],
        "dev": False,
        "joins": [],
        "tags": {},
    }
    stored = {"format": "topicseg.study.corpus", "version": 1}
    stored["content"] = {"language": "fr", "units": ["Un.", "Deux."], "documents": [document]}
    path = tmp_path / "a.json.gz"
    path.write_bytes(gzip.compress(json.dumps(stored).encode()))
    assert Corpus.load(path).documents[0].sections == [("Un.", "Deux."), ("Un.",)]
    path.write_bytes(gzip.compress(json.dumps(stored | {"version": 2}).encode()))
    with pytest.raises(TopicsegError, match="Upgrade"):
        Corpus.load(path)


def test_any_damaged_byte_gives_the_right_content_or_a_clear_error(tmp_path):
    CORPUS.save(tmp_path / "corpus")
    save_arrays(tmp_path / "arrays", "kind", None, {"a": np.arange(9)})
    loaders = {
        "corpus": Corpus.load,
        "arrays": lambda path: load_arrays(path, "kind")[1]["a"].tolist(),
    }
    for name, load in loaders.items():
        good, expected = (tmp_path / name).read_bytes(), load(tmp_path / name)
        for place in range(0, len(good), 1 + len(good) // 1000):
            for damaged in (good[:place], good[:place] + b"\x55" + good[place + 1 :]):
                (tmp_path / "bad").write_bytes(damaged)
                try:
                    assert load(tmp_path / "bad") == expected
                except TopicsegError as error:
                    assert "Delete it" in str(error)


@pytest.mark.skipif(not os.environ.get("TOPICSEG_MIRROR"), reason="needs a mirror")
@pytest.mark.parametrize(("method", "highest"), [(c99, 16), (u00, 13), (default, 13)])
def test_a_slice_of_choi_scores_near_the_published_figures(tmp_path, method, highest):
    sources = yaml.safe_load((Path(__file__).parents[1] / "workflow/sources.yaml").read_bytes())
    fetch(
        "choi", Source(**sources["sources"]["choi"]), tmp_path / "choi.zip", attempts=1, timeout=1
    )
    corpus = Corpus(
        "en", with_dev_split(choi.read(load_files(tmp_path / "choi.zip", "[12]/3-11/*")))
    )
    assert [document.gold.count for document in corpus.documents] == [10] * 100
    stored = predict(
        corpus,
        lambda units, _: method.analyse(Passage(units)),
        protocol="benchmark",
        threshold="own",
        seeds=1,
    )
    assert (
        np.mean(score(corpus.test, {"m": stored}, as_paper=False)["samples"]["m"]["pk"]) < highest
    )

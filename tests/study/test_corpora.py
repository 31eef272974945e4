"""Readers, variants and stored formats."""

import gzip
import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
import yaml
from samples import sections

from topicseg import TopicsegError
from topicseg.io.storage import load_arrays, save_arrays
from topicseg.segmenters import c99, default, u00
from topicseg.study.data.arrange import concatenate, concatenation_orders
from topicseg.study.data.corpora import (
    brown,
    choi,
    debates,
    jsonl,
    markdown,
    newsgroups,
    sectors,
    talks,
    wikinews,
    wikipedia,
)
from topicseg.study.data.corpora.realigned import realigned
from topicseg.study.data.corpus import Corpus, Document, with_dev_split
from topicseg.study.data.download import fetch
from topicseg.study.data.noise import Cleaner, corrupt
from topicseg.study.data.sources import Source, load_files, matches
from topicseg.study.predict.cuts import Runner, predict
from topicseg.study.score.cuts import CutScorer
from topicseg.study.score.frame import ErrorCounter
from topicseg.text.terms import Tokeniser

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


def test_top_level_wiki_sections_drop_the_preface_and_swallow_subsections():
    text = (
        b"========,1,preface.\nP.\n========,2,A.\nOne.\n========,3,B.\nTwo.\n========,2,C.\nThree."
    )
    (document,) = choi.read({"a": text}, top_level=True)
    assert document.sections == [("One.", "Two."), ("Three.",)]


def test_debates_go_by_turn_in_numeric_order_without_names():
    files = {
        "A--Partie_10_Fin.txt": b"P1 : Merci.",
        "A--Partie_2_1_Eau.txt": b"P1 : Et l'eau : oui ?\n \nAnne Unetelle : Non. Jamais.",
    }
    (debate,) = debates.read(files)
    assert debate.sections == [("Et l'eau : oui ?", "Non. Jamais."), ("Merci.",)]


def test_brown_loses_its_tags():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("brown/ca01", "\n\n\tA/at 1/2/cd ./.\nYes/rb\n\n\n\tNo/rb\n")
    (document,) = brown.read({"brown.zip": packed.getvalue()})
    assert document.sections == [("A 1/2 .", "Yes"), ("No",)]


def test_training_and_held_out_parts_are_apart_and_headings_stay_out_of_the_text():
    parts = [" ".join(part) for part in sections((20,) * 4)]
    article = (
        "####### CONTENT #######\n"
        + "\n== Heading ==\n".join(parts)
        + "\n== See also ==\n"
        + parts[0]
    )
    talk = "---\ntitle: T\n---\n" + "".join(f"## Heading\n\nAnn Lee: {part}\n\n" for part in parts)
    for reader, text in ((wikipedia, article), (talks, talk)):
        files = {f"event{i}/a.md": text.encode() for i in range(12)}
        training, held_out = (list(reader.read(files, part=p)) for p in ("training", "held_out"))
        assert sorted(d.name for d in training + held_out) == sorted(files)
        assert training and held_out[0].sections == list(map(tuple, sections((20,) * 4)))
        assert held_out[0].tags["headings"][1:] == ["Heading"] * 3


@pytest.mark.parametrize("folder", ["notes (2020)", "c++", "[old]", "a{1}", "x|y$"])
def test_any_folder_name_matches_itself(folder):
    assert matches(f"{folder}/a.md", f"{folder}/*.md")
    assert not matches("other/a.md", f"{folder}/*.md")


def test_joins_between_documents_are_not_scored_under_control():
    joined = concatenate(CORPUS.documents[:2], "both")
    tallier = ErrorCounter(joined, {"d0": 0, "d1": 1}, scores_joins=False)
    # Gold is 12, 24, the join at 36, 48 and 60. Hits within 0, 1 and 2; cuts; gold; texts.
    assert tallier.cuts([13, 30, 37, 50]).tolist() == [[0, 1, 1, 2, 2, 1], [0, 0, 1, 1, 2, 0]]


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
    stored = {"format": "topicseg.corpus", "version": 1}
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
@pytest.mark.parametrize(("method", "highest"), [(c99, 16), (u00, 13), (default, 11)])
def test_a_slice_of_choi_scores_near_the_published_figures(tmp_path, method, highest):
    # C99 published 13 and U00 11. The default has no published figure, and must beat both.
    sources = yaml.safe_load((Path(__file__).parents[2] / "workflow/sources.yaml").read_bytes())
    fetch(
        "choi", Source(**sources["sources"]["choi"]), tmp_path / "choi.zip", attempts=1, timeout=1
    )
    corpus = Corpus(
        "en", with_dev_split(choi.read(load_files(tmp_path / "choi.zip", "[12]/3-11/*")))
    )
    assert [document.gold.count for document in corpus.documents] == [10] * 100
    stored = predict(corpus, Runner(method.analyse, Tokeniser("en")))
    scores = (
        CutScorer(corpus).score({"m": stored}).frame.query("variant == 'own' and metric == 'pk'")
    )
    assert scores["value"].mean() < highest


def test_heard_words_are_dealt_out_to_the_typed_units():
    typed = ["So it 's a force .", "Good .", "Now we drop the ball ."]
    heard = ["so it's a", "force now we", "drop the bowl"]
    assert realigned(typed, heard) == ("so it's a force", ".", "now we drop the bowl")

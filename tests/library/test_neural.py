"""The method neural, on the real model. test_contract.py has what holds for every method."""

import logging
from dataclasses import replace

import numpy as np
import pytest
from samples import cuts, sentences

import topicseg
from topicseg import segment
from topicseg.features.language_model import Reading, load_reader
from topicseg.numeric.arrays import unit_rows
from topicseg.segmenters import default, neural
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.features import standardised
from topicseg.segmenters.neural import SCALES, contrasts

# From transformers in float32: the last token's state after 16 layers, at unit length.
TWO_UNITS = ["Bread rises in the oven.", "Comets fall."]
EXPECTED = [68, -25, -81, -262, -25, -9, 134, 236, 40, -13, 211, 300]
# Its sections share their words, and differ in how they open.
TOWN = [
    "Marlow Bridge is a market town on the river Tame.",
    "It lies twelve miles north of the county town.",
    "It has about nine thousand people.",
    "Most of them live east of the river.",
    "The earliest record of Marlow Bridge dates from 1086.",
    "The town was then held by an abbey.",
    "The abbey built a mill on the river.",
    "This burned down in 1340, and the monks built it again.",
    "The climate of Marlow Bridge is temperate, with mild winters and cool summers.",
    "Rain falls on the town all year round.",
    "It is heaviest in autumn, when the river often floods.",
    "Snow, however, is rare.",
    "Marlow Bridge is served by two primary schools and one secondary school.",
    "The latter stands by the river, north of the town.",
    "It has about eight hundred pupils.",
    "Many of them come by bus from the county town.",
]


def states(units, **settings):
    return np.array(list(load_reader(Reading(**settings)).pooled(units)))[:, 0]


def test_the_graph_gives_the_states_that_transformers_gives():
    exact, quantised = (states(TWO_UNITS, quantised=q)[-1, -1] for q in (False, True))
    assert 10_000 * exact[:12] == pytest.approx(EXPECTED, abs=0.6)
    assert 0.995 < exact @ quantised < 1


def test_reading_in_stretches_changes_nothing_within_the_context_and_little_beyond_it():
    reader = load_reader(Reading(quantised=False))

    def read(**settings):
        other = replace(reader, reading=replace(reader.reading, **settings))
        return np.array(list(other.pooled(TOWN)))[:, 0]

    whole = read(stretch=500)
    assert read(stretch=37, context=500) == pytest.approx(whole, abs=1e-5)
    cosines = (unit_rows(read(stretch=16, context=64)[:, 1]) * unit_rows(whole[:, 1])).sum(axis=1)
    assert 0.98 < cosines.min() < 0.9999


def test_keys_that_are_moved_up_are_those_of_the_same_tokens_read_earlier():
    reader = load_reader(Reading(quantised=False))

    def first_keys(tokens):
        shapes = {x.name: (1, x.shape[1], 0, x.shape[3]) for x in reader.session.get_inputs()[3:]}
        feed = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        total = np.array(len(tokens), np.int32)
        feed |= {"tokens": np.array([tokens]), "last": total[None] - 1, "total": total}
        return reader.session.run(["keys0"], feed)[0]

    short = replace(reader, reading=Reading(context=3))
    moved = short._recent("past_keys0", first_keys([0, *range(500, 510)]))
    assert moved == pytest.approx(first_keys([0, 507, 508, 509]), abs=1e-4)


def test_the_reader_never_holds_more_than_a_stretch_of_a_long_text():
    taken = []
    units = (taken.append(i) or "One more sentence of the text." for i in range(10**6))
    next(load_reader(Reading()).pooled(units))
    assert len(taken) < 30


def test_every_unit_gets_states_whatever_it_holds():
    found = states(["", " \n", "<|endoftext|>", "x" * 100_000, "word " * 10_000, "😀"])
    assert found.shape == (6, 3, 576) and np.isfinite(found).all()


def test_contrasts_in_batches_are_the_cosines_across_each_gap():
    meanings = np.random.default_rng(0).normal(size=(600, 8)) + 3
    rows = meanings - meanings.mean(axis=0)
    for column, scale in zip(contrasts(meanings).T, SCALES, strict=True):
        sides = [
            (rows[max(i - scale, 0) : i].sum(0), rows[i : i + scale].sum(0)) for i in range(600)
        ]
        before, after = (unit_rows(np.array(side)) for side in zip(*sides, strict=True))
        assert column == pytest.approx(standardised((before * after).sum(axis=1)), abs=1e-4)


def test_it_finds_sections_that_share_their_words_and_keeps_the_defaults_count():
    assert cuts(segment(TOWN, method="neural", segments=4)) == [4, 8, 12]
    assert cuts(segment(TOWN, segments=4)) != [4, 8, 12]
    passage = Passage(sentences((12,) * 4))
    usual = default.model_of(passage, default.shipped())
    assert neural.model_of(passage).granularity == usual.granularity


def test_a_fitted_file_scales_its_count_and_its_page_reads_the_text_once(run, caplog):
    text, example = " ".join(sentences((12,) * 4, seed=5)), sentences((12,) * 4, seed=6)
    parts = ("# Part\n\n" + " ".join(example[i : i + 6]) + "\n\n" for i in range(0, 48, 6))
    run("fit a.md b.md -o finer.json", dict.fromkeys(["a.md", "b.md"], "".join(parts)))
    with caplog.at_level(logging.INFO, "topicseg.progress"):
        run("segment t.txt --method neural --html t.html", {"t.txt": text})
    assert [message for message in caplog.messages if "unit 1 " in message] == [
        "reading unit 1 of 48"
    ]
    plain, finer = (segment(text, method="neural", fitted=f) for f in (None, "finer.json"))
    assert cuts(plain) == [12, 24, 36] and set(cuts(finer)) > {12, 24, 36}
    assert min(part.strength for part in plain.segments[1:]) > 0.5 > plain.strengths[6]


def test_in_a_language_where_it_does_not_help_it_is_the_default_and_says_so():
    text = " ".join(sentences(language="de"))
    with pytest.warns(UserWarning, match="no better than the default in the language 'fi'"):
        found = segment(text, method="neural", language="fi")
    usual = segment(text, language="fi")
    assert (found.segments, found.strengths) == (usual.segments, usual.strengths)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr("topicseg.features.language_model.find_spec", lambda name: name != "onnx")
    with pytest.raises(topicseg.TopicsegError, match=r"pip install '.\[neural\]'"):
        segment("", method="neural")

"""Training the default segmenter, on planted answers, and what the shipped weights saw."""

import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from samples import cuts_of, sections, sentences

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import load_arrays, save_arrays
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.cue import Lexicon, log_odds
from topicseg.segmenters.default.features import Text, compressed_size, gap_features
from topicseg.segmenters.default.weights import SHIPPED, ScoreWeights, Weights, shipped
from topicseg.study.config.datasets import build_dataset
from topicseg.study.config.schema import Config
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.config import training_of, training_run
from topicseg.training.fitting import Example, fit_curve, fit_law, fit_score_weights
from topicseg.training.holdout import tables
from topicseg.training.holdout.scoring import CODERS, NO_CUT, WHOLE, Outcome, ablate, score_unseen
from topicseg.training.samples import in_another_shape, mixture

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def config():
    merged = {}
    for name in ("workflow/sources.yaml", "config.yaml", "workflow/training.yaml"):
        for key, value in yaml.safe_load((ROOT / name).read_bytes()).items():
            merged[key] = merged[key] | value if key in merged else value
    return Config(**merged)


def planted(seed, lengths=(12, 9, 14)):
    return Document.of_sections(
        f"text {seed}", sections(lengths, seed=seed), tags={"language": "en"}
    )


def test_the_shipped_weights_saw_only_licensed_text_that_is_not_scored(config):
    provenance, card = shipped().provenance, (ROOT / "docs/model_card.md").read_text("utf-8")
    assert SHIPPED.stat().st_size < 1_000_000
    assert provenance["credits"] == training_run(config, "none").credits
    for name in {*provenance["trained_on"], *provenance["dev_of"]}:
        corpus = config.corpora[name]
        assert not corpus.experiments and name not in training_of(config).unseen
        assert config.sources[corpus.source].licence.startswith(("CC", "MIT", "public domain"))
        assert f"`{name}`" in card


def test_a_genre_that_is_left_out_is_in_no_part_of_training(config):
    genres = training_of(config).left_out
    assert set(training_of(config).cue) <= {name for names in genres.values() for name in names}
    for genre, names in genres.items():
        training = training_run(config, genre)
        assert not set(names) & set(training.corpora)
        first, second = map(set, training.halves)
        assert not any(first & set(kin) and second & set(kin) for kin in genres.values())


def test_an_unseen_corpus_cannot_be_trained_on(config):
    training = config.training | {"cue": ["ami", "icsi"]}
    with pytest.raises(TopicsegError, match="icsi is unseen"):
        training_of(config.model_copy(update={"training": training}))


@pytest.mark.parametrize("seed", range(20))
def test_made_texts_keep_their_cuts_between_subjects(seed):
    documents = [
        Document.of_sections(word, [[f"{word}. {word}."] * 15] * 2, tags={"language": "en"})
        for word in ("Aa", "Bb")
    ]
    rng = random.Random(seed)
    mixed = mixture(documents, rng)
    shaped = in_another_shape(mixed, "en", rng)
    subjects = [set(" ".join(s).lower().replace(".", "").split()) for s in shaped.sections]
    assert shaped.gold.count == mixed.gold.count
    assert all(len(subject) == 1 for subject in subjects) and subjects[0] != subjects[1]


def test_the_law_of_counts_is_recovered():
    rng = random.Random(0)

    def document(words, factor):
        units = [f"{rng.getrandbits(32):x}" for _ in range(words)]
        count = round(factor * 40 * (compressed_size(" ".join(units)) / 6000) ** 0.5)
        return Document.of_sections("d", map(list, np.array_split(units, count)))

    law = fit_law([[document(n, factor) for n in (500, 2000, 8000)] for factor in (0.5, 2)])
    found = np.exp(law.level), law.growth, law.deviation, law.deviation_within
    assert found == pytest.approx((40, 0.5, np.log(2), 0), rel=0.03, abs=0.02)


def test_fitting_raises_the_weight_of_a_mark_that_tells_the_gold_cuts():
    def example(seed):
        rng = np.random.default_rng(seed)
        gold = Segmentation.at(60, rng.choice(range(3, 58, 3), 4, replace=False))
        marks = {"speaker": np.isin(range(60), gold.cuts)}
        return Example(Text.of(sentences((60,), seed=seed)), rng.normal(size=60), gold, marks)

    examples, start = [list(map(example, range(6)))], ScoreWeights(speaker=1)
    assert fit_score_weights(examples, ["speaker"], start, shipped().count_model).speaker > 2


def test_the_curve_of_strength_is_low_where_authors_pass_over_half_of_the_shifts():
    def example(seed, lengths):
        model = default.model_of(Passage(sentences((15,) * 8, seed=seed), "en"), shipped())
        return Example(model.text, model.cue, Segmentation.of_lengths(lengths))

    weights, highest = shipped(), []
    for lengths in ([15] * 8, [30] * 4):
        examples = [[example(seed, lengths) for seed in range(4)]]
        highest.append(fit_curve(examples, weights.score_weights, weights.count_model)[1])
    assert highest == pytest.approx([1, 3 / 7], abs=0.08)


def test_weights_of_version_2_open_and_cut_as_they_did(tmp_path):
    details, arrays = load_arrays(SHIPPED, "weights")
    del details["count_model"]["ordinary_penalty"], details["count_model"]["curves"]
    save_arrays(tmp_path / "old.npz", "weights", details, arrays)
    model = default.model_of(Passage(sentences()), Weights.load(tmp_path / "old.npz"))
    assert model.granularity == model.usual_granularity
    assert default.analysis_of(model, model.granularity).probabilities().max() > 0.995


def test_numpy_runs_the_network_as_torch_does():
    pytest.importorskip("torch")
    from topicseg.training.network import samples_of, train_network

    lexicon = Lexicon(["the", "bread", "planet"], np.random.default_rng(0).normal(size=(3, 8)))
    documents = [planted(seed) for seed in range(80)]
    samples = samples_of(documents, lexicon)
    network = train_network(samples)
    narrow, arrays = network.exported(lexicon)
    text, expected = Text.of(documents[0].units), network(samples[0]).detach().numpy()
    found = log_odds(arrays, gap_features(text), narrow.word_features(text))
    assert found == pytest.approx(expected - expected[1:].mean(), abs=0.01)
    assert sorted(np.argsort(found[1:])[-2:] + 1) == [12, 21]


def cells_of(markdown):
    return [line[2:-2].split(" | ") for line in markdown.splitlines()[4:]]


def test_every_part_gets_a_row_in_the_ablations():
    corpora = {
        name: Corpus("en", (planted(0, (4,) * 9), planted(1, (4,) * 9))) for name in ("one", "two")
    }
    outcomes = pd.DataFrame(ablate(shipped(), corpora))
    rows = {row[0]: row[2] for row in cells_of(tables.ablations(outcomes))}
    assert rows[WHOLE] == "0.0 / 100.0 / 1.00" != rows["Without the kinds of text"]
    assert {"Without cohesion", "Without the cue", "Without the cue's wording"} < set(rows)
    assert set(outcomes[outcomes.row == NO_CUT].cuts) == {0}


def test_coders_are_scored_against_each_other_and_strengths_against_the_gold():
    document = replace(planted(0), tags={"coders": {"a": [12, 21], "b": [13]}})
    methods = {"ours": {"method": "topicseg", "params": {}}}
    outcomes, forecasts = score_unseen("c", Corpus("en", (document,)), methods)
    assert [round(o.f1, 1) for o in outcomes if o.row == CODERS] == [66.7, 66.7]
    [gaps] = forecasts["ours"]
    assert (np.flatnonzero(gaps["is_right"]) + 1).tolist() == [11, 12, 13, 20, 21, 22]
    assert (np.flatnonzero(gaps["is_cut"]) + 1).tolist() == [12, 21]


def test_translations_are_counted_about_their_median():
    counts = {"a.md": 8, "fr/a.md": 10, "de/a.md": 11, "ja/a.md": 7, "es/a.md": 8}
    rows = (Outcome("translations", name, WHOLE, 0, 0, n - 1, 5) for name, n in counts.items())
    found = {row[0]: row[2] for row in cells_of(tables.translations(pd.DataFrame(rows)))}
    assert found == {"ja": "0.88", "en": "1.00", "es": "1.00", "fr": "1.25", "de": "1.38"}


def test_the_shipped_weights_saw_nothing_of_choi_or_brown():
    provenance = shipped().provenance
    seen = [*provenance["trained_on"], *provenance["dev_of"]]
    assert "wikipedia_training" in seen
    assert not [name for name in seen if "choi" in name or "brown" in name]


def test_fitting_lowers_the_weight_of_a_mark_that_is_noise():
    def example(seed):
        lengths = (14, 20, 16)
        text, gold = Text.of(sentences(lengths, seed=seed)), Segmentation.at(50, cuts_of(lengths))
        marks = {"speaker": np.random.default_rng(seed).random(50) < 0.2}
        return Example(text, np.zeros(50), gold, marks)

    examples, start = [list(map(example, range(6)))], ScoreWeights(speaker=8)
    fitted = fit_score_weights(examples, ["speaker"], start, shipped().count_model)
    assert fitted.speaker < 0.8 * start.speaker


@pytest.mark.skipif(not os.environ.get("TOPICSEG_MIRROR"), reason="needs a mirror")
def test_translations_of_the_same_guides_get_about_the_same_count(config, tmp_path):
    languages, counts = ("en", "ar", "de", "fr", "ja", "ko", "ru", "zh"), {}
    for text in build_dataset(config, "opensource_guide", tmp_path).documents:
        if (language := text.tags["language"]) in languages:
            found = default.analyse(Passage(text.units, language)).split().count
            counts.setdefault(text.tags["original"], {})[language] = found
    totals = pd.DataFrame(counts).dropna(axis=1).sum(axis=1)
    assert len(totals) == len(languages) and totals.min() > 40
    assert (totals / totals.median()).between(1 / 1.2, 1.2).all(), totals


def test_a_break_must_be_clearer_the_more_of_a_text_is_read_as_pairs_of_characters():
    # Five characters give four pairs.
    texts = ("one two three four", "one two three four 面包和面团", "面包和面团")
    assert [Text.of([text]).inflation for text in texts] == [1, 2.5, 4]

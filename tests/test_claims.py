"""Every claim, in planted worlds where its verdict is known."""

from dataclasses import replace

import numpy as np
import pytest
import yaml
from tiny_study import ROOT

from topicseg.study.claims import caillet, labadie
from topicseg.study.claims.verdict import judge
from topicseg.study.effects import Score
from topicseg.study.plan import Plan
from topicseg.study.published import Published
from topicseg.study.report.ranking import marks
from topicseg.study.results import Results
from topicseg.study.rows import Row, Variant
from topicseg.study.scores import Block, Scored, frame_of
from topicseg.study.sections import Sections
from topicseg.study.tallies import CUT_TALLIES, Pooled
from topicseg.study.validation import validate
from topicseg.study.variants.controlled import conditions

CONFIG, SOURCES, PUBLISHED = (
    yaml.safe_load((ROOT / name).read_bytes())
    for name in ("config.yaml", "workflow/sources.yaml", "workflow/published.yaml")
)
SETUP = Sections(Plan(validate(CONFIG | SOURCES))).setup("claims")
CLAIMS = {c.key: c for c in (*caillet.CLAIMS, *labadie.METHOD_CLAIMS, *labadie.FACTOR_CLAIMS)}
DOCUMENTS = [f"d{i}" for i in range(30)]
SEGMENTERS = ("c99", "c99_lsa", "c99_lsa_unrepaired", "transeg", "random")


def cut_blocks(dataset, entry, level):
    rng = np.random.default_rng(0)
    for method in (method for method in entry.variants if method in SEGMENTERS):
        for condition in conditions(SETUP.rates) if entry.kind == "controlled" else [None]:
            precision, recall = level(method, condition, dataset)
            hits = recall + rng.normal(0, 1, 30)
            tallies = np.column_stack(
                [hits, hits, hits, hits * 100 / precision, [100] * 30, [1] * 30]
            )
            for variant in entry.variants[method]:
                yield Block(
                    method,
                    variant,
                    0,
                    DOCUMENTS,
                    CUT_TALLIES,
                    tallies,
                    condition.name if condition else "",
                )


def theme_blocks(entry, level):
    rng, metrics = (
        np.random.default_rng(0),
        ("micro_precision", "curve_precision", "terms_per_concept"),
    )
    for method in entry.variants:
        for seed in range(5):
            yield Block(
                method, "own", seed, ["all"], metrics, level(method) + rng.normal(0, 0.1, 3)
            )


def world(cuts=None, themes=None):
    """`cuts` gives a method's precision and recall, and `themes` a finder's every score."""
    parts = {}
    for experiment, datasets in SETUP.experiments.items():
        for dataset, entry in datasets.items():
            if entry.kind == "collection" and themes:
                parts[experiment, dataset] = Scored(frame_of(theme_blocks(entry, themes)))
            elif (
                entry.kind != "collection"
                and cuts
                and (experiment != "benchmarks" or entry.in_claims)
            ):
                parts[experiment, dataset] = Scored(frame_of(cut_blocks(dataset, entry, cuts)))
    return Results(SETUP, parts, Published(PUBLISHED))


def words(results, claims):
    return {claim.key: judge(claim.design, results).word for claim in claims}


def finders(cos, bow, salton):
    levels = {"cos": cos, "bow": bow, "sal": salton}
    return lambda method: levels.get(method[:3], 5)


@pytest.mark.parametrize(("levels", "word"), [((50, 40, 4), "holds"), ((6, 8, 30), "fails")])
def test_caillets_claims(levels, word):
    found = words(world(themes=finders(*levels)), caillet.CLAIMS)
    assert found == dict.fromkeys(found, word)


def test_a_verdict_that_turns_on_one_choice_names_it():
    results = world(themes=lambda method: 57 if "lsa" in method else 41 if "cos" in method else 45)
    claim = CLAIMS["cos_beats_bow"]
    verdict = judge(claim.design, results)
    assert (verdict.word, verdict.deciding_choice, len(verdict.cases)) == (
        "depends",
        "Term vectors",
        16,
    )
    own = judge(claim.own_design, results)
    assert own.word == "fails"
    assert results.published.effect(own.cases[0].case.effect) == pytest.approx(49.05 - 42.25)


@pytest.mark.parametrize(
    ("c99", "transeg", "word"), [((70, 5), (30, 40), "holds"), ((30, 60), (70, 10), "fails")]
)
def test_labadies_claims_about_the_methods(c99, transeg, word):
    results = world(cuts=lambda method, *_: transeg if method == "transeg" else c99)
    assert set(words(results, labadie.METHOD_CLAIMS).values()) == {word}


def factors(sign, control=0):
    """With sign 1, the world that the paper describes. `control` is an effect of noise
    on every method.
    """

    def level(method, condition, dataset):
        if condition:
            noisy, made = condition.quality == "noisy", condition.shuffled + condition.mixed
            size = {"single": 1, "double": 2}.get(condition.length, 0)
        else:
            noisy, made, size = dataset[3] == "r", dataset[4] == "a", dataset.endswith("big")
        changes = {"transeg": -6 * noisy - 10 * made + 5 * size, "random": 0}
        return [50 + sign * changes.get(method, -15 * noisy - 4 * made) + control * noisy] * 2

    return level


@pytest.mark.parametrize(("sign", "word"), [(1, "holds"), (-1, "fails")])
def test_labadies_claims_about_the_factors(sign, word):
    results = world(cuts=factors(sign))
    assert set(words(results, labadie.FACTOR_CLAIMS).values()) == {word}
    assert {judge(claim.own_design, results).word for claim in labadie.FACTOR_CLAIMS} == {word}


def test_an_effect_that_random_cuts_share_is_no_effect():
    assert words(world(cuts=factors(0, control=-10)), [CLAIMS["noise_hurts_c99"]]) == {
        "noise_hurts_c99": "undecided"
    }


def test_published_effects_use_the_papers_convention_and_both_pairs_of_cells():
    published = Published(PUBLISHED)
    precise = next(CLAIMS["c99_more_precise"].own_design.cases(SETUP))
    assert {score.metric for score in precise.effect.weights} == {Pooled("precision", 2, True)}
    assert published.effect(precise.effect) == pytest.approx(53.32 - 45.49)
    (noise,) = CLAIMS["noise_hurts_transeg"].own_design.cases(SETUP)
    assert published.effect(noise.effect) == pytest.approx(
        (41.86 - 16.03 + 20.81 - 8.60) / 2, abs=0.02
    )


def test_a_renamed_method_is_named_and_its_claims_stay():
    config = (
        CONFIG
        | SOURCES
        | {"segmenters": {n.replace("transeg", "t"): e for n, e in CONFIG["segmenters"].items()}}
    )
    results = replace(world(), setup=Sections(Plan(validate(config))).setup("claims"))
    verdict = judge(CLAIMS["transeg_better"].design, results)
    assert (verdict.word, verdict.missing) == ("not tested", ["the method transeg"])


def of_tables(**tables):
    """Each method's Pk, as seeds × documents."""
    blocks = (
        Block(method, "own", seed, DOCUMENTS, ["pk"], row)
        for method, table in tables.items()
        for seed, row in enumerate(table)
    )
    return Results(SETUP, {("benchmarks", "x"): Scored(frame_of(blocks))}, Published(PUBLISHED))


def test_intervals_over_documents_are_a_bootstrap_and_those_over_seeds_are_students():
    one_outlier = np.array([[0.0] * 29 + [30]])
    results = of_tables(a=one_outlier, b=np.repeat([[1.0], [2], [3]], 30, axis=1))
    documents, seeds = (results.estimate(Score("x", m, Variant.OWN, "pk")) for m in "ab")
    assert (documents.ci_low, documents.mean, documents.ci_high) == pytest.approx(
        (0, 1, 3), abs=1.01
    )
    assert documents.ci_low >= 0
    assert seeds.ci_high - 2 == pytest.approx(4.303 / 3**0.5, rel=0.2)


def test_a_joined_text_has_an_interval_over_its_sources_even_with_one_seed():
    hits = np.array([0, 10.0] * 15)
    tallies = np.column_stack([hits, hits, hits, [10] * 30, [10] * 30, [0] * 30])
    blocks = [
        Block("m", "own", 0, DOCUMENTS, CUT_TALLIES, tallies),
        Block("m", "own", 0, ["text"], ["f1"], np.array([50])),
    ]
    results = Results(
        SETUP, {("corpus_quality", "x"): Scored(frame_of(blocks))}, Published(PUBLISHED)
    )
    found = results.estimate(Score("x", "m", Variant.OWN, "f1"))
    assert (found.ci_low, found.mean, found.ci_high) == pytest.approx((33, 50, 67), abs=4)


def test_best_needs_the_paired_test():
    rng = np.random.default_rng(0)
    base, jitter = rng.normal(40, 15, (1, 30)), np.array([[3.0, -3] * 15])
    results = of_tables(best=base, steady=base + 1 + jitter / 30, erratic=base + 1 + 3 * jitter)
    rows = [Row(name, Variant.OWN, name) for name in ("steady", "best", "erratic")]
    assert list(marks(results, "x", rows, "pk").values()) == ["", "top", "tied"]

"""Every claim, in planted worlds where its three answers are known."""

from dataclasses import replace
from math import nan

import numpy as np
import pytest
import yaml
from tiny_study import ROOT

from topicseg.metrics.intervals import Estimate
from topicseg.study.claims import caillet, labadie, papers_claims, transeg_settings
from topicseg.study.claims.claim import Case, Question
from topicseg.study.claims.findings import FINDINGS
from topicseg.study.claims.verdict import Answer, CaseResult, answer
from topicseg.study.config.plan import Plan
from topicseg.study.config.sections import Sections
from topicseg.study.config.validation import validate
from topicseg.study.data.variants.controlled import conditions
from topicseg.study.experiments import claims, reproduction
from topicseg.study.report.ranking import Ranking, leaders
from topicseg.study.rows import Row, Variant
from topicseg.study.score.counts import CONVENTIONS, CUT_COUNTS
from topicseg.study.score.effects import Effect, Score
from topicseg.study.score.frame import Block, DatasetScores, frame_of
from topicseg.study.score.published import Published
from topicseg.study.score.results import Results
from topicseg.study.setup import DatasetSetup, Setup

CONFIG, SOURCES, PUBLISHED = (
    yaml.safe_load((ROOT / name).read_bytes())
    for name in ("config.yaml", "workflow/sources.yaml", "workflow/published.yaml")
)
SETUP = Sections(Plan(validate(CONFIG | SOURCES))).setup("claims")
CLAIMS = {claim.key: claim for claim in papers_claims()}
DOCUMENTS = [f"d{i}" for i in range(30)]
MEASURES = [m + suffix for suffix in CONVENTIONS for m in ("precision", "recall", "f1")]
ABOUT_METHODS = [
    "c99_leans_to_precision",
    "c99_more_precise",
    "transeg_more_recall",
    "transeg_better",
]
ABOUT_FACTORS = [claim.key for claim in labadie.CLAIMS if claim.key not in ABOUT_METHODS]


def cut_blocks(dataset, entry, level):
    rng = np.random.default_rng(0)
    for method in (m for m in entry.variants if m.startswith(("c99", "transeg", "random"))):
        for condition in conditions(SETUP.rates) if entry.kind == "controlled" else [None]:
            for variant in entry.variants[method]:
                precision, recall = level(method, condition, dataset, variant)
                noise = rng.normal(0, 1, (30, 1))
                noise -= noise.mean()
                if condition:
                    hits = recall + noise[:, 0]
                    values = [hits, hits, hits, hits * 100 / precision, [100] * 30, [1] * 30]
                    scores = CUT_COUNTS, np.column_stack(values), condition.name
                else:
                    f1 = 2 * precision * recall / (precision + recall)
                    scores = MEASURES, noise + [precision, recall, f1] * len(CONVENTIONS)
                yield Block(method, variant, 0, DOCUMENTS, *scores)


def theme_blocks(dataset, entry, level):
    rng = np.random.default_rng(0)
    metrics = ("micro_precision", "nmi", "ari", "curve_precision", "terms_per_concept")
    for method in entry.variants:
        for seed in range(5):
            values = level(method, dataset) + rng.normal(0, 0.1, len(metrics))
            yield Block(method, "own", seed, ["all"], metrics, values)


def world(cuts=None, themes=None):
    """`cuts` gives a method's precision and recall, and `themes` a finder's every score."""
    parts = {}
    for experiment, datasets in SETUP.experiments.items():
        for dataset, entry in datasets.items():
            level, blocks = (
                (themes, theme_blocks) if entry.kind == "collection" else (cuts, cut_blocks)
            )
            if level:
                parts[experiment, dataset] = DatasetScores(frame_of(blocks(dataset, entry, level)))
    return Results(SETUP, parts, Published(PUBLISHED))


def words(results, *keys):
    return {
        key: " ".join(answer(CLAIMS[key], q, results).verdict for q in Question) for key in keys
    }


def all_are(word, results, keys):
    assert words(results, *keys) == dict.fromkeys(keys, f"{word} {word} {word}")


@pytest.mark.parametrize(("levels", "word"), [((50, 30, 40, 5), "yes"), ((6, 9, 12, 30), "no")])
def test_caillets_claims(levels, word):
    def level(method, _):
        found = (
            x
            for part, x in zip(("cos", "random", "bow", "salton"), levels, strict=True)
            if part in method
        )
        return [5, *found][-1]

    all_are(word, world(themes=level), [claim.key for claim in caillet.CLAIMS])


def test_a_repair_counts_for_the_third_question_alone():
    results = world(themes=lambda m, _: 57 if "lsa" in m else 41 if "cos" in m else 45)
    assert words(results, "cos_beats_bow") == {"cos_beats_bow": "no no yes"}
    found = answer(CLAIMS["cos_beats_bow"], Question.GENERALISES, results)
    assert found.main_choice == "Term vectors"


def test_the_choice_that_matters_most_is_one_that_an_analyst_had():
    def level(method, dataset):
        return 40 + ("cos" in method) * (20 * ("seven" in dataset) + 8 * ("40" in method) + 4)

    found = answer(CLAIMS["cos_beats_bow"], Question.ROBUST, world(themes=level))
    assert (found.verdict, found.main_choice) == ("yes", "Set-up")


def test_saltons_own_set_up_is_not_the_one_that_was_chosen_to_collapse():
    results = world(themes=lambda method, _: 40 if method == "salton" else 5)
    assert answer(CLAIMS["salton_collapses"], Question.REPRODUCES, results).verdict == "no"


@pytest.mark.parametrize(
    ("c99", "transeg", "word"), [((70, 5), (30, 40), "yes"), ((30, 60), (70, 10), "no")]
)
def test_labadies_claims_about_the_methods(c99, transeg, word):
    results = world(cuts=lambda method, *_: transeg if method == "transeg" else c99)
    all_are(word, results, ABOUT_METHODS)


def test_the_broken_stopping_rule_counts_for_the_first_question_alone():
    def level(method, condition, dataset, variant):
        is_broken = method == "c99_lsa_unrepaired" and variant != Variant.COUNT
        return (70, 2) if is_broken else (30, 30) if method == "transeg" else (50, 50)

    assert words(world(cuts=level), "transeg_better") == {"transeg_better": "yes no no"}


def test_no_case_averages_natural_and_artificial_text_or_varies_a_dose():
    for question in (Question.ROBUST, Question.GENERALISES):
        for case in CLAIMS["transeg_better"].cases(question, SETUP):
            assert len({(s.dataset, s.condition) for s in case.effect.weights}) == 1
        cases = CLAIMS["noise_hurts_c99"].cases(question, SETUP)
        noisy = {s.condition for c in cases for s in c.effect.weights if "noisy" in s.condition}
        assert {condition.split()[3] for condition in noisy} <= {"0.15"}


def factors(sign, control=0):
    """With sign 1, the world that the paper describes. `control` is noise's effect on all."""

    def level(method, condition, dataset, _):
        if condition:
            noisy, made = condition.quality == "noisy", condition.mixed
            size = {"single": 1, "double": 2}.get(condition.length, 0)
        else:
            noisy, made, size = dataset[3] == "r", dataset[4] == "a", dataset.endswith("big")
        c99 = -(20 - 10 * made) * noisy - 6 * made - 5 * size
        changes = {"transeg": -6 * noisy - 12 * made + 5 * size, "random": 0}
        return [50 + sign * changes.get(method, c99) + control * noisy] * 2

    return level


@pytest.mark.parametrize(("sign", "word"), [(1, "yes"), (-1, "no")])
def test_labadies_claims_about_the_factors(sign, word):
    all_are(word, world(cuts=factors(sign)), ABOUT_FACTORS)


def test_an_effect_that_random_cuts_share_is_no_effect():
    found = answer(CLAIMS["noise_hurts_c99"], Question.GENERALISES, world(cuts=factors(0, -10)))
    controlled = [result for result in found.cases if " to " not in result.case.labels["Corpus"]]
    assert {result.reason for result in controlled} == {"fails: no effect"}


@pytest.mark.parametrize(("gap", "word"), [(0, "yes"), (10, "no")])
def test_labadies_claims_about_transegs_settings(gap, word):
    def level(method, condition, dataset, variant):
        return [40 - gap * (variant == Variant.OWN or method == "transeg_window_20")] * 2

    all_are(word, world(cuts=level), [claim.key for claim in transeg_settings.CLAIMS])


def result(low, high, says_no_effect=False):
    return CaseResult(Case({}, Effect()), Estimate((low + high) / 2, low, high, 30), says_no_effect)


@pytest.mark.parametrize(
    ("low", "high", "of_an_effect", "of_none"),
    [
        (0.2, 2, "holds", "holds"),
        (0.2, 9, "holds", "undecided"),
        (3.1, 9, "holds", "fails"),
        (-2.9, 2.9, "fails: no effect", "holds"),
        (-6, 0.5, "undecided", "undecided"),
        (-6, -0.2, "fails: reversed", "undecided"),
        (nan, nan, "undecided", "undecided"),
    ],
)
def test_no_effect_needs_an_interval_within_the_bound(low, high, of_an_effect, of_none):
    assert (result(low, high).reason, result(low, high, True).reason) == (of_an_effect, of_none)


@pytest.mark.parametrize(
    ("holding", "failing", "word"),
    [(6, 2, "yes"), (5, 2, "undecided"), (5, 3, "no"), (0, 0, "undecided")],
)
def test_three_cases_in_four_must_hold(holding, failing, word):
    cases = [result(1, 9)] * holding + [result(-9, -1)] * failing
    assert Answer(Question.ROBUST, cases + [result(-9, 9)] * (8 - len(cases)), []).verdict == word


def test_a_mean_cannot_hide_one_of_the_papers_tables_that_fails():
    results = world(themes=lambda m, d: 40 + ("cos" in m) * (20 if "seven" in d else -5))
    found = answer(CLAIMS["cos_beats_bow"], Question.REPRODUCES, results)
    assert (found.overall.outcome, found.verdict) == ("holds", "no")


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("cos_beats_bow", [49.05 - 42.25, 38.28 - 33.97]),
        ("salton_collapses", [24.17 - 100 * 823 / 3417, 5.18 - 100 * 989 / 19464]),
        ("noise_hurts_transeg", [41.86 - 16.03, 20.81 - 8.60]),
        ("noise_hurts_c99_more", [(32.25 - 2.95) - (41.86 - 16.03)]),
        ("size_hurts_c99", [2.95 - 0.24, 4.08 - 7.61]),
    ],
)
def test_published_effects_are_the_same_sums_over_the_papers_tables(key, expected):
    cases = CLAIMS[key].cases(Question.REPRODUCES, SETUP)
    found = [Published(PUBLISHED).effect(case.effect) for case in cases]
    assert found == pytest.approx(expected, abs=0.02)


def test_the_study_lacks_nothing_that_a_claim_needs():
    cases = (case for c in CLAIMS.values() for q in Question for case in c.cases(q, SETUP))
    assert {case.missing_for(SETUP) for case in cases} == {None}


def test_a_claims_tables_and_figures_show_the_same_intervals_and_outcomes():
    results = world(cuts=factors(1), themes=lambda method, _: 45 if "bow" in method else 41)
    claim, figures = CLAIMS["cos_beats_bow"], claims.figures(SETUP)
    listed = reproduction.tables(SETUP)["claims"](results).cells
    by_corpus = {row[5].text: row[7].numbers for row in listed if row[2].text == claim.statement}
    points = figures["claim_cos_beats_bow"](results).points
    same = points.query("`Set-up` == 'as in the paper' and Score == 'Micro precision'")
    assert len(same) == 2
    for point in same.itertuples():
        assert by_corpus[point.Corpus] == {"": point.effect, "low": point.low, "high": point.high}
    overview = figures["claims_overview"](results).points.iloc[0]
    assert by_corpus["Mean"] == {"": overview.ours, "low": overview.low, "high": overview.high}
    assert (overview.reproduces, set(same["outcome"])) == ("no", {"fails"})


def test_a_finding_is_withheld_from_a_run_that_does_not_bear_it_out():
    def levels(learned):
        scores = {"bow_cem": 45, "cos_cem": learned, "cos_cem_random": 36, "cos_cem_lsa": 57}
        return world(themes=lambda method, _: scores.get(method, 5))

    assert "words have a micro precision of 45.0" in FINDINGS[0].sentences(levels(41))
    for learned in (55, 30):  # concepts beat words, or lose to random groups
        assert FINDINGS[0].sentences(levels(learned)).startswith("This run's answers differ")


def test_a_renamed_method_is_named_and_its_claims_stay():
    renamed = {name.replace("transeg", "t"): e for name, e in CONFIG["segmenters"].items()}
    setup = Sections(Plan(validate(CONFIG | SOURCES | {"segmenters": renamed}))).setup("claims")
    found = answer(CLAIMS["transeg_better"], Question.REPRODUCES, replace(world(), setup=setup))
    assert (found.verdict, found.missing) == ("not tested", ["the method transeg"])


def of_tables(tables):
    """Each row's Pk, as seeds × documents."""
    blocks = (
        Block(row.method, row.variant, seed, DOCUMENTS, ["pk"], values)
        for row, table in tables.items()
        for seed, values in enumerate(table)
    )
    entry = DatasetSetup(kind="corpus", table="x", rows=list(tables), variants={})
    setup = Setup(experiment="benchmarks", experiments={"benchmarks": {"x": entry}})
    return Results(
        setup, {("benchmarks", "x"): DatasetScores(frame_of(blocks))}, Published(PUBLISHED)
    )


def own(name):
    return Row(name, Variant.OWN, name)


def test_intervals_cover_documents_and_seeds_and_stay_in_range():
    one_outlier, three_seeds = [[0.0] * 29 + [30]], np.repeat([[11.0], [12], [13]], 30, axis=1)
    results = of_tables({own("a"): one_outlier, own("b"): three_seeds})
    documents, seeds = (results.estimate(Score("x", m, Variant.OWN, "pk")) for m in "ab")
    assert documents[:3] == pytest.approx((1, 0, 1 + 2.045), abs=0.001)
    assert seeds.ci_high - 12 == pytest.approx(4.303 / 3**0.5, abs=0.001)


def test_a_joined_text_has_an_interval_over_its_sources_even_with_one_seed():
    hits = np.array([0, 10.0] * 15)
    tallies = np.column_stack([hits, hits, hits, [10] * 30, [10] * 30, [0] * 30])
    blocks = [
        Block("m", "own", 0, DOCUMENTS, CUT_COUNTS, tallies),
        Block("m", "own", 0, ["text"], ["f1"], np.array([50])),
    ]
    results = Results(
        SETUP, {("corpus_quality", "x"): DatasetScores(frame_of(blocks))}, Published({})
    )
    found = results.estimate(Score("x", "m", Variant.OWN, "f1"))
    assert found[:3] == pytest.approx(
        (50, 50 - 2.045 * 50 / 29**0.5, 50 + 2.045 * 50 / 29**0.5), abs=0.01
    )


def test_level_with_needs_the_paired_test_and_names_the_row_that_is_level():
    base, jitter = np.random.default_rng(0).normal(40, 9, (1, 30)), np.array([[3.0, -3] * 15])
    tuned = Row("erratic", Variant.TUNED_F1, "erratic_tuned")
    tables = {own("steady"): base + 1 + jitter / 30, own("best"): base, own("erratic"): base + 20}
    results = of_tables(tables | {tuned: base + 1 + 3 * jitter})
    ranking = Ranking.of(results, "x", "pk")
    assert list(map(ranking.mark, ranking.scores)) == ["", "top", "", "tied"]
    assert leaders(results, "x", "pk")[1].text == f"erratic, tuned for F1 ({base.mean() + 1:.1f})"

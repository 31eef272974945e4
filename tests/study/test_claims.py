"""The way from scores to verdicts, on planted scores."""

import numpy as np
import pandas as pd
import pytest
import yaml
from tiny_study import ROOT

from topicseg.metrics.intervals import Estimate
from topicseg.study.analysis.claims import CLAIMS, TABLES
from topicseg.study.analysis.effects import factors, leads
from topicseg.study.analysis.estimates import read_published
from topicseg.study.analysis.scores import Score, statistic
from topicseg.study.analysis.tidy import EFFECTS, frame_from, read_frames, write_frame
from topicseg.study.analysis.verdicts import PROTOCOLS, answer, claim_effects, overall_answer
from topicseg.study.config.plan import Plan
from topicseg.study.config.validation import validate
from topicseg.study.experiments import controlled, reproduction
from topicseg.study.experiments.claims import verdicts
from topicseg.study.setup import Row, Setup

CONFIG, SOURCES, CONTENT = (
    yaml.safe_load((ROOT / name).read_bytes())
    for name in ("config.yaml", "workflow/sources.yaml", "workflow/published.yaml")
)
FIGURES = read_published(CONTENT)
SETUP = Setup(
    datasets={"paragraphs": ["pages"], "controlled": ["mine.controlled"]},
    rows={"mine.controlled": [Row("c99_lsa", "own", "c99_lsa")]},
    in_claims=["mine"],
    rates=[0.1],
)


def planted(levels, metric, condition="", documents=40):
    """Scores of each (corpus, method), each with a little noise about its level."""
    rng = np.random.default_rng(0)
    noise = (values - values.mean() for values in rng.normal(size=(len(levels), 1, documents)))
    return {Score(c, m, "own", metric, condition): x + next(noise) for (c, m), x in levels.items()}


def effects_of(scores):
    return frame_from(claim_effects(scores, SETUP, FIGURES), EFFECTS)


def verdict(scores, claim):
    return verdicts(effects_of(scores)).loc[CLAIMS[claim].statement]


def on_tables(metric, **by_method):
    """Each method has a level for each of Labadié's Tables I to VI."""
    cells = [TABLES[numeral] for numeral in ("I", "II", "III", "IV", "V", "VI")]
    levels = {
        (cell, method.replace("_at_", " at ")): level
        for method, row in by_method.items()
        for cell, level in zip(cells, row, strict=True)
    }
    scores = planted(levels, metric)
    return scores | {
        score._replace(metric=f"{measure}_with_first"): values
        for score, values in scores.items()
        for measure in ("precision", "recall")
    }


@pytest.mark.parametrize(
    ("cos", "expected"),
    [((50, 50), "yes"), ((30, 30), "no"), ((40, 40), "no"), ((60, 30), "mixed")],
)
def test_caillets_main_claim(cos, expected):
    corpora = TABLES["4"], TABLES["5"]
    levels = {(c, "cos_cem"): x for c, x in zip(corpora, cos, strict=True)}
    scores = planted(levels | {(c, "bow_cem"): 40 for c in corpora}, "micro_precision")
    found = verdict(scores, "cos_beats_bow")
    assert found["As published: Answer"] == expected and "Elsewhere: Answer" not in found


def test_as_published_means_as_printed_and_a_repair_that_reverses_it_is_named():
    scores = on_tables(
        "f1_with_first",
        c99_lsa_unrepaired=[40, 3, 2, 2, 3, 2],
        transeg_printed=[40, 25, 20, 15, 23, 19],
        transeg=[52, 34, 55, 48, 34, 52],
    )
    found = verdict(scores, "artificial_lowers_transeg")
    assert (found["As published: Answer"], found["As published: Ours"][:5]) == ("yes", "+15.0")
    assert found["Controls and other choices"] == "As published: no with Transeg repaired."


@pytest.mark.parametrize(
    ("no_cut", "at_random", "remark"),
    [
        (32, 10, "As published: no cut shows it too."),
        (5, 30, "As published: chance shows it too."),
        (5, 10, ""),
    ],
)
def test_a_control_that_shows_an_effect_is_named(no_cut, at_random, remark):
    scores = on_tables(
        "f1_with_first",
        c99_lsa_unrepaired=[40, *[2] * 5],
        no_boundary=[no_cut, *[2] * 5],
        c99_lsa_unrepaired_at_random=[at_random, *[2] * 5],
    )
    found = verdict(scores, "noise_hurts_c99")
    assert found["As published: No cut"] == f"+{no_cut - 2}.0"
    assert found["As published: Random"] == f"+{at_random - 2}.0"
    assert found.get("Controls and other choices", "") == remark


def test_the_reproduction_alone_shows_that_noise_hurts_only_in_one_joined_text():
    scores = on_tables("f1_with_first", c99_lsa_unrepaired=[40, *[2] * 5])
    table_1 = {score: values for score, values in scores.items() if score.corpus == TABLES["I"]}
    scores |= {score._replace(corpus="fr_rn_apart"): values for score, values in table_1.items()}
    effects = frame_from(reproduction.analyse(scores, SETUP, FIGURES), EFFECTS)
    found = reproduction.claims(effects).set_index("Claim").loc[CLAIMS["noise_hurts_c99"].statement]
    assert (found["Answer"], found["Texts apart"]) == ("yes", "no")


def test_in_a_claim_about_both_methods_no_cut_replaces_c99_alone():
    scores = on_tables(
        "f1_with_first",
        c99_lsa_unrepaired=[3] * 6,
        transeg_printed=[24] * 6,
        no_boundary=[1] * 6,
    )
    found = verdict(scores, "transeg_better")
    assert (found["As published: Answer"], found["As published: No cut"]) == ("yes", "+23.0")
    assert "no cut" not in found.get("Controls and other choices", "")


@pytest.mark.parametrize(
    ("low", "high", "of_an_effect", "of_none"),
    [
        (4, 9, "yes", "no"),
        (1, 2, "yes", "yes"),
        (1, 9, "yes", "unclear"),
        (-2, 2, "no", "yes"),
        (-2, 4, "unclear", "unclear"),
        (-9, -4, "no", "no"),
    ],
)
def test_no_effect_needs_an_interval_within_the_margin(low, high, of_an_effect, of_none):
    effect = Estimate((low + high) / 2, low, high, 10)
    assert (answer(effect), answer(effect, says_no_effect=True)) == (of_an_effect, of_none)


@pytest.mark.parametrize(("nmi", "expected"), [(30, "no"), (1, "yes")])
def test_a_case_with_no_interval_is_judged_by_its_value(nmi, expected):
    levels = {(TABLES["4"], "salton"): nmi, (TABLES["4"], "majority"): 0}
    found = effects_of(planted(levels, "nmi", documents=1)).query("effect == 'salton_collapses'")
    assert found["ci_low"].isna().all() and list(found["answer"]) == [expected] * 2


@pytest.mark.parametrize("transeg", [0, 30, 60])
@pytest.mark.parametrize("others", [[], ["many"]])
def test_a_corpus_of_one_text_settles_no_claim(transeg, others):
    scores = planted({("one", "c99_lsa"): 30, ("one", "transeg"): transeg}, "recall", documents=1)
    scores |= {score._replace(metric="gold_cuts"): np.array([[5.0]]) for score in scores}
    scores |= planted({("many", "c99_lsa"): 30, ("many", "transeg"): 50}, "recall")
    setup = SETUP.model_copy(update={"in_claims": ["one", *others]})
    found = frame_from(claim_effects(scores, setup, FIGURES), EFFECTS)
    answers = found.query("effect == 'transeg_more_recall'").set_index("case")["answer"].to_dict()
    expected = {"one": "unclear", "mean of the cases": "unclear"}
    assert answers == expected | dict.fromkeys(others, "yes")


def test_a_method_that_makes_no_cut_has_no_precision_to_compare():
    levels = {("mine", "c99_lsa"): 0, ("mine", "transeg"): 30}
    cuts = {Score("mine", "c99_lsa", "own", "cuts"): np.zeros((1, 40))}
    assert verdict(planted(levels, "precision"), "c99_more_precise")["Elsewhere: Answer"] == "no"
    assert verdicts(effects_of(planted(levels, "precision") | cuts)).empty


def test_a_mean_cannot_hide_a_case_that_fails():
    mean = Estimate(10, 5, 15, 10)
    assert overall_answer(mean, ["yes", "unclear"]) == "yes"
    assert overall_answer(mean, ["yes", "yes", "no"]) == "mixed"
    assert overall_answer(mean, ["unclear", "no"]) == "no"


def test_f1_with_the_first_sentence_comes_from_the_mean_precision_and_recall():
    by_text = {"precision": [100, 50], "recall": [10, 40], "f1": [18.2, 44.4]}
    scores = {Score("c", "m", "own", f"{m}_with_first"): np.array([x]) for m, x in by_text.items()}
    assert statistic(scores, Score("c", "m", "own", "f1_with_first")).value == 2 * 75 * 25 / 100


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("c99_more_precise", (53.32 - 45.49 + 30.77 - 22.3 + 42.86 - 8.02 + 15.91 - 8.54) / 4),
        ("noise_hurts_c99", 32.25 - 2.95),
        ("artificial_favours_c99", (4.08 - 2.95) - (8.6 - 16.03)),
        ("cos_beats_bow", (49.05 - 42.25 + 38.28 - 33.97) / 2),
        ("salton_collapses", 0.07),
    ],
)
def test_published_effects_are_the_same_sums_over_the_papers_tables(claim, expected):
    scores = {score: np.array([[value]]) for score, value in FIGURES.items()}
    means = effects_of(scores).query("choice == '' and case == 'mean of the cases'")
    (found,) = means.query("effect == @claim")["published"]
    assert found == pytest.approx(expected, abs=0.03)


def test_a_factor_has_one_effect_in_the_claims_and_in_the_controlled_experiment():
    conditions = {c.name for pair in factors(SETUP.rates).values() for c in pair}
    scores, sizes = {}, []
    for level, condition in enumerate(sorted(conditions)):
        scores |= planted({("mine.controlled", "c99_lsa"): 10 + level**2}, "f1", condition)
        for metric in ("words", "texts"):
            sizes.append({"condition": condition, "metric": metric, "mean": 1})
    shown = {"method": "c99_lsa", "row": "c99_lsa", "metric": "f1"}
    found = controlled.analyse_corpus("mine.controlled", scores, SETUP, [*sizes, shown])
    by_factor = frame_from(found, EFFECTS)
    claims = effects_of(scores).query("question == 'elsewhere' and case == 'mean of the cases'")
    changes, losses = (frame.set_index("effect")["mean"] for frame in (by_factor, claims))
    assert losses["artificial_lowers_c99"] == pytest.approx(-changes["mixing"])
    assert losses["noise_hurts_c99"] == pytest.approx(-changes["noise_0.1"])
    assert changes["mixing"] != pytest.approx(changes["noise_0.1"])


def test_the_config_runs_every_method_and_corpus_that_a_protocol_names():
    plan = Plan(validate(CONFIG | SOURCES))
    ran = {(d, row.method) for e in plan.scored for d in plan.scored[e] for row in plan.rows(e, d)}
    for protocols in PROTOCOLS.values():
        for protocol in protocols:
            assert set(protocol.methods.values()) <= {method for _, method in ran}
            assert {*protocol.corpora, *protocol.corpora.values()} <= {d for d, _ in ran}
    assert len(CLAIMS) <= 12


def test_intervals_cover_documents_and_seeds_and_stay_in_range():
    score, by_seed = Score("c", "m", "own", "f1"), np.array([[0.0], [0], [9]])
    by_document = np.tile([1.0, 3], 20)
    both, alone = (statistic({score: x}, score) for x in (by_seed + by_document, by_document[None]))
    assert both.standard_error**2 == pytest.approx(alone.standard_error**2 + 9)
    assert both.estimate().ci_low == 0


def test_seeds_give_one_text_no_interval_and_no_lead():
    ours, random = (Score("c", method, "own", "pk") for method in ("ours", "random"))
    scores = {ours: np.array([[10.0]]), random: np.array([[43.0], [44], [45]])}
    scores |= {s._replace(metric="gold_cuts"): np.full_like(x, 5) for s, x in scores.items()}
    (lead,) = leads(statistic(scores, ours), {"random": statistic(scores, random)})
    assert (lead["mean"], lead["answer"]) == (-34, "not significant")
    assert np.isnan([lead["ci_low"], lead["ci_high"]]).all()


def test_a_joined_text_has_an_interval_over_its_sources_even_with_one_seed():
    counts = {
        "hits_within_2": [1, 2, 3],
        "cuts": [2, 2, 4],
        "gold_cuts": [4] * 3,
        "texts": [1, 0, 0],
    }
    scores = {Score("c", "m", "own", name): np.array([row], float) for name, row in counts.items()}
    found = statistic(scores, Score("c", "m", "own", "precision"))
    # Without each source in turn it is 5/6, 4/6 and 3/4, so the variance is 1/108.
    assert (found.value, found.standard_error**2) == pytest.approx((75, 100**2 / 108))
    assert statistic(scores, Score("c", "m", "own", "precision_with_first")).value == 700 / 9


def test_a_tidy_file_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    frame = frame_from([{"case": "4", "method": "null", "mean": 1.5}, {"case": "NA"}], EFFECTS)
    write_frame(frame, tmp_path / "effects.csv.gz")
    pd.testing.assert_frame_equal(read_frames([tmp_path / "effects.csv.gz"]), frame)
    assert pd.read_csv(tmp_path / "effects.csv.gz")["mean"].sum() == 1.5

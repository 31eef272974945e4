"""Fitting the probe on planted states, what the shipped one saw, and its committed predictions."""

import numpy as np
import pytest
from test_protocol import document
from test_training import config  # noqa: F401

from topicseg import TopicsegError
from topicseg.segmenters.neural import SHIPPED, shipped_probe
from topicseg.study.config import params
from topicseg.study.config.datasets import shipped_config
from topicseg.study.config.plan import Plan, made_from
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.find_cuts import find_cuts
from topicseg.training.config import training_of
from topicseg.training.neural.scoring import weights_digest
from topicseg.training.neural.train import ReadText, fit_probes

NEURAL = "topicseg_neural"


@pytest.mark.parametrize(("offset", "pool"), [(-1, 2), (0, 0), (1, 2)])
def test_the_probe_finds_a_sign_that_is_planted_beside_each_cut(offset, pool):
    def text(seed):
        rng = np.random.default_rng(seed)
        made = document(str(seed), rng.integers(4, 12, 8))
        states = rng.normal(size=(made.gold.size, 3, 16)) + 5 * rng.normal(size=(3, 16))
        states[np.array(made.gold.cuts) + offset, pool, 3] += 20
        return ReadText(made, states)

    (probe,) = fit_probes({"a": [text(seed) for seed in range(30)]}, [0.01])
    new = text(99)
    assert sorted(np.argsort(probe.log_odds(new.states))[-7:]) == list(new.document.gold.cuts)


def test_the_shipped_probe_saw_only_the_defaults_licensed_corpora(config):  # noqa: F811
    training = training_of(config)
    assert shipped_probe().provenance["trained_on"] == training.probe
    assert set(training.probe) <= set(training.cue) and SHIPPED.stat().st_size < 100_000


def test_the_committed_predictions_are_those_of_the_shipped_weights_on_every_english_benchmark():
    assert made_from(NEURAL)["weights"] == weights_digest(SHIPPED), "run make neural"
    plan = Plan(shipped_config())
    english = {name for name in plan.scored["benchmarks"] if plan.language(name) == "en"}
    assert {name for name, method in plan.pairs() if method == NEURAL} == english


def test_committed_predictions_never_serve_another_corpus():
    settings = shipped_config()
    job = params.find_cuts(Plan(settings), "talks", NEURAL)
    with pytest.raises(TopicsegError, match="made for other units"):
        find_cuts(Corpus("en", (document("a", [5, 5]),)), job)
    settings.corpora["talks"].params["documents"] = 40
    assert NEURAL not in Plan(settings).methods("benchmarks", "talks")

"""Runs a probe from the cached states: on the unseen corpora, and for the study."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from topicseg.features.language_model import Reading
from topicseg.io.storage import PathLike
from topicseg.segmenters import default
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import SHIPPED, shipped
from topicseg.segmenters.neural import Probe, with_probe
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.cuts import Runner, predict
from topicseg.study.predict.predictions import Predictions
from topicseg.text.terms import Tokeniser
from topicseg.training.holdout.outcomes import Outcome
from topicseg.training.neural.states import cached_states
from topicseg.training.neural.train import DEFAULT, NEURAL, outcomes_of


def _models(states: Path, probe: Probe, passage: Passage) -> dict[str, Model]:
    odds = probe.log_odds(cached_states(states, Reading(), passage.units)[:, 0])
    model = default.model_of(passage, shipped())
    return {DEFAULT: model, NEURAL: with_probe(model, probe, odds)}


def on_unseen(states: Path, probe: Probe, corpora: Mapping[str, Corpus]) -> Iterator[Outcome]:
    for name, corpus in corpora.items():
        for document in (d for d in corpus.documents if d.tags["language"] == "en"):
            for row, model in _models(states, probe, Passage(document.units)).items():
                yield from outcomes_of(name, document, row, model)


def for_the_study(states: Path, probe: Probe, corpus: Corpus) -> Predictions:
    def analyse(passage: Passage) -> Analysis:
        model = _models(states, probe, passage)[NEURAL]
        return default.analysis_of(model, model.granularity)

    return predict(corpus, Runner(analyse, Tokeniser(corpus.language)), sweeps=True)


def weights_digest(probe: PathLike) -> str:
    """Name the weights that predictions were made with, so that a test can find stale ones."""
    return hashlib.sha256(Path(probe).read_bytes() + SHIPPED.read_bytes()).hexdigest()[:16]

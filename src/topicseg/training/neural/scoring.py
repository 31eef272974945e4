"""Runs a probe from the cached states, and writes its scores beside the default's."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from topicseg.features.language_model import Reading
from topicseg.io.storage import PathLike
from topicseg.metrics.intervals import Statistic
from topicseg.segmenters import default
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import SHIPPED, shipped
from topicseg.segmenters.neural import Probe, with_probe
from topicseg.study.analysis.scores import mean_of
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.cuts import Runner, predict
from topicseg.study.predict.predictions import Predictions
from topicseg.study.report.tables import markdown
from topicseg.text.terms import Tokeniser
from topicseg.training.holdout.scoring import Outcome, given
from topicseg.training.neural.states import cached_states
from topicseg.training.neural.train import DEFAULT, NEURAL, gain, outcomes_of

# --- Runs a probe from the cached states: on the unseen corpora, and for the study.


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


# --- Writes the neural segmenter's scores beside the default's.

_METRICS = {"pk": "Pk", "f1": "F1", "exact_f1": "exact F1"}
_CELLS = (
    "A cell is Pk (lower is better) / F1 within 2 units / exact F1, and each corpus counts once. A "
    "change is neural less the default, with the count chosen and a paired 95% interval over "
    "documents. Cuts is cuts per gold cut."
)


def _cell(outcomes: pd.DataFrame, row: str) -> str:
    means = outcomes[outcomes["row"] == row].groupby("corpus")[list(_METRICS)].mean().mean()
    return " / ".join(means.map("{:.1f}".format))


def _cuts(outcomes: pd.DataFrame, row: str) -> str:
    sums = outcomes[outcomes["row"] == row].groupby("corpus")[["cuts", "gold_cuts"]].sum()
    return f"{(sums['cuts'] / sums['gold_cuts']).prod() ** (1 / len(sums)):.2f}"


def _interval(found: Statistic) -> str:
    mean, low, high, _ = found.estimate()
    return f"{mean:+z.1f} [{low:+z.1f}, {high:+z.1f}]"


def _change(outcomes: pd.DataFrame, metric: str) -> str:
    by_row = outcomes.pivot(index=["corpus", "document"], columns="row", values=metric)
    by_corpus = (by_row[NEURAL] - by_row[DEFAULT]).groupby("corpus")
    each = [Statistic.mean_of(changes.to_numpy(), name) for name, changes in by_corpus]
    return _interval(mean_of(each))


def _table(parts: Mapping[str, pd.DataFrame], name: str) -> pd.DataFrame:
    rows = {
        label: {
            "Texts": len(own) // own["row"].nunique(),
            **{row: _cell(own, row) for row in (DEFAULT, NEURAL)},
            "Cuts": " / ".join(_cuts(own, row) for row in (DEFAULT, NEURAL)),
            **{f"Change in {title}": _change(own, metric) for metric, title in _METRICS.items()},
            **{given(row): _cell(own, given(row)) for row in (DEFAULT, NEURAL)},
        }
        for label, own in parts.items()
    }
    return pd.DataFrame.from_dict(rows, "index").rename_axis(name)


def page(
    left_out: pd.DataFrame,
    unseen: pd.DataFrame,
    genres: Mapping[str, Sequence[str]],
    languages: Sequence[str],
) -> str:
    english = left_out[left_out["language"] == "en"]
    own = english[english["shape"] == "own"]
    by_genre = {genre: own[own["corpus"].isin(names)] for genre, names in genres.items()}
    by_genre["All genres"] = own
    for shape, label in {"other": "In other shapes", "mixture": "Mixtures of excerpts"}.items():
        rows = english[english["shape"] == shape]  # too few of each corpus, so they are pooled
        by_genre[label] = rows.assign(document=rows["corpus"] + rows["document"], corpus=shape)
    foreign = dict(iter(left_out[left_out["language"] != "en"].groupby("language")))
    by_language = _table(foreign, "Language")
    by_language["Gain"] = [_interval(gain(rows)) for rows in foreign.values()]
    by_language["Used"] = ["yes" if language in languages else "no" for language in foreign]
    sections = {
        "Unseen corpora": markdown(
            _table(dict(iter(unseen.groupby("corpus", sort=False))) | {"Mean": unseen}, "Corpus"),
            "The English documents of corpora that shaped no choice. Of ICSI it is the study's "
            f"sample, and of DialSeg711 every dialogue. {_CELLS}",
        ),
        "Each genre left out": markdown(
            _table(by_genre, "Genre"),
            "Up to 30 documents of each English corpus, when both the default and the probe were "
            "trained without its genre. The probe's three settings were chosen on these scores. "
            "The other shapes are paragraphs, sentences, and speech with no punctuation or with "
            "words lost. Those and the mixtures are pooled over the corpora.",
        ),
        "Other languages": markdown(
            by_language,
            "Up to 12 short documents of each corpus, with their genre left out. The probe learned "
            "from English alone. The gain is in F1 + exact F1 − 2 × Pk, with the count chosen and "
            "given alike. The probe is used only in English and where that is clearly above 0.",
        ),
    }
    body = "\n".join(f"## {heading}\n\n{text}" for heading, text in sections.items())
    return f"# The neural segmenter\n\n{body}"

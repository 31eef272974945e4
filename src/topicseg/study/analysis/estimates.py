"""Makes an experiment's estimates and effects, beside the figures that others have published."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from topicseg.io.storage import PathLike
from topicseg.study.analysis.scores import COUNTS, Score, Scores, sample_size, statistic
from topicseg.study.analysis.tidy import EFFECTS, ESTIMATES, Record, frame_from
from topicseg.study.runtime.user_code import declared
from topicseg.study.score.frame import CLASS_COUNTS, DatasetScores
from topicseg.study.setup import CONTROLLED, Setup, Variant

# --- The figures that others have published, from workflow/published.yaml.

Published = dict[Score, float]


def load_published(path: PathLike) -> Published:
    return read_published(yaml.safe_load(Path(path).read_bytes()))


def read_published(content: Mapping[str, Any]) -> Published:
    found: Published = {}
    for entry in content["scores"]:
        for corpus, values in entry["values"].items():
            for name, value in values.items():
                variant = Variant.COUNT if name.endswith("_k") else Variant.OWN
                labels = variant, entry["metric"], entry.get("condition", "")
                found[Score(corpus, name.removesuffix("_k"), *labels)] = value
    for score, precision in list(found.items()):
        if score.metric == "precision_with_first":
            recall = found[score._replace(metric="recall_with_first")]
            f1 = 2 * precision * recall / (precision + recall)
            found[score._replace(metric="f1_with_first")] = f1
    for corpus, sizes in content["sizes"].items():
        found |= {Score(corpus, "", "", metric): size for metric, size in sizes.items()}
    for corpus, classes in content["classes"].items():
        found |= _of_classes(corpus, classes)
    return found


def _of_classes(corpus: str, classes: Mapping[str, Mapping[str, list[int]]]) -> Published:
    found: Published = {}
    sizes = {}
    for name, by_method in classes.items():
        for method, counts in by_method.items():
            for metric, count in zip(CLASS_COUNTS, counts, strict=True):
                found[Score(corpus, method, Variant.OWN, metric, name)] = count
        right, _, withheld = by_method["cos_cem"]
        sizes[name] = found[Score(corpus, "", "", "class_size", name)] = right + withheld
    largest = 100 * max(sizes.values()) / sum(sizes.values())
    return found | {Score(corpus, "majority", Variant.OWN, "micro_precision"): largest}


# --- Each score's mean and interval, beside the published figure.

_POOLED_UNDER_CONTROL = ("precision", "recall", "f1", "f1_strict", "f1_with_first")


def estimate_of(scores: Scores, score: Score) -> Record:
    estimate = statistic(scores, score).estimate()._replace(n=sample_size(scores, score))
    return score._asdict() | estimate._asdict()


def estimates_of(scores: Scores, setup: Setup) -> Iterator[Record]:
    """Estimate every stored score, and those that are pooled from the stored counts."""
    names = {(c, r.method, str(r.variant)): r.name for c, rows in setup.rows.items() for r in rows}
    for score in scores:
        metrics = [] if score.metric in COUNTS else [score.metric]
        if score.metric == "cuts":
            pooled = _POOLED_UNDER_CONTROL if score.corpus.endswith(CONTROLLED) else ()
            metrics = [*pooled, "cuts_per_gold_cut"]
        labels = {"row": names.get(score[:3]), **setup.training_of(score.method)}
        for metric in metrics:
            yield estimate_of(scores, score._replace(metric=metric)) | labels


def beside_published(records: Iterable[Record], published: Published) -> Iterator[Record]:
    """Add the published figures. A method that the study does not run gets rows of its own."""
    corpora, methods = set(), set()
    for record in records:
        score = Score(*(record.get(field, "") for field in Score._fields))
        corpora.add(score.corpus)
        methods.add(score.method)
        yield {"published": published.get(score)} | record
    for score, value in published.items():
        if score.corpus in corpora and score.metric == "pk" and score.method not in methods:
            yield score._asdict() | {"published": value}


# --- Makes an experiment's estimates and effects: of each corpus alone, and then of them all.

Analyser = Callable[..., Iterable[Record]]  # an experiment's `analyse` or `analyse_corpus`
Frames = tuple[pd.DataFrame, pd.DataFrame]  # estimates and effects


def _frames(experiment: str, records: Iterable[Record]) -> Frames:
    labelled = [{"experiment": experiment} | record for record in records]
    return (
        frame_from((record for record in labelled if "effect" not in record), ESTIMATES),
        frame_from((record for record in labelled if "effect" in record), EFFECTS),
    )


def of_corpus(
    experiment: str,
    analyser: Analyser | None,
    corpus: str,
    scores: Scores,
    facts: Iterable[Record],
    setup: Setup,
    published: Published,
) -> Frames:
    """`facts` are the estimates that belong to no single document, such as a curve's points."""
    own = [*estimates_of(scores, setup), *({"corpus": corpus, "condition": ""} | f for f in facts)]
    offered = {"corpus": corpus, "scores": scores, "setup": setup, "estimates": own}
    further = analyser(**declared(analyser, offered)) if analyser else ()
    return _frames(experiment, [*beside_published(own, published), *further])


def overall(
    experiment: str,
    analyser: Analyser,
    scores: Scores,
    setup: Setup,
    published: Published,
    parts: Mapping[tuple[str, str], DatasetScores] | None = None,
) -> Frames:
    """`parts` holds the same scores by experiment and corpus, with their documents' names."""
    offered = {"scores": scores, "setup": setup, "published": published, "parts": parts}
    return _frames(experiment, analyser(**declared(analyser, offered)))

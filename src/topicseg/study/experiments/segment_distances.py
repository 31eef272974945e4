"""Transeg's distance between gold segments: the one figure of its paper that needs no cuts."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from topicseg.numeric.arrays import Array, Matrix, dense, unit_rows
from topicseg.segmenters.transeg import (
    Ranked,
    angular_distance,
    barycentres,
    thematic_distance,
)
from topicseg.study.analysis.tidy import Record
from topicseg.study.config.dependencies import Dependencies
from topicseg.study.config.plan import Plan
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.experiments.illustrations import DISTANCES
from topicseg.study.report.names import title
from topicseg.study.report.tables import number, table_of, whole

PART_OF = ("reproduce",)
_ALL, _IN_A_TEXT, _NEIGHBOURS = _PAIRS = ("all pairs", "in a text", "neighbours")
Vectors = Callable[[Sequence[str]], Matrix]


def described(plan: Plan) -> dict[str, dict[str, str | None]]:
    cells = plan.scored.get("corpus_quality", [])
    ran = [cell for cell in cells if "transeg" in plan.methods("corpus_quality", cell)]
    return {cell: {"vectors": Dependencies(plan).vectors(cell, "transeg")} for cell in ran}


def _segment_vectors(text: Document, vectors: Vectors) -> Array:
    """Return each gold segment's vector, weighted as Transeg weighs a window."""
    starts, ends = np.array(text.gold.spans).T
    return barycentres(unit_rows(dense(vectors(text.units).astype(np.float32))), starts, ends)


def _by_overlap_alone(a: Ranked, b: Ranked) -> Array:
    """Return the printed distance without Equations 1 and 2, so that P is a squared overlap."""
    shared = ((a.ranks >= 0) & (b.ranks >= 0)).sum(axis=1)
    angle, sides = angular_distance(a.values, b.values), []
    for side in (a, b):
        p = (shared / (side.ranks >= 0).sum(axis=1).clip(1)) ** 2
        sides.append(2 * p * angle / (p + angle).clip(1e-12))
    return np.where(shared > 0, np.mean(sides, axis=0), 1)


def describe(corpus: Corpus, vectors: Vectors) -> Iterator[Record]:
    texts = [_segment_vectors(text, vectors) for text in corpus.test if not text.tags.get("seed")]
    segments = Ranked.of(np.vstack(texts))
    text_of = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    if len(text_of) < 2:
        return
    for method, distance in DISTANCES.items():
        steps = range(1, len(text_of))
        apart = [thematic_distance(segments[:-n], segments[n:], distance) for n in steps]
        in_a_text = [apart[n - 1][text_of[:-n] == text_of[n:]] for n in steps]
        pairs = {
            _ALL: np.concatenate(apart),
            _IN_A_TEXT: np.concatenate(in_a_text),
            _NEIGHBOURS: in_a_text[0],
        }
        for name, found in pairs.items():
            labels = {"method": method, "variant": "own", "condition": name}
            if len(found):
                yield labels | {"metric": "distance", "mean": found.mean(), "n": len(found)}
                yield labels | {"metric": "distance_deviation", "mean": found.std()}
    neighbours = segments[:-1], segments[1:]
    change = np.abs(thematic_distance(*neighbours, "printed") - _by_overlap_alone(*neighbours))
    yield {"metric": "ranked_components", "mean": (segments.ranks >= 0).sum(axis=1).mean()}
    yield {"metric": "change_by_overlap_alone", "mean": 1e6 * change.mean()}


def segment_distances(estimates: pd.DataFrame) -> pd.DataFrame:
    """Transeg's mean distance between gold segments, with its standard deviation in brackets: over
    all pairs of a corpus, those in one text, and neighbours. Labadié and Prince give theirs for all
    the segments of their training speeches. The last columns give the ranked components of a
    segment's vector, and how far the printed distance between neighbours moves on average, in
    millionths, if their Equations 1 and 2 are left out. {stand_ins}
    """
    rows = estimates.query("experiment == 'segment_distances'")
    rows = rows.set_axis(rows["corpus"].map(title))

    def cells(method: str, pairs: str, column: str = "mean", form: str = ".3f") -> pd.Series:
        own = rows[(rows["method"] == method) & (rows["condition"] == pairs)].dropna(subset=column)
        mean, deviation = (
            own.loc[own["metric"] == metric, column].map(lambda x: number(x, form)).astype(str)
            for metric in ("distance", "distance_deviation")
        )
        return mean + " (" + deviation + ")"

    columns = {"Published": cells("transeg_printed", _ALL, "published", ".2f")}
    for method, heading in zip(DISTANCES, ("As printed", "Repaired"), strict=True):
        columns |= {f"{heading}: {x.capitalize()}": cells(method, x) for x in _PAIRS}
    for metric, heading in {
        "ranked_components": "Ranked",
        "change_by_overlap_alone": "Moves",
    }.items():
        columns[heading] = whole(rows.loc[rows["metric"] == metric, "mean"])
    return table_of(columns, "Corpus")


TABLES = [segment_distances]

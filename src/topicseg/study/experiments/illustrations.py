"""Transeg's score around the gold cuts, as printed and repaired."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from topicseg.metrics.intervals import Statistic
from topicseg.numeric.arrays import Matrix
from topicseg.segmenters import transeg
from topicseg.segmenters.transeg import Distance, Ranked, thematic_distance
from topicseg.study.analysis.tidy import Record
from topicseg.study.config.dependencies import Dependencies
from topicseg.study.config.plan import Plan
from topicseg.study.data.corpus import Corpus
from topicseg.study.report.figures import label_lines, line
from topicseg.study.report.names import title
from topicseg.study.report.style import Figure, looks, panels
from topicseg.study.report.tables import as_printed, table_of

PART_OF = ("reproduce",)
DISTANCES: dict[str, Distance] = {"transeg_printed": "printed", "transeg": "repaired"}
_REACH = 10  # sentences on each side of a cut


def described(plan: Plan) -> dict[str, dict[str, str | None]]:
    """Describe each clean cell that Transeg runs on."""
    clean = [name for name, cell in plan.config.cells.items() if not cell.noise]
    ran = [dataset for dataset, method in plan.pairs("cuts") if method == "transeg"]
    return {d: {"vectors": Dependencies(plan).vectors(d, "transeg")} for d in clean if d in ran}


def describe(corpus: Corpus, vectors: Callable[[Sequence[str]], Matrix]) -> list[Record]:
    return [*around_gold_cuts(corpus, vectors), *worked_example()]


def worked_example() -> Iterator[Record]:
    """Yield the distance between the two vectors of the paper's example, in section II-B-2c."""
    vectors = np.zeros((2, 15))
    vectors[:, [5, 10]] = [[1, 2], [2, 1]]
    for method, distance in DISTANCES.items():
        found = thematic_distance(Ranked.of(vectors[:1]), Ranked.of(vectors[1:]), distance)
        yield {"method": method, "variant": "own", "metric": "worked_example", "mean": found[0]}


def around_gold_cuts(
    corpus: Corpus, vectors: Callable[[Sequence[str]], Matrix]
) -> Iterator[Record]:
    """Yield the mean score at each distance from a cut, in standard deviations of its text's."""
    texts = [text for text in corpus.test if not text.tags.get("seed") and text.gold.size > 2]
    for method, distance in DISTANCES.items():
        by_offset: dict[int, list[float]] = {offset: [] for offset in range(-_REACH, _REACH + 1)}
        for text in texts:
            scores = transeg.scores(vectors(text.units), distance=distance)[0]
            standard = (scores - scores[1:].mean()) / (scores[1:].std() or 1)
            for offset, found in by_offset.items():
                places = (cut + offset for cut in text.gold.cuts)
                found += [standard[place] for place in places if 0 < place < text.gold.size]
        for offset, found in by_offset.items():
            if found:
                estimate = Statistic.mean_of(np.array(found, float)).estimate()._asdict()
                yield {"method": method, "metric": "transition", "level": offset, **estimate}


def transeg_curve(estimates: pd.DataFrame) -> Figure:
    """Transeg's mean transition score around the gold cuts, with 95% intervals over cuts. The
    method cuts where the score is high. {stand_ins}
    """
    by_corpus = dict(iter(estimates.query("metric == 'transition'").groupby("corpus", sort=False)))
    figure, axes = panels(list(by_corpus), height=1.9, sharey=True)
    styles, named = looks(list(DISTANCES)), {}
    for axis, rows in zip(axes, by_corpus.values(), strict=True):
        named[axis] = [
            line(axis, own, "level", method, styles[method] | {"marker": ""})
            for method, own in rows.groupby("method", sort=False)
        ]
        axis.set(xlabel="Sentences from a gold cut", xticks=range(-10, 11, 5))
        if axis.get_subplotspec().is_first_col():
            axis.set_ylabel("Score, standard deviations")
    label_lines(named)
    return figure


def transeg_example(estimates: pd.DataFrame) -> pd.DataFrame:
    """The distance between the two vectors of Labadié and Prince's worked example."""
    rows = estimates.query("metric == 'worked_example'")
    rows = rows.sort_values("published", kind="stable").drop_duplicates("method")
    rows = rows.set_axis(rows["method"].map(title))
    return table_of({"Ours": rows["mean"].map("{:.3f}".format), "Published": as_printed(rows)})


TABLES = [transeg_example]
FIGURES = [transeg_curve]

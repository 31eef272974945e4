"""How the default segmenter scores on a kind of text that it was not fitted on."""

from collections.abc import Iterable, Mapping

import numpy as np

from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.segmenters._search.analysis import Analysis, Passage, run
from topicseg.segmenters.default import analysis_of, evidence_of
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Weights
from topicseg.study.corpus import Corpus
from topicseg.study.report.names import title
from topicseg.study.report.table import Cell, Table, number


def scores_with(weights: Weights, corpus: Corpus) -> list[float]:
    """Pk, F1 and cuts per gold cut, outside dev."""

    def analyse(passage: Passage) -> Analysis:
        evidence = evidence_of(passage, weights)
        return analysis_of(Model(evidence, weights.settings[evidence.reading]))

    rows = []
    for document in (d for d in corpus.test if default_window(d.gold) < d.gold.size):
        split = run(analyse, Passage(document.units, corpus.language)).split()
        found = linear_scores(reference=document.gold, predicted=split)
        rows.append([found["pk"], found["f1"], len(split.cuts), len(document.gold.cuts)])
    pk, f1, cuts, gold = np.mean(rows, axis=0).tolist()
    return [100 * pk, 100 * f1, cuts / gold]


def table_of(groups: Iterable[Mapping[str, list[float]]]) -> Table:
    rows: list[list[str | Cell]] = [
        [title(name), number(pk, ".1f"), number(f1, ".1f"), number(ratio, ".2f")]
        for group in groups
        for name, (pk, f1, ratio) in group.items()
    ]
    caption = (
        "The default segmenter with the count chosen, when the corpus and all like it were left "
        "out of its training and its dev sets. Written by make weights."
    )
    return Table(caption, ["Corpus", "Pk", "F1", "Cuts per gold cut"], rows)

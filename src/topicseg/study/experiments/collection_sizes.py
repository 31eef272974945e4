"""The classes of Caillet's collections, and the length of their paragraphs."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from topicseg.features.counts import TermCounts
from topicseg.study.analysis.tidy import Record
from topicseg.study.config.plan import Plan
from topicseg.study.data.corpus import Corpus
from topicseg.study.report.figures import binned, histogram
from topicseg.study.report.names import title
from topicseg.study.report.style import Figure
from topicseg.study.report.tables import whole

PART_OF = ("themes", "reproduce")


def described(plan: Plan) -> dict[str, dict[str, str]]:
    return {dataset: {"terms": "words"} for dataset in plan.scored.get("themes", [])}


def describe(corpus: Corpus, counts: TermCounts) -> Iterator[Record]:
    classes = Counter(document.labels[0] for document in corpus.documents)
    for name in sorted(classes):
        yield {"condition": name, "metric": "class_size", "mean": classes[name]}
    yield from binned("paragraphs_by_terms", counts.matrix.sum(axis=1))


def caillet_table_2(estimates: pd.DataFrame) -> pd.DataFrame:
    """Caillet's Table 2: the classes. The published sizes are summed from their Tables 4 and 5."""
    rows = estimates.query("metric == 'class_size'")
    columns = {"Corpus": rows["corpus"].map(title), "Class": rows["condition"]}
    sizes = {"Size": whole(rows["mean"]), "Published": whole(rows["published"])}
    return pd.DataFrame(columns | {name: cells for name, cells in sizes.items() if cells.any()})


def caillet_figure_1(estimates: pd.DataFrame) -> Figure:
    """Caillet's Figure 1: the length of paragraphs. The far tail is not drawn."""
    return histogram(estimates, "paragraphs_by_terms", "Terms")


TABLES = [caillet_table_2]
FIGURES = [caillet_figure_1]

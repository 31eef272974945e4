"""The concepts that X-means finds."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from topicseg.features.concept_space import ConceptSpace
from topicseg.features.counts import TermCounts, document_frequencies
from topicseg.metrics.intervals import over_seeds
from topicseg.study.analysis.tidy import Record
from topicseg.study.config.plan import Plan
from topicseg.study.report.figures import binned, histogram
from topicseg.study.report.names import title
from topicseg.study.report.style import Figure
from topicseg.study.report.tables import means, table_of, whole, with_intervals

PART_OF = ("themes", "reproduce")
_EXAMPLES, _EXAMPLE_TERMS = 6, 8


def described(plan: Plan) -> dict[str, dict[str, str]]:
    """Describe the space of the first finder that has one, on each of Caillet's collections."""
    finders = (finder for finder in plan.config.finders.values() if "themes" in finder.experiments)
    space = next((finder.concepts for finder in finders if finder.concepts), None)
    return {d: {"terms": "words", "space": space} for d in plan.scored.get("themes", []) if space}


def describe(counts: TermCounts, spaces: Sequence[ConceptSpace]) -> Iterator[Record]:
    """Describe the concepts. Examples are the first seed's, at even steps of size."""
    concept_of = spaces[0].candidates[:, 0]
    sizes = np.bincount(concept_of)
    ranked = [
        c for c in np.argsort(-sizes, kind="stable") if sizes[c] >= min(_EXAMPLE_TERMS, sizes.max())
    ]
    by_frequency = np.argsort(-document_frequencies(counts.matrix), kind="stable")
    for rank in np.unique(np.linspace(0, len(ranked) - 1, _EXAMPLES).astype(int)):
        members = by_frequency[concept_of[by_frequency] == ranked[rank]]
        terms = ", ".join(counts.vocabulary[term] for term in members[:_EXAMPLE_TERMS])
        yield {"metric": "example_concept", "condition": terms, "mean": len(members)}
    spread = np.diff(spaces[0].represent(counts.matrix).indptr)
    largest = [100 * np.bincount(s.candidates[:, 0]).max() / len(concept_of) for s in spaces]
    yield {"metric": "vocabulary", "mean": len(counts.vocabulary)}
    yield {"metric": "concepts", **over_seeds(np.array([s.size for s in spaces]))._asdict()}
    yield {"metric": "largest_concept", **over_seeds(np.array(largest))._asdict()}
    yield {"metric": "mean_length", "mean": float(counts.matrix.sum(axis=1).mean())}
    yield from binned("paragraphs_by_concepts", spread)


def caillet_table_1(estimates: pd.DataFrame) -> pd.DataFrame:
    """Caillet's Table 1: concepts of the first seed, at even steps from large to small."""
    rows = estimates.query("metric == 'example_concept'")
    columns = {"Corpus": rows["corpus"].map(title), "Terms": whole(rows["mean"])}
    return pd.DataFrame(columns | {"Most frequent terms": rows["condition"]})


def caillet_table_3(estimates: pd.DataFrame) -> pd.DataFrame:
    """Caillet's Table 3: the concepts that X-means finds, with 95% intervals over seeds."""
    rows = estimates.query("experiment == 'concept_space'")
    rows, columns = rows.set_axis(rows["corpus"].map(title)), {}
    for metric in ("vocabulary", "concepts", "mean_length"):
        own = rows[rows["metric"] == metric]
        ours = with_intervals(own) if metric == "concepts" else whole(own["mean"])
        columns[f"{title(metric)}: Ours"] = ours
        columns[f"{title(metric)}: Published"] = whole(own["published"])
    columns["Largest concept, % of terms"] = means(rows.query("metric == 'largest_concept'"))
    return table_of(columns, "Corpus")


def caillet_figure_2(estimates: pd.DataFrame) -> Figure:
    """Caillet's Figure 2: distinct concepts in a paragraph. The far tail is not drawn."""
    return histogram(estimates, "paragraphs_by_concepts", "Concepts")


TABLES = [caillet_table_1, caillet_table_3]
FIGURES = [caillet_figure_2]

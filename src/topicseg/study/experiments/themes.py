"""Caillet et al.'s tables and figures."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from topicseg.metrics.intervals import over_seeds
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import title
from topicseg.study.report.ranking import plain_column
from topicseg.study.report.style import BLUE, Picture, panels
from topicseg.study.report.table import Cell, Table, number, plus_minus
from topicseg.study.report.theme_curves import all_curves, papers_curves
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Themes across a collection",
    "Caillet et al. cluster terms into concepts, then paragraphs into themes. Each document counts "
    "as one paragraph, and each method is told the number of classes.",
    task="themes",
    details=("concepts",),
    position=10,
)
_METRICS = ("themes", "nmi", "ari", "f1_runs", "pk_runs", "f1_random")
_COUNTS = ("α", "β", "γ")


def _overview(results: Results) -> Table:
    metrics = [
        *_METRICS,
        *(name for name, m in results.setup.metrics.items() if m.task == "themes"),
    ]
    rows: list[list[str | Cell]] = []
    for dataset in results.datasets:
        ran, known = results.rows(dataset), results.published.scores(dataset, "micro_precision")
        main, *others = (plain_column(results, dataset, m) for m in ("micro_precision", *metrics))
        for row in ran:
            first: list[str | Cell] = [
                title(dataset),
                title(row.name),
                main[row],
                number(known.get(row.name)),
            ]
            rows.append([*first, *(cells[row] for cells in others)])
    chosen = "".join(
        f" On {title(dataset)}, dev chose {', '.join(f'{k} {v}' for k, v in setting.items())} "
        f"for {title(method)}."
        for dataset in results.datasets
        for method, setting in results.metadata(dataset)["chosen"].items()
    )
    caption = (
        "Themes, in percent outside dev, with 95% intervals over seeds and, for micro precision, "
        "paragraphs. The columns marked runs and random score boundaries, strictly, when the "
        "paragraphs are read in same-class runs or in the paper's random order. Salton's method is "
        f"rebuilt from a summary of it.{chosen}"
    )
    header = ["Corpus", "Method", "Micro precision", "Published", *map(title, metrics)]
    return Table(caption, header, rows)


def _class_sizes(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for dataset in results.datasets:
        paper = results.published.collection(dataset).get("classes", {})
        sizes = results.metadata(dataset)["classes"]
        for name, size in sizes.items():
            right, _, withheld = paper[name]["cos_cem"] if name in paper else (0, 0, 0)
            share = number(100 * size / sum(sizes.values()), ".1f")
            rows.append(
                [title(dataset), name, number(size), share, number(right + withheld or None)]
            )
    caption = "Caillet's Table 2: the classes. The paper does not state its 7sectors filter."
    return Table(caption, ["Corpus", "Class", "Size", "%", "Published"], rows, folded=True)


def _by_class(results: Results, dataset: str) -> Table:
    metadata, paper = (
        results.metadata(dataset),
        results.published.collection(dataset).get("classes", {}),
    )
    ran = [row for row in results.rows(dataset) if row.name != "random"]

    def cell(method: str, place: int, name: str) -> Cell:
        ours, known = metadata["counts"][method][place], paper.get(name, {}).get(method, ())
        text = " / ".join(f"{value:.0f}" for value in ours)
        numbers = dict(zip(_COUNTS, ours, strict=True))
        numbers |= {f"published {key}": x for key, x in zip(_COUNTS, known, strict=False)}
        return Cell(text + f" ({' / '.join(map(str, known))})" * bool(known), numbers)

    known = results.published.scores(dataset, "micro_precision")
    rows: list[list[str | Cell]] = [
        *([n, *(cell(row.name, i, n) for row in ran)] for i, n in enumerate(metadata["classes"])),
        ["Micro precision", *(plus_minus(results.of(dataset, r, "micro_precision")) for r in ran)],
        ["Published", *(number(known.get(row.name)) for row in ran)],
    ]
    caption = (
        f"{title(dataset)} by class, as in Caillet's Tables 4 and 5: α / β / γ, the paragraphs "
        "rightly given, wrongly given and wrongly withheld. Means over seeds; the paper's in "
        "brackets. Like the paper's, these counts cover the whole collection; micro precision is "
        "outside dev."
    )
    return Table(caption, ["Class", *(title(row.name) for row in ran)], rows, folded=True)


def _example_concepts(results: Results) -> Table:
    rows: list[list[str | Cell]] = [
        [title(dataset), number(size), ", ".join(words)]
        for dataset, stored in results.details["concepts"].items()
        for size, words in stored["examples"]
    ]
    caption = "Caillet's Table 1: concepts of the first seed, at even steps from large to small."
    return Table(caption, ["Corpus", "Terms", "Most frequent terms"], rows, folded=True)


def _concept_counts(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for dataset, stored in results.details["concepts"].items():
        paper = results.published.collection(dataset)
        ours = {
            "vocabulary": number(stored["vocabulary"]),
            "concepts": plus_minus(over_seeds(np.array(stored["concepts"]))),
            "mean_length": number(np.mean(stored["lengths"]), ".0f"),
        }
        pairs = (cell for key in ours for cell in (ours[key], number(paper.get(key))))
        rows.append([title(dataset), *pairs, number(np.mean(stored["largest_share"]), ".0f")])
    header = ["Corpus", "Vocabulary", "Published", "Concepts", "Published", "Terms a paragraph"]
    header += ["Published", "Largest concept, % of terms"]
    caption = "Caillet's Table 3: X-means concepts, with Pelleg and Moore's BIC in place of Eq. 2."
    return Table(caption, header, rows, folded=True)


def _histogram(results: Results, key: str, label: str, caption: str) -> Picture:
    figure, axes = panels(list(results.details["concepts"]), height=2.2)
    points = []
    for axis, (dataset, stored) in zip(axes, results.details["concepts"].items(), strict=True):
        values = np.array(stored[key])
        step = max(1, round(np.quantile(values, 0.98) / 40))
        heights, edges, _ = axis.hist(values, np.arange(41) * step, color=BLUE, rwidth=0.9)
        axis.set(xlabel=f"{label} (mean {values.mean():.0f})", ylabel="Paragraphs")
        points.append(pd.DataFrame({"corpus": dataset, "from": edges[:-1], "paragraphs": heights}))
    return Picture(f"{caption} The far tail is not drawn.", figure, pd.concat(points), folded=True)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    concepts = {"caillet_table_1": _example_concepts, "caillet_table_3": _concept_counts}
    return {
        "themes": _overview,
        "caillet_table_2": _class_sizes,
        **(concepts if setup.details["concepts"] else {}),
        **{entry.table: partial(_by_class, dataset=d) for d, entry in setup.datasets().items()},
    }


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    lengths = "Caillet's Figure 1: the length of paragraphs."
    spread = "Caillet's Figure 2: distinct concepts in a paragraph."
    histograms: dict[str, Callable[[Results], Picture]] = {
        "caillet_figure_1": partial(_histogram, key="lengths", label="Terms", caption=lengths),
        "caillet_figure_2": partial(
            _histogram, key="concepts_per_paragraph", label="Concepts", caption=spread
        ),
    }
    return {
        "caillet_figure_3": papers_curves,
        "caillet_curves_all": all_curves,
        **(histograms if setup.details["concepts"] else {}),
    }

"""Caillet et al.'s tables and figures."""

from collections.abc import Iterator

import numpy as np

from topicseg.metrics.intervals import over_seeds
from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.style import BLUE, Picture, add_legend, look, panels
from topicseg.report.table import Table, number, plus_minus

_METRICS = ("themes", "nmi", "ari", "f1_runs", "pk_runs", "f1_random")


def _paper_classes(results: Results, dataset: str) -> dict[str, dict[str, list[int]]]:
    return results.published["collections"].get(dataset, {}).get("classes", {})


def _overview(results: Results) -> Table:
    rows = [
        [
            title(dataset),
            title(method),
            plus_minus(results.estimate("themes", dataset, method, "micro_precision")),
            number(results.published_scores(dataset, "micro_precision").get(method)),
            *(plus_minus(results.estimate("themes", dataset, method, m)) for m in _METRICS),
        ]
        for dataset in results.scores["themes"]
        for method in results.methods("themes", dataset)
    ]
    caption = (
        "Themes, in percent, with 95% intervals over seeds. Micro precision is cluster purity and "
        "rises with the number of themes. The last columns score boundaries, strictly, when the "
        "paragraphs are read in same-class runs or in the paper's random order. Salton's method "
        "is rebuilt from a summary of it, and shown at its best dev thresholds and at low ones."
    )
    header = ["Corpus", "Method", "Micro precision", "Published", *map(title, _METRICS)]
    return Table("themes", caption, header, rows)


def _class_sizes(results: Results) -> Table:
    rows = []
    for dataset, stored in results.scores["themes"].items():
        paper = _paper_classes(results, dataset)
        for name, size in stored["classes"].items():
            known = paper[name]["cos_cem"][0] + paper[name]["cos_cem"][2] if name in paper else None
            share = 100 * size / sum(stored["classes"].values())
            rows.append([title(dataset), name, str(size), f"{share:.1f}", number(known)])
    caption = "Caillet's Table 2: the classes. The paper does not state its 7sectors filter."
    return Table("caillet_table_2", caption, ["Corpus", "Class", "Size", "%", "Published"], rows)


def _by_class(results: Results, dataset: str) -> Table:
    stored, paper = results.scores["themes"][dataset], _paper_classes(results, dataset)
    methods = [method for method in stored["counts"] if method != "random"]

    def cell(method: str, row: int, name: str) -> str:
        ours = " / ".join(f"{value:.0f}" for value in stored["counts"][method][row])
        known = paper.get(name, {}).get(method)
        return ours + (f" ({' / '.join(map(str, known))})" if known else "")

    rows = [[n, *(cell(m, i, n) for m in methods)] for i, n in enumerate(stored["classes"])]
    known = results.published_scores(dataset, "micro_precision")
    ours = (plus_minus(results.estimate("themes", dataset, m, "micro_precision")) for m in methods)
    rows.append(["Micro precision", *ours])
    rows.append(["Published", *(number(known.get(method)) for method in methods)])
    caption = (
        f"{title(dataset)} by class, as in Caillet's Tables 4 and 5: α / β / γ, the paragraphs "
        "rightly given, wrongly given and wrongly withheld. Means over seeds; "
        "the paper's in brackets."
    )
    return Table(results.datasets[dataset]["table"], caption, ["Class", *map(title, methods)], rows)


def _curves(results: Results) -> Picture:
    figure, axes = panels(list(results.scores["themes"]), height=3)
    for axis, stored in zip(axes, results.scores["themes"].values(), strict=True):
        for method, points in stored["curves"].items():
            axis.plot(*np.transpose(points), markevery=7, **look(method))
        axis.set(xlabel="Recall, %", ylabel="Precision, %", ylim=(0, 102))
    add_legend(figure)
    caption = (
        "Caillet's Figure 3. The paper does not define the curve; here paragraphs are assigned in "
        "order of confidence. Means over seeds."
    )
    return Picture("caillet_figure_3", caption, figure)


def _histogram(results: Results, name: str, key: str, label: str, caption: str) -> Picture:
    figure, axes = panels(list(results.scores["concepts"]), height=2.2)
    for axis, stored in zip(axes, results.scores["concepts"].values(), strict=True):
        values = np.array(stored[key])
        step = max(1, round(np.quantile(values, 0.98) / 40))
        axis.hist(values, np.arange(41) * step, color=BLUE, rwidth=0.9)
        axis.set(xlabel=f"{label} (mean {values.mean():.0f})", ylabel="Paragraphs")
    return Picture(name, f"{caption} The far tail is not drawn.", figure)


def _concepts(results: Results) -> Iterator[Table | Picture]:
    examples, sizes = [], []
    for dataset, stored in results.scores["concepts"].items():
        paper = results.published["collections"].get(dataset, {})
        examples += [[title(dataset), str(n), ", ".join(words)] for n, words in stored["examples"]]
        ours = {
            "vocabulary": str(stored["vocabulary"]),
            "concepts": plus_minus(over_seeds(np.array(stored["concepts"]))),
            "mean_length": f"{np.mean(stored['lengths']):.0f}",
        }
        pairs = (cell for key in ours for cell in (ours[key], number(paper.get(key))))
        sizes.append([title(dataset), *pairs, f"{np.mean(stored['largest_share']):.0f}"])
    caption = "Caillet's Table 1: concepts of the first seed, at even steps from large to small."
    yield Table("caillet_table_1", caption, ["Corpus", "Terms", "Most frequent terms"], examples)
    header = ["Corpus", "Vocabulary", "Published", "Concepts", "Published", "Terms a paragraph"]
    header += ["Published", "Largest concept, % of terms"]
    caption = "Caillet's Table 3: X-means concepts, with Pelleg and Moore's BIC in place of Eq. 2."
    yield Table("caillet_table_3", caption, header, sizes)
    caption = "Caillet's Figure 1: the length of paragraphs."
    yield _histogram(results, "caillet_figure_1", "lengths", "Terms", caption)
    caption = "Caillet's Figure 2: distinct concepts in a paragraph."
    yield _histogram(results, "caillet_figure_2", "concepts_per_paragraph", "Concepts", caption)


def build(results: Results, experiment: str) -> Section:
    items: list[Table | Picture] = [_overview(results), _curves(results), _class_sizes(results)]
    items += _concepts(results) if "concepts" in results.scores else []
    items += [_by_class(results, dataset) for dataset in results.scores["themes"]]
    introduction = (
        "Caillet et al. cluster terms into concepts, then paragraphs into themes. Each document "
        "counts as one paragraph, and each method is told the number of classes."
    )
    return Section(
        "Themes across a collection", introduction, items, [*results.summary(experiment)]
    )

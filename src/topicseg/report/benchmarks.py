"""Every linear segmenter on the public benchmarks."""

from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.style import BLACK, Picture, add_legend, dot_plot, panels
from topicseg.report.table import Table, plus_minus

_EXPERIMENT = "benchmarks"


def _table(results: Results, metric: str, *, given: bool) -> Table:
    datasets = list(results.scores[_EXPERIMENT])
    known = {dataset: results.published_scores(dataset, metric) for dataset in datasets}

    def cell(dataset: str, method: str) -> str:
        ran = method in results.methods(_EXPERIMENT, dataset)
        ours = plus_minus(results.estimate(_EXPERIMENT, dataset, method, metric)) if ran else ""
        return (
            f"{ours} ({known[dataset][method]:g})" if method in known[dataset] else ours
        ).strip()

    methods = dict.fromkeys([*results.methods(_EXPERIMENT), *(m for d in known for m in known[d])])
    rows = [
        [title(method.removesuffix("_k")), *(cell(dataset, method) for dataset in datasets)]
        for method in methods
        if method.endswith("_k") == given and method != "no_boundary_k"
    ]
    if given and "no_boundary" in methods:
        rows.append([title("no_boundary"), *(cell(dataset, "no_boundary") for dataset in datasets)])
    caption = (
        f"{title(metric)} over sentences, in percent, with the number of segments "
        f"{'given' if given else 'chosen by the method'}. "
        f"{'Lower' if metric in ('pk', 'windowdiff') else 'Higher'} is better. Means outside dev, "
        f"with 95% intervals over documents. {results.stand_ins()}"
    )
    if any(known.values()):
        caption += f" In brackets, published figures on all documents: {results.sources(metric)}."
    name = f"benchmark_{metric}{'_k' if given else ''}"
    return Table(name, caption, ["Method", *map(title, datasets)], rows)


def _figure(results: Results) -> Picture:
    datasets = list(results.scores[_EXPERIMENT])
    rows = [method for method in results.methods(_EXPERIMENT) if not method.endswith("_k")]
    figure, axes = panels(datasets, height=0.7 + 0.14 * len(rows), columns=4, sharey=True)
    for axis, dataset in zip(axes, datasets, strict=True):
        ran, known = results.methods(_EXPERIMENT, dataset), results.published_scores(dataset, "pk")
        dot_plot(axis, rows, {m: results.estimate(_EXPERIMENT, dataset, m, "pk") for m in ran})
        for y, method in enumerate(rows):
            if method in known:
                axis.plot(known[method], y, "x", color=BLACK, label="Published")
        axis.set(xlim=(0, None), xlabel="Pk, %")
    add_legend(figure)
    caption = (
        "Pk when each method chooses the number of segments, with 95% intervals. Lower is better."
    )
    return Picture("benchmark_pk", f"{caption} {results.stand_ins()}", figure)


def build(results: Results, experiment: str) -> Section:
    metrics = ("pk", "windowdiff", "boundary_similarity")
    tables = [_table(results, metric, given=given) for metric in metrics for given in (False, True)]
    introduction = (
        "Each segmenter runs with and without the number of segments. Tuned rows, Transeg and the "
        "baselines take their threshold from each corpus's dev documents; topicseg uses one "
        "setting for all. Choi's documents share their sentences, so no split is independent. "
        "The LSA space is fitted on a small background that excludes the scored text."
    )
    return Section(
        "Benchmarks", introduction, [_figure(results), *tables], [*results.summary(experiment)]
    )

"""One table and one figure for each set of ablations."""

from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.style import Picture, dot_plot, panels
from topicseg.report.table import Table, plus_minus

_THEME_METRICS = ("micro_precision", "nmi", "themes")
_KINDS = {
    "theme_ablations": (
        "Ablations: themes",
        "Each row changes one thing: ε, how terms are clustered or represented, Salton's "
        "thresholds, or whether the number of themes is estimated. The ordered row reads the "
        "paragraphs in same-class runs, so it has more to go on than the others.",
    ),
    "corpus_filters": (
        "Ablations: corpus filters",
        "The paper leaves its 7sectors filter unstated, and its text and its Table 5 disagree on "
        "cross-posts. Both readings are run.",
    ),
    "theme_embeddings": (
        "Themes with embeddings",
        "The default finder, with and without MiniLM vectors of each paragraph's first 128 tokens.",
    ),
    "segmenter_ablations": (
        "Ablations: segmenters",
        "Each row changes one thing: the LSA dimensions or the text that the space is fitted on, "
        "or Transeg's syntax (flat has none), concepts, distance, window or threshold. Dev "
        "thresholds are set for Pk on a benchmark and for F1 on the paper's corpora.",
    ),
}


def build(results: Results, experiment: str) -> Section:
    heading, introduction = _KINDS[experiment]
    datasets = list(results.scores[experiment])
    is_linear = experiment == "segmenter_ablations"
    metrics = ("f1", "pk") if is_linear else _THEME_METRICS
    methods = [method for method in results.methods(experiment) if not method.endswith("_k")]
    estimates = {
        (d, metric): {
            m: results.estimate(experiment, d, m, metric) for m in results.methods(experiment, d)
        }
        for d in datasets
        for metric in metrics
    }
    header = ["Method", *(f"{title(dataset)}: {title(metric)}" for dataset, metric in estimates)]
    rows = [
        [title(m), *(plus_minus(column[m]) if m in column else "" for column in estimates.values())]
        for m in methods
    ]
    figure, axes = panels(
        datasets, height=0.7 + 0.15 * len(methods), columns=3 if is_linear else 2, sharey=True
    )
    for axis, dataset in zip(axes, datasets, strict=True):
        dot_plot(axis, methods, estimates[dataset, metrics[0]])
        axis.set(xlabel=f"{title(metrics[0])}, %", xlim=(0, None))
    caption = f"{heading}. Scores in percent, with 95% intervals."
    caption += f" {results.stand_ins(*datasets)}" if is_linear else ""
    items: list[Table | Picture] = [
        Picture(experiment, caption, figure),
        Table(experiment, caption, header, rows),
    ]
    return Section(heading, introduction, items, [*results.summary(experiment)])

"""Each generation of methods, on the sample of documents that a large language model has read."""

from collections.abc import Iterator, Mapping

import pandas as pd

from topicseg.metrics.intervals import Statistic
from topicseg.study.analysis.effects import leads
from topicseg.study.analysis.tidy import Record
from topicseg.study.experiments.benchmarks import CAPTION_PARTS as CAPTION_PARTS
from topicseg.study.experiments.benchmarks import CONDITIONS, METRICS, TESTED
from topicseg.study.predict.rivals import WITHOUT_OWN_THRESHOLD
from topicseg.study.report.names import short_title
from topicseg.study.report.tables import by_method, means, starred, table_of
from topicseg.study.score.frame import AT_RANDOM, DatasetScores
from topicseg.study.setup import TUNED, UNTUNED, Variant

TASK = "cuts"
READS = tuple(
    f"benchmarks/{corpus}"
    for corpus in (
        "choi_3_11",
        "wiki50",
        "wikipedia_articles",
        "clinical",
        "physics_manual",
        "physics_asr",
        "talks",
    )
)
SAMPLE = "sample"  # the corpus of the means
_MODEL = "llm_in_windows"  # as the library runs it by default
_GENERATIONS = {
    "Controls": ("no_boundary", "random", "even"),
    "Repeated words": ("texttiling", "c99", "u00", "bayesseg"),
    "Latent topics": ("c99_lsa_unrepaired", "c99_lsa", "transeg_printed", "transeg", "topictiling"),
    "Embeddings": ("texttiling_embeddings", "kernel_cpd", "treeseg"),
    "Trained on labels": ("topicseg", "topicseg_embeddings", "topicseg_neural"),
    "Prompted": (_MODEL, "llm_at_once"),
}


def _on_the_sample(parts: Mapping[tuple[str, str], DatasetScores]) -> pd.DataFrame:
    """Return each document's mean over seeds, with a column for each method, variant and metric."""
    frames, sample = [], set()
    for (experiment, corpus), part in parts.items():
        rows = part.frame[part.frame["metric"].isin([*TESTED, "cuts", "gold_cuts"])]
        rows = rows.astype(dict.fromkeys(["document", "method", "variant", "metric"], str))
        frames.append(rows.assign(document=f"{corpus}/" + rows["document"]))
        if experiment == "generations":
            sample.update(frames[-1].query("metric == 'pk'")["document"])
    rows = pd.concat(frames)
    rows = rows[rows["document"].isin(sample) & ~rows["method"].str.endswith(AT_RANDOM)]
    return rows.pivot_table("value", "document", ["method", "variant", "metric"]).dropna(axis=1)


def analyse(parts: Mapping[tuple[str, str], DatasetScores]) -> Iterator[Record]:
    """Yield each method's means over the sample, and the language model's lead over it."""
    table = _on_the_sample(parts)
    ran = {(method, variant) for method, variant, _ in table.columns}
    for condition in (UNTUNED, TUNED):
        entrants = {}
        for method in sorted({method for method, _ in ran}):
            variants = [v for v in CONDITIONS[condition] if (method, v) in ran]
            is_prompted = method in _GENERATIONS["Prompted"]  # it has read no dev document
            is_out = is_prompted if condition == TUNED else method in WITHOUT_OWN_THRESHOLD
            if variants and not is_out:
                entrants[method] = table[method][variants[0]]
        for method, own in entrants.items():
            labels = {"corpus": SAMPLE, "method": method, "condition": condition}
            found = {metric: Statistic.mean_of(own[metric].to_numpy()) for metric in TESTED}
            yield from (labels | {"metric": m} | found[m].estimate()._asdict() for m in TESTED)
            ratio = own["cuts"].sum() / own["gold_cuts"].sum()
            yield labels | {"metric": "cuts_per_gold_cut", "mean": ratio}
        for metric in TESTED if (_MODEL, Variant.OWN) in ran else ():
            model = Statistic.mean_of(table[_MODEL, Variant.OWN, metric].to_numpy())
            others = {
                m: Statistic.mean_of(x[metric].to_numpy())
                for m, x in entrants.items()
                if m != _MODEL
            }
            for lead in leads(model, others):
                yield lead | {"case": SAMPLE, "choice": condition, "metric": metric}


def generations(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """Every method on the same sample of English documents outside dev, as means over them.
    {scores} A star marks a significant difference from the language model in windows (paired, 5%
    for each column). That model answered our prompts once, and may have met these texts in its
    training. Transeg runs on stand-ins.
    """
    rows, columns = (
        by_method(estimates.query("corpus == @SAMPLE and experiment == 'generations'")),
        {},
    )
    for condition in (UNTUNED, TUNED):
        for metric in METRICS:
            own = rows.query("condition == @condition and metric == @metric")
            tests = effects.query("case == @SAMPLE and choice == @condition and metric == @metric")
            heading = f"{condition.capitalize()}: {short_title(metric)}"
            columns[heading] = means(own) + starred(own, tests)
    titles = dict(zip(rows["method"], rows.index, strict=True))
    known = {m: name for name, methods in _GENERATIONS.items() for m in methods if m in titles}
    groups = known | {method: "Others" for method in titles if method not in known}
    table = table_of(columns).loc[[titles[method] for method in groups]].reset_index()
    return table.set_axis(pd.Index(groups.values(), name="Generation"))


TABLES = [generations]

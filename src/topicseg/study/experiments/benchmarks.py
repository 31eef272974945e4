"""The leaderboard: every segmenter on the benchmarks, under equal conditions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import pandas as pd

from topicseg.metrics.intervals import Statistic
from topicseg.study.analysis.effects import leads
from topicseg.study.analysis.estimates import estimate_of
from topicseg.study.analysis.scores import Score, Scores, mean_of, statistic
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.figures.curves import curves
from topicseg.study.report.names import LOWER_IS_BETTER, short_title, title
from topicseg.study.report.style import Figure
from topicseg.study.report.tables import (
    BEST_MARK,
    by_method,
    means,
    starred,
    table_of,
    with_intervals,
)
from topicseg.study.setup import ALL, COUNTED, TUNED, UNTUNED, Setup, Variant

TASK = "cuts"
CURVES = RANKS = True
DRAWN = ("topicseg_neural", "topicseg", "bayesseg", "kernel_cpd", "c99_lsa", "even")
CAPTION_PARTS = {
    "scores": "Pk and WindowDiff (WD) are error rates. F1 counts a cut within two units of a gold "
    "cut, and Exact only one in its very place. All are in percent. {if Cuts: Cuts is cuts per "
    "gold cut.}",
    "conditions": "{if Tuned: Tuned on dev, a method has the threshold with the best F1 less Pk "
    "there.} A method with no threshold of its own has no untuned score. † marks one that learned "
    "from labelled text: from other corpora, or from what its brackets name.",
}
# A method runs as the first of these variants that it has. The last two conditions are checks.
CONDITIONS = {
    UNTUNED: (Variant.UNTUNED, Variant.OWN),
    TUNED: (Variant.TUNED_BOTH, Variant.OWN),
    COUNTED: (Variant.COUNT,),
    "tuned for Pk": (Variant.TUNED_PK, Variant.OWN),
    "tuned for F1": (Variant.TUNED_F1, Variant.OWN),
}
TESTED = ("pk", "windowdiff", "f1", "f1_strict")
METRICS = (*TESTED, "cuts_per_gold_cut")
_BEST, _BEHIND = "best", "behind the best"  # as effects
Entrants = dict[str, dict[str, Score]]  # by corpus and method


def _lacks_dev(scores: Scores, corpus: str) -> bool:
    """A corpus of one document is all scored, so nothing can have been tuned on it."""
    own = [score for score in scores if score.corpus == corpus and score.metric == "pk"]
    return all(scores[s].shape[1] == 1 and s.variant in (Variant.OWN, Variant.COUNT) for s in own)


def _entrants(scores: Scores, setup: Setup, condition: str) -> Entrants:
    found: Entrants = defaultdict(dict)
    for corpus, rows in setup.rows.items():
        if condition not in (UNTUNED, COUNTED) and _lacks_dev(scores, corpus):
            continue
        for method in dict.fromkeys(row.method for row in rows):
            # Making no cut ignores the count, and is the control under every condition.
            variants = (Variant.OWN,) if method == "no_boundary" else CONDITIONS[condition]
            ran = [s for v in variants if (s := Score(corpus, method, v, "pk")) in scores]
            if ran and not (condition == UNTUNED and method in setup.need_tuning):
                found[corpus][method] = ran[0]
    return found


def shared_corpora(setup: Setup) -> tuple[list[str], set[str]]:
    """Return the corpora and the methods that are ranked: each method ran on each corpus.

    The methods are those that most corpora have, so that neither a corpus which some cannot read
    nor a file of predictions for one corpus shrinks the board.
    """
    ran = {corpus: frozenset(row.method for row in rows) for corpus, rows in setup.rows.items()}
    tally = Counter(ran.values())
    methods = max(tally, key=lambda found: (tally[found], len(found)), default=frozenset())
    return [corpus for corpus in ran if ran[corpus] >= methods], set(methods)


def _by_group(
    scores: Scores, setup: Setup, entrants: Entrants, metric: str
) -> dict[str, dict[str, Statistic]]:
    """Return each method's score on each corpus, with related corpora averaged into one."""
    corpora, methods = shared_corpora(setup)
    # A function may have followed the count on some corpora only, and their mean would not compare.
    methods = methods.intersection(*(entrants[corpus] for corpus in corpora))
    found: dict[str, dict[str, list[Statistic]]] = defaultdict(lambda: defaultdict(list))
    for corpus in corpora:
        for method, score in entrants[corpus].items():
            if method in methods:
                group = setup.counts_as.get(corpus, corpus)
                found[method][group].append(statistic(scores, score._replace(metric=metric)))
    return {m: {group: mean_of(parts) for group, parts in g.items()} for m, g in found.items()}


def _labels(setup: Setup, condition: str, method: str) -> Record:
    return {"experiment": "leaderboard", "condition": condition, **setup.training_of(method)}


def _leads(found: Mapping[str, Statistic], setup: Setup, **labels: str) -> Iterator[Record]:
    """Yield the proposed method's score less each other method's."""
    others = dict(found)
    if ours := others.pop(setup.proposed, None):
        yield from (lead | labels for lead in leads(ours, others))


def _behind_the_best(found: Mapping[str, Statistic], **labels: str) -> Iterator[Record]:
    """Yield the best method, and its score less each other method's."""
    sign = 1 if labels["metric"] in LOWER_IS_BETTER else -1
    if others := dict(found):
        best = min(others, key=lambda method: sign * round(others[method].value, 9))
        yield {"effect": _BEST, "method": best, **labels}
        for lead in leads(others.pop(best), others):
            yield lead | labels | {"effect": _BEHIND}


def analyse_corpus(corpus: str, scores: Scores, setup: Setup) -> Iterator[Record]:
    for condition in (UNTUNED, TUNED, COUNTED):
        entrants = _entrants(scores, setup, condition)[corpus]
        for metric in METRICS:
            keys = {method: score._replace(metric=metric) for method, score in entrants.items()}
            yield from (estimate_of(scores, keys[m]) | _labels(setup, condition, m) for m in keys)
            if metric in TESTED:
                found = {method: statistic(scores, key) for method, key in keys.items()}
                yield from _leads(found, setup, choice=condition, case=corpus, metric=metric)
                yield from _behind_the_best(found, choice=condition, case=corpus, metric=metric)


def analyse(scores: Scores, setup: Setup) -> Iterator[Record]:
    """Yield the means over the corpora under each condition, their ranks, and the leads."""
    for condition in CONDITIONS:
        entrants, ranks = _entrants(scores, setup, condition), []
        for metric in METRICS:
            by_group = _by_group(scores, setup, entrants, metric)
            overall = {method: mean_of([*groups.values()]) for method, groups in by_group.items()}
            for method, groups in by_group.items():
                labels = {"method": method, "metric": metric, **_labels(setup, condition, method)}
                mean = overall[method].estimate()._replace(n=len(groups))
                yield {"corpus": ALL, **labels, **mean._asdict()}
                for left_out in groups if len(groups) > 1 and metric in TESTED else ():
                    rest = mean_of([found for name, found in groups.items() if name != left_out])
                    yield {"corpus": f"all but {left_out}", **labels, "mean": rest.value}
            if metric in TESTED:
                yield from _leads(overall, setup, choice=condition, case=ALL, metric=metric)
                values = pd.DataFrame(by_group).map(lambda found: round(found.value, 9))
                ranks.append(values.rank(axis=1, ascending=metric in LOWER_IS_BETTER))
        for method, rank in pd.concat(ranks).mean().items():
            labels = {"method": method, "metric": "rank", **_labels(setup, condition, method)}
            yield {"corpus": ALL, **labels, "mean": rank}


def _rows(estimates: pd.DataFrame, corpus: str, condition: str, metric: str) -> pd.DataFrame:
    rows = estimates.query("experiment == 'leaderboard' and corpus == @corpus")
    return by_method(rows.query("condition == @condition and metric == @metric"))


def _column(
    estimates: pd.DataFrame, effects: pd.DataFrame, corpus: str, condition: str, metric: str
) -> dict[str, pd.Series]:
    """The board's stars test against the proposed method, and a corpus's against its best."""
    rows = _rows(estimates, corpus, condition, metric)
    tests = effects.query("case == @corpus and choice == @condition and metric == @metric")
    against = tests[tests["effect"] == ("lead" if corpus == ALL else _BEHIND)]
    is_best = rows["method"].isin(tests.loc[tests["effect"] == _BEST, "method"])
    show = with_intervals if (condition, metric) == (TUNED, "pk") and corpus != ALL else means
    cells = show(rows) + starred(rows, against) + is_best.map({True: BEST_MARK, False: ""})
    return {f"{condition.capitalize()}: {short_title(metric)}": cells}


def _sorted(table: pd.DataFrame, by: pd.Series) -> pd.DataFrame:
    """Put the lowest first. The rows that have only a published score go last."""
    return table.loc[by.reindex(table.index).sort_values(kind="stable").index]


def _main_condition(estimates: pd.DataFrame, corpus: str) -> str:
    return TUNED if len(_rows(estimates, corpus, TUNED, "pk")) else UNTUNED


def _published(estimates: pd.DataFrame, corpus: str, variant: str) -> pd.Series:
    rows = estimates.query("experiment == 'benchmarks' and metric == 'pk' and published.notna()")
    chosen = rows[(rows["corpus"] == corpus) & (rows["variant"] == variant)]
    return means(by_method(chosen), "published")


def leaderboard(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """The leaderboard: means outside dev over the corpora on which all these methods run, with
    related corpora counted once. {scores} Rank is the mean rank by those four scores. {conditions}
    A star marks a significant difference from {proposed} (paired by document, 5% for each column).
    {if Transeg: Transeg runs on stand-ins for its parser and thesaurus.}
    """
    columns: dict[str, pd.Series] = {}
    for condition, metrics in {
        UNTUNED: METRICS,
        TUNED: (*METRICS, "rank"),
        COUNTED: TESTED,
    }.items():
        for metric in metrics:
            columns |= _column(estimates, effects, ALL, condition, metric)
    ranks = _rows(estimates, ALL, _main_condition(estimates, ALL), "rank")
    return _sorted(table_of(columns), ranks["mean"])


def leaderboard_leads(effects: pd.DataFrame) -> pd.DataFrame:
    """{proposed} less each other method on the leaderboard, in points. ± is a paired 95% interval,
    corrected for the number of methods. {scores}
    """
    rows = effects.query(
        "effect == 'lead' and case == @ALL and choice in (@UNTUNED, @TUNED, @COUNTED)"
    )
    rows = rows.set_axis(
        pd.MultiIndex.from_arrays([rows["choice"].str.capitalize(), rows["method"].map(title)])
    )
    columns = {short_title(m): with_intervals(rows[rows["metric"] == m], "+") for m in TESTED}
    return pd.DataFrame(columns).rename_axis(["Condition", "Method"])


def scores(estimates: pd.DataFrame, effects: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """{corpus}, outside dev, sorted by the first score. {scores} ± is a 95% interval. • marks
    the best of a column, and a star a score that is significantly worse (paired by document, 5% for
    each column). A document with no gold cut has an F1 of 100 if none is made. {conditions}
    {if Published: Published figures are on all documents.} {stand_ins}
    """
    columns: dict[str, pd.Series] = {}
    main = _main_condition(estimates, corpus)
    for condition, metrics, variant in (
        (main, METRICS, None),
        (UNTUNED, ("pk", "f1", "cuts_per_gold_cut"), "own"),
        (COUNTED, ("pk", "f1"), "count"),
    ):
        for metric in metrics:
            columns |= _column(estimates, effects, corpus, condition, metric)
        if variant:
            heading = f"{condition.capitalize()}: Published Pk"
            columns[heading] = _published(estimates, corpus, variant)
    return _sorted(table_of(columns), _rows(estimates, corpus, main, "pk")["mean"])


def benchmark(estimates: pd.DataFrame, metric: str, lower_is_better: bool) -> pd.DataFrame:
    """The metric {metric}: means over the documents outside dev, with the best on average first."""
    rows = estimates.query("experiment == 'benchmarks' and metric == @metric and row != ''")
    rows = by_method(rows, with_variants=True)
    table = table_of({title(c): means(own) for c, own in rows.groupby("corpus", sort=False)})
    overall = rows.groupby("Method", sort=False)["mean"].mean()
    return table.loc[overall.sort_values(ascending=lower_is_better, kind="stable").index]


def benchmark_curves(estimates: pd.DataFrame, methods: list[str]) -> Figure:
    """Precision and recall of some of the methods as the threshold moves, pooled over the documents
    outside dev. A cut is right within two units of a gold cut. A marker is the method's own
    threshold or, where it has none, the one with the best F1 on dev.
    """
    return curves(estimates.query("experiment == 'benchmarks'"), methods, (), height=2.1)


TABLES = [leaderboard, leaderboard_leads, scores, benchmark]
FIGURES = [benchmark_curves]

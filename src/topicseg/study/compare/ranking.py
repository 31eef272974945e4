"""Shows the user's place, on the screen and as files for a paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from topicseg.io.escaping import csv_text
from topicseg.io.storage import write_text
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.plan import BOARD, Plan
from topicseg.study.experiments.benchmarks import shared_corpora
from topicseg.study.report.names import title
from topicseg.study.report.render import save_items, save_table
from topicseg.study.report.tables import by_method
from topicseg.study.setup import ALL, COUNTED, TUNED, UNTUNED

# --- Shows the user's place under each condition, with its paired difference from each other row.

_PAIRED = ("pk", "f1", "micro_precision")
_OF_CUTS = ("pk", "f1", "f1_strict", "cuts_per_gold_cut")
_OF_THEMES = ("micro_precision", "nmi", "themes")
_GAP = ", yours less its"
_CAPTIONS = {
    UNTUNED: "With no tuning",
    TUNED: "Tuned on dev",
    COUNTED: "With the number of segments given",
    "": "With the study's finders given the number of themes unless marked as estimated",
}
LEGEND = (
    "Scores are in percent, outside dev. A difference has a paired 95% interval, corrected for\n"
    "the number of rows, and is called better or worse only where that interval leaves out 0.\n"
    "† marks a method that learned from labelled text: other corpora, or what its brackets name.\n"
)


@dataclass(frozen=True)
class Ranking:
    """One condition. `table` has the best row first, and is indexed by method."""

    condition: str
    table: pd.DataFrame
    yours: str

    def shown(self) -> pd.DataFrame:
        """Return the table as text, with each difference and its interval in one cell."""
        columns = {}
        for name, values in self.table.items():
            if name.endswith(_GAP):
                ends = self.table[[name, f"{name} low", f"{name} high"]].to_numpy()
                columns[name] = [_gap(name, *row) for row in ends]
            elif _GAP not in name:
                decimals = {"Place": 0, title("cuts_per_gold_cut"): 2}.get(name, 1)
                columns[name] = (
                    values if name == "Method" else values.map(f"{{:.{decimals}f}}".format)
                )
        return pd.DataFrame(columns)

    def as_text(self, every_row: bool) -> str:
        """Say where the user's method ranks, and show it with the best one and its neighbours."""
        ranks = (_ranks(self.table, metric) for metric in _PAIRED if title(metric) in self.table)
        places = " and ".join(f"{rank[self.yours]:.0f} by {rank.name}" for rank in ranks)
        own, shown = self.table.index.get_loc(self.yours), self.shown()
        shown.loc[self.yours, "Method"] = f"> {shown.loc[self.yours, 'Method']}"
        rows = [i for i in range(len(shown)) if every_row or i == 0 or abs(i - own) <= 1]
        lines = tabulate(shown.iloc[rows], "keys", "plain", showindex=False, disable_numparse=True)
        return f"{_CAPTIONS[self.condition]}, your place among {len(shown)} is {places}:\n{lines}\n"


def _ranks(table: pd.DataFrame, metric: str) -> pd.Series:
    return table[title(metric)].rank(method="min", ascending=metric == "pk")


def _gap(name: str, mean: float, low: float, high: float) -> str:
    if pd.isna(mean):
        return ""
    if pd.isna(low):
        return f"{mean:+z.1f}"
    text = f"{mean:+z.1f} [{low:+z.1f}, {high:+z.1f}]"
    if low <= 0 <= high:
        return text
    is_better = high < 0 if name.startswith("Pk") else low > 0
    return f"{text} better" if is_better else f"{text} worse"


def _table(rows: pd.DataFrame, leads: pd.DataFrame, metrics: Sequence[str]) -> pd.DataFrame:
    named = by_method(rows).reset_index().drop_duplicates("method")
    table = named.set_index("method")[["Method"]]
    for metric in metrics:
        table[title(metric)] = rows[rows["metric"] == metric].set_index("method")["mean"]
        gaps = leads[leads["metric"] == metric].set_index("method")
        for column, end in {"mean": "", "ci_low": " low", "ci_high": " high"}.items():
            if metric in _PAIRED:
                table[title(metric) + _GAP + end] = gaps[column]
    table.insert(0, "Place", _ranks(table, metrics[0]))
    return table.sort_values("Place", kind="stable")


def rankings(estimates: pd.DataFrame, effects: pd.DataFrame, yours: str) -> Iterator[Ranking]:
    """Rank the methods by their means over the corpora, or on the only one."""
    board = estimates[estimates["experiment"] == "leaderboard"]
    if board.empty:
        yield Ranking("", _table(estimates.dropna(subset="mean"), effects, _OF_THEMES), yours)
        return
    corpus = ALL if ALL in set(board["corpus"]) else board["corpus"].iloc[0]
    for condition in (UNTUNED, TUNED, COUNTED):
        rows = board[(board["corpus"] == corpus) & (board["condition"] == condition)]
        leads = effects[(effects["case"] == corpus) & (effects["choice"] == condition)]
        leads = leads[leads["effect"] == "lead"]
        if yours in set(rows["method"]):
            yield Ranking(condition, _table(rows, leads, _OF_CUTS), yours)


def as_csv(found: Sequence[Ranking]) -> str:
    """Join all the tables into one, with each number in a column of its own."""
    tables = []
    for number, each in enumerate(found, 1):
        names = each.table["Method"].mask(
            each.table.index == each.yours, "> " + each.table["Method"]
        )
        table = each.table.assign(Method=names, Condition=each.condition)
        table.insert(0, "Table", number)
        tables.append(table.astype({"Place": int}))
    joined = pd.concat(tables)
    return csv_text([joined.columns, *joined.round(2).astype(object).fillna("").to_numpy()])


# --- Writes a comparison's tables and figure into a folder, with the study's own functions.


def export(
    folder: Path,
    plan: Plan,
    estimates: pd.DataFrame,
    effects: pd.DataFrame,
    found: Sequence[Ranking],
) -> None:
    outputs, is_whole_board = Outputs(plan), len(plan.rankings) > 1
    source = f"The other rows are from topicseg {version('topicseg')}."
    corpora = shared_corpora(outputs.setup(BOARD))[0] if is_whole_board else plan.rankings
    on = f"{'The means are over' if is_whole_board else 'On'} {'; '.join(map(title, corpora))}."
    for each in found:
        name = "_".join(["ranking", *each.condition.split()])
        about = ", ".join(filter(None, [f"{each.yours} against each other method", each.condition]))
        caption = f"{about}. {on} A difference is {each.yours} less the row. {LEGEND} {source}"
        table = each.shown().rename(columns=lambda c: c.replace(", yours less its", " difference"))
        save_table(
            table.reset_index(drop=True), " ".join(caption.split()), folder / "tables" / name
        )
    for item in outputs.targets.get(BOARD, []):
        if is_whole_board or not item.overall:
            notice = f"{on} {source}" if item.overall else source
            save_items([item], folder, notice, estimates=estimates, effects=effects)
            if item.kind == "figures":
                write_text(folder / item.kind / f"{item.name}.txt", f"{item.caption} {source}\n")

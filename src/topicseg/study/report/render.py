"""Calls the function of each table and figure, and saves what it returns."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from topicseg.io.storage import atomic, write_text
from topicseg.study.report import tables
from topicseg.study.report.item import Item
from topicseg.study.report.style import use_style
from topicseg.study.runtime.user_code import declared, import_object

_NO_DATES = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {"Software": None}}


def _made(item: Item, given: Mapping[str, Any]) -> Any:
    function = import_object(item.function)
    return function(**declared(function, {**given, **item.arguments}))


def _of_its_corpora(item: Item, given: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the rows of a figure's corpora, in the order in which they were chosen."""
    frames = dict(given)
    if corpora := item.reads.get(item.experiment):
        for name, column in (("estimates", "corpus"), ("effects", "case")):
            frames[name] = pd.concat([given[name][given[name][column] == c] for c in corpora])
    return frames


def save_table(table: pd.DataFrame, caption: str, path: Path) -> None:
    caption = tables.with_legend(table, caption)
    texts = {
        "csv": tables.csv(table, caption),
        "md": tables.markdown(table, caption),
        "tex": tables.latex(table, caption, path.name),
        "html": tables.html(table, caption),
    }
    for suffix, text in texts.items():
        write_text(f"{path}.{suffix}", text)


def _save_figure(figure: Any, path: Path) -> None:
    for suffix, metadata in _NO_DATES.items():
        with atomic(f"{path}.{suffix}") as scratch:
            figure.savefig(scratch, format=suffix, metadata=metadata)
        figure.set_layout_engine("none")  # laying it out once is enough


def save_items(items: Iterable[Item], folder: Path, notice: str = "", **given: Any) -> None:
    """`given` holds the estimates, the effects and whatever else a function may declare."""
    for item in items:
        path = folder / item.kind / item.name
        if item.style:
            use_style(**item.style)
            _save_figure(_made(item, _of_its_corpora(item, given)), path)
        else:
            save_table(_made(item, given), f"{item.caption} {notice}".strip(), path)

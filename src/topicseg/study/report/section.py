"""Saves one experiment's tables and figures, with the captions that the page needs."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd

from topicseg.io.storage import atomic, write_text
from topicseg.study.report.experiment import builders_in, experiment_in
from topicseg.study.report.style import Picture, panels
from topicseg.study.report.table import Table
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

_NO_DATES = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {"Software": None}}


def _made(kind: str, planned: Setup, results: Results) -> Iterator[tuple[str, Any]]:
    """Yield each planned item, or None where all of its datasets were left out."""
    module = planned.modules[planned.experiment]
    has_data = results.datasets or not planned.datasets()
    builders = builders_in(module, kind, results.setup) if has_data else {}
    for name in builders_in(module, kind, planned):
        yield name, builders[name](results) if name in builders else None


def _left_out(results: Results) -> str:
    missing = ", ".join(results.setup.left_out)
    return f" Left out, because a source could not be had: {missing}." if missing else ""


def table_item(name: str, table: Table) -> dict[str, Any]:
    rows = [[asdict(cell) | {"numbers": bool(cell.numbers)} for cell in row] for row in table.cells]
    return {**vars(table), "name": name, "rows": rows}


def save_tables(planned: Setup, results: Results, folder: Path) -> dict[str, Any]:
    items = []
    for name, made in _made("tables", planned, results):
        table = made or Table("", ["Left out"], [])
        table = replace(table, caption=(table.caption + _left_out(results)).strip())
        texts = {"csv": table.csv(), "numbers.csv": table.numbers_csv()}
        texts |= {"md": table.markdown(), "tex": table.latex(name)}
        for suffix, text in texts.items():
            write_text(folder / f"{name}.{suffix}", text)
        items.append(table_item(name, table))
    declared = asdict(experiment_in(planned.modules[planned.experiment]))
    return {**declared, "items": items, "left_out": results.setup.left_out}


def save_figures(planned: Setup, results: Results, folder: Path) -> dict[str, Any]:
    items = []
    for name, made in _made("figures", planned, results):
        picture = made or Picture("", panels(["Left out"], height=0.6)[0], pd.DataFrame())
        for suffix, metadata in _NO_DATES.items():
            with atomic(folder / f"{name}.{suffix}") as scratch:
                picture.figure.savefig(scratch, format=suffix, metadata=metadata)
            picture.figure.set_layout_engine("none")  # laying it out once is enough
        write_text(folder / f"{name}.csv", picture.points.round(3).to_csv(index=False))
        png = b64encode((folder / f"{name}.png").read_bytes()).decode()
        caption = picture.caption + _left_out(results)
        items.append({"name": name, "caption": caption, "png": png, "folded": picture.folded})
    return {**asdict(experiment_in(planned.modules[planned.experiment])), "items": items}

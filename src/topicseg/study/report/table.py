"""A table, and its formats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isclose, isnan
from typing import Literal

from topicseg.io.escaping import csv_text, latex_text, markdown_text
from topicseg.metrics.intervals import Estimate

Mark = Literal["", "top", "tied"]
MARKS = "Bold is the top score; italics are those that a paired test cannot tell from it."
_MARKDOWN = {"": "{}", "top": "**{}**", "tied": "*{}*"}
_LATEX = {"": "%s", "top": r"\textbf{%s}", "tied": r"\textit{%s}"}
_LONG_TEXT = 45


@dataclass(frozen=True)
class Cell:
    """A table cell. `numbers` holds its values, under keys such as "", "low" and "high"."""

    text: str
    numbers: dict[str, float] = field(default_factory=dict)
    mark: Mark = ""
    link: str = ""  # the name of a table or figure


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    folded: bool = False  # the report links to it, and the appendix shows it

    @property
    def cells(self) -> list[list[Cell]]:
        return [[c if isinstance(c, Cell) else Cell(c) for c in row] for row in self.rows]

    def csv(self) -> str:
        return csv_text([self.header, *([cell.text for cell in row] for row in self.cells)])

    def numbers_csv(self) -> str:
        """Write CSV with each number in a column of its own."""
        columns: list[list[object]] = []
        for i, name in enumerate(self.header):
            cells = [row[i] for row in self.cells]
            # Where a header repeats, as "Published" does, it belongs to the column before.
            label = f"{self.header[i - 1]} {name}" if self.header.count(name) > 1 else name
            parts = dict.fromkeys(part for cell in cells for part in cell.numbers)
            for part in parts:
                values = (cell.numbers.get(part, float("nan")) for cell in cells)
                rounded = ("" if isnan(x) else round(x, 2) + 0.0 for x in values)
                columns.append([f"{label} {part}".strip(), *rounded])
            if not parts:
                columns.append([label, *(cell.text for cell in cells)])
        return csv_text(zip(*columns, strict=True))

    def aligned(self) -> str:
        rows = [list(self.header), *([cell.text for cell in row] for row in self.cells)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join([self.caption, *lines, ""])

    def markdown(self) -> str:
        body = ([_MARKDOWN[c.mark].format(markdown_text(c.text)) for c in r] for r in self.cells)
        rows = [map(markdown_text, self.header), ["---"] * len(self.header), *body]
        return f"{markdown_text(self.caption)}\n\n" + "".join(
            f"| {' | '.join(r)} |\n" for r in rows
        )

    def latex(self, name: str) -> str:
        body = ([_LATEX[c.mark] % latex_text(c.text) for c in row] for row in self.cells)
        header, *rows = (" & ".join(row) + r" \\" for row in [map(latex_text, self.header), *body])
        longest = (max(len(c.text) for c in column) for column in zip(*self.cells, strict=True))
        layout = "".join("p{6cm}" if n > _LONG_TEXT else "l" for n in longest) or "l" * len(
            self.header
        )
        lines = [
            r"% Needs \usepackage{booktabs,adjustbox}",
            r"\begin{table}\centering",
            rf"\caption{{{latex_text(self.caption)}}}\label{{tab:{name}}}",
            r"\begin{adjustbox}{max width=\linewidth,max totalheight=0.8\textheight}",
            rf"\begin{{tabular}}{{{layout}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}\end{adjustbox}\end{table}",
        ]
        return "\n".join(lines) + "\n"


def _numbers(estimate: Estimate) -> dict[str, float]:
    return {"": estimate.mean, "low": estimate.ci_low, "high": estimate.ci_high}


def plus_minus(estimate: Estimate, digits: int = 1, mark: Mark = "") -> Cell:
    """Show a mean ± half its interval or, if the score's range cuts that, both ends."""
    mean, low, high, _ = estimate
    text = f"{mean:z.{digits}f}"
    if isclose(mean - low, high - mean, abs_tol=1e-9):
        text += f" ±{high - mean:.{digits}f}"
    elif not isnan(low):
        text += f" [{low:z.{digits}f}, {high:z.{digits}f}]"
    return Cell(text, _numbers(estimate), mark)


def with_bounds(estimate: Estimate) -> Cell:
    bounds = f" [{estimate.ci_low:+z.1f}, {estimate.ci_high:+z.1f}]"
    text = f"{estimate.mean:+z.1f}" + ("" if isnan(estimate.ci_low) else bounds)
    return Cell(text, _numbers(estimate))


def number(value: float | None, form: str = "g") -> Cell:
    return Cell("") if value is None else Cell(format(value, form), {"": value})


def beside_published(cell: Cell, published: float | None) -> Cell:
    if published is None:
        return cell
    text = f"{cell.text} ({published:g})".strip()
    return Cell(text, cell.numbers | {"published": published}, cell.mark)

"""A table, and its three formats."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

from topicseg.metrics.intervals import Estimate
from topicseg.text.escaping import csv_text, latex_text, markdown_text


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def csv(self) -> str:
        return csv_text([self.header, *self.rows])

    def markdown(self) -> str:
        rows = [self.header, ["---"] * len(self.header), *self.rows]
        lines = (f"| {' | '.join(map(markdown_text, row))} |\n" for row in rows)
        return f"{markdown_text(self.caption)}\n\n{''.join(lines)}"

    def latex(self) -> str:
        header, *rows = (" & ".join(map(latex_text, r)) + r" \\" for r in [self.header, *self.rows])
        lines = [
            r"% Needs \usepackage{booktabs,adjustbox}",
            r"\begin{table}\centering",
            rf"\caption{{{latex_text(self.caption)}}}\label{{tab:{self.name}}}",
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{'l' * len(self.header)}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}\end{adjustbox}\end{table}",
        ]
        return "\n".join(lines) + "\n"


def plus_minus(estimate: Estimate) -> str:
    """The mean, and half the width of its interval."""
    half = (estimate.ci_high - estimate.ci_low) / 2
    return f"{estimate.mean:z.1f}" + ("" if isnan(half) else f" ±{half:.1f}")


def with_bounds(estimate: Estimate) -> str:
    bounds = f" [{estimate.ci_low:+z.1f}, {estimate.ci_high:+z.1f}]"
    return f"{estimate.mean:+z.1f}" + ("" if isnan(estimate.ci_low) else bounds)


def number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"

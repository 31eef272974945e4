"""Keeping text as text in CSV, Markdown and LaTeX."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SCORE = re.compile(r"[+-]\d[\d.]*(?: [±\[][\d.,+\- ]+\]?)?")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"α": r"$\alpha$", "β": r"$\beta$", "γ": r"$\gamma$", "ε": r"$\epsilon$", "−": "$-$"}
    | {"±": r"$\pm$", "*": "{*}"}
)


def _csv_cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(value, str) and _FORMULA.match(value) and not _SCORE.fullmatch(value)
    return f"'{value}" if is_formula else value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    lines = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_csv_cell, row))  # its own line end makes it quote both kinds
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_<>|#&!]|\](?=\()", r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)

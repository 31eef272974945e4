"""Escapes text, so that it stays text in a terminal, CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Iterable

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_INLINE_MARKUP = re.compile(r"[\\`*<|~\[$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(\d{1,9}(?=[.)])|(?=[#>+=:-]))")
# A leading + or - is not enough, or every phone number would count as a formula.
_FORMULA = re.compile(
    r"""\s*= | \s*[+\-@] .*? (
        [^\W\d][\d.]{0,9}\s{0,9}\(  # a function
        | [|=]  # a program to call, or a comparison
        | \b[A-Z]{1,3}\$?\d+\s*$  # a cell
        | [\d)]\ ?[+*^&]\ ?\w  # a sum
    )""",
    re.DOTALL | re.VERBOSE,
)
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"α": r"$\alpha$", "β": r"$\beta$", "γ": r"$\gamma$", "ε": r"$\epsilon$", "−": "$-$"}
    | {"±": r"$\pm$", "*": "{*}", "†": r"\dag{}", "•": r"\textbullet{}"}
)


def printable(text: str) -> str:
    """Replace control characters, which a terminal would act on. Tabs and line breaks stay."""
    return _CONTROL.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _csv_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if _FORMULA.match(value) else value


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",", line_end: str = "\n") -> str:
    lines = []
    for row in rows:
        line = io.StringIO()
        # The writer's own line end makes it quote both kinds.
        csv.writer(line, delimiter=delimiter).writerow(map(_csv_cell, row))
        lines.append(line.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)


def markdown_text(text: str) -> str:
    """Escape text and put it on one line, for a heading, a list item or a table cell."""
    line = re.sub(r"[\\`*_<>|#&!~]|\](?=[(\[:])", r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d{1,9}(?=[.)]( |$))|(?=[+-]( |-.*-|$))(?!---$))", r"\1\\", line)


def markdown_lines(text: str) -> str:
    """Escape running text. Indents are removed, since Markdown would read them as code."""
    lines = (_INLINE_MARKUP.sub(r"\\\g<0>", line.strip()) for line in printable(text).splitlines())
    return "\n".join(_BLOCK_MARKUP.sub(r"\1\\", line) for line in lines)


def fence_for(code: str) -> str:
    """Return a Markdown fence that nothing in the code can close."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)

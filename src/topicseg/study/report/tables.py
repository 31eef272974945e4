"""Makes the cells of a table, and writes it in each format."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from math import isclose, isnan
from textwrap import wrap

import pandas as pd

from topicseg.io.escaping import csv_text, latex_text, markdown_text, one_line
from topicseg.study.report.names import VARIANTS, short_title, title

# --- Turns rows of estimates or effects into the cells of a table.

THEME_METRICS = ("micro_precision", "nmi", "themes")
BEST_MARK = "•"
_DECIMALS = {"cuts_per_gold_cut": 2, "themes": 0, "concepts": 0}


def plus_minus(mean: float, low: float, high: float, form: str = "z.1f") -> str:
    """Show a mean ± half its interval or, if the score's range cuts that short, both ends."""
    if isnan(mean) or isnan(low):
        return number(mean, form)
    if isclose(mean - low, high - mean, abs_tol=0.01):
        return f"{mean:{form}} ±{high - mean:{form.lstrip('+')}}"
    return f"{mean:{form}} [{low:{form}}, {high:{form}}]"


def number(value: float, form: str = "z.1f") -> str:
    return "" if isnan(value) else format(value, form)


def whole(values: pd.Series) -> pd.Series:
    return values.map(lambda value: number(value, ".0f"))


def _series(rows: pd.DataFrame, texts: list[str]) -> pd.Series:
    return pd.Series(texts, rows.index, dtype=object)


def _forms(rows: pd.DataFrame, sign: str) -> list[str]:
    return [f"{sign}z.{_DECIMALS.get(metric, 1)}f" for metric in rows["metric"]]


def means(rows: pd.DataFrame, column: str = "mean", sign: str = "") -> pd.Series:
    return _series(rows, list(map(number, rows[column], _forms(rows, sign))))


def as_printed(rows: pd.DataFrame) -> pd.Series:
    """Show the published figures with the two decimals that both papers give."""
    return _series(rows, [number(value, ".2f") for value in rows["published"]])


def with_intervals(rows: pd.DataFrame, sign: str = "") -> pd.Series:
    ends = rows["mean"], rows["ci_low"], rows["ci_high"]
    return _series(rows, list(map(plus_minus, *ends, _forms(rows, sign))))


def by_method(rows: pd.DataFrame, with_variants: bool = False) -> pd.DataFrame:
    """Index the rows by their methods' titles. A dagger marks a method that was trained."""
    named = rows.reindex(columns=["method", "trained", "learned_from", "variant"], fill_value="")
    labels = [
        title(method)
        + ("†" if trained == 1 else "")
        + (f" ({learned_from})" if learned_from else "")
        + (VARIANTS.get(variant, "") if with_variants else "")
        for method, trained, learned_from, variant in named.to_numpy()
    ]
    labelled = rows.set_axis(pd.Index(labels, name="Method"))
    return labelled[
        ~labelled.reset_index().duplicated(["Method", "corpus", "condition", "metric"]).to_numpy()
    ]


def table_of(columns: Mapping[str, pd.Series], name: str = "Method") -> pd.DataFrame:
    """Join columns on their labels, in the order of first appearance. Empty columns are dropped."""
    filled = {heading: column for heading, column in columns.items() if column.any()}
    labels = pd.Index(dict.fromkeys(x for column in filled.values() for x in column.index))
    return pd.DataFrame(filled, labels).fillna("").rename_axis(name)


def starred(rows: pd.DataFrame, leads: pd.DataFrame) -> pd.Series:
    """Return a star for each row that differs significantly from the method under test."""
    differing = leads.loc[leads["answer"] == "significant", "method"]
    return rows["method"].isin(differing).map({True: "*", False: ""})


def side_by_side(
    estimates: pd.DataFrame, experiment: str, metrics: Sequence[str], published: bool = False
) -> pd.DataFrame:
    """Show one experiment's methods on each of its corpora. The first metric gets intervals."""
    rows = estimates.query("experiment == @experiment and row != '' and variant != 'count'")
    rows = rows.assign(variant=rows["variant"].str.replace(r"tuned_.*", "tuned_both", regex=True))
    columns = {}
    for corpus, own in by_method(rows, with_variants=True).groupby("corpus", sort=False):
        for metric in metrics:
            found = own[own["metric"] == metric]
            show = with_intervals if metric == metrics[0] else means
            columns[f"{title(corpus)}: {short_title(metric)}"] = show(found)
            if published and metric == metrics[0]:
                columns[f"{title(corpus)}: Published"] = as_printed(found)
    return table_of(columns)


# --- Writes a table as CSV, Markdown, LaTeX or HTML. Its text stays text in each.
#
# Columns named "Group: First" and "Group: Second" share a heading, where the format allows it.

_NUMBER = re.compile(r"[-+\d.,±*•/()\[\] ]*")
# In a first column of one of these names, repeats are not printed.
_GROUPED_BY = ("Corpus", "Claim", "Condition", "Generation")
_LEGEND = {"†": "† marks a method that learned from labelled text.", "±": "± is a 95% interval."}
_IF_SHOWN = re.compile(r" ?\{if ([^:]+):([^}]*)\}")
_LONG_TEXT = 24  # letters; a column with longer cells is wrapped
_MANY_COLUMNS = 10  # with so many, the rows' names are wrapped too


def _rows(table: pd.DataFrame) -> list[list[str]]:
    """Return the header and the cells, as text."""
    named = table.reset_index() if any(table.index.names) else table
    cells = named.map(lambda x: "" if pd.isna(x) else f"{x:.10g}" if isinstance(x, float) else x)
    return [[one_line(str(x)) for x in row] for row in (named.columns, *cells.to_numpy())]


def _printed(table: pd.DataFrame) -> tuple[list[tuple[str, int]], list[str], list[list[str]]]:
    """Return each group's name and span, the columns' own names, and the cells."""
    header, *body = _rows(table)
    parts = [name.rpartition(": ") for name in header]
    groups = [(name, len(list(run))) for name, run in groupby(group for group, _, _ in parts)]
    if header[0] in _GROUPED_BY:
        above = ["", *(row[0] for row in body)]
        body = [
            ["" if r[0] == last else r[0], *r[1:]] for r, last in zip(body, above, strict=False)
        ]
    return groups if any(name for name, _ in groups) else [], [name for *_, name in parts], body


def _columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[list[str]]:
    return [[row[i] for row in body] for i in range(len(header))]


def _is_numbers(column: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, column))


def fitted_caption(caption: str, table_text: str) -> str:
    """Keep a caption's parts of the form {if WORDS: text} only where the table has those words."""
    return _IF_SHOWN.sub(lambda part: part[2] if part[1] in table_text else "", caption)


def with_legend(table: pd.DataFrame, caption: str) -> str:
    """Add to a caption the meaning of each mark in the table that it does not explain itself."""
    cells = "".join(map("".join, _rows(table)))
    caption = fitted_caption(caption, cells)
    unexplained = (mark for mark in _LEGEND if mark in cells and mark not in caption)
    return " ".join([caption, *(_LEGEND[mark] for mark in unexplained)])


def csv(table: pd.DataFrame, caption: str) -> str:
    """A CSV file has no place for a caption. So one with marks gets it in a last column."""
    header, *body = _rows(table)
    if not any(mark in cell for row in body for cell in row for mark in ("*", BEST_MARK, *_LEGEND)):
        return csv_text([header, *body])
    notes = ["Notes", caption, *[""] * (len(body) - 1)]
    return csv_text([*row, note] for row, note in zip([header, *body], notes, strict=True))


def markdown(table: pd.DataFrame, caption: str) -> str:
    header, *body = ([markdown_text(cell) for cell in row] for row in _rows(table))
    lines = (f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))
    return f"{markdown_text(caption)}\n\n{''.join(lines)}"


def html(table: pd.DataFrame, caption: str) -> str:
    groups, header, body = _printed(table)
    numbers = list(map(_is_numbers, _columns(header, body)))

    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if is_number else "left" for is_number in numbers)
        texts = (c.replace(" ", "\xa0") if _NUMBER.fullmatch(c) else c for c in map(escape, cells))
        texts = (f"<strong>{text}</strong>" if text.endswith(BEST_MARK) else text for text in texts)
        shown = (f'<{tag} align="{s}">{t}</{tag}>' for s, t in zip(sides, texts, strict=True))
        return f"<tr>{''.join(shown)}</tr>"

    spans = "".join(f'<th colspan="{n}" align="center">{escape(name)}</th>' for name, n in groups)
    head = [f"<tr>{spans}</tr>", row("th", header)] if groups else [row("th", header)]
    rows = [row("td", cells) for cells in body]
    style = '<meta charset="utf-8"><style>th, td { padding: 0.1em 0.5em; }</style>'
    top = f"{style}<table><caption>{escape(caption)}</caption><thead>"
    return "\n".join([top, *head, "</thead><tbody>", *rows, "</tbody></table>\n"])


def _stacked(heading: str, letters: int) -> str:
    lines = wrap(heading, max(letters, 8), break_long_words=False)
    return r"\shortstack{" + r"\\".join(map(latex_text, lines)) + "}"


def latex(table: pd.DataFrame, caption: str, label: str) -> str:
    groups, header, body = _printed(table)
    columns = _columns(header, body)
    widths = [max(map(len, column), default=0) for column in columns]
    wrapped = r">{\raggedright\arraybackslash}X"
    layout = [
        "r" if _is_numbers(column) else wrapped if width > _LONG_TEXT else "l"
        for column, width in zip(columns, widths, strict=True)
    ]
    if len(columns) >= _MANY_COLUMNS and layout[0] == "l":
        layout[0] = wrapped
    spans = [rf"\multicolumn{{{n}}}{{c}}{{{_stacked(name, 8 * n)}}}" for name, n in groups]
    stacked = [
        latex_text(name) if kind == wrapped else _stacked(name, width)
        for name, kind, width in zip(header, layout, widths, strict=True)
    ]
    head = [spans, stacked] if groups else [stacked]
    environment, width = ("tabularx", r"{\linewidth}") if wrapped in layout else ("tabular", "")
    lines = [
        r"% Needs \usepackage{booktabs,tabularx}, and lines 17 cm wide.",
        r"\begin{table}\centering",
        rf"\caption{{{latex_text(caption)}}}\label{{tab:{label}}}",
        r"\fontsize{8}{9.5}\selectfont\setlength{\tabcolsep}{3pt}",
        rf"\begin{{{environment}}}{width}{{{''.join(layout)}}}\toprule",
        *(" & ".join(row) + r" \\" for row in head),
        r"\midrule",
        *(" & ".join(map(latex_text, row)) + r" \\" for row in body),
        rf"\bottomrule\end{{{environment}}}\end{{table}}",
    ]
    return "\n".join(lines) + "\n"

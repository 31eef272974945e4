"""CSV that gives every input record back, with its theme, its subtheme and a confidence."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from topicseg.core.results import ThemedTexts
from topicseg.document.content import Content, Dialect
from topicseg.document.shares import main_segment
from topicseg.formats.base import Format
from topicseg.io.escaping import csv_text

FORMAT = Format(("rows",))
ADDED = ("theme", "theme_title", "confidence", "subtheme", "subtheme_title")


def _free_names(names: Sequence[str], taken: set[str]) -> Sequence[str]:
    """Prefix the names until none is a column of the input."""
    while not taken.isdisjoint(names):
        names = [f"topicseg_{name}" for name in names]
    return names


def _record(content: Content) -> Mapping[str, Any]:
    if content.fields:
        return content.fields
    return {
        "source": content.source,
        "text": content.shown_text(0, len(content.text), with_labels=True),
    }


def themed_rows(found: ThemedTexts) -> Iterator[dict[str, Any]]:
    """Yield each record with its theme. A document of several themes gets the largest of them."""
    originals = [_record(document._content) for document in found.documents]
    # A clash in the subtheme's columns leaves the theme's as they are.
    columns = {name for record in originals for name in record}
    added = [*_free_names(ADDED[:3], columns), *_free_names(ADDED[3:], columns)]
    subtitles = {part.id: part.title for theme in found.themes for part in theme.subthemes}
    for record, document in zip(originals, found.documents, strict=True):
        values: tuple[Any, ...] = (None,) * len(added)
        if main := main_segment(document):
            subtitle = None if main.subtheme is None else subtitles[main.subtheme]
            values = main.theme, main.title, main.confidence, main.subtheme, subtitle
        yield {**record, **dict(zip(added, values, strict=True))}


def write_themes(found: ThemedTexts) -> str:
    rows = list(themed_rows(found))
    added = list(rows[0])[-len(ADDED) :] if rows else list(ADDED)
    header = [*dict.fromkeys(key for row in rows for key in row if key not in added), *added]

    def cell(value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value

    dialect = next((d._content.dialect for d in found.documents if d._content.dialect), Dialect())
    names = [dict(dialect.names).get(key, key) for key in header]
    further = ([*row, *[""] * (len(header) - len(row))] for row in dialect.further_headers)
    table = [names, *further, *([cell(row.get(key)) for key in header] for row in rows)]
    return dialect.byte_order_mark + csv_text(table, dialect.delimiter, dialect.line_end)

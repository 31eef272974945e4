"""Every record as it came, as CSV, with its theme, that theme's title and a confidence."""

import json
from collections.abc import Iterator
from typing import Any

from topicseg.formats.escaping import csv_text
from topicseg.formats.registry import Format
from topicseg.pipeline.content import Dialect
from topicseg.results import ThemedTexts

FORMAT = Format(("rows",))
_ADDED = ("theme", "theme_title", "confidence")


def themed_rows(found: ThemedTexts) -> Iterator[dict[str, Any]]:
    """A document of several themes gets the one that covers the most of it."""
    originals = [
        d._content.fields or {"source": d.source, "text": d._content.text} for d in found.documents
    ]
    added = list(_ADDED)
    while any(name in record for record in originals for name in added):
        added = [f"topicseg_{name}" for name in added]
    for record, document in zip(originals, found.documents, strict=True):
        themed = [segment for segment in document if segment.theme is not None]
        covered = {s.theme: sum(len(o.text) for o in themed if o.theme == s.theme) for s in themed}
        main = max(themed, key=lambda s: (covered[s.theme], len(s.text)), default=None)
        values = (main.theme, main.title, main.confidence) if main else (None, None, None)
        yield {**record, **dict(zip(added, values, strict=True))}


def write_themes(found: ThemedTexts) -> str:
    rows = list(themed_rows(found))
    added = list(rows[0])[-len(_ADDED) :] if rows else list(_ADDED)
    header = [*dict.fromkeys(key for row in rows for key in row if key not in added), *added]

    def cell(value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value

    dialect = next((d._content.dialect for d in found.documents if d._content.dialect), Dialect())
    names = [dict(dialect.names).get(key, key) for key in header]
    table = [names, *([cell(row.get(key)) for key in header] for row in rows)]
    return dialect.byte_order_mark + csv_text(table, dialect.delimiter, dialect.line_end)

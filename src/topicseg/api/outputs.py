"""Turns a result into text, a page or a DataFrame.

Minutes need bullets, and the page needs coarser and finer cuts. Both are costly, so the pipeline
makes them here, only when they are asked for, and the format is then given them.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from types import ModuleType
from typing import Any

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.core.results import SegmentedText, ThemedTexts, walk
from topicseg.formats import format_named


def write_document(document: SegmentedText, module: ModuleType) -> str:
    if not module.FORMAT.takes_minutes:
        return module.write(document)
    from topicseg.pipeline.segment.minutes import minutes_of

    return module.write(document, minutes_of(document))


def _write_documents(documents: Iterable[SegmentedText], name: str) -> str:
    module = format_named(name, "write")
    texts = [write_document(document, module) for document in documents]
    if module.FORMAT.one_document and len(texts) > 1:
        raise TopicsegError(f"The format {name} holds one document. Give one.")
    return module.FORMAT.header + "".join(texts)


def as_page(result: Sequence[SegmentedText] | ThemedTexts, failures: Sequence[str] = ()) -> str:
    from topicseg.formats.pages import segments_page, themes_page
    from topicseg.pipeline.segment.build import alternatives

    documents = result.documents if isinstance(result, ThemedTexts) else result
    missing = [*failures, *(note for document in documents for note in document._content.unread)]
    if isinstance(result, ThemedTexts):
        return themes_page(result, missing)
    return segments_page(result, list(map(alternatives, result)), missing)


def as_text(result: Any, name: str) -> str:
    if isinstance(result, SegmentedText):
        result = [result]
    if name == "html":
        return as_page(result)
    if not isinstance(result, ThemedTexts):
        return _write_documents(result, name)
    module = format_named(name, "write", "write_themes")
    if hasattr(module, "write_themes"):
        return module.write_themes(result)
    return _write_documents(result.documents, name)


def as_frame(result: Any) -> Any:
    """Make a row for each segment at every level or, for themes, a row for each document."""
    from topicseg.formats.rows import ADDED, themed_rows

    with needs_extra("pandas"):
        import pandas as pd
    if isinstance(result, ThemedTexts):
        frame = pd.DataFrame(themed_rows(result))
        numbers = [name for name in frame.columns[-len(ADDED) :] if name.endswith("theme")]
        return frame.astype(dict.fromkeys(numbers, "Int64"))
    rows = []
    for document in result if isinstance(result, tuple) else [result]:
        for number, segment in walk(document):
            own = {"source": document.source, "segment": number, **vars(segment)}
            del own["children"]
            rows.append(
                own | {f"record_{k}" if k in own else k: v for k, v in document.fields.items()}
            )
    return pd.DataFrame(rows)


def save(found: ThemedTexts, path: str | PathLike[str]) -> None:
    from topicseg.pipeline.themes.saved import save_themes

    save_themes(found, path)

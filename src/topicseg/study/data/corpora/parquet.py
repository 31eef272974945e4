"""Parquet: one document a row, as in JSON Lines or with a column that marks the boundaries."""

from collections.abc import Mapping

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.study.data.corpora import Marks, Record, cut, field, read_records
from topicseg.study.data.corpora.jsonl import record_document
from topicseg.study.data.corpus import Document


def _rows(data: bytes) -> list[Record]:
    with needs_extra("study"):
        import polars  # not pyarrow, which pandas would load on every import
    try:
        return polars.read_parquet(data).to_dicts()
    except polars.exceptions.PolarsError as error:
        raise TopicsegError(f"It is not a whole Parquet file ({error}).") from error


def read(
    files: Mapping[str, bytes],
    *,
    units: str | None = None,
    lengths: str | None = None,
    starts: str | None = None,
    ends: str | None = None,
) -> list[Document]:
    """Each parameter names a column. Corpora differ on which unit a 1 marks, so the user says."""
    columns: dict[Marks, str | None] = {"lengths": lengths, "starts": starts, "ends": ends}
    named = [(meaning, column) for meaning, column in columns.items() if column]
    if not units and not named:
        return read_records(files, record_document, _rows)
    if not units or len(named) != 1:
        raise TopicsegError("Name the column of units, and exactly one of lengths, starts or ends.")
    [(meaning, column)] = named

    def document_of(name: str, row: Record) -> Document:
        sections = cut(field(row, units, list), field(row, column, list), meaning)
        return Document.of_sections(name, sections, dev=row.get("dev") is True)

    return read_records(files, document_of, _rows)

"""One reader for each corpus or format, and here what they share."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Literal

from topicseg.core.errors import TopicsegError, about
from topicseg.core.options import whole_number
from topicseg.core.segmentation import Segmentation
from topicseg.formats.inputs.segmentations import Sections, record_sections
from topicseg.io.decoding import decode, json_lines
from topicseg.study.data.corpus import DEV_STRIDE, Document

# --- Splitting a source into a part to train on and a part to hold out, by a stable hash.

Part = Literal["training", "held_out"]
_HELD_OUT_ONE_IN = 4


def stable_rank(name: str) -> int:
    return zlib.crc32(name.encode())


def part_of(name: str) -> Part:
    return "training" if stable_rank(name) % _HELD_OUT_ONE_IN else "held_out"


def is_dev(original: str) -> bool:
    """Choose dev by the original's name, so that all its translations fall on one side."""
    return stable_rank(original) % DEV_STRIDE == 0


# --- Makes a collection from long texts: each paragraph is a document, and its text is its class.

_FEWEST_WORDS = 40  # shorter lines are mostly captions and the items of lists
_FEWEST_PARAGRAPHS = 30


def collection_of(texts: Iterable[tuple[str, Iterable[str]]], classes: int) -> Iterator[Document]:
    """`texts` holds each text's name and lines. The first that are long enough become classes."""
    paragraphs = (
        (name, [line for line in lines if len(line.split()) >= _FEWEST_WORDS])
        for name, lines in texts
    )
    long_enough = ((name, found) for name, found in paragraphs if len(found) >= _FEWEST_PARAGRAPHS)
    for name, found in islice(long_enough, classes):
        for number, paragraph in enumerate(found):
            yield Document.of_sections(f"{name}:{number:04}", [[paragraph]], [name])


# --- What the readers of other people's corpora share: records, marks of boundaries, and splits.

Record = dict[str, Any]
Marks = Literal["lengths", "starts", "ends"]
_PARTS = ("test", "train", "dev", "val", "valid", "validation")
_KINDS = {list: "a list", str: "a text", int: "a whole number", dict: "an object"}


def field(record: Any, key: str, kind: type) -> Any:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, kind):
        raise TopicsegError(f'It needs "{key}", which is {_KINDS[kind]}.')
    return value


def cut(units: list[Any], marks: list[Any], meaning: Marks) -> Sections:
    """Cut units by their segments' lengths, or by a 1 on each segment's first or last unit."""
    if not all(isinstance(unit, str) for unit in units):
        raise TopicsegError("Every unit must be a text.")
    if meaning == "lengths":
        gold = Segmentation.of_lengths([whole_number("A length", mark) for mark in marks])
        if gold.size != len(units):
            raise TopicsegError(f"Its lengths add up to {gold.size}, for {len(units)} units.")
    elif len(marks) == len(units) and all(mark in (0, 1) for mark in marks):
        at_gaps = marks[1:] if meaning == "starts" else marks[:-1]
        gold = Segmentation.at(len(units), (gap for gap, mark in enumerate(at_gaps, 1) if mark))
    else:
        raise TopicsegError(f"Its {len(units)} units need one label each, which is 0 or 1.")
    return record_sections([units[start:end] for start, end in gold.spans])


def _part_named(place: str) -> str | None:
    """A folder outranks a word of the file's name, as in train/test_flights.json."""
    *folders, file = place.lower().split("/")
    return next((word for word in [*folders, *re.split("[^a-z]+", file)] if word in _PARTS), None)


def with_makers_split(placed: Sequence[tuple[str, Document]]) -> list[Document]:
    """Score only the test part, if there is another. Each document comes with its file or set."""
    parts = [_part_named(place) for place, _ in placed]
    is_split = "test" in parts and bool(set(parts) - {"test", None})
    return [
        replace(document, dev=part != "test") if is_split else document
        for part, (_, document) in zip(parts, placed, strict=True)
    ]


def json_records(data: bytes) -> list[Record]:
    return [record for _, record in json_lines(decode(data))]


def read_records(
    files: Mapping[str, bytes],
    document_of: Callable[[str, Record], Document],
    records_of: Callable[[bytes], Iterable[Record]] = json_records,
) -> list[Document]:
    """Make a document of each record. An error names the file and the record."""
    placed = []
    for file in files:
        with about(file):
            for number, record in enumerate(records_of(files[file]), 1):
                with about(f"record {number}"):
                    document = document_of(f"{file}:{number:06}", record)
                placed.append((str(record.get("set") or file), document))
    return with_makers_split(placed)

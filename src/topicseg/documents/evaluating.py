"""Scoring a user's segmentation against a reference."""

import json
import re
from collections.abc import Iterable, Iterator
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.corpora import choi, jsonl, markdown
from topicseg.documents.files import files_under, read_bytes
from topicseg.errors import TopicsegError, about
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.results import Evaluation, Segment
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import even_split, strongest
from topicseg.text.decoding import decode
from topicseg.text.records import json_lines

_RANDOM_DRAWS = 20
_LENGTHS = re.compile(r"[\s\d,;\[\]]*\d[\s\d,;\[\]]*")


def of_segments(segments: Iterable[Any]) -> Segmentation:
    """From segment lengths, or from the segments that topicseg returned."""
    if not isinstance(segments, Iterable):
        raise TopicsegError(
            f"Give the length of each segment, such as [6, 3, 4], not {segments!r}."
        )
    lengths = [s.last_unit - s.first_unit + 1 if isinstance(s, Segment) else s for s in segments]
    if not lengths or not all(isinstance(n, Integral) and int(n) > 0 for n in lengths):
        raise TopicsegError(
            f"Give the length of each segment in units, such as [6, 3, 4]; got {lengths[:10]}."
        )
    if sum(lengths) > 10_000_000:
        raise TopicsegError("The limit is 10,000,000 units.")
    return Segmentation.of_lengths(lengths)


def _of_record(record: dict[str, Any]) -> Segmentation:
    segments = record.get("segments")
    if not isinstance(segments, list) or not segments or isinstance(segments[0], int):
        return of_segments(segments or ())
    if not isinstance(segments[0], dict):
        return next(jsonl.read({"text": json.dumps(record).encode()})).gold
    try:
        return of_segments(s["last_unit"] - s["first_unit"] + 1 for s in segments)
    except (KeyError, TypeError) as error:
        raise TopicsegError('Each segment needs a "first_unit" and a "last_unit".') from error


def _of_text(text: str, name: str) -> Iterator[Segmentation]:
    if _LENGTHS.fullmatch(text):
        # A column of numbers, or one list over several lines, is one document.
        rows = re.findall(r"\[[^\[\]]*\]", text) or [
            line for line in text.splitlines() if line.strip()
        ]
        numbers = [[int(n) for n in re.findall(r"\d+", row)] for row in rows]
        is_column = "[" not in text and all(len(row) <= 1 for row in numbers)
        yield from map(of_segments, [[n for row in numbers for n in row]] if is_column else numbers)
    elif re.match(r"\s*(\[\s*)?\{", text):
        yield from (_of_record(record) for _, record in json_lines(text))
    elif Path(name).suffix.lower() in (".md", ".markdown"):
        yield of_segments(map(len, markdown.sections(text)))
    else:
        yield of_segments(map(len, choi.sections(text)))


def read_segmentations(argument: str) -> list[Segmentation]:
    """From lengths typed in place, a file, or the files of a folder in order of name."""
    if _LENGTHS.fullmatch(argument) and not (len(argument) < 200 and Path(argument).exists()):
        return list(_of_text(argument, ""))
    found: list[Segmentation] = []
    for path in files_under(argument):
        with about(path):
            found += _of_text(decode(read_bytes(path)), path)
    return found


def compare(
    reference: Segmentation, predicted: Segmentation, window: int | None, tolerance: int
) -> Evaluation:
    if not isinstance(tolerance, int) or tolerance < 0 or not isinstance(window, int | None):
        raise TopicsegError("The window and the tolerance must be whole numbers, not below 0.")
    k = default_window(reference) if window is None else window

    def mean_scores(*splits: Segmentation) -> dict[str, float]:
        rows = [
            linear_scores(reference=reference, predicted=s, window=k, tolerance=tolerance)
            for s in splits
        ]
        return {metric: float(np.mean([row[metric] for row in rows])) for metric in rows[0]}

    scores, size, count = mean_scores(predicted), reference.size, reference.count
    rng = np.random.default_rng(0)
    baselines = {
        "no_boundary": mean_scores(Segmentation(size)),
        "even": mean_scores(even_split(size, count)),
        "random": mean_scores(
            *(strongest(rng.random(size), count, ()) for _ in range(_RANDOM_DRAWS))
        ),
    }
    return Evaluation(k, tolerance, baselines=baselines, **scores)

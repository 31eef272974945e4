"""Scores a user's segmentation against a reference."""

from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from topicseg.checks import whole_number
from topicseg.errors import TopicsegError, warn
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.results import Evaluation, Segment
from topicseg.search.optimal import even_split, strongest
from topicseg.segmentation import Segmentation

MAX_UNITS = 10_000_000
_RANDOM_DRAWS = 20
_NAMED = 5


class Named(NamedTuple):
    name: str  # empty where the input gives none
    split: Segmentation


def of_segments(segments: Iterable[Any]) -> Segmentation:
    """Make a segmentation from segment lengths, or from the segments that topicseg returned."""
    advice = "Give the length of each segment in units, in order, such as [6, 3, 4]"
    is_flat = isinstance(segments, Iterable) and getattr(segments, "ndim", 1) == 1
    if not is_flat or isinstance(segments, Set | Mapping | bytes | bytearray):
        raise TopicsegError(f"{advice}, not a {type(segments).__name__}.")
    lengths = [s.last_unit - s.first_unit + 1 if isinstance(s, Segment) else s for s in segments]
    if not lengths or not all(
        isinstance(n, Integral) and n is not True and int(n) > 0 for n in lengths
    ):
        raise TopicsegError(f"{advice}; got {lengths[:10]!r:.100}.")
    if sum(map(int, lengths)) > MAX_UNITS:
        raise TopicsegError(f"The limit is {MAX_UNITS:,} units.")
    return Segmentation.of_lengths(list(map(int, lengths)))


def _stem(name: str) -> str:
    """Shorten a name for matching: "gold/a.ref" gives "a", and the record "x.jsonl:7" gives "7"."""
    last = name.replace("\\", "/").rpartition("/")[2]
    return last.rpartition(":")[2] if ":" in last else last.rpartition(".")[0] or last


def _keys(documents: Sequence[Named]) -> list[str] | None:
    """Return the shortest form of their names that tells the documents apart."""
    paths = [[*d.name.replace("\\", "/").split("/")[:-1], _stem(d.name)] for d in documents]
    for depth in range(1, max(map(len, paths)) + 1):
        keys = ["/".join(path[-depth:]) for path in paths]
        if all(keys) and len(set(keys)) == len(keys):
            return keys
    return None


def paired(reference: Sequence[Named], predicted: Sequence[Named]) -> list[Segmentation]:
    """Order the predictions like the reference: by name if they share any, else as they come."""
    wanted, given = (_keys(side) if side else None for side in (reference, predicted))
    if wanted and given and set(wanted) & set(given):
        by_name = dict(zip(given, predicted, strict=True))
        for names, others, side in (
            (wanted, by_name, "prediction"),
            (given, set(wanted), "reference"),
        ):
            if missing := [name for name in names if name not in others]:
                raise TopicsegError(f"There is no {side} for {', '.join(missing[:_NAMED])}.")
        return [by_name[name].split for name in wanted]
    if len(reference) != len(predicted) or not reference:
        raise TopicsegError(
            f"The reference has {len(reference)} documents and the prediction has {len(predicted)}."
        )
    if wanted and given and len(wanted) > 1:
        warn("The two sides share no names, so documents pair up in order.")
    return [document.split for document in predicted]


def compare(
    reference: Segmentation, predicted: Segmentation, window: int | None, tolerance: int
) -> Evaluation:
    k = default_window(reference) if window is None else whole_number("window", window)
    tolerance = whole_number("tolerance", tolerance, least=0)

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

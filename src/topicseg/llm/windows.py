"""Fits a text of any length into a model's context."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import ceil

# Sizes are in bytes of UTF-8, which follow tokens better than characters do. English has over four
# bytes a token, and Chinese about three.
_BYTES_A_TOKEN = 3
_NUMBER = 10  # the bytes that a line's number and break are worth
_PROMPT_TOKENS = 500
_TEXT_SHARE = 0.75  # of the rest of the context; the model needs room to answer
_LONGEST_LINE = 1 / 8  # of a window
_SMALLEST_CONTEXT = 1000  # tokens; below that, our instructions leave next to no room for text


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def shortened(text: str, longest: int, excerpts: int) -> str:
    """Shorten a long text to excerpts that run from its start to its end."""
    data, size = text.encode(errors="replace"), longest // excerpts
    if len(data) <= longest:
        return text
    starts = (i * (len(data) - size) // (excerpts - 1) for i in range(excerpts))
    return " … ".join(data[start : start + size].decode(errors="ignore") for start in starts)


def room_in(context: int) -> int:
    return int((context - _PROMPT_TOKENS) * _TEXT_SHARE * _BYTES_A_TOKEN)


def smaller_context(failed: int, hinted: Sequence[int]) -> int:
    """Return the context to try after one was too large: the largest hint below it, or half.

    A hint is of no help if it has been followed already, and the text has unusually many tokens.
    """
    smaller = max((size for size in hinted if size < failed), default=failed // 2)
    return max(smaller, _SMALLEST_CONTEXT)


def fitted_lines(texts: Sequence[str], context: int) -> list[str]:
    """Put each text on one line. A very long one keeps only its start and its end."""
    return [shortened(" ".join(t.split()), int(room_in(context) * _LONGEST_LINE), 2) for t in texts]


def windows(lines: Sequence[str], context: int, overlap: float = 0) -> list[range]:
    """Return ranges of about equal size that cover the lines. `overlap` is a share of each."""
    edges = [0, *accumulate(size_of(line) + _NUMBER for line in lines)]
    room, found, start = room_in(context), list[range](), 0
    while edges[-1] - edges[start] > room:
        left, shared = edges[-1] - edges[start], overlap * room
        parts = ceil((left - shared) / (room - shared))
        even = (left - shared) / parts + shared
        fullest = bisect_right(edges, edges[start] + room) - 1
        stop = min(bisect_left(edges, edges[start] + even), fullest)
        found.append(range(start, stop))
        # Lines are short enough that two shared ones still leave a step forward.
        start = min(bisect_left(edges, edges[stop] - shared), stop - 2) if overlap else stop
    return [*found, range(start, len(lines))]

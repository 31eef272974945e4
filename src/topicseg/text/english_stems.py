"""A list of common English words, by which the PDF reader mends hyphens."""

from functools import cache
from pathlib import Path


@cache
def english_stems() -> frozenset[str]:
    """Return the commonest English stems. `make word-vectors` writes the list."""
    return frozenset(Path(__file__).with_name("english_stems.txt").read_text("utf-8").split())

"""Fits the default segmenter's granularity to a user's own segmented documents."""

from collections.abc import Sequence

from topicseg.core.errors import TopicsegError
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.count import fitted_to
from topicseg.segmenters.default.weights import shipped
from topicseg.text.language import language_of

MAX_UNITS = 200_000
_FEWEST_UNITS = 4


def fit_examples(documents: Sequence[Sequence[Sequence[str]]], language: str | None) -> str:
    """Return a fitted file's text. A document is a list of sections, each a list of units."""
    kept = [sections for sections in documents if sum(map(len, sections)) >= _FEWEST_UNITS]
    if not any(len(sections) > 1 for sections in kept):
        raise TopicsegError(
            "No example has more than one segment. Mark segments with Markdown headings, lines of "
            'equals signs, or "segments" in JSON Lines.'
        )
    if (size := sum(len(section) for sections in kept for section in sections)) > MAX_UNITS:
        raise TopicsegError(
            f"The examples have {size:,} units, and the limit is {MAX_UNITS:,}. Give fewer."
        )
    listed = ([unit for section in sections for unit in section] for sections in kept)
    texts = (Passage(units, language_of(language, " ".join(units))) for units in listed)
    predicted = [default.model_of(text, shipped()).usual_granularity.count for text in texts]
    return fitted_to(list(map(len, kept)), predicted).to_json()

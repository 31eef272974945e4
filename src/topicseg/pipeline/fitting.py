"""Fitting the default segmenter to a user's own segmented documents."""

from collections.abc import Sequence

from topicseg.errors import TopicsegError
from topicseg.learning.examples import Example
from topicseg.learning.fitted import fit_own, fitted_json
from topicseg.methods import DEFAULT
from topicseg.pipeline.options import embed, language_of, model_of
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters.default import evidence_of
from topicseg.segmenters.default.weights import shipped

MAX_UNITS = 200_000
_FEWEST_UNITS = 4


def fit_examples(
    documents: Sequence[Sequence[Sequence[str]]], language: str | None, embeddings: object
) -> str:
    """Each document is a list of sections, each a list of units. Returns the fitted file's text."""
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
    model, examples = model_of(DEFAULT, embeddings), []
    for sections in kept:
        units = [unit for section in sections for unit in section]
        code = language_of(language, " ".join(units))
        evidence = evidence_of(Passage(units, code, embed(units, code, model)), shipped())
        examples.append(Example(evidence, Segmentation.of_lengths(list(map(len, sections)))))
    return fitted_json(fit_own(examples), len(examples))

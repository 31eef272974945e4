"""Finding the themes of a collection of documents."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.documents.content import Content
from topicseg.documents.options import check_choice, check_model, check_positive, embed
from topicseg.documents.units import Units, split_units
from topicseg.errors import TopicsegError
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.keywords import commonest_forms, keywords
from topicseg.finders.base import Collection
from topicseg.methods import FINDERS, load
from topicseg.results import Segment, SegmentedText, Theme, ThemedTexts
from topicseg.segmentation import Segmentation
from topicseg.text.language import detect_language, language_code
from topicseg.text.terms import terms

MAX_UNITS = 500_000
MAX_THEMES = 500


@dataclass(frozen=True)
class Request:
    method: str
    unit: str
    themes: int | None
    language: str | None
    embeddings: bool | str
    ordered: bool

    def __post_init__(self) -> None:
        check_choice("method", self.method, FINDERS)
        check_choice("unit", self.unit, ("paragraph", "document"))
        check_positive(themes=self.themes)
        check_model(self.method, self.embeddings)
        if self.language:
            language_code(self.language)
        if self.themes and self.themes > MAX_THEMES:
            raise TopicsegError(f"There are at most {MAX_THEMES} themes.")


def _count(texts: Sequence[str], language: str) -> TermCounts:
    """Rare terms are noise in a large collection, and all there is in a small one."""
    found = terms(texts, language)
    return count_terms(found, min_texts=3 if len(texts) >= 1000 else 2 if len(texts) >= 50 else 1)


def _labels(collection: Collection, request: Request) -> Array:
    """Themes are numbered from the largest down."""
    matrix = collection.matrix
    count = request.themes and min(request.themes, collection.size)
    is_uniform = not matrix.nnz or (matrix.max(axis=0) != matrix.min(axis=0)).nnz == 0
    if count == 1 or is_uniform:
        return np.zeros(collection.size, int)
    labels = load("finders", request.method)(collection, count, 0).labels
    _, firsts, labels, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((firsts, -sizes)))[labels]


def _runs(units: Units, labels: list[int], themes: Sequence[Theme]) -> tuple[Segment, ...]:
    segments = []
    for first, stop in Segmentation.of_labels(labels).spans:
        start, end, theme = units.edges[first], units.edges[stop], themes[labels[first]]
        place = start, end, first, stop - 1, units.content.text[start:end]
        segments.append(Segment(*place, theme.keywords, None, *units.times(start, end), theme.id))
    return tuple(segments)


def find_themes(contents: Sequence[Content], request: Request) -> ThemedTexts:
    sample = " ".join(content.text[:20_000] for content in contents[:: len(contents) // 200 + 1])
    language = language_code(request.language) if request.language else detect_language(sample)
    documents = [split_units(content, request.unit, language) for content in contents]
    edges = prefix_sums(np.array([len(document.starts) for document in documents], int))
    if edges[-1] > MAX_UNITS:
        raise TopicsegError(f"There are {edges[-1]:,} units, and the limit is {MAX_UNITS:,}.")
    texts = [text for document in documents for text in document.texts]
    themes, labels = [], np.zeros(0, int)
    if texts:
        spans = np.split(np.arange(len(texts)), edges[1:-1]) if request.ordered else []
        counts, vectors = _count(texts, language), embed(texts, language, request.embeddings)
        runs = [span for span in spans if len(span) > 1]
        labels = _labels(Collection(counts, vectors=vectors, runs=runs), request)
        names = keywords(counts, labels, commonest_forms(texts, language))
        themes = [Theme(i, names[i], size) for i, size in enumerate(np.bincount(labels).tolist())]
    if request.themes and len(themes) < request.themes:
        message = f"{request.themes} themes were asked for, but the texts give only {len(themes)}."
        warnings.warn(message, stacklevel=3)
    found = (
        SegmentedText(units.content.source, language, _runs(units, part.tolist(), themes))
        for units, part in zip(documents, np.split(labels, edges[1:-1]), strict=False)
    )
    return ThemedTexts(tuple(themes), tuple(found))

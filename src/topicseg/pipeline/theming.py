"""Finding the themes of a collection of documents, or assigning it to themes found before."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from topicseg.arrays import Array, prefix_sums
from topicseg.errors import TopicsegError
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.naming import Namer
from topicseg.features.theme_model import Matches, ThemeModel
from topicseg.finders._collection import Collection
from topicseg.methods import DEFAULT, load, names
from topicseg.pipeline import options
from topicseg.pipeline.content import Content
from topicseg.pipeline.places import Places
from topicseg.pipeline.units import Units, split_units
from topicseg.results import Segment, SegmentedText, Theme, ThemedTexts
from topicseg.segmentation import Segmentation
from topicseg.text.language import language_code
from topicseg.text.terms import terms, topic_terms

MAX_UNITS = 500_000
MAX_THEMES = 500
NO_THEME = -1
_EXAMPLES, _TITLER_EXAMPLES = 3, 20


@dataclass(kw_only=True)
class Request:
    """The keyword arguments of `topicseg.themes`."""

    method: str = DEFAULT
    unit: str = "paragraph"
    themes: int | None = None
    detail: Any = 0
    language: str | None = None
    embeddings: Any = False
    ordered: bool = True
    allow_none: bool = False
    saved: ThemedTexts | None = None
    titles: options.Titler | None = None

    def __post_init__(self) -> None:
        options.check_choice("method", self.method, names("finders"))
        options.check_choice("unit", self.unit, ("paragraph", "document", "turn"))
        options.check_titler(self.titles)
        self.themes = options.whole_number("themes", self.themes)
        self.detail = options.detail_of(self.detail, self.themes)
        self.ordered = options.flag("ordered", self.ordered)
        self.allow_none = options.flag("allow_none", self.allow_none)
        self.embeddings = options.model_of(self.method, self.embeddings)
        self.language = self.language and language_code(self.language)
        if self.themes and self.themes > MAX_THEMES:
            raise TopicsegError(f"There are at most {MAX_THEMES} themes.")
        if self.detail and self.method != DEFAULT:
            raise TopicsegError("Only the method topicseg takes a detail. Give a number of themes.")
        if self.saved:
            if self.themes or self.detail:
                raise TopicsegError("Saved themes keep their number. Drop the count or the detail.")
            self.language, self.embeddings = (
                self.saved._model.language,
                self.saved._model.embeddings,
            )


class Passage(NamedTuple):
    """One unit, as the themes page lists it."""

    source: str
    text: str
    confidence: float


def _count(texts: Sequence[str], language: str, method: str) -> TermCounts:
    """Rare terms are noise in a large collection, and all there is in a small one."""
    found = (topic_terms if method == DEFAULT else terms)(texts, language)
    return count_terms(found, min_texts=3 if len(texts) >= 1000 else 2 if len(texts) >= 50 else 1)


def _labels(collection: Collection, request: Request) -> Array:
    matrix = collection.matrix
    count = request.themes and min(request.themes, collection.size)
    is_uniform = not matrix.nnz or (matrix.max(axis=0) != matrix.min(axis=0)).nnz == 0
    if count == 1 or is_uniform:
        return np.zeros(collection.size, int)
    params = {"detail": request.detail} if request.detail else {}
    find = load("finders", request.method)
    import sklearn.cluster  # noqa: F401 - its threads must exist before they can be limited

    # Threads add in another order, which is enough to reach another clustering.
    with threadpool_limits(1):
        return find(collection, count, 0, **params).labels


def _by_size(labels: Array) -> Array:
    """Themes are numbered from the largest down, and equal ones by their first text."""
    _, firsts, places, sizes = np.unique_all(labels)
    return np.argsort(np.lexsort((firsts, -sizes)))[places]


def _telling(texts: list[str], runs: list[Array], language: str, request: Request) -> list[int]:
    """The texts that shape the themes. Answers such as "n/a" have no word to go by."""
    tells = np.array(list(map(bool, topic_terms(texts, language))))
    for run in runs:
        tells[run] = True  # its neighbours speak for it
    if tells.sum() < (request.themes or 1):
        tells[:] = True
    if not (tells.all() or request.allow_none):
        warnings.warn(
            f"{(~tells).sum():,} of the texts hold no word of a topic. They are put in theme 0 "
            "with a confidence of 0; --allow-none gives them no theme.",
            stacklevel=5,
        )
    return np.flatnonzero(tells).tolist()


def _discovered(
    texts: list[str], runs: list[Array], language: str, request: Request, speakers: list[str]
) -> tuple[ThemedTexts, Matches]:
    # Sorted, the texts give the same themes in whatever order they came.
    key = texts.__getitem__ if request.method == DEFAULT else None
    order = sorted(_telling(texts, runs, language, request), key=key)
    place, ordered = np.full(len(texts), -1), [texts[i] for i in order]
    place[order] = range(len(order))
    counts = _count(ordered, language, request.method)
    vectors = options.embed(ordered, language, request.embeddings)
    found = _labels(Collection(counts, vectors=vectors, runs=[place[run] for run in runs]), request)
    labels = _by_size(found)
    if request.method != DEFAULT:
        counts = _count(ordered, language, DEFAULT)
    model = ThemeModel.of(counts, vectors, labels, language, request.embeddings)
    # The texts that were left out take the appended 0: the first theme, with no confidence.
    matches = Matches(
        *(np.append(x, 0)[place] for x in model.match(counts.matrix, vectors, labels))
    )
    named = Namer(ordered, language, speakers).of_themes(labels)
    themes = tuple(Theme(i, name.keywords, 0, name.title) for i, name in enumerate(named))
    return ThemedTexts(themes, (), model), matches


def _members(matches: Matches, labels: Array, count: int) -> list[Array]:
    """Each theme's units, the most typical first; then those with no theme."""
    order = np.argsort(-matches.likeness, kind="stable")
    return [order[labels[order] == theme] for theme in (*range(count), NO_THEME)]


def _filled(theme: Theme, members: Array, texts: list[str], request: Request) -> Theme:
    typical = list(dict.fromkeys(texts[i] for i in members[:1000]))
    if request.titles and typical and not request.saved:
        theme = replace(
            theme, title=options.titled(request.titles, "\n".join(typical[:_TITLER_EXAMPLES]))
        )
    examples = tuple(text[:500] for text in typical[:_EXAMPLES])
    return replace(
        theme, size=len(members), examples=examples, title=theme.title or f"Theme {theme.id}"
    )


def _document(
    units: Units, labels: Array, confidence: Array, themes: Sequence[Theme], language: str
) -> SegmentedText:
    content, segments = units.content, []
    places = Places(content)
    for first, stop in Segmentation.of_labels(labels.tolist()).spans:
        fields: dict[str, Any] = places.of(units.edges[first], units.edges[stop]) | {"keywords": ()}
        if labels[first] != NO_THEME:
            theme, sureness = themes[labels[first]], round(float(confidence[first:stop].mean()), 3)
            fields |= {
                "theme": theme.id,
                "keywords": theme.keywords,
                "title": theme.title,
                "confidence": sureness,
            }
        segments.append(Segment(first_unit=first, last_unit=stop - 1, **fields))
    return SegmentedText(
        content.source,
        language,
        tuple(segments),
        fields=content.other_fields,
        set_aside=content.set_aside,
        _content=content,
    )


def _language(contents: Sequence[Content], request: Request) -> str:
    openings = sorted(content.said[:20_000] for content in contents)
    return options.language_of(request.language, " ".join(openings[:: len(openings) // 200 + 1]))


def find_themes(contents: Sequence[Content], request: Request) -> ThemedTexts:
    language = _language(contents, request)
    documents = [split_units(content, request.unit, language) for content in contents]
    edges = prefix_sums(np.array([len(document.starts) for document in documents], int))
    if edges[-1] > MAX_UNITS:
        raise TopicsegError(f"There are {edges[-1]:,} units, and the limit is {MAX_UNITS:,}.")
    texts = [text for document in documents for text in document.texts]
    spans = np.split(np.arange(len(texts)), edges[1:-1])
    if not texts:
        found, matches = (
            request.saved or ThemedTexts((), ()),
            Matches(np.zeros(0, int), np.zeros(0), np.zeros(0)),
        )
    elif found := request.saved:  # type: ignore[assignment]
        matches = found._model.match(
            found._model.counts(texts), options.embed(texts, language, request.embeddings)
        )
    else:
        runs = [span for span in spans if len(span) > 1 and request.ordered]
        speakers = [turn.speaker for content in contents for turn in content.turns]
        found, matches = _discovered(texts, runs, language, request, speakers)
    if request.themes and len(found.themes) < request.themes:
        message = (
            f"{request.themes} themes were asked for, but the texts give only {len(found.themes)}."
        )
        warnings.warn(message, stacklevel=3)
    labels = np.where(request.allow_none & matches.is_unmatched, NO_THEME, matches.labels)
    members = _members(matches, labels, len(found.themes))
    themes = tuple(_filled(theme, members[theme.id], texts, request) for theme in found.themes)
    sources = [document.content.source for document in documents for _ in document.starts]
    passages = [
        [Passage(sources[i], texts[i], matches.confidence[i]) for i in group] for group in members
    ]
    placed = zip(documents, spans, strict=False)
    cut = tuple(
        _document(units, labels[s], matches.confidence[s], themes, language) for units, s in placed
    )
    return ThemedTexts(themes, cut, found._model, passages)

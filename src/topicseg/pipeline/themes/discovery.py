"""Finds the themes and subthemes of some texts, or assigns the texts to saved themes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from topicseg.arrays import Array, unit_rows
from topicseg.errors import warn
from topicseg.features.counts import TermCounts, count_known, count_terms
from topicseg.features.embeddings import embed
from topicseg.features.theme_model import Matches, Texts, ThemeModel
from topicseg.finders.base import Collection
from topicseg.finders.default import can_be_divided, needs_word_vectors, subdivided, word_vectors
from topicseg.methods import DEFAULT, load
from topicseg.pipeline.themes.request import ThemeRequest
from topicseg.pipeline.themes.saved import Origin, StoredThemes
from topicseg.pipeline.themes.sharing import is_shared, sources_for_finding, sources_for_saving
from topicseg.pipeline.themes.titles import Grouping, named_themes
from topicseg.text.terms import terms, topic_terms

NO_THEME = -1
_LARGE = 1000  # texts


class Assigned(NamedTuple):
    """Each text's theme and subtheme."""

    themes: Matches
    subthemes: Matches


def _count(found: list[list[str]]) -> TermCounts:
    """Count the terms. A large collection drops its rare terms, which a small one cannot spare."""
    return count_terms(found, min_texts=3 if len(found) >= _LARGE else 2 if len(found) >= 50 else 1)


def _labels(collection: Collection, request: ThemeRequest) -> Array:
    count = min(request.themes, collection.size) if request.themes else None
    if count == 1 or not can_be_divided(collection.matrix):
        return np.zeros(collection.size, int)
    params = {"detail": request.detail} if request.detail else {}
    return load("finders", request.method)(collection, count, 0, **params).labels


def _with_topic_words(
    found: list[list[str]], runs: list[Array], request: ThemeRequest
) -> list[int]:
    """Return the indices of the texts that have a word to cluster on, unlike "n/a"."""
    has_words = np.array(list(map(bool, found)))
    for run in runs:
        has_words[run] = True  # a paragraph without any takes its neighbours' theme
    if has_words.sum() < (request.themes or 1):
        has_words[:] = True
    if not (has_words.all() or request.allow_none):
        warn(
            f"{(~has_words).sum():,} of the texts hold no word of a topic. They are put in theme 0 "
            "with a confidence of 0; --allow-none gives them no theme."
        )
    return np.flatnonzero(has_words).tolist()


def _word_vectors(found: list[list[str]]) -> Array:
    return unit_rows(word_vectors(count_terms(found)))


def _fitted(
    texts: list[str],
    found: list[list[str]],
    runs: list[Array],
    sources: Array,
    language: str,
    request: ThemeRequest,
) -> tuple[ThemeModel, Texts]:
    """Return a model of the themes and subthemes, and the texts as it reads them.

    The finder only proposes groups. Their model gives each text its theme, as it will once it is
    saved. So it knows only the terms that come from two `sources`.
    """
    counts, vectors = _count(found), embed(texts, language, request.embeddings)
    ours = theirs = Collection(counts, vectors=vectors, runs=runs)
    if request.method != DEFAULT:
        theirs, runs = replace(ours, counts=_count(terms(texts, language))), []
        import sklearn.cluster  # noqa: F401 - its threads must exist before they can be limited
    shared = np.flatnonzero(is_shared(counts.matrix, sources))
    if vectors is None and len(texts) < _LARGE and needs_word_vectors(counts):
        vectors = _word_vectors(found)  # they stand in for the rare terms
    given = Texts(counts.matrix[:, shared], vectors, runs)
    known = [counts.vocabulary[i] for i in shared], language, request.embeddings
    # Threads add in another order, which is enough to reach another clustering.
    with threadpool_limits(1):
        model = ThemeModel.of(given, _labels(theirs, request), *known)
        labels = model.nearest(given)
        finer = ThemeModel.of(
            given._replace(runs=(), within=labels), subdivided(ours, labels, 0), *known
        )
    return replace(model, finer=finer), given


def _matched(model: ThemeModel, given: Texts) -> Assigned:
    themes = model.match(given, model.nearest(given))
    if model.finer is None:  # a file of version 1 has no subthemes
        return Assigned(themes, themes._replace(labels=np.full_like(themes.labels, NO_THEME)))
    sublabels = model.finer.nearest(given._replace(runs=(), within=themes.labels))
    return Assigned(themes, model.finer.match(given, sublabels))


def _in_input_order(matches: Matches, place: Array) -> Matches:
    """`place` holds each text's row in `matches`. A text that was left out has -1, and gets 0."""
    return Matches(*(np.where(place >= 0, values[place], 0) for values in matches))


def assign(
    texts: list[str], records: Array, speakers: list[str], language: str, request: ThemeRequest
) -> tuple[StoredThemes, Assigned]:
    """Return the themes, still without sizes or examples, and the texts' places in them.

    `records` holds the number of each text's document, in rising order.
    """
    spans = np.split(np.arange(len(texts)), np.flatnonzero(np.diff(records)) + 1)
    runs = [span for span in spans if len(span) > 1 and request.ordered]
    found = topic_terms(texts, language)
    # Sorted, the texts give the same themes in whatever order they came.
    key = texts.__getitem__ if request.method == DEFAULT else None
    order = sorted(_with_topic_words(found, runs, request), key=key)
    place = np.full(len(texts), -1)
    place[order] = range(len(order))
    texts, found = [texts[i] for i in order], [found[i] for i in order]
    runs = [place[run] for run in runs]
    if stored := request.saved_themes:
        model, vectors = stored.model, embed(texts, language, request.embeddings)
        if vectors is None and model.centre is not None:
            vectors = _word_vectors(found)
        matched = _matched(model, Texts(count_known(found, model.vocabulary), vectors, runs))
    else:
        finding, saving = sources_for_finding(records[order]), sources_for_saving(records)[order]
        model, given = _fitted(texts, found, runs, finding, language, request)
        matched = _matched(model, given)
        grouping = Grouping(
            texts, language, speakers, matched.themes.labels, matched.subthemes.labels
        )
        themes = named_themes(grouping, finding, only_shared=False)
        origin = Origin(grouping, saving, is_shared(given.counts, saving), themes)
        stored = StoredThemes(themes, model, origin=origin)
    return stored, Assigned(*(_in_input_order(matches, place) for matches in matched))

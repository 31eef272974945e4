"""Finds the themes and subthemes of some texts, or assigns the texts to saved themes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from topicseg.core.methods import DEFAULT, load
from topicseg.features.counts import TermCounts, count_known, count_terms
from topicseg.features.embeddings import embed
from topicseg.features.theme_model import Matches, Texts, ThemeModel
from topicseg.finders.base import Collection
from topicseg.finders.default import can_be_divided, needs_word_vectors, subdivided, word_vectors
from topicseg.numeric.arrays import Array, on_one_thread, unit_rows
from topicseg.pipeline.themes.no_theme import answer_terms, has_theme, least_fit
from topicseg.pipeline.themes.request import ThemeRequest
from topicseg.pipeline.themes.saved import Origin, StoredThemes
from topicseg.pipeline.themes.sharing import is_shared, sources_for_finding, sources_for_saving
from topicseg.pipeline.themes.titles import Grouping, named_themes
from topicseg.text.terms import terms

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


def _with_topic_words(found: list[list[str]], runs: list[Array]) -> Array:
    """Return whether each text has a word to cluster on, unlike "n/a"."""
    has_words = np.array(list(map(bool, found)), bool)
    for run in runs:
        has_words[run] = has_words[run].any()  # a paragraph without any follows its neighbours
    return has_words


def _word_vectors(found: list[list[str]]) -> Array:
    return unit_rows(word_vectors(count_terms(found)))


def _fitted(
    texts: list[str],
    found: list[list[str]],
    runs: list[Array],
    sources: Array,
    saving: Array,
    language: str,
    request: ThemeRequest,
) -> tuple[ThemeModel, Texts]:
    """Return a model of the themes and subthemes, and the texts as it reads them.

    The finder only proposes groups. Their model gives each text its theme, as it will once it is
    saved. So it knows only the terms that come from two `sources`. `saving` holds the sources
    that count for a saved file.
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
    with on_one_thread():
        model = ThemeModel.of(given, _labels(theirs, request), *known)
        model = replace(model, least_fit=least_fit(model, found, given, saving))
        labels = model.nearest(given)
        counted = has_theme(model, found, given, labels)
        if not request.themes:  # a text that is like no other fits itself, but is no theme
            counted &= (np.bincount(labels)[labels] > 1) | (given.counts.sum(axis=1) > 0)
        if not counted.any():  # the texts share no word, so nothing tells which of them fit
            model, counted = replace(model, least_fit=0), ~counted
        counted |= not request.allow_none
        model = model.by_size(given, counted)
        labels = model.nearest(given)
        within = given._replace(runs=(), within=labels)
        finer = ThemeModel.of(within, subdivided(ours, labels, 0), *known).by_size(within, counted)
    return replace(model, finer=finer), given


def _matched(model: ThemeModel, given: Texts) -> Assigned:
    themes = model.match(given, model.nearest(given))
    if model.finer is None:  # a file of version 1 has no subthemes
        return Assigned(themes, themes._replace(labels=np.full_like(themes.labels, NO_THEME)))
    sublabels = model.finer.nearest(given._replace(runs=(), within=themes.labels))
    return Assigned(themes, model.finer.match(given, sublabels))


def _in_input_order(matches: Matches, places: Array, is_kept: Array, size: int) -> Matches:
    """Put each kept text at its place among `size` texts. The others get no theme."""
    spread = _unassigned(size)
    for target, values in zip(spread, matches, strict=True):
        target[places[is_kept]] = values[is_kept]
    return spread


def _unassigned(size: int) -> Matches:
    return Matches(np.full(size, NO_THEME), np.zeros(size), np.zeros(size))


def assign(
    texts: list[str], records: Array, speakers: list[str], language: str, request: ThemeRequest
) -> tuple[StoredThemes | None, Assigned]:
    """Return any themes, still without sizes or examples, and the texts' places in them.

    `records` holds the number of each text's document, in rising order.
    """
    size, stored = len(texts), request.saved_themes
    spans = np.split(np.arange(size), np.flatnonzero(np.diff(records)) + 1)
    runs = [span for span in spans if len(span) > 1 and request.ordered]
    found = answer_terms(texts, language)
    has_words = _with_topic_words(found, runs)
    if not has_words.any():
        return stored, Assigned(_unassigned(size), _unassigned(size))
    # Sorted, the texts give the same themes in whatever order they came.
    key = texts.__getitem__ if request.method == DEFAULT else None
    order = np.array(sorted(np.flatnonzero(has_words).tolist(), key=key))
    place = np.full(size, -1)
    place[order] = range(len(order))
    texts, found = [texts[i] for i in order], [found[i] for i in order]
    runs = [place[run] for run in runs if has_words[run[0]]]
    if stored:
        model, vectors = stored.model, embed(texts, language, request.embeddings)
        if vectors is None and model.centre is not None:
            vectors = _word_vectors(found)
        given = Texts(count_known(found, model.vocabulary), vectors, runs)
        matched = _matched(model, given)
    else:
        finding = sources_for_finding(records[order])
        saving = sources_for_saving(records[order], found)
        model, given = _fitted(texts, found, runs, finding, saving, language, request)
        matched = _matched(model, given)
        grouping = Grouping(
            texts, language, speakers, matched.themes.labels, matched.subthemes.labels
        )
        themes = named_themes(grouping, finding, only_shared=False)
        origin = Origin(grouping, saving, is_shared(given.counts, saving), themes)
        stored = StoredThemes(themes, model, origin=origin)
    is_kept = has_theme(model, found, given, matched.themes.labels) | (not request.allow_none)
    return stored, Assigned(*(_in_input_order(x, order, is_kept, size) for x in matched))

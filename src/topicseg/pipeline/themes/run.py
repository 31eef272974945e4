"""Splits a collection into units, finds their themes, and builds the results."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from statistics import mode
from typing import NamedTuple

import numpy as np

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.options import MAX_COLLECTION, title_from
from topicseg.core.results import Segment, SegmentedText, Theme, ThemedTexts, ThemePassage
from topicseg.core.segmentation import Segmentation
from topicseg.document.content import Content
from topicseg.document.locator import Locator
from topicseg.document.shares import column_named
from topicseg.features.theme_model import Matches
from topicseg.llm.server import OURS, Server
from topicseg.llm.titles import write_subtheme_names, write_titles
from topicseg.numeric.arrays import Array, prefix_sums
from topicseg.pipeline.themes.discovery import NO_THEME, Assigned, assign
from topicseg.pipeline.themes.request import ThemeRequest
from topicseg.pipeline.themes.titles import merged, renamed
from topicseg.pipeline.units import Units, split_units
from topicseg.text.language import language_of

_EXAMPLES, _TITLER_EXAMPLES = 3, 20


class UnitTexts(NamedTuple):
    """The text of every unit, in two forms."""

    masked: list[str]  # for methods and writers
    shown: list[str]  # for people


def _members(matches: Matches, count: int) -> list[Array]:
    """Return each theme's units, the most typical first. The last group has no theme."""
    order = np.argsort(-matches.similarity, kind="stable")
    return [order[matches.labels[order] == theme] for theme in (*range(count), NO_THEME)]


def _distinct(units: Array, texts: list[str]) -> list[int]:
    """Return the first of the units that have each text."""
    firsts: dict[str, int] = {}
    for unit in units.tolist():
        firsts.setdefault(texts[unit], unit)
    return list(firsts.values())


def _typical(members: Sequence[Array], texts: UnitTexts) -> list[list[int]]:
    return [_distinct(units[:1000], texts.masked)[:_TITLER_EXAMPLES] for units in members]


def _sample(typical: list[int], texts: UnitTexts) -> str:
    return "\n".join(texts.masked[i] for i in typical)


def _described(theme: Theme, size: int, typical: list[int], texts: UnitTexts, kind: str) -> Theme:
    examples = tuple(texts.shown[i][:500] for i in typical[:_EXAMPLES])
    return replace(theme, size=size, examples=examples, title=theme.title or f"{kind} {theme.id}")


def _written(theme: Theme, title: str | None, server: Server) -> Theme:
    return replace(theme, title=title or theme.title, title_by=server.model if title else OURS)


def _with_details(
    found: Sequence[Theme], matches: Matches, texts: UnitTexts, request: ThemeRequest
) -> list[Theme]:
    """Add the sizes and examples, and any titles from the user's function or writer."""
    members = _members(matches, len(found))
    typical = _typical(members, texts)
    themes = [_described(t, len(members[t.id]), typical[t.id], texts, "Theme") for t in found]
    samples = [_sample(typical[theme.id], texts) for theme in themes]
    if server := request.server:
        titles = write_titles(server, samples, "names")
        return [_written(theme, titles[theme.id], server) for theme in themes]
    if request.titles and not request.saved_themes:
        given = [sample and title_from(request.titles, sample) for sample in samples]
        return [replace(theme, title=given[theme.id] or theme.title) for theme in themes]
    return themes


def _with_subthemes(
    themes: Sequence[Theme], matches: Matches, texts: UnitTexts, request: ThemeRequest
) -> tuple[Theme, ...]:
    members = _members(matches, sum(len(theme.subthemes) for theme in themes))
    typical = _typical(members, texts)
    divided = [theme for theme in themes if len(theme.subthemes) > 1]
    parts = {
        part.id: _described(part, len(members[part.id]), typical[part.id], texts, "Subtheme")
        for theme in divided
        for part in theme.subthemes
    }
    if request.server and request.shows_subthemes and divided:
        asked = [(t.title, [_sample(typical[p.id], texts) for p in t.subthemes]) for t in divided]
        names = chain.from_iterable(write_subtheme_names(request.server, asked))
        parts = {n: _written(part, next(names), request.server) for n, part in parts.items()}

    def of(theme: Theme, part: Theme) -> Theme:
        """Return the finished subtheme. A theme's only one is a copy of the theme."""
        return parts.get(part.id) or replace(theme, id=part.id, subthemes=())

    return tuple(replace(t, subthemes=tuple(of(t, part) for part in t.subthemes)) for t in themes)


def _document(
    units: Units, span: Array, assigned: Assigned, themes: Mapping[int, Theme], language: str
) -> SegmentedText:
    """Make one document's runs of themes. `span` holds the indices of its units among all texts."""
    content, segments, locator = units.content, [], Locator(units.content)
    labels = assigned.themes.labels[span].tolist()
    for first, stop in Segmentation.of_labels(labels).spans:
        fields = locator.of(units.edges[first], units.edges[stop])
        fields["keywords"] = ()
        if labels[first] != NO_THEME:
            theme, run = themes[labels[first]], span[first:stop]
            commonest = mode(assigned.subthemes.labels[run].tolist())
            fields |= {
                "theme": theme.id,
                "subtheme": commonest if theme.subthemes else None,
                "keywords": theme.keywords,
                "title": theme.title,
                "confidence": round(float(assigned.themes.confidence[run].mean()), 3),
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


def _language(contents: Sequence[Content], request: ThemeRequest) -> str:
    openings = sorted(content.masked_text[:20_000] for content in contents)
    return language_of(request.language, " ".join(openings[:: len(openings) // 200 + 1]))


def _shown(units: Units) -> list[str]:
    """Return the units as they were written. Form NFC looks the same, however a file was saved."""
    texts = (units.content.shown_text(*span, with_labels=True) for span in pairwise(units.edges))
    return [unicodedata.normalize("NFC", text) for text in texts]


def _passages(
    texts: list[str], sources: list[str], assigned: Assigned, members: Array
) -> list[ThemePassage]:
    confidence, subthemes = assigned.themes.confidence, assigned.subthemes.labels
    return [
        ThemePassage(sources[i], texts[i], round(float(confidence[i]), 2), int(subthemes[i]))
        for i in members.tolist()
    ]


def _split(contents: Sequence[Content], unit: str, language: str) -> list[Units]:
    """Split the documents, and stop as soon as they are known to have too many units."""
    documents, total = [], sum(bool(content.text) for content in contents)  # each has at least one
    for content in contents:
        if total <= MAX_COLLECTION:
            documents.append(split_units(content, unit, language))
            total += len(documents[-1].starts[1:])
    if total > MAX_COLLECTION:
        raise TopicsegError(f"There are over {MAX_COLLECTION:,} units, which is the limit.")
    return documents


def find_themes(contents: Sequence[Content], request: ThemeRequest) -> ThemedTexts:
    by = None if request.by is None else column_named(request.by, contents)
    language = _language(contents, request)
    documents = _split(contents, request.unit, language)
    sizes = np.array([len(document.starts) for document in documents], int)
    texts = UnitTexts(
        [text for document in documents for text in document.texts],
        [text for document in documents for text in _shown(document)],
    )
    records = np.repeat(np.arange(len(documents)), sizes)
    speakers = [turn.speaker for content in contents for turn in content.turns]
    stored, assigned = assign(texts.masked, records, speakers, language, request)
    found, joins = (stored.themes, stored.joins) if stored else ((), {})
    if request.themes and len(found) < request.themes:
        warn(f"{request.themes} themes were asked for, but the texts give only {len(found)}.")
    labels = assigned.themes.labels

    broad = _with_details(found, assigned.themes, texts, request)
    unmerged = _with_subthemes(broad, assigned.subthemes, texts, request)
    unmerged, joins = renamed(unmerged, request.given_titles, joins)
    themes = merged(unmerged, joins)
    for number, joined in joins.items():
        labels[labels == number] = joined

    members = _members(assigned.themes, len(found))
    sources = [document.content.source for document in documents for _ in document.starts]
    passages = [_passages(texts.shown, sources, assigned, members[n]) for n in (*themes, NO_THEME)]
    # An empty row has no unit, but it is one of the rows that have no theme.
    passages[-1] += [ThemePassage(c.source, "", 0, NO_THEME) for c in contents if not c.text]
    spans = zip(documents, pairwise(prefix_sums(sizes)), strict=True)
    cut = tuple(_document(units, np.arange(*x), assigned, themes, language) for units, x in spans)
    to_save = replace(stored, themes=unmerged, joins=joins) if stored else None
    return ThemedTexts(tuple(themes.values()), cut, by, to_save, passages)

"""Saves themes as a versioned JSON file, and loads them to assign new texts."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.results import Theme, ThemedTexts
from topicseg.features.theme_model import ThemeModel
from topicseg.features.word_vectors import shipped_vectors
from topicseg.io.files import SAVED_THEMES, check_kind, refuse_to_overwrite, write_file
from topicseg.io.storage import header_of, user_json
from topicseg.numeric.arrays import Array
from topicseg.pipeline.themes.no_theme import guessed_least_fit
from topicseg.pipeline.themes.titles import Grouping, Joins, named_themes
from topicseg.text.language import language_code

_KIND = "saved_themes"


class Origin(NamedTuple):
    """The texts that the themes were found in.

    A word that only one record holds may be a person's name. Saving needs the texts to name the
    themes again without such words.
    """

    grouping: Grouping
    sources: Array  # the record of each text
    is_shared: Array  # for each term of the model, whether two records hold it
    named: tuple[Theme, ...]  # the themes before a user or a writer renamed any


@dataclass(frozen=True)
class StoredThemes:
    """What a file of saved themes holds. Themes that a user merged stay apart, with `joins`."""

    themes: tuple[Theme, ...]
    model: ThemeModel
    joins: Joins = field(default_factory=dict)
    origin: Origin | None = None  # themes that were read from a file have none


def _with_shared_names(
    themes: Sequence[Theme], ours: Sequence[Theme], shared: Sequence[Theme]
) -> tuple[Theme, ...]:
    """Give the themes the names in `shared`, which have no word of a single record.

    A title that differs from the one in `ours` is a user's or a writer's, and stays.
    """
    return tuple(
        replace(
            theme,
            title=safe.title if theme.title == own.title else theme.title,
            keywords=safe.keywords,
            subthemes=_with_shared_names(theme.subthemes, own.subthemes, safe.subthemes),
        )
        for theme, own, safe in zip(themes, ours, shared, strict=True)
    )


def _with_shared_words(stored: StoredThemes, origin: Origin) -> StoredThemes:
    shared = named_themes(origin.grouping, origin.sources, only_shared=True)
    if shared != origin.named or not origin.is_shared.all():
        warn(
            "Words that only one document holds are not saved. With the saved themes, a title may "
            "differ, and a text that rests on such words may get another theme."
        )
    themes = _with_shared_names(stored.themes, origin.named, shared)
    return StoredThemes(themes, stored.model.with_terms(origin.is_shared), stored.joins)


def _listed(values: Array | None) -> object:
    return None if values is None else values.tolist()


def _own_fields(model: ThemeModel) -> dict[str, Any]:
    """Return the fields in which the subthemes' model differs from the themes'."""
    rows = model.centroids
    return {
        "centroids": [_listed(rows.data), rows.indices.tolist(), rows.indptr.tolist()],
        "directions": _listed(model.directions),
        "usual": model.usual,
    }


def _without_examples(theme: Theme) -> Theme:
    return replace(theme, examples=(), subthemes=tuple(map(_without_examples, theme.subthemes)))


def save_themes(found: ThemedTexts, path: str | PathLike[str]) -> None:
    """Store the themes. The file holds no text, and no term that only one record holds."""
    stored = found._stored
    if stored is None:
        raise TopicsegError("There are no themes to save.")
    refuse_to_overwrite(filter(None, (d._content.path for d in found.documents)), fspath(path))
    check_kind(fspath(path), SAVED_THEMES)
    if stored.origin:
        stored = _with_shared_words(stored, stored.origin)
    model = stored.model
    content = vars(model) | _own_fields(model)
    del content["parents"]  # the themes list their subthemes
    content |= {
        "themes": [asdict(_without_examples(theme)) for theme in stored.themes],
        "joins": list(stored.joins.items()),
        "idf": _listed(model.idf),
        "centre": _listed(model.centre),
        "finer": model.finer and _own_fields(model.finer),
    }
    write_file(Path(path), json.dumps({**header_of(_KIND), "content": content}, ensure_ascii=False))


def _theme(stored: dict[str, Any]) -> Theme:
    return Theme(
        stored["id"],
        tuple(stored["keywords"]),
        stored["size"],
        stored["title"],
        subthemes=tuple(map(_theme, stored.get("subthemes", ()))),
        title_by=stored.get("title_by"),
    )


def _model(stored: dict[str, Any], themes: list[Theme]) -> ThemeModel:
    weights, terms, starts = stored["centroids"]
    shape = len(themes), len(stored["vocabulary"])
    centroids = sparse.csr_array((np.array(weights, float), np.array(terms, int), starts), shape)
    centroids.check_format(full_check=True)
    arrays: dict[str, Any] = {
        name: None if stored[name] is None else np.array(stored[name], float)
        for name in ("idf", "centre", "directions")
    }
    model = ThemeModel(**stored | arrays | {"centroids": centroids})
    _check(model, themes)
    return model


def load_themes(path: str | PathLike[str]) -> StoredThemes:
    """Load saved themes. Version 2 added the subthemes, 3 the merges and 4 the least fit."""
    with user_json(path, _KIND) as stored:
        themes, finer = list(map(_theme, stored.pop("themes"))), stored.pop("finer", None)
        joins = dict(stored.pop("joins", ()))
        if not all(
            type(a) is type(b) is int and 0 <= b < a < len(themes) and b not in joins
            for a, b in joins.items()
        ):
            raise ValueError("its merges do not fit its themes")
        model, parts = _model(stored, themes), [part for t in themes for part in t.subthemes]
        if any(bool(theme.subthemes) != (finer is not None) for theme in themes):
            raise ValueError("its subthemes do not fit its themes")
        if "least_fit" not in stored:
            model = replace(model, least_fit=guessed_least_fit(model))
        if parts:
            parents = np.array([theme.id for theme in themes for _ in theme.subthemes])
            model = replace(model, finer=replace(_model(stored | finer, parts), parents=parents))
        return StoredThemes(tuple(themes), model, joins)


def _check(model: ThemeModel, themes: list[Theme]) -> None:
    """Check that the loaded values fit together, so that a damaged file fails at once."""
    words = [
        model.language,
        *model.vocabulary,
        *(x for t in themes for x in (t.title, t.title_by or "", *t.keywords)),
    ]
    "".join(words).encode()  # this fails unless every one is a sound string
    vectors = [x for x in (model.centre, model.directions) if x is not None]
    numbers = (model.idf, model.centroids.data, model.usual, model.against_order, *vectors)
    count, terms = model.centroids.shape
    if not (
        count
        and [(type(theme.id), theme.id) for theme in themes] == [(int, i) for i in range(count)]
        and model.idf.shape == (terms,)
        and len(set(model.vocabulary)) == terms
        and all(np.isfinite(values).all() for values in numbers)
        and model.usual > 0
        and 0 <= model.least_fit <= 1
        and isinstance(model.embeddings, bool | str)
        and (len(vectors) == 2 or not (vectors or model.embeddings))
        and (
            model.embeddings
            or all(x.shape[-1:] == shipped_vectors().vectors.shape[1:] for x in vectors)
        )
        and (not vectors or vectors[1].shape == (count, *vectors[0].shape))
    ):
        raise ValueError("its parts do not fit together")
    language_code(model.language)

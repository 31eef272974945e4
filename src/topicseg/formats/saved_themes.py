"""Themes as a versioned JSON file, to assign new texts to later."""

import json
from dataclasses import asdict, replace
from os import PathLike, fspath
from pathlib import Path

import numpy as np
from scipy import sparse

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.features.theme_model import ThemeModel
from topicseg.formats.files import refuse_to_overwrite
from topicseg.formats.output import write_file
from topicseg.results import Theme, ThemedTexts
from topicseg.storage import header_of, user_json
from topicseg.text.language import language_code

_KIND = "saved_themes"


def save_themes(found: ThemedTexts, path: str | PathLike[str]) -> None:
    """No text of the collection is stored, only its terms."""
    model: ThemeModel | None = found._model
    if model is None:
        raise TopicsegError("There are no themes to save.")
    refuse_to_overwrite(filter(None, (d._content.path for d in found.documents)), fspath(path))

    def listed(values: Array | None) -> object:
        return None if values is None else values.astype(float).round(6).tolist()

    centroids = model.centroids
    content = vars(model) | {
        "themes": [asdict(replace(theme, examples=())) for theme in found.themes],
        "centroids": [
            listed(centroids.data),
            centroids.indices.tolist(),
            centroids.indptr.tolist(),
        ],
        **{name: listed(getattr(model, name)) for name in ("idf", "centre", "directions")},
    }
    write_file(Path(path), json.dumps({**header_of(_KIND), "content": content}, ensure_ascii=False))


def load_themes(path: str | PathLike[str]) -> ThemedTexts:
    with user_json(path, _KIND) as stored:
        themes = [
            Theme(t["id"], tuple(t["keywords"]), t["size"], t["title"])
            for t in stored.pop("themes")
        ]
        shape = len(themes), len(stored["vocabulary"])
        weights, terms, starts = stored["centroids"]
        stored["centroids"] = sparse.csr_array(
            (np.array(weights, float), np.array(terms, int), starts), shape
        )
        stored["centroids"].check_format(full_check=True)
        for name in ("idf", "centre", "directions"):
            stored[name] = None if stored[name] is None else np.array(stored[name], float)
        model = ThemeModel(**stored)
        _check(model, themes)
        return ThemedTexts(tuple(themes), (), model)


def _check(model: ThemeModel, themes: list[Theme]) -> None:
    """Any fault in a value shows here, and not later in the work."""
    words = [
        model.language,
        *model.vocabulary,
        *(x for t in themes for x in (t.title, *t.keywords)),
    ]
    "".join(words).encode()
    vectors = [x for x in (model.centre, model.directions) if x is not None]
    numbers = (model.idf, model.centroids.data, model.usual, *vectors)
    count, terms = model.centroids.shape
    if not (
        count
        and [(type(theme.id), theme.id) for theme in themes] == [(int, i) for i in range(count)]
        and model.idf.shape == (terms,)
        and len(set(model.vocabulary)) == terms
        and all(np.isfinite(values).all() for values in numbers)
        and model.usual > 0
        and isinstance(model.embeddings, bool | str)
        and len(vectors) == 2 * bool(model.embeddings)
        and (not vectors or vectors[1].shape == (count, *vectors[0].shape))
    ):
        raise ValueError("its parts do not fit together")
    language_code(model.language)

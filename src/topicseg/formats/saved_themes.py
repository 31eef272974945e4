"""Themes as a versioned JSON file, to assign new texts to later."""

import json
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

import numpy as np
from scipy import sparse

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.features.theme_model import ThemeModel
from topicseg.formats.output import write_file
from topicseg.results import Theme, ThemedTexts
from topicseg.storage import header_of, user_json

_KIND = "saved_themes"


def save_themes(found: ThemedTexts, path: str | PathLike[str]) -> None:
    """No text of the collection is stored, only its terms."""
    model: ThemeModel | None = found._model
    if model is None:
        raise TopicsegError("There are no themes to save.")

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
        stored["centroids"].check_format()
        for name in ("idf", "centre", "directions"):
            stored[name] = None if stored[name] is None else np.array(stored[name], float)
        model = ThemeModel(**stored)
        if model.idf.shape != shape[1:] or [theme.id for theme in themes] != list(range(shape[0])):
            raise ValueError("its parts do not fit together")
        return ThemedTexts(tuple(themes), (), model)

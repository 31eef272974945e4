"""Checks and choices that segmenting and theme finding share."""

from collections.abc import Callable, Sequence
from numbers import Integral, Real
from os import PathLike, fspath

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.features.embeddings import load_encoder
from topicseg.text.language import detect_language, language_code

Titler = Callable[[str], str]
MAX_DETAIL = 10


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise TopicsegError(f"Unknown {name} {value!r:.60}. Choose from {', '.join(choices)}.")


def whole_number(name: str, value: object, least: int = 1) -> int | None:
    if value is None:
        return None
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise TopicsegError(
            f"{name} must be a whole number of at least {least}, not {value!r:.60}."
        )
    return int(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_ | Integral | None):
        raise TopicsegError(f"{name} must be True or False, not {value!r:.60}.")
    return bool(value)


def detail_of(value: object, count: int | None) -> float:
    """Each step of 1 doubles or halves the number of topics."""
    words: dict[object, float] = {"coarser": -1, "coarse": -1, "normal": 0, "finer": 1, "fine": 1}
    try:
        detail = words[value] if isinstance(value, str) and value in words else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        detail = np.nan
    if not isinstance(value, str | Real) or not abs(detail) <= MAX_DETAIL:
        raise TopicsegError(
            f"detail must be coarse, fine or a number from -{MAX_DETAIL} to {MAX_DETAIL}, "
            f"not {value!r:.60}."
        )
    if detail and count:
        raise TopicsegError("Give either a count or a detail, not both.")
    return detail


def model_of(method: str, embeddings: object) -> bool | str:
    model = (
        fspath(embeddings)
        if isinstance(embeddings, str | PathLike)
        else flag("embeddings", embeddings)
    )
    if model and method not in ("topicseg", "kmeans"):
        raise TopicsegError(f"Only the method topicseg uses embeddings; {method} does not.")
    return model


def check_titler(titles: object) -> None:
    if titles is not None and not callable(titles):
        raise TopicsegError("titles must be a function from a text to its title.")


def titled(titler: Titler, text: str) -> str:
    title = titler(text)
    if not isinstance(title, str):
        raise TopicsegError(f"titles must return a string, not {title!r:.60}.")
    return " ".join(title.split())


def language_of(given: str | None, text: str) -> str:
    return language_code(given) if given else detect_language(text)


def embed(units: Sequence[str], language: str, embeddings: bool | str) -> Array | None:
    if embeddings is True and language != "en":
        raise TopicsegError(
            f"The default embedding model reads English, and this text is in {language!r}. Choose "
            "the model multilingual, or leave embeddings off."
        )
    return (
        load_encoder("english" if embeddings is True else embeddings)(units) if embeddings else None
    )

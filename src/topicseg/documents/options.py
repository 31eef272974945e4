"""Checks and choices that segmenting and theme finding share."""

from collections.abc import Sequence
from numbers import Integral

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.features.embeddings import load_encoder


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise TopicsegError(f"Unknown {name} {value!r}. Choose from {', '.join(choices)}.")


def check_positive(**values: object) -> None:
    for name, value in values.items():
        is_whole = isinstance(value, Integral) and not isinstance(value, bool)
        if value is not None and not (is_whole and int(value) >= 1):  # type: ignore[call-overload]
            raise TopicsegError(f"{name} must be a whole number of at least 1, not {value!r}.")


def check_model(method: str, embeddings: bool | str) -> None:
    if embeddings and method != "topicseg":
        raise TopicsegError(f"Only the method topicseg uses embeddings; {method} does not.")


def embed(units: Sequence[str], language: str, embeddings: bool | str) -> Array | None:
    if embeddings is True and language != "en":
        raise TopicsegError(
            f"The default embedding model reads English, and this text is in {language!r}. Choose "
            "the model multilingual, or leave embeddings off."
        )
    return (
        load_encoder("english" if embeddings is True else embeddings)(units) if embeddings else None
    )

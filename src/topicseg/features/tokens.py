"""Sizes in the tokens of a language model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath
from pathlib import Path

from topicseg.errors import TopicsegError
from topicseg.features.hub import hub_file, needs_extra


def token_reader(tokenizer_json: bytes) -> Callable[[str], list[int]]:
    """All of a text's tokens, with the special ones and no padding."""
    with needs_extra("embeddings"):
        from tokenizers import Tokenizer
    try:
        tokenizer = Tokenizer.from_str(tokenizer_json.decode())
    except Exception as error:  # the library raises no narrower kind
        raise TopicsegError(f"The tokenizer is not a whole tokenizer.json: {error}") from error
    if hasattr(tokenizer, "compile"):
        compiled = tokenizer.compile()
        return lambda text: list(compiled.encode(text, padding=None, truncation=None).ids)
    # The multilingual extra holds the package to its interface from before version 1.
    tokenizer.no_padding()  # type: ignore[attr-defined]
    tokenizer.no_truncation()  # type: ignore[attr-defined]
    return lambda text: tokenizer.encode(text).ids  # type: ignore[attr-defined]


@cache
def _tokenizer(name: str) -> Callable[[str], list[int]]:
    path = Path(name, "tokenizer.json") if Path(name).is_dir() else Path(name)
    if not path.exists() and path.suffix == ".json":
        raise TopicsegError(f"The tokenizer {path} does not exist.")
    return token_reader((path if path.exists() else hub_file(name, "tokenizer.json")).read_bytes())


@dataclass(frozen=True)
class TokenCounter:
    """Counts the model's special tokens too, as its limit does. It can be sent to
    another process.
    """

    name: str

    def __call__(self, text: str) -> int:
        return len(_tokenizer(self.name)(text))


def token_counter(name: str | PathLike[str]) -> TokenCounter:
    """`name` is a tokenizer.json, a folder that holds one, or a model on Hugging Face."""
    _tokenizer(fspath(name))
    return TokenCounter(fspath(name))

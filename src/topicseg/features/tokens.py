"""Counts sizes in the tokens of a language model."""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.io.hub import fetching, hub_file


def token_reader(tokenizer_json: bytes) -> Callable[[str], list[int]]:
    """Return all of a text's tokens, with the special ones and no padding."""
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


def _is_tiktoken(name: str) -> bool:
    """Return whether the name is a tiktoken encoding rather than a Hugging Face model.

    Both have a "gpt2", with the same tokens, so either answer is right for it.
    """
    if "/" in name or name == "gpt2" or Path(name).exists():
        return False
    if not find_spec("tiktoken"):
        return bool(re.fullmatch(r"[a-z]+\d+k_[a-z]+", name))
    return name in import_module("tiktoken").list_encoding_names()


@cache
def _tokenizer(name: str) -> Callable[[str], list[int]]:
    if _is_tiktoken(name):
        with needs_extra("tiktoken"):
            import tiktoken
        with fetching(name, "tiktoken's host"):
            return tiktoken.get_encoding(name).encode_ordinary
    path = Path(name, "tokenizer.json") if Path(name).is_dir() else Path(name)
    if not path.exists() and path.suffix == ".json":
        raise TopicsegError(f"The tokenizer {path} does not exist.")
    return token_reader((path if path.exists() else hub_file(name, "tokenizer.json")).read_bytes())


def _count(tokenizer: Any, text: str) -> int:
    encode = _tokenizer(tokenizer) if isinstance(tokenizer, str) else tokenizer.encode_ordinary
    return len(encode(text))


def token_counter(tokenizer: Any) -> Callable[[str], int]:
    """Make a counter from a tokenizer.json or its folder, a model's name, or an encoding.

    It counts special tokens too. It can be pickled, so workers can use it.
    """
    if isinstance(tokenizer, str | PathLike):
        tokenizer = fspath(tokenizer)
        _tokenizer(tokenizer)  # a wrong name fails now, before any text is read
    elif not hasattr(tokenizer, "encode_ordinary"):
        raise TopicsegError("tokenizer must be a name, a path or a tiktoken encoding.")
    return partial(_count, tokenizer)

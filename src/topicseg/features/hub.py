"""Optional packages, and files from Hugging Face."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from topicseg.errors import TopicsegError


class DownloadError(TopicsegError):
    """A command stops at one, since each further file would wait through the same retries."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of an optional package. None of them may report home."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        yield
    except ImportError as error:
        raise TopicsegError(
            f"This needs the {extra} extra: run pip install '.[{extra}]' in a topicseg clone."
        ) from error


@contextmanager
def fetching(model: str, host: str = "Hugging Face") -> Iterator[None]:
    try:
        yield
    except TopicsegError:
        raise
    except Exception as error:  # proxies and HTTP clients each raise their own kinds
        cause = " ".join(str(error).split()[:40]) or type(error).__name__
        raise DownloadError(
            f"Cannot get {model} from {host} ({cause}). Check the name and the "
            "network, or give a folder that holds its files."
        ) from error


def hub_file(model: str, name: str, revision: str | None = None) -> Path:
    """From the cache if it is there, without a request."""
    with needs_extra("embeddings"):
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    with fetching(model):
        cached = try_to_load_from_cache(model, name, revision=revision)
        return Path(
            cached if isinstance(cached, str) else hf_hub_download(model, name, revision=revision)
        )

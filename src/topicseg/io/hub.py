"""Downloads files from Hugging Face."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from topicseg.core.errors import TopicsegError, needs_extra

# Xet, the hub's own transport, shares one session with the host program, and that reports or not
# as it was first told to. Plain HTTP leaves it alone.
_SWITCHES = ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET")
_SWITCHING = RLock()  # or one thread would restore what another has set


class DownloadError(TopicsegError):
    """A failed download. It ends a command, so that later files do not each wait for retries."""


@contextmanager
def fetching(model: str, host: str) -> Iterator[None]:
    try:
        yield
    except TopicsegError:
        raise
    except Exception as error:  # proxies and HTTP clients each raise their own kinds
        cause = " ".join(str(error).split()[:40]) or type(error).__name__
        raise DownloadError(
            f"Cannot get {model} from {host} ({cause}). Check the name and the "
            "network. With no network, copy the cache from a machine that has it."
        ) from error


@contextmanager
def fetching_from_hub(model: str) -> Iterator[None]:
    """Wrap calls to the hub. Its telemetry is off during them, and then as the host had it.

    It reads its variables only when it is first imported, and has no switch for a single call.
    """
    with needs_extra("embeddings"):
        from huggingface_hub import constants
    with _SWITCHING, fetching(model, "Hugging Face"):
        before = {name: getattr(constants, name) for name in _SWITCHES}
        vars(constants).update(dict.fromkeys(_SWITCHES, True))
        try:
            yield
        finally:
            vars(constants).update(before)


def hub_file(model: str, name: str, revision: str | None = None) -> Path:
    """Return a model's file. If it is in the cache, no request is made."""
    with needs_extra("embeddings"):
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    with fetching_from_hub(model):
        cached = try_to_load_from_cache(model, name, revision=revision)
        return Path(
            cached if isinstance(cached, str) else hf_hub_download(model, name, revision=revision)
        )

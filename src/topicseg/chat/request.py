"""One request to a server. OpenAI's credentials go only to OpenAI, or to OPENAI_BASE_URL."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

from topicseg.io.escaping import one_line

T = TypeVar("T")
Messages = list[dict[str, str]]
KEY = "TOPICSEG_WRITER_KEY"
_OPENAI = "https://api.openai.com"
_NO_KEY = "none"  # the client needs one, and local servers take any
_PLAIN_HEADERS = {"host", "content-type", "content-length", "accept", "accept-encoding"}


def _origin(url: str) -> tuple[str, str, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or {"https": 443}.get(parts.scheme, 80)


def _is_openais(url: str) -> bool:
    try:
        return _origin(url) in (_origin(_OPENAI), _origin(os.environ.get("OPENAI_BASE_URL", "")))
    except ValueError:  # OPENAI_BASE_URL is no address
        return _origin(url) == _origin(_OPENAI)


def _in_background(call: Callable[[], T]) -> Future[T]:
    """Run a function on a daemon thread, so that the program can exit without waiting for it."""
    result = Future[T]()

    def run() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return result


def complete(url: str, model: str, messages: Messages, seconds: float) -> tuple[str, bool]:
    """Return the model's answer, and whether it was cut short.

    No temperature and no limit on tokens is sent. Reasoning models refuse them, or spend the limit
    on thinking.
    """
    from openai import DefaultHttpxClient, OpenAI

    is_openais = _is_openais(url)
    key = (is_openais and os.environ.get("OPENAI_API_KEY")) or os.environ.get(KEY) or _NO_KEY

    def without_credentials(request: Any) -> None:
        """Drop whatever the client has taken from the environment, under any name."""
        for name in [name for name in request.headers if name not in _PLAIN_HEADERS]:
            del request.headers[name]
        request.headers.update({"authorization": f"Bearer {key}", "user-agent": "topicseg"})

    def ask() -> Any:
        hooks = {"request": [] if is_openais else [without_credentials]}
        # A redirect would take the text, and the headers, to an address the user did not give.
        http = DefaultHttpxClient(event_hooks=hooks, follow_redirects=False)
        with OpenAI(
            base_url=url, api_key=key, timeout=seconds, max_retries=0, http_client=http
        ) as client:
            return client.chat.completions.create(model=model, messages=messages)  # type: ignore[arg-type]

    # The client's own timeout starts again with each byte.
    choice = _in_background(ask).result(seconds).choices[0]
    return str(choice.message.content or ""), choice.finish_reason == "length"


def cause_of(error: Exception) -> str:
    """Describe a failed request in the server's own words, with any API key removed."""
    from openai import APIConnectionError, APIStatusError

    if isinstance(error, APIConnectionError):
        return "no connection could be made"
    if not isinstance(error, APIStatusError):
        return f"its reply was no chat completion ({type(error).__name__})"
    said = str(
        error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or ""
    )
    for secret in filter(None, map(os.environ.get, (KEY, "OPENAI_API_KEY"))):
        said = said.replace(secret, "…")
    cause = f"HTTP status {error.status_code}: {one_line(said)[:200]}"
    if error.status_code == 401:
        cause += f" Its key goes in {KEY}, or for OpenAI in OPENAI_API_KEY."
    return cause.rstrip(": .")

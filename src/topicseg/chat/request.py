"""One request to a server. OpenAI's credentials go only to OpenAI, or to OPENAI_BASE_URL."""

import os
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

from topicseg.chat.reply import Failure, Reply, error_in, reply_in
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


def is_this_machine(url: str) -> bool:
    host = _origin(url)[1].rstrip(".")
    with suppress(OSError, ValueError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # short forms, such as 127.1
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0 as their address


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


def _client(url: str, seconds: float) -> Any:
    from openai import DefaultHttpxClient, OpenAI

    is_openais = _is_openais(url)
    key = (is_openais and os.environ.get("OPENAI_API_KEY")) or os.environ.get(KEY) or _NO_KEY

    def without_credentials(request: Any) -> None:
        """Drop whatever the client has taken from the environment, under any name."""
        for name in [name for name in request.headers if name not in _PLAIN_HEADERS]:
            del request.headers[name]
        request.headers.update({"authorization": f"Bearer {key}", "user-agent": "topicseg"})

    # A redirect would take the text, and the headers, to an address the user did not give.
    settings: dict[str, Any] = {"follow_redirects": False}
    if is_this_machine(url):  # so would a proxy; the user's own certificates still count
        is_secure = _origin(url)[0] == "https"
        settings |= {"trust_env": False, "verify": is_secure and ssl.create_default_context()}
    hooks = {"request": [] if is_openais else [without_credentials]}
    try:
        http = DefaultHttpxClient(event_hooks=hooks, **settings)
    except (ImportError, OSError, ValueError) as error:
        cause = f"the settings for proxies or certificates cannot be used ({type(error).__name__})"
        raise Failure(cause, 0) from None
    return OpenAI(base_url=url, api_key=key, timeout=seconds, max_retries=0, http_client=http)


def start_request(url: str, model: str, messages: Messages, seconds: float) -> Future[Reply]:
    """Send the messages. The result may raise Failure, Overflow or TimeoutError.

    No temperature and no limit on tokens is sent. Reasoning models refuse them, or spend the limit
    on thinking.
    """
    from openai import APIStatusError, APITimeoutError

    client, asked = _client(url, seconds), {"model": model, "messages": messages}

    def ask() -> Reply:
        try:
            with client:
                body = client.post("/chat/completions", body=asked, cast_to=str)
        except APIStatusError as error:
            retry_after = error.response.headers.get("retry-after", "")
            raise error_in(error.status_code, error.response.text, retry_after) from None
        except APITimeoutError:
            raise TimeoutError from None
        except Exception:  # each layer under the client has errors of its own
            raise Failure("no connection could be made", 0) from None
        return reply_in(body)

    return _in_background(ask)


def cause_of(error: Exception) -> str:
    """Describe a failed request on one short line, with any API key removed."""
    said = str(error)
    for secret in filter(None, map(os.environ.get, (KEY, "OPENAI_API_KEY"))):
        said = said.replace(secret, "…")
    cause = one_line(said.encode(errors="replace").decode())[:220]
    if isinstance(error, Failure) and error.status == 401:
        cause += f". Its key goes in {KEY}, or for OpenAI in OPENAI_API_KEY"
    return cause

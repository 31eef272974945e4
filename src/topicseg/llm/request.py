"""One request to a server, and the check of its reply."""

import json
import os
import re
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from topicseg.io.escaping import one_line

# --- The one check of a server's reply: it gives a usable answer, or raises why there is none.

# Any other reason, such as "length", "abort" or "content_filter", means that the model was stopped.
_FINISHED = {"", "stop", "stop_sequence", "eos", "eos_token", "end_turn", "complete", "completed"}
_THOUGHT = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
_THOUGHTS_START = re.compile(rf"(?i)<{_THOUGHT}>|\[think\]|◁think▷|<\|channel\|?>")
_THOUGHTS_END = re.compile(
    rf"(?i)</{_THOUGHT}>|\[/think\]|◁/think▷|<channel\|>|<\|channel\|>final<\|message\|>"
)
# Most servers do not mark a refusal. "I can't log in" is none: it may well name a theme.
_REFUSAL = re.compile(
    r"(?i)\W*(?:I(?:['’]m| am) (?:\w+ )?(?:sorry|afraid)|I apologi[sz]e"
    r"|(?:sorry|apologies|unfortunately)\W+(?:but )?I\b|as an? (?:AI|(?:large )?language model)\b"
    r"|I(?: can ?not| can['’]t| won['’]t| will not| must decline|(?:['’]m| am) (?:un|not )able)"
    r"(?: to)?(?:\W*$| (?:help|assist|comply|provide|fulfil|do th|write|create|generate|summari"
    r"|answer|engage|discuss|produce|give|complete th|process th|continue with))"
    r"|(?:please|(?:could|can) you(?: please)?) (?:provide|share|paste|send)(?: me)? (?:the|a|more)"
    r" (?:\w+ )?(?:text|content|context)"
    r"|(?:es )?tut mir leid|(?:dabei|damit) kann ich|ich kann (?:\w+ ){1,3}nicht helfen"
    r"|je suis désolé|désolée?\W+(?:mais )?je\b|je ne peux pas (?:vous|t['’]aider|répondre|fournir)"
    r"|lo siento|no puedo (?:ayudar|cumplir|proporcionar)|mi dispiace|desculpe,|sinto muito"
    r"|извините,|я не могу (?:помочь|выполнить)"
    r"|很?抱歉[，,]|对不起[，,]|我无法(?:提供|回答|协助|帮)"
    r"|申し訳(?:ありません|ございません)|죄송(?:합니다|하지만))"
)
_TOO_LONG = re.compile(
    r"(?i)context[ _](?:length|size|window|limit)|n_ctx|max(?:imum)?[ _]model[ _]len"
    r"|(?:prompt|input) is too long|input token count|`inputs` tokens|model takes at most"
)
_LIMIT = re.compile(
    r"(?i)(?:n_ctx|context (?:length|size|window)|model[ _]len(?:gth)?|tokens >|tokens allowed"
    r"|must be <=|takes at most)(?: is| of| only)*\W{1,3}(\d{3,8})\b"
)
_NO_CREDIT = re.compile(r"(?i)(?:insufficient|no|out of)[ _](?:quota|credit|balance|funds)")
_NO_SYSTEM_ROLE = re.compile(r"(?i)\b(?:system|roles?|developer instruction)\b")
_LEAST_COUNT = 400  # tokens; no context is smaller, so a lower count is a server's placeholder
_MOST_CHARACTERS_A_TOKEN = 6  # plain English has four or five


class UnfitAnswer(Exception):
    """The server answered, but not with what was asked for."""


class Overflow(Exception):
    """The prompt did not fit. `contexts` are the sizes, in tokens, that the reply points to."""

    def __init__(self, cause: str, *contexts: int) -> None:
        super().__init__(cause)
        self.contexts = contexts


class Failure(Exception):
    """The request failed. `status` is HTTP's, or 0 if there was no connection."""

    def __init__(self, cause: str, status: int, details: str = "", retry_after: str = "") -> None:
        super().__init__(cause)
        self.status, self.details, self.retry_after = status, details, retry_after

    @property
    def is_out_of_credit(self) -> bool:
        return self.status == 402 or bool(_NO_CREDIT.search(self.details) and not self.retry_after)

    @property
    def is_loading(self) -> bool:
        return self.status == 503 and bool(re.search(r"(?i)\bloading\b", self.details))

    @property
    def blames_system_role(self) -> bool:
        return self.status in (400, 422, 500) and bool(_NO_SYSTEM_ROLE.search(self.details))


def _at(value: Any, *path: str | int) -> Any:
    """Follow a path into JSON of any shape. Return None where it leads nowhere."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _parsed(body: str) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return body


def _is_context_size(tokens: int) -> bool:
    """Return whether a count is a round one, give or take the few tokens that servers reserve."""
    return tokens >= _LEAST_COUNT and abs(tokens - 1024 * round(tokens / 1024)) <= 4


class Reply(NamedTuple):
    """A chat completion, not yet checked."""

    content: str
    finish: str
    is_refusal: bool
    tokens_read: int  # 0 if the server does not say
    tokens_written: int

    def may_be_cut(self, characters: int) -> bool:
        """Return whether the server's count hints that it read only a part of the prompt."""
        is_low = _LEAST_COUNT <= self.tokens_read < characters / _MOST_CHARACTERS_A_TOKEN
        return is_low or _is_context_size(self.tokens_read)

    def usable_text(self) -> str:
        """Return the whole answer, without a reasoning model's thoughts."""
        text = _THOUGHTS_END.split(self.content)[-1].strip()
        if self.finish in ("length", "model_length", "max_tokens"):
            total = self.tokens_read + self.tokens_written
            if _is_context_size(total) and self.tokens_read > self.tokens_written:
                raise Overflow("the prompt left it no room to answer", total)
            raise UnfitAnswer("its answer was too long")
        if self.is_refusal or _REFUSAL.match(text):
            raise UnfitAnswer("it refused")
        if self.finish not in _FINISHED:
            raise UnfitAnswer(f"its answer was stopped, for the reason {self.finish!r:.40}")
        if _THOUGHTS_START.search(text):
            raise UnfitAnswer("it did not finish thinking")
        return text.encode(errors="replace").decode()  # half a character cannot be written


def error_in(status: int, body: str, retry_after: str = "") -> Failure | Overflow:
    """Describe an error in the server's own words. Servers nest those in several ways."""
    found = _parsed(body)
    found = _at(found, 0) if isinstance(found, list) else found
    error = _at(found, "error") or _at(found, "choices", 0, "error") or found
    said = _at(error, "message") or _at(found, "message") or _at(found, "detail") or error or ""
    if status == 200:  # a gateway sends its status before the model has run
        code = _at(error, "code")
        status = code if isinstance(code, int) and code >= 400 else 502
    cause = f"HTTP status {status}: {said}".rstrip(": .")
    details = str(error) if isinstance(error, dict) else body
    if status == 413 or (status != 429 and _TOO_LONG.search(details)):
        return Overflow(cause, *map(int, _LIMIT.findall(details)))
    return Failure(cause, status, details, retry_after)


def reply_in(body: str) -> Reply:
    """Read the body of a request that HTTP calls a success."""
    found = _parsed(body)
    choice = _at(found, "choices", 0)
    if _at(found, "error") or _at(choice, "error") or _at(found, "object") == "error":
        raise error_in(200, body)
    if not isinstance(message := _at(choice, "message"), dict):
        raise Failure("its reply was no chat completion", 200)
    content = message.get("content")
    parts = content if isinstance(content, list) else [content]
    texts = (_at(p, "text") if _at(p, "type") in ("text", "output_text") else p for p in parts)
    counts = (_at(found, "usage", name) for name in ("prompt_tokens", "completion_tokens"))
    read, written = (n if isinstance(n, int) and 0 < n < 10**9 else 0 for n in counts)
    return Reply(
        "".join(text for text in texts if isinstance(text, str)),
        str(choice.get("finish_reason") or "").lower(),
        bool(message.get("refusal")) or any(_at(part, "type") == "refusal" for part in parts),
        read,
        written,
    )


# --- One request to a server. OpenAI's credentials go only to OpenAI, or to OPENAI_BASE_URL.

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

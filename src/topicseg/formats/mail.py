"""A saved e-mail. Its subject and body are the text, and its other headers are fields."""

import email
import email.policy
from collections.abc import Iterator, Sequence
from email.message import Message
from typing import NamedTuple, cast

from topicseg.core.errors import TopicsegError
from topicseg.core.results import SetAside
from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content
from topicseg.formats.base import File, Format
from topicseg.formats.html import shown_blocks
from topicseg.formats.plain import record_content
from topicseg.io.decoding import decode
from topicseg.text.words import count_words

FORMAT = Format(("mail",), ("eml", "mht", "mhtml"), r"(?ms)(?=[\w-]+: ).*^MIME-Version: 1\.0")
_FIELDS = ("from", "to", "cc", "date")
_LONGEST_STUB = 50  # words, in a plain version such as "View this message in your browser"


class _Piece(NamedTuple):
    """What one part of a mail gives."""

    text: str = ""
    set_aside: Sequence[SetAside] = ()
    unread: str = ""  # the name of an attachment


def _words(pieces: Sequence[_Piece]) -> int:
    return sum(count_words(piece.text) for piece in pieces)


def _text(part: Message, file: File) -> _Piece:
    charset = part.get_content_charset()
    # Programs often call a text ASCII that is not.
    encoding = file.encoding or (None if charset in ("us-ascii", "unknown-8bit") else charset)
    text = decode(cast(bytes, part.get_payload(decode=True)), encoding)
    if part.get_content_subtype() != "html":
        return _Piece(text)
    boilerplate = Boilerplate(file.keep_all)  # its own, since another version may be chosen
    blocks = shown_blocks(text, boilerplate)
    return _Piece("\n\n".join(block.part.shown for block in blocks), boilerplate.parts)


def _one_version(versions: Sequence[Message], file: File) -> list[_Piece]:
    """Read the plain version, unless it only stands in for a much longer one."""
    chosen: list[_Piece] = []
    for version in sorted(versions, key=lambda part: part.get_content_type() != "text/plain"):
        if _words(chosen) <= _LONGEST_STUB:
            pieces = _pieces(version, file)
            chosen = pieces if not chosen or _words(pieces) > 2 * _words(chosen) else chosen
    return chosen


def _pieces(part: Message, file: File) -> list[_Piece]:
    """Read all that a mail program shows, in order. A picture or a file may split the body."""
    kind = part.get_content_type()
    unread = _Piece(unread=part.get_filename() or "one with no name")
    if part.get_content_disposition() == "attachment":
        return [unread]
    if not part.is_multipart():
        if kind.startswith(("text/plain", "text/html", "multipart/")):  # the last has no boundary
            return [_text(part, file)]
        # Pictures, style sheets and the like adorn the text, and are no loss.
        return [unread] if part.get_filename() and not kind.startswith("image/") else []
    inner = cast(list[Message], part.get_payload())
    if kind == "multipart/alternative":
        return _one_version(inner, file)
    read_one = _message if kind == "message/rfc822" else _pieces
    return [piece for child in inner for piece in read_one(child, file)]


def _message(mail: Message, file: File) -> list[_Piece]:
    return [_Piece(str(mail.get("subject", ""))), *_pieces(mail, file)]


def read(file: File) -> Iterator[Content]:
    try:
        mail = email.message_from_bytes(file.data, policy=email.policy.default)
        pieces = _message(mail, file)
    except RecursionError as error:
        raise TopicsegError("Its parts nest too deep.") from error
    file.boilerplate.parts += (part for piece in pieces for part in piece.set_aside)
    if names := [piece.unread for piece in pieces if piece.unread]:
        file.boilerplate.pass_over(f"Its attachments are not read: {', '.join(names)}.")
    record = {name: str(mail[name]) for name in _FIELDS if name in mail}
    record["text"] = "\n\n".join(piece.text for piece in pieces if piece.text.strip())
    yield record_content(file.source, record, "text", file.markdown)

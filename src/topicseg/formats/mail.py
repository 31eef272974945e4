"""A saved e-mail. Its subject and body are the text, and its other headers are fields."""

import email
import email.policy
from collections.abc import Iterator

from topicseg.document.content import Content
from topicseg.errors import warn
from topicseg.formats.base import File, Format
from topicseg.formats.html.boilerplate import shown_blocks
from topicseg.formats.plain import record_content
from topicseg.io.decoding import decode

FORMAT = Format(("mail",), ("eml", "mht", "mhtml"), r"(?ms)(?=[\w-]+: ).*^MIME-Version: 1\.0")
_FIELDS = ("from", "to", "cc", "date")


def read(file: File) -> Iterator[Content]:
    mail = email.message_from_bytes(file.data, policy=email.policy.default)
    paragraphs = [str(mail.get("subject", ""))]
    if body := mail.get_body(("plain", "html")):
        data: bytes = body.get_payload(decode=True)  # type: ignore[assignment]
        charset = body.get_content_charset()
        # Programs often call a text ASCII that is not.
        text = decode(data, file.encoding or (None if charset == "us-ascii" else charset))
        if body.get_content_subtype() == "html":
            text = "\n\n".join(block.part.text for block in shown_blocks(text, file.boilerplate))
        paragraphs.append(text)
    if names := [part.get_filename() for part in mail.walk() if part.is_attachment()]:
        listed = ", ".join(name or "one with no name" for name in names)
        warn(f"Its attachments are not read: {listed}.")
    record = {name: str(mail[name]) for name in _FIELDS if name in mail}
    record["text"] = "\n\n".join(filter(None, paragraphs))
    yield record_content(file.source, record, "text", file.markdown)

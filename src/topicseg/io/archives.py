"""DOCX and EPUB files, which are zip archives of XML."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from html.entities import name2codepoint
from typing import Any
from urllib.parse import unquote

from topicseg.core.errors import TopicsegError, warn
from topicseg.io.decoding import decode

# --- The zip archives that DOCX and EPUB files are.

MAX_UNPACKED = 500_000_000


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise TopicsegError(
                    f"Unpacked, it is over the limit of {MAX_UNPACKED // 10**6} MB."
                )
            yield archive
    except TopicsegError:
        raise
    except Exception as error:  # a damaged part can fail in its parser in any way
        raise TopicsegError(
            f"It is a damaged or password-protected {kind} file ({error})."
        ) from error


def member(folder: str, link: str) -> str:
    """Return the name in the archive that a link from `folder` leads to."""
    return posixpath.normpath(posixpath.join(folder, unquote(link))).lstrip("/")


# --- The XML in DOCX and EPUB files.

Element = Any  # lxml's
_SELF_CLOSED = re.compile(r"<([\w:-]+)(\s[^<>]*)?/>")


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Parse XML and drop the namespaces of its elements. No external entity is ever opened."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding=encoding, resolve_entities="internal", remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(data, parser)
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(element: Element | None, name: str) -> str | None:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Replace a named entity by its number, since the file that declares it is not fetched."""
    code = name2codepoint.get(entity[1].decode()) if entity[1] else None
    return b"&#%d;" % code if code else entity[0]


def as_html(xhtml: bytes, subject: str, encoding: str | None = None) -> str:
    """Rewrite XHTML or SVG so that an HTML parser builds the same tree."""
    from lxml import etree

    try:
        root = parse_xml(re.sub(rb"(?s)<!\[CDATA\[.*?]]>|&(\w+);", _numbered, xhtml), encoding)
    except etree.XMLSyntaxError as error:
        warn(f"{subject} is not valid XML, and is read as HTML: {error.msg}")
        return _SELF_CLOSED.sub(r"<\1\2></\1>", decode(xhtml, encoding, is_html=True))
    etree.cleanup_namespaces(root)
    return etree.tostring(root, method="html", encoding="unicode")

"""EPUB books: their chapters' pages, in reading order."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from topicseg.errors import TopicsegError
from topicseg.formats import archives, html
from topicseg.formats.decoding import decode
from topicseg.formats.html_blocks import html_blocks
from topicseg.formats.registry import File, Format
from topicseg.pipeline.content import Content

FORMAT = Format(("epub",), ("epub",))
_ENCRYPTION = "META-INF/encryption.xml"


def _pages(archive: ZipFile) -> Iterator[str]:
    from lxml import etree

    def parsed(name: str) -> etree._Element:
        return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))

    package = parsed("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    listing = parsed(package)
    items = {item.get("id"): item for item in listing.iterfind(".//{*}item")}
    locked = (
        parsed(_ENCRYPTION).iterfind(".//{*}CipherReference")
        if _ENCRYPTION in archive.namelist()
        else ()
    )
    encrypted = {unquote(reference.get("URI")) for reference in locked}
    for item in (items[entry.get("idref")] for entry in listing.iterfind(".//{*}itemref")):
        name = posixpath.normpath(
            posixpath.join(posixpath.dirname(package), unquote(item.get("href")))
        )
        if name in encrypted:
            raise TopicsegError("Its text is encrypted.")
        if (
            "html" in item.get("media-type", "html")
            and "nav" not in item.get("properties", "").split()
        ):
            yield decode(archive.read(name), is_html=True)


def read(file: File) -> Iterator[Content]:
    blocks = []
    with archives.opened(file.data, "EPUB") as archive:
        for page in _pages(archive):
            html.check_depth(page)
            # To an HTML parser, XHTML's <title/> would open an element that never ends.
            closed = re.sub(r"<(title|script|style|a|span|div|p)\b([^<>]*)/>", r"<\1\2></\1>", page)
            blocks += html_blocks(
                re.sub(r"(?s)<head\b.*?</head>", "", closed, count=1), whole_page=True
            )
    yield html.content_of(file.source, blocks)

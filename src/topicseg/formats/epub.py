"""EPUB books: their chapters' pages, in reading order."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

from topicseg.errors import TopicsegError
from topicseg.formats import archives, html
from topicseg.formats.decoding import decode
from topicseg.formats.html_blocks import HtmlBlock, html_blocks
from topicseg.formats.registry import File, Format
from topicseg.pipeline.content import Content

FORMAT = Format(("epub",), ("epub",))
_ENCRYPTION = "META-INF/encryption.xml"


def _blocks(data: bytes) -> list[HtmlBlock]:
    page = decode(data, is_html=True)
    html.check_depth(page)
    # To an HTML parser, XHTML's <title/> would open an element that never ends.
    closed = re.sub(r"<(title|script|style|a|span|div|p)\b([^<>]*)/>", r"<\1\2></\1>", page)
    return html_blocks(re.sub(r"(?s)<head\b.*?</head>", "", closed, count=1), whole_page=True)


def _is_list_of_links(blocks: list[HtmlBlock]) -> bool:
    return all(block.kind == "heading" or block.is_mostly_links for block in blocks)


def _pages(archive: ZipFile) -> Iterator[list[HtmlBlock]]:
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
    # EPUB 3 marks its table of contents as "nav". EPUB 2 names a page that may hold prose too.
    guide = listing.iterfind(".//{*}reference[@type='toc']")
    contents = {urldefrag(reference.get("href", "")).url for reference in guide}
    for item in (items[entry.get("idref")] for entry in listing.iterfind(".//{*}itemref")):
        name = posixpath.normpath(
            posixpath.join(posixpath.dirname(package), unquote(item.get("href")))
        )
        if name in encrypted:
            raise TopicsegError("Its text is encrypted.")
        is_nav = "nav" in item.get("properties", "").split()
        if "html" in item.get("media-type", "html") and not is_nav:
            blocks = _blocks(archive.read(name))
            if not (item.get("href") in contents and _is_list_of_links(blocks)):
                yield blocks


def read(file: File) -> Iterator[Content]:
    with archives.opened(file.data, "EPUB") as archive:
        blocks = [block for page in _pages(archive) for block in page]
    yield html.content_of(file.source, blocks)

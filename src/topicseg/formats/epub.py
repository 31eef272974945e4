"""EPUB books: their pages, in reading order."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

from topicseg.core.errors import TopicsegError
from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part
from topicseg.formats import html
from topicseg.formats.base import File, Format
from topicseg.formats.html import shown_blocks
from topicseg.io import archives
from topicseg.io.archives import as_html, parse_xml

FORMAT = Format(("epub",), ("epub",))
_ENCRYPTION = "META-INF/encryption.xml"


def _page(
    data: bytes, name: str, may_be_contents: bool, boilerplate: Boilerplate
) -> Iterator[Part]:
    blocks = shown_blocks(as_html(data, f"Its page {name}"), boilerplate)
    is_list = may_be_contents and all(b.is_mostly_links or b.part.level for b in blocks)
    if not (
        is_list and boilerplate.try_remove("contents", "\n".join(b.part.shown for b in blocks))
    ):
        yield from (block.part for block in blocks)


def _encrypted(archive: ZipFile) -> set[str]:
    if _ENCRYPTION not in archive.namelist():
        return set()
    references = parse_xml(archive.read(_ENCRYPTION)).iter("CipherReference")
    return {unquote(reference.get("URI")) for reference in references}


def _parts(archive: ZipFile, boilerplate: Boilerplate) -> Iterator[Part]:
    package = parse_xml(archive.read("META-INF/container.xml")).find(".//rootfile").get("full-path")
    listing, encrypted = parse_xml(archive.read(package)), _encrypted(archive)
    items = {item.get("id"): item for item in listing.iter("item")}
    # EPUB 2 names its table of contents here, and EPUB 3 marks it "nav". Either may hold prose too.
    guide = listing.iterfind(".//reference[@type='toc']")
    contents = {urldefrag(reference.get("href", "")).url for reference in guide}
    for item in (items[entry.get("idref")] for entry in listing.iter("itemref")):
        # A page in an unusual format names a fallback page to show in its place.
        if not _is_markup(item.get("media-type")) and item.get("fallback") in items:
            item = items[item.get("fallback")]
        name = archives.member(posixpath.dirname(package), item.get("href"))
        if name in encrypted:
            raise TopicsegError("Its text is encrypted.")
        if _is_markup(item.get("media-type")):
            is_nav = "nav" in item.get("properties", "").split() or item.get("href") in contents
            yield from _page(archive.read(name), name, is_nav, boilerplate)
        else:
            boilerplate.pass_over(f"Its page {name} is not text, and is left out.")


def _is_markup(media_type: str | None) -> bool:
    return not media_type or media_type.endswith(("xml", "html"))


def read(file: File) -> Iterator[Content]:
    with archives.opened(file.data, "EPUB") as archive:
        parts = list(_parts(archive, file.boilerplate))
    yield html.content_of(file.source, parts)

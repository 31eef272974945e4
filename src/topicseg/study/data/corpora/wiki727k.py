"""Wiki-727K: one sentence a line, and a line "========,level,title." above each section."""

from collections.abc import Mapping

from topicseg.core.errors import TopicsegError, about
from topicseg.formats.inputs.segmentations import choi_sections
from topicseg.io.decoding import decode
from topicseg.study.data.corpora import with_makers_split
from topicseg.study.data.corpora.choi import TOP_LEVEL
from topicseg.study.data.corpus import Document


def _article(name: str, data: bytes, top_level: bool) -> Document:
    with about(name):
        text = decode(data)
        if text.strip() and "========," not in text:
            raise TopicsegError('It has no header such as "========,2,History."')
    sections = choi_sections(text, TOP_LEVEL if top_level else None)
    # A list's placeholder leaves its full stop behind, and the makers skip such a line.
    return Document.of_sections(name, [[u for u in units if u != "."] for units in sections])


def read(files: Mapping[str, bytes], *, top_level: bool = True) -> list[Document]:
    """`top_level` is the published protocol: only top-level sections, and no preface."""
    names = (name for name in files if name.rpartition("/")[2] != "paths_cache")
    return with_makers_split([(name, _article(name, files[name], top_level)) for name in names])

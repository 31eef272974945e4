"""German Wikipedia articles, as the Klexikon data has them, cut at their top-level headings."""

import re
from collections.abc import Mapping

from topicseg.study.corpora._prose import Paragraph, divided, document_of, words_in
from topicseg.study.corpus import Document

_BACK_MATTER = re.compile(
    "Siehe auch|Literatur|Weblinks|Einzelnachweise|Anmerkungen|Quellen|Belege|Fußnoten"
)
_FEWEST_WORDS = 20


def _article(name: str, text: str) -> Document:
    lead, *parts = re.split(r"(?m)^== ", re.sub(r"(?m)^===.*", "", text))
    bodies = [lead, *(part.partition("\n")[2] for part in parts if not _BACK_MATTER.match(part))]
    sections = [list(map(Paragraph, body.split("\n\n"))) for body in bodies]
    kept = [section for section in sections if words_in(section) >= _FEWEST_WORDS]
    return document_of(name, kept, "de", by_sentence=True)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(_article(name, files[name].decode()) for name in files)

"""German Wikipedia articles, as the Klexikon data has them, cut at their top-level headings."""

import re
from collections.abc import Mapping

from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Paragraph, divided, document_of, under, words_in

_BACK_MATTER = re.compile(
    "Siehe auch|Literatur|Weblinks|Einzelnachweise|Anmerkungen|Quellen|Belege|Fußnoten"
)
_FEWEST_WORDS = 20


def _article(name: str, text: str) -> Document:
    lead, *parts = re.split(r"(?m)^== ", re.sub(r"(?m)^===.*", "", text))
    headed = [part.partition("\n") for part in ("\n" + lead, *parts)]
    sections = [
        under(heading, map(Paragraph, body.split("\n\n")))
        for heading, _, body in headed
        if not _BACK_MATTER.match(heading)
    ]
    kept = [section for section in sections if words_in(section) >= _FEWEST_WORDS]
    return document_of(name, kept, "de", by_sentence=True)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(_article(name, files[name].decode()) for name in files)

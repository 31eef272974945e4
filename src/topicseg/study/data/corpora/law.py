"""French legal codes: one chapter is one segment."""

import re
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

# Chapters share their heading level with the sections inside them and the titles above them.
_CHAPTER = re.compile(
    r"^#+ Chapitre\b[^\n]*\n(.*?)(?=^#+ (?:Chapitre|Titre|Sous-titre|Livre|Partie|Annexe)|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_HEADING_OR_TABLE = re.compile(r"^\s*[#|].*$", re.MULTILINE)
_MIN_WORDS, _MAX_WORDS = 150, 1000


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    for name in files:
        for number, chapter in enumerate(_CHAPTER.findall(files[name].decode())):
            body = _HEADING_OR_TABLE.sub("", chapter)
            if _MIN_WORDS <= len(body.split()) <= _MAX_WORDS:
                yield Document.of_sections(f"{name}/{number:04}", [split_sentences(body, "fr")])

"""The French Ministry of Labour's guides: natural documents whose sections are the gold."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from annotated_types import Ge

from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.html import shown_page
from topicseg.formats.html.blocks import html_blocks
from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

_LINK_SECTION = re.compile(
    r"textes? de référence|services? en ligne|à lire|lire en|qui contacter|(pour )?en savoir plus"
    r"|pour aller plus loin|sources réglementaires|modèles de documents|articles associés"
    r"|documents?( à télécharger)?$|dernières actualités",
    re.IGNORECASE,
)
_MIN_SECTION_WORDS = 40


def guides_in(files: Mapping[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    """Yield each guide's name and sections. A section has one paragraph a line."""
    seen = set()
    for guide in (guide for name in files for guide in json.loads(files[name])):
        sections = []
        for section in guide["sections"]:
            # The `text` field glues paragraphs together, so the HTML is read instead.
            blocks = html_blocks(shown_page(section["html"], Boilerplate()))
            text = "\n".join(block.part.text for block in blocks if not block.part.level)
            is_links = _LINK_SECTION.match(section["title"].strip())
            if not is_links and text not in seen and len(text.split()) >= _MIN_SECTION_WORDS:
                seen.add(text)
                sections.append(text)
        yield guide["url"].rstrip("/").rsplit("/", 1)[-1], sections


def read(
    files: Mapping[str, bytes], *, min_sections: Annotated[int, Ge(1)] = 4
) -> Iterator[Document]:
    for name, sections in guides_in(files):
        if len(sections) >= min_sections:
            yield Document.of_sections(name, [split_sentences(text, "fr") for text in sections])

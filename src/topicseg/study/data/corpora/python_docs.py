"""Demo documents: the language reference that comes with Python; its sections are the gold."""

import re
from collections.abc import Iterator, Mapping
from pydoc_data.topics import topics

from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

_HEADING = re.compile(r"^.+\n[*=\-~^]{4,}\n", re.MULTILINE)
_MIN_SENTENCES = 5
_SECTIONS_PER_DOCUMENT = 6


def _prose(section: str) -> list[str]:
    paragraphs = [p for p in section.split("\n\n") if not p.startswith((" " * 4, "+-"))]
    lines = "\n".join(" ".join(p.split()) for p in paragraphs if "::=" not in p and ">>>" not in p)
    return split_sentences(lines, "en")


def read(files: Mapping[str, bytes], *, items: bool = False) -> Iterator[Document]:
    """Runs of consecutive sections or, with `items`, each section as a document of its own."""
    seen: set[tuple[str, ...]] = set()
    sections = []
    # Long topics repeat the short ones as their sections; reading them first keeps their order.
    for topic in sorted(topics, key=lambda topic: (-len(topics[topic]), topic)):
        for sentences in map(_prose, _HEADING.split(topics[topic])):
            if len(sentences) >= _MIN_SENTENCES and tuple(sentences[:2]) not in seen:
                seen.add(tuple(sentences[:2]))
                sections.append(sentences[:40])
    step = 1 if items else _SECTIONS_PER_DOCUMENT
    for start in range(0, len(sections), step):
        yield Document.of_sections(f"reference-{start:03}", sections[start : start + step])

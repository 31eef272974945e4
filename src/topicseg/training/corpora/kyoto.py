"""Japanese Wikipedia articles with their English translations, aligned by sentence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from topicseg.io.archives import Element, parse_xml
from topicseg.study.data.corpora import is_dev
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Paragraph, divided, document_of, text_of

_BACK_MATTER = re.compile("関連項目|参考文献|外部リンク|脚注|注釈|出典|参考資料")
_FEWEST_CHARACTERS = 50


def _text(paragraph: Element, tag: str) -> str:
    """Join the last version of each sentence, which is the one that was checked."""
    sentences = (sentence.findall(tag)[-1:] for sentence in paragraph.iter("sen"))
    return ("" if tag == "j" else " ").join(text_of(x) for found in sentences for x in found)


def _documents(name: str, article: Element) -> Iterator[Document]:
    parts = [s for s in article.iter("sec") if not _BACK_MATTER.search(s.findtext("tit/j") or "")]
    prose = [[p for p in s.findall("par") if "。" in _text(p, "j")] for s in (article, *parts)]
    kept = [s for s in prose if sum(len(_text(p, "j")) for p in s) >= _FEWEST_CHARACTERS]
    for language, tag in (("ja", "j"), ("en", "e")):
        sections = [[Paragraph(_text(p, tag)) for p in section] for section in kept]
        document = document_of(f"{name}:{language}", sections, language, by_sentence=True)
        yield replace(document, dev=is_dev(name))


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(found for name in files for found in _documents(name, parse_xml(files[name])))

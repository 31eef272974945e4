"""The Open Source Guides and their translations, which share the tag `original`."""

from collections.abc import Mapping
from dataclasses import replace

from topicseg.study.data.corpora import is_dev
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import blocks_of, divided, document_of
from topicseg.training.corpora.articles import sections_of

_NOT_TRANSLATIONS = ("sa", "pcm")  # summaries, and text that is mostly English
_MOST_ENGLISH = 0.2


def read(files: Mapping[str, bytes]) -> list[Document]:
    guides = {name: sections_of(list(blocks_of(files[name])), level=2) for name in files}
    documents = []
    for name, sections in guides.items():
        folder, _, original = name.rpartition("/")
        if original not in guides or original == "README.md" or folder in _NOT_TRANSLATIONS:
            continue
        english = {paragraph.text for section in guides[original] for paragraph in section}
        paragraphs = [paragraph for section in sections for paragraph in section]
        untranslated = sum(len(p.text) for p in paragraphs if p.text in english)
        if not folder or untranslated <= _MOST_ENGLISH * sum(len(p.text) for p in paragraphs):
            found = document_of(name, sections, folder.split("-")[0] or "en", by_sentence=True)
            tags = found.tags | {"original": original}
            documents.append(replace(found, dev=is_dev(original), tags=tags))
    return divided(documents)

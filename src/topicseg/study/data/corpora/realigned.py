"""A speech recogniser's transcripts of lectures, divided into the units of the typed ones.

The recogniser's own units are shorter. That changes what a tolerance of two units means, and so the
scores of even a method that reads nothing. Here the two forms differ only in their words.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import numpy as np

from topicseg.study.data.corpora import choi
from topicseg.study.data.corpus import Document

_WORD = re.compile(r"\w+(?:'\w+)*")
_NOTHING_HEARD = "."


def _spoken_words(unit: str) -> list[str]:
    return _WORD.findall(re.sub(r" (?='|n't)", "", unit.lower()))  # "It 's" is one word


def realigned(typed: Sequence[str], heard: Sequence[str]) -> tuple[str, ...]:
    """Deal the heard words out to the typed units. The words that both have are the anchors."""
    by_unit, words = list(map(_spoken_words, typed)), " ".join(heard).split()
    said = [word for unit in by_unit for word in unit]
    blocks = SequenceMatcher(None, said, [word.lower() for word in words]).get_matching_blocks()
    anchors = [(0, 0), *((b.a + n, b.b + n) for b in blocks for n in (0, b.size))]
    in_typed, in_heard = np.array(anchors).T
    ends = np.interp(list(accumulate(map(len, by_unit))), in_typed, in_heard)
    edges = [0, *ends[:-1].round().astype(int), len(words)]
    return tuple(" ".join(words[start:end]) or _NOTHING_HEARD for start, end in pairwise(edges))


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    """Each lecture has a file in the folder `manual`, and one of the same name in `asr`."""
    documents = {document.name: document for document in choi.read(files)}
    for name, typed in documents.items():
        if "/manual/" in name:
            heard = documents[name.replace("/manual/", "/asr/")]
            yield replace(typed, units=realigned(typed.units, heard.units))

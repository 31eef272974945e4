"""Collects the text that LSA and other spaces are fitted on. It never includes scored documents."""

import re
from collections.abc import Iterable, Sequence

from topicseg.core.errors import TopicsegError
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.lsa import training_windows
from topicseg.study.data.corpus import Corpus
from topicseg.text.terms import terms

_WINDOW = 5
_TELLING_LETTERS = 25  # a shorter sentence, such as "Yes.", turns up anywhere


def _letters(sentence: str) -> str:
    """Keep only the letters, since two editions of a text differ in spacing and punctuation."""
    return re.sub(r"[\W_]+", "", sentence).lower()


def scored_sentences(corpora: Iterable[Corpus]) -> set[str]:
    letters = (_letters(unit) for corpus in corpora for d in corpus.test for unit in d.units)
    return {found for found in letters if len(found) >= _TELLING_LETTERS}


def shares_a_sentence(units: Iterable[str], scored: set[str]) -> bool:
    return bool(scored) and not scored.isdisjoint(map(_letters, units))


def background_counts(
    corpora: Sequence[Corpus], dev_only: Iterable[bool], held_out: Sequence[Corpus] = ()
) -> TermCounts:
    """Count terms in windows, without the sections that share a sentence with `held_out`."""
    scored, windows = scored_sentences(held_out), []
    for corpus, dev in zip(corpora, dev_only, strict=True):
        for document in corpus.dev if dev else corpus.documents:
            kept = (s for s in document.sections if not shares_a_sentence(s, scored))
            units = [unit for section in kept for unit in section]
            windows += training_windows(terms(units, corpus.language), _WINDOW)
    counts = count_terms(windows, min_texts=2)
    if len(counts.vocabulary) < 3:
        raise TopicsegError(
            "There is too little dev text to fit a space on. Add documents to the corpus, or "
            "name other corpora as its background."
        )
    return counts

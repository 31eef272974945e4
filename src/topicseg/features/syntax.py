"""Content lemmas and their depth in the dependency tree, from spaCy."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from thinc.api import NumpyOps, set_current_ops

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


def _speed_up_lemmas(parser: spacy.Language) -> None:
    """spaCy searches its lists of lemmas word by word, which takes as long as all the parsing."""
    index = parser.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    for part_of_speech, lemmas in list(index.items()):
        index[part_of_speech] = frozenset(lemmas)


def content_depths(sentences: Sequence[str], pipeline: Path) -> Iterator[list[tuple[str, int]]]:
    """For each sentence, its content lemmas, each with the number of content words above it."""
    set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS runs the encoder twice as fast
    parser = spacy.load(pipeline, exclude=["ner", "senter"])
    _speed_up_lemmas(parser)
    for parsed in parser.pipe(sentences, batch_size=32):
        yield [
            (token.lemma_.lower(), sum(above.pos_ in _CONTENT for above in token.ancestors))
            for token in parsed
            if token.pos_ in _CONTENT
        ]

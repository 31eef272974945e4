"""Content lemmas and their depth in the dependency tree, from spaCy."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from thinc.api import NumpyOps, set_current_ops

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


def _speed_up_lemmas(lemmatizer: Any) -> None:
    """Turn spaCy's lists of lemmas into sets. Searching the lists takes as long as parsing."""
    index = lemmatizer.lookups.get_table("lemma_index")
    for part_of_speech, lemmas in list(index.items()):
        index[part_of_speech] = frozenset(lemmas)


def _drop_idle_rules(ruler: Any) -> None:
    """Drop the attribute rules that cannot affect a content word, since spaCy tries them all."""
    rules = [rule for rule in ruler.patterns if {"POS", "LEMMA"} & rule["attrs"].keys()]
    tags = [str(rule["patterns"][0][rule["index"]].get("TAG")) for rule in rules]
    given = [(tag, rule["attrs"].get("POS")) for tag, rule in zip(tags, rules, strict=True)]
    idle = {tag for tag in tags if tag.isupper() and "{" not in tag}  # one tag, and no list of them
    idle -= {tag for tag, part_of_speech in given if part_of_speech in _CONTENT}
    kept = [rule for tag, rule in zip(tags, rules, strict=True) if tag not in idle]
    ruler.clear()
    ruler.add_patterns(kept)


def content_depths(sentences: Sequence[str], pipeline: Path) -> Iterator[list[tuple[str, int]]]:
    """Yield each sentence's content lemmas, each with the number of content words above it."""
    set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS runs the encoder twice as fast
    parser = spacy.load(pipeline, exclude=["ner", "senter"])
    _speed_up_lemmas(parser.get_pipe("lemmatizer"))
    _drop_idle_rules(parser.get_pipe("attribute_ruler"))
    warnings.filterwarnings("ignore", r"\[W108\]")  # about the words that no rule now tags
    for parsed in parser.pipe(sentences, batch_size=32):
        yield [
            (token.lemma_.lower(), sum(above.pos_ in _CONTENT for above in token.ancestors))
            for token in parsed
            if token.pos_ in _CONTENT
        ]

"""Turns sentences into the categories of Roget's Thesaurus, as Transeg needs them."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import spacy
from scipy import sparse
from thinc.api import NumpyOps, set_current_ops

from topicseg.numeric.arrays import Sparse, unit_rows

# --- Content lemmas and their depth in the dependency tree, from spaCy.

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


# --- Maps lemmas to the categories of Roget's Thesaurus, for English and, by translation, French.

Lexicon = dict[str, list[str]]
_CATEGORY = re.compile(r"\s+\S.* (\d+(?:\.[a-z])?)\s*")


def roget_lexicon(index: str) -> Lexicon:
    """Read the index: a headword line, then indented "name number" lines."""
    categories: dict[str, set[str]] = defaultdict(set)
    headword = ""
    for line in index.splitlines():
        if not line.startswith(" "):
            headword = line.strip().lower()
        elif headword and (entry := _CATEGORY.fullmatch(line)):
            categories[headword].add(entry[1])
    return {word: sorted(numbers) for word, numbers in categories.items()}


def apertium_pairs(dictionary: bytes) -> Iterator[tuple[str, str]]:
    for pair in ElementTree.fromstring(dictionary).iterfind("section/e/p"):
        french, english = (" ".join(side.itertext()).lower().split() for side in pair)
        yield " ".join(french), " ".join(english)


def wiktionary_pairs(french: str, english: str) -> Iterator[tuple[str, str]]:
    """Return lemmas that share a WordNet synset."""

    def lemmas(table: str) -> Iterator[tuple[str, str]]:
        rows = (line.split("\t") for line in table.splitlines())
        return ((row[0], row[2].lower()) for row in rows if row[1:2] and row[1].endswith(":lemma"))

    by_synset = defaultdict(list)
    for synset, lemma in lemmas(english):
        by_synset[synset].append(lemma)
    return ((lemma, other) for synset, lemma in lemmas(french) for other in by_synset[synset])


def translate_lexicon(english: Lexicon, *dictionaries: Iterator[tuple[str, str]]) -> Lexicon:
    """Translate the lexicon. A later dictionary only fills the gaps that earlier ones leave."""
    lexicon: Lexicon = {}
    for pairs in dictionaries:
        found: dict[str, set[str]] = defaultdict(set)
        for lemma, translation in pairs:
            found[lemma].update(english.get(translation, ()))
        lexicon = {lemma: sorted(numbers) for lemma, numbers in found.items() if numbers} | lexicon
    return lexicon


def lemma_vectors(lemmas: Sequence[str], lexicon: Mapping[str, list[str]]) -> Sparse:
    """Make a unit row for each lemma, spread over its categories. An unknown one is null."""
    column_of = {c: i for i, c in enumerate(sorted({c for cs in lexicon.values() for c in cs}))}
    cells = [
        (row, column_of[c]) for row, lemma in enumerate(lemmas) for c in lexicon.get(lemma, ())
    ]
    places = tuple(np.array(cells, int).reshape(-1, 2).T)
    return unit_rows(sparse.csr_array((np.ones(len(cells)), places), (len(lemmas), len(column_of))))


def sentence_vectors(
    parses: Sequence[Sequence[tuple[str, int]]], lexicon: Mapping[str, list[str]], *, syntax: bool
) -> Sparse:
    """Sum each sentence's lemma vectors. With `syntax`, a head weighs twice its dependents."""
    column_of = {lemma: i for i, lemma in enumerate(sorted({x for p in parses for x, _ in p}))}
    rows = np.repeat(np.arange(len(parses)), [len(parse) for parse in parses])
    columns = np.array([column_of[lemma] for parse in parses for lemma, _ in parse], int)
    weights = [0.5**depth if syntax else 1.0 for parse in parses for _, depth in parse]
    lemmas = sparse.csr_array((weights, (rows, columns)), (len(parses), len(column_of)))
    return unit_rows(lemmas @ lemma_vectors(list(column_of), lexicon))

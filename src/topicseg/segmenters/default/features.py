"""Computes the features of a text and of each gap in it."""

import bz2
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from topicseg.features.counts import (
    TermCounts,
    count_terms,
    document_frequencies,
    inverse_frequencies,
    tfidf,
)
from topicseg.features.word_vectors import shipped_vectors
from topicseg.numeric.arrays import Array, Matrix, Sparse, centred_rows, one_hot
from topicseg.numeric.bands import accumulate, dot_products, token_places
from topicseg.text.terms import UNSPACED, topic_term_of, without_accents, words

OPENING_WORDS = 3
_TERM_LETTERS = 5  # cutting words short joins their forms as well as a stemmer does
# In units. The network gets every scale, and learns which ones matter.
_SCALES = (1, 2, 4, 8, 16, 32)
_NEAR, _FAR = (1, 3), 20
_SAMPLE = 200_000  # characters; the rest of a text is taken to compress as they do
_UNSPACED = regex.compile(f"[{UNSPACED}]")
# Overlapping pairs of characters count each repeated word several times. At this many times the
# penalty, Chinese and Japanese training texts have as many clear cuts as their translations.
_PAIRS_EVIDENCE = 4


def compressed_size(text: str) -> int:
    """Return the text's bytes under bzip2, which differ little between translations."""
    sample = text[:_SAMPLE]
    packed = bz2.compress(sample.lower().encode(errors="replace"), compresslevel=1)
    return round(len(packed) * max(len(text) / _SAMPLE, 1))


@dataclass(frozen=True)
class Text:
    units: Sequence[str]
    language: str
    written: TermCounts  # each unit's words, as they stand
    openings: list[list[str]]
    embeddings: Array | None

    @classmethod
    def of(cls, units: Sequence[str], language: str = "", vectors: Array | None = None) -> "Text":
        # Interning keeps one copy of each word, which saves a sixth of a long text's memory.
        sentences = [list(map(sys.intern, words(unit))) for unit in units]
        openings = [sentence[:OPENING_WORDS] for sentence in sentences]
        embeddings = None if vectors is None else centred_rows(np.asarray(vectors, np.float32))
        return cls(units, language, count_terms(sentences), openings, embeddings)

    @cached_property
    def word_vectors(self) -> Array | None:
        """Return the sum of each unit's word vectors, which exist only for English."""
        if self.language != "en":
            return None
        known = shipped_vectors()
        stems = (topic_term_of(word, "en") for word in self.written.vocabulary)
        rows = np.array([known.stem_numbers.get(stem, -1) for stem in stems], int)
        table = known.vectors[rows[rows >= 0]] * known.rarity[rows[rows >= 0], None]
        return centred_rows(self.written.matrix[:, rows >= 0].sign().astype(np.float32) @ table)

    @cached_property
    def terms(self) -> Sparse:
        """Return units × terms, with 1 where a unit has a term.

        Function words are included, because they change with the speaker.
        """
        keys = [without_accents(word)[:_TERM_LETTERS] for word in self.written.vocabulary]
        distinct, columns = np.unique(np.array(keys, str), return_inverse=True)
        return (self.written.matrix @ one_hot(columns, len(distinct))).sign()

    @cached_property
    def inflation(self) -> float:
        """Return how many times stronger a break looks than it would in a script with spaces."""
        is_pair = [bool(_UNSPACED.match(word)) for word in self.written.vocabulary]
        uses = self.written.matrix.sum(axis=0)
        return float(1 + (_PAIRS_EVIDENCE - 1) * (uses @ np.array(is_pair)) / max(uses.sum(), 1))

    @cached_property
    def rows(self) -> Sparse:
        return tfidf(self.terms)

    @cached_property
    def size(self) -> int:
        return compressed_size(" ".join(self.units))

    @cached_property
    def sizes(self) -> Array:
        """Return each unit's share of `size`."""
        lengths = np.array([len(unit) + 1 for unit in self.units])
        return lengths * (self.size / lengths.sum())

    @cached_property
    def cosines(self) -> Array:
        """Return a band of the cosines between each unit and the units before it."""
        return dot_products(self.rows, 2 * max(_SCALES))


def standardised(values: Array) -> Array:
    """Return z-scores within the text, with outliers damped. Unit 0 follows no gap, and gets 0."""
    scores = (values[1:] - values[1:].mean()) / (values[1:].std() + 1e-6)
    return np.pad(3 * np.arcsinh(scores / 3), (1, 0))


def _contrasts(cosines: Array) -> Iterator[Array]:
    """Yield at each scale, the cosine between the units before a gap and those after it."""
    size, pairs = len(cosines), cosines.copy()
    pairs[:, 0] /= 2
    halved_norms = accumulate(np.cumsum(pairs, axis=1, out=pairs))
    gaps = np.arange(1, size)
    for scale in _SCALES:
        first, stop = np.maximum(gaps - scale, 0), np.minimum(gaps + scale, size)
        left = halved_norms[gaps - 1, gaps - 1 - first]
        right = halved_norms[stop - 1, stop - 1 - gaps]
        across = halved_norms[stop - 1, stop - 1 - first] - left - right
        cosine = np.pad(across / (2 * np.sqrt((left * right).clip(1e-6))), (1, 0)).clip(-1, 1)
        yield from (3 * cosine, standardised(cosine))


def _chains(terms: Sparse) -> Iterator[Array]:
    """Yield lexical-chain features: how much of each unit is new, ending or recent terms."""
    size = terms.shape[0]
    units, places = token_places(terms, _FAR)
    since, until = np.diff(places, prepend=-np.inf), np.diff(places, append=np.inf)
    rarity = np.repeat(inverse_frequencies(terms), document_frequencies(terms))
    totals = np.bincount(units, rarity, size) + np.log(size)  # one more term steadies short units
    new, last, soon = since > _FAR, until > _FAR, max(_NEAR)
    ends = (new, last, new & (until <= soon), last & (since <= soon))
    for marked in (*ends, *(since <= near for near in _NEAR)):
        usual = rarity @ marked / max(rarity.sum(), 1)
        yield standardised(np.bincount(units, rarity * (marked - usual), size) / totals)


def _subject(rows: Matrix, terms: Sparse) -> Iterator[Array]:
    """Yield each unit's similarity to the text's subject, which openings tend to name."""
    first, mean = rows[:1].toarray()[0], rows.mean(axis=0)
    for subject in (first, mean, np.log(document_frequencies(terms))):
        yield standardised(rows @ subject)


def gap_features(text: Text) -> dict[str, Array]:
    """Return the inputs of the cue network, in groups. Each is units × features."""
    size = len(text.units)
    from_edges = np.arange(size), np.arange(size)[::-1]
    groups = {
        "contrasts": _contrasts(text.cosines),
        "chains": _chains(text.terms),
        "subject": _subject(text.rows, text.terms),
        "place": [np.exp(-steps / reach) for steps in from_edges for reach in (max(_NEAR), _FAR)],
    }
    return {name: np.column_stack(list(found)).astype(np.float32) for name, found in groups.items()}

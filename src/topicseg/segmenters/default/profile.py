"""A text as the default segmenter sees it: each unit's terms, function words, wording
and vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicseg.arrays import Array, Sparse, one_hot, unit_rows
from topicseg.features.counts import TermCounts, count_terms, tfidf
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters.default.weights import Lexicon
from topicseg.text.function_words import speaking_words
from topicseg.text.openers import leans_back
from topicseg.text.terms import topic_term_of, without_accents, words

OPENING_WORDS = 3
REGISTER_WORDS = 400
_TERM_LETTERS = 5


def _wording(sentences: Sequence[list[str]], written: TermCounts, lexicon: Lexicon) -> Sparse:
    """For each unit: its first, second and third word, then all its words, among the known ones."""
    numbers, size = lexicon.word_numbers, len(lexicon.words)

    def known(found: Sequence[str]) -> Sparse:
        return one_hot(np.array([numbers.get(word, size) for word in found], int), size + 1)[
            :, :size
        ]

    opening = [known([s[i] if i < len(s) else "" for s in sentences]) for i in range(OPENING_WORDS)]
    bag = unit_rows(written.matrix.sign() @ known(written.vocabulary))
    return sparse.hstack([*opening, bag], format="csr", dtype=np.float32)


def _senses(written: TermCounts, stems: Sequence[str], lexicon: Lexicon) -> Array:
    rows = np.array([lexicon.stem_numbers.get(stem, -1) for stem in stems], int)
    known = rows[rows >= 0]
    table = lexicon.senses[known].astype(np.float32) * lexicon.rarity[known, None]
    return written.matrix[:, rows >= 0].sign().astype(np.float32) @ table


def _centred(vectors: Array) -> Array:
    """Unit vectors, without what the whole text has in common. A null vector stays null."""
    rows = unit_rows(np.asarray(vectors, np.float32))
    return unit_rows((rows - rows.mean(axis=0)) * rows.any(axis=1, keepdims=True))


@dataclass(frozen=True)
class Profile:
    counts: Sparse  # of terms, cut to their first letters: that joins derived and mistyped forms
    style: Sparse  # of function words and numbers, which shift with voice and tense
    leaning: Array
    marks: Array  # whether each unit ends in a question mark, and whether in a colon
    layout: Array
    speaking: float  # the share of words such as "I" and "you"
    vectors: Array | None = None  # pretrained embeddings
    senses: Array | None = None  # sums of the lexicon's vectors, for English
    wording: Sparse | None = None  # for English

    @classmethod
    def of(cls, passage: Passage, lexicon: Lexicon | None) -> "Profile":
        sentences = [words(unit) for unit in passage.units]
        written, language = count_terms(sentences), passage.language
        stems = [topic_term_of(word, language) for word in written.vocabulary]
        keys = np.array([without_accents(stem)[:_TERM_LETTERS] for stem in stems], str)
        distinct, columns = np.unique(keys[keys != ""], return_inverse=True)
        uses = written.matrix.sum(axis=0)
        endings = np.array([unit.rstrip()[-1:] for unit in passage.units])
        profile = cls(
            written.matrix[:, keys != ""] @ one_hot(columns, len(distinct)),
            written.matrix[:, keys == ""],
            np.array(leans_back(sentences, language), float),
            np.column_stack([np.isin(endings, list(marks)) for marks in ("?？", ":：")]),
            np.zeros(passage.size) if passage.layout is None else passage.layout,
            uses[np.isin(written.vocabulary, speaking_words(language))].sum() / max(uses.sum(), 1),
            passage.vectors,
        )
        if lexicon is None or language != "en":
            return profile
        wording = _wording(sentences, written, lexicon)
        return replace(profile, senses=_senses(written, stems, lexicon), wording=wording)

    def pooled(self, pieces: Segmentation) -> "Profile":
        """The same text, with each piece as one unit."""
        pool = one_hot(pieces.labels, pieces.count).T.tocsr()
        starts, ends = np.transpose(pieces.spans)
        return Profile(
            pool @ self.counts,
            pool @ self.style,
            self.leaning[starts],
            self.marks[ends - 1],
            self.layout[starts],
            self.speaking,
            None if self.vectors is None else pool @ self.vectors,
            None if self.senses is None else pool @ self.senses,
            None if self.wording is None else self.wording[starts],
        )

    @property
    def size(self) -> int:
        return int(self.counts.shape[0])

    @cached_property
    def lengths(self) -> Array:
        """Of each unit, in words."""
        return self.counts.sum(axis=1) + self.style.sum(axis=1)

    @property
    def register(self) -> Array:
        """How much the text uses each of the commonest English words, which tells its genre."""
        if self.wording is None:
            return np.zeros(0)
        uses = self.wording[:, -REGISTER_WORDS:].sign().sum(axis=0)
        return np.sqrt(uses / max(uses.sum(), 1))

    @cached_property
    def term_rows(self) -> Sparse:
        return tfidf(self.counts.sign())

    @cached_property
    def vector_rows(self) -> Array | None:
        return None if self.vectors is None else _centred(self.vectors)

    @cached_property
    def sense_rows(self) -> Array | None:
        return None if self.senses is None else _centred(self.senses)

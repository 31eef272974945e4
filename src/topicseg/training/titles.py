"""Trains the ranker of titles, and the tagger that finds its phrases."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import spacy
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from topicseg.features.counts import count_known
from topicseg.features.naming import Namer
from topicseg.features.title_ranker import (
    Candidate,
    Network,
    Ranker,
    TargetEncoding,
    TermTable,
    features,
)
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpora import stable_rank
from topicseg.study.data.corpus import Corpus, Document
from topicseg.text.english import EDGE, Tagger, WordClass, traits
from topicseg.text.phrases import TOKEN
from topicseg.text.terms import topic_terms
from topicseg.training.samples import in_stable_order, language_of

# --- Training the tagger of English nouns and modifiers, with spaCy as its teacher.

_WORDS_A_CORPUS = 90_000
_FEWEST_TRAIT_USES = 3  # of a trait


def _sentences(corpus: Corpus) -> list[str]:
    english = [d for d in corpus.test if language_of(d, corpus) == "en"]
    step = sum(document.words for document in english) // _WORDS_A_CORPUS + 1
    return [unit for document in english for unit in document.units][::step]


def _class_of(word: spacy.tokens.Token) -> WordClass:
    if word.tag_.startswith("NN"):
        return WordClass.NOUN
    is_attribute = word.dep_ in ("amod", "compound") and word.head.i > word.i
    return WordClass.MODIFIER if is_attribute else WordClass.OTHER


def _tagged(sentences: Sequence[str], pipeline: Path) -> Iterator[tuple[str, WordClass]]:
    """Yield our tokens, each with the class of the last spaCy token within it."""
    parser = spacy.load(pipeline, exclude=["ner", "senter", "lemmatizer", "attribute_ruler"])
    for parsed in parser.pipe(sentences, batch_size=64):
        for match in TOKEN.finditer(parsed.text):
            words = parsed.char_span(match.start(), match.end(), alignment_mode="expand")
            yield match[0], _class_of(words[-1]) if words else WordClass.OTHER
        yield EDGE, WordClass.OTHER


def train_tagger(corpora: Sequence[Corpus], pipeline: Path) -> Tagger:
    sentences = [sentence for corpus in corpora for sentence in _sentences(corpus)]
    tokens, classes = zip(*_tagged(sentences, pipeline), strict=True)
    found = [traits(token) for token in (EDGE, *tokens, EDGE)]
    uses = Counter(trait for row in found for trait in row)
    kept = sorted(trait for trait, count in uses.items() if count >= _FEWEST_TRAIT_USES)
    rows = count_known(found, kept)
    windows = sparse.hstack([rows[:-2], rows[1:-1], rows[2:]], format="csr")
    model = LogisticRegression(C=2, fit_intercept=False, max_iter=300).fit(windows, classes)
    weights = model.coef_.reshape(len(WordClass), 3, len(kept)).transpose(2, 1, 0)
    return Tagger(kept, (127 * weights / abs(weights).max()).round().astype(np.int8))


# --- Training the ranker of titles on real headings.

_SEGMENTS_A_CORPUS = 8000
_FOLDS = 5
_PRIOR_WEIGHT, _FEWEST_USES = 10, 8  # of a key that gets its own encoding
_OTHER_TERMS = 0.15  # the share of the terms outside headings that the network is shown
_HIDDEN, _EPOCHS = 48, 25


@dataclass(frozen=True)
class _Example:
    document: Document
    namer: Namer
    table: TermTable
    headings: list[set[str]]  # the terms of each; none where a segment has no heading
    fold: int

    @classmethod
    def of(cls, document: Document, language: str, tagger: Tagger) -> "_Example":
        namer = Namer(document.units, language, tagger=tagger)
        headings = list(map(set, topic_terms(document.tags["headings"], language)))
        fold = stable_rank(document.tags.get("original", document.name)) % _FOLDS
        return cls(document, namer, namer.term_table(document.gold), headings, fold)

    def outcomes(self) -> Iterator[tuple[int, str, bool]]:
        """Yield each row under a heading, its term, and whether the heading holds that term."""
        pairs = zip(self.table.segments.tolist(), self.table.terms.tolist(), strict=True)
        for row, (segment, number) in enumerate(pairs):
            if heading := self.headings[segment]:
                term = self.table.vocabulary[number]
                yield row, term, term in heading


def _examples(corpus: Corpus, tagger: Tagger) -> Iterator[_Example]:
    segments = 0
    for document in in_stable_order(corpus.test):
        if segments < _SEGMENTS_A_CORPUS and any(document.tags["headings"]):
            segments += document.gold.count
            yield _Example.of(document, language_of(document, corpus), tagger)


def _target_encoding(outcomes: Iterable[tuple[str, float]]) -> TargetEncoding:
    """Return the log of each key's smoothed mean outcome, and of how often it was seen."""
    uses, totals = Counter[str](), Counter[str]()
    for key, outcome in outcomes:
        uses[key] += 1
        totals[key] += outcome  # type: ignore[assignment]
    keys = sorted(key for key in uses if uses[key] >= _FEWEST_USES or totals[key] >= 2)
    seen, total = (np.array([*(counts[key] for key in keys), 0]) for counts in (uses, totals))
    mean = (total + _PRIOR_WEIGHT * totals.total() / uses.total()) / (seen + _PRIOR_WEIGHT)
    return TargetEncoding(keys, np.column_stack([np.log(mean), np.log1p(seen)]).astype(np.float16))


def _network(rows: Array, outcomes: Array, weights: Array) -> Network:
    mean, deviation = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    model = MLPClassifier(
        (_HIDDEN,), alpha=0.01, batch_size=1024, max_iter=_EPOCHS, learning_rate_init=0.003
    ).set_params(random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit((rows - mean) / deviation, outcomes, sample_weight=weights)
    (hidden, output), (hidden_bias, output_bias) = model.coefs_, model.intercepts_
    hidden = hidden / deviation[:, None]
    return Network(hidden, hidden_bias - mean @ hidden, output[:, 0], output_bias)


def _term_network(examples: Sequence[_Example], by_fold: Sequence[TargetEncoding]) -> Network:
    rng, rows, outcomes = np.random.default_rng(0), [], []
    for example in examples:
        kept = [(r, hit) for r, _, hit in example.outcomes() if hit or rng.random() < _OTHER_TERMS]
        rows.append(example.table.features(by_fold[example.fold])[[row for row, _ in kept]])
        outcomes += [hit for _, hit in kept]
    hits = np.array(outcomes)
    return _network(np.concatenate(rows), hits, np.where(hits, 1, 1 / _OTHER_TERMS))


def _f1(candidate: Candidate, heading: set[str]) -> float:
    terms = set(candidate.terms)
    return 2 * len(terms & heading) / (len(terms) + len(heading))


def train_ranker(corpora: Sequence[Corpus], tagger: Tagger) -> Ranker:
    """Train both networks. Target encodings are cross-fitted, so that no document sees its own."""
    examples = [example for corpus in corpora for example in _examples(corpus, tagger)]

    def term_encoding(without: int | None) -> TargetEncoding:
        return _target_encoding(
            (t, hit) for e in examples if e.fold != without for _, t, hit in e.outcomes()
        )

    by_fold = list(map(term_encoding, range(_FOLDS)))
    term_network, groups, scores = _term_network(examples, by_fold), [], []
    for e in examples:
        probabilities = term_network(e.table.features(by_fold[e.fold]))
        listed = e.namer.segment_candidates(e.document.gold, e.table, probabilities)
        for (found, likeliest), heading in zip(listed, e.headings, strict=True):
            if found and heading:
                groups.append((found, likeliest))
                scores += [_f1(candidate, heading) for candidate in found]
    before = (candidate.uses[0].word_before for found, _ in groups for candidate in found)
    words_before = _target_encoding(zip(before, scores, strict=True))
    rows = np.concatenate([features(*group, words_before) for group in groups])
    # An F1 of 0.4 is shown as a hit of that weight and a miss of the rest.
    weights = np.concatenate([scores, 1 - np.array(scores)])
    hits, kept = np.arange(len(weights)) < len(rows), weights > 0
    phrase_network = _network(np.vstack([rows, rows])[kept], hits[kept], weights[kept])
    return Ranker(term_encoding(None), words_before, term_network, phrase_network)

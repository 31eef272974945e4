"""Training the tagger of English nouns and modifiers, with spaCy as its teacher."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from topicseg.features.counts import count_known
from topicseg.study.data.corpus import Corpus
from topicseg.text.english import EDGE, Tagger, WordClass, traits
from topicseg.text.phrases import TOKEN
from topicseg.training.samples import language_of

_WORDS_A_CORPUS = 90_000
_FEWEST_USES = 3  # of a trait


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
    kept = sorted(trait for trait, count in uses.items() if count >= _FEWEST_USES)
    rows = count_known(found, kept)
    windows = sparse.hstack([rows[:-2], rows[1:-1], rows[2:]], format="csr")
    model = LogisticRegression(C=2, fit_intercept=False, max_iter=300).fit(windows, classes)
    weights = model.coef_.reshape(len(WordClass), 3, len(kept)).transpose(2, 1, 0)
    return Tagger(kept, (127 * weights / abs(weights).max()).round().astype(np.int8))

"""The report's terms, each explained in the section where it first appears."""

import re
from collections.abc import Iterator

from topicseg.study.report.names import title
from topicseg.study.setup import Setup

_TERMS = {
    "dev": "The documents that settings are chosen on. They are never scored.",
    "COS": (
        "Concept space: each paragraph is counted by the clusters, or concepts, that its "
        "words fall in."
    ),
    "BOW": "Bag of words: each paragraph is counted by its words.",
    "CEM": "Classification EM, which sorts paragraphs into themes by their counts.",
    "Salton": "An older way to find themes, by merging triangles of similar paragraphs.",
    "X-means": "k-means that chooses its own number of clusters.",
    "k-means": "Clustering by the nearest mean.",
    "Micro precision": (
        "The share of paragraphs whose theme is mostly of their own class. It rises with the "
        "number of themes."
    ),
    "NMI": "Normalised mutual information between themes and classes: 100 is a perfect match.",
    "ARI": "Adjusted Rand index: 0 is chance, and 100 a perfect match.",
    "Majority": "A baseline with one theme for everything.",
    "C99": (
        "Choi's segmenter, which cuts where the words of neighbouring sentences stop overlapping."
    ),
    "LSA": "Latent semantic analysis, which lets related words count as overlapping.",
    "unrepaired": (
        "C99 with LSA under Choi's stopping rule, which ends after a cut or two on such vectors."
    ),
    "Transeg": (
        "Labadié and Prince's segmenter, which cuts where thesaurus categories change. Its "
        "printed formula has a sign the wrong way round, and is repaired unless "
        "marked as printed."
    ),
    "TextTiling": "Hearst's segmenter, which cuts at valleys in the likeness of adjacent blocks.",
    "U00": "Utiyama and Isahara's segmenter: the split under which the words are most probable.",
    "BayesSeg": "Eisenstein and Barzilay's Bayesian form of U00.",
    "Kernel change points": "The best split of a sequence of embeddings, at a price for each cut.",
    "TreeSeg": "Gklezakos et al.'s segmenter, which splits a sequence of embeddings top-down.",
    "TopicTiling": "Riedl and Biemann's TextTiling on the topics of an LDA model.",
    "LDA": "Latent Dirichlet allocation, a topic model.",
    "NMF": "Non-negative matrix factorisation.",
    "sIB": "The sequential information bottleneck, which clusters texts by their word counts.",
    "BERTopic": "Clustering of embeddings, after UMAP has reduced them to five dimensions.",
    "topicseg": (
        "This project's own methods. The segmenter is not unsupervised: it is trained on corpora "
        "of many genres, which include other Wikipedia articles and talks, but no scored "
        "document. The unlearned row has its weights and no cue."
    ),
    "embeddings": "Sentence vectors from a pretrained model, MiniLM.",
    "Even": "A baseline that cuts at equal steps.",
    "Random": "A baseline that never reads the text.",
    "No boundary": "A baseline that makes no cut.",
    "gold": "The right answer: the cuts or classes that a corpus's authors set.",
    "Precision": "The share of a method's answers that are right.",
    "Recall": "The share of the right answers that it finds.",
    "F1": (
        "The harmonic mean of precision and recall. A cut counts within 2 sentences unless stated."
    ),
    "Tolerance": "How many sentences off a cut may be and still count.",
    "Pk": (
        "How often two sentences half a segment apart are wrongly put together or apart. "
        "Lower is better."
    ),
    "WindowDiff": "Like Pk, but the number of cuts between the two must be right. Lower is better.",
    "Boundary similarity": (
        "The share of cuts that are right, with half marks for one sentence off."
    ),
    "Cuts per gold cut": "1 is the right number; under 1 is too few.",
    "tuned": "The threshold is the best on this corpus's dev documents, for the score named.",
    "cell": (
        "One of Labadié and Prince's corpora: clean or raw (noisy), and natural (real "
        "documents) or artificial (unrelated texts end to end)."
    ),
    "Stand-in": "An open resource that takes the place of one that is not public.",
    "ASR": "Automatic speech recognition.",
}


class Glossary:
    def __init__(self, setup: Setup) -> None:
        datasets = {d: e for group in setup.experiments.values() for d, e in group.items()}
        described = {d: entry.description for d, entry in datasets.items()} | setup.descriptions
        own = {
            title(name): f"{text[0].upper()}{text[1:]}." for name, text in described.items() if text
        }
        self._left = _TERMS | own

    def new_in(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the terms of this text that no earlier one has used."""
        for term in list(self._left):
            is_plain = term[1:].islower() and term not in ("Even", "Random", "Majority")
            if re.search(
                rf"(?<!\w){re.escape(term)}s?(?!\w)", text, re.IGNORECASE if is_plain else 0
            ):
                yield term, self._left.pop(term)

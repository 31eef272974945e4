"""The corpora and the embeddings of a training job, from its inputs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from topicseg.io.storage import load_matrix
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Corpus
from topicseg.study.vectors.background import scored_sentences, shares_a_sentence
from topicseg.training.samples import Vectors


def load_corpora(paths: Iterable[str], held_out: Iterable[str] = ()) -> dict[str, Corpus]:
    """Load corpora by name, without the documents that share a sentence with `held_out`.

    Every document gets the tag `language`.
    """
    scored, corpora = scored_sentences(map(Corpus.load, held_out)), {}
    for path in paths:
        corpus = Corpus.load(path)
        kept = tuple(
            replace(document, tags={"language": corpus.language} | document.tags)
            for document in corpus.documents
            if not shares_a_sentence(document.units, scored)
        )
        corpora[Path(path).name.removesuffix(".json.gz")] = replace(corpus, documents=kept)
    return corpora


def load_sample_vectors(path: str) -> Vectors:
    units, matrix = load_matrix(path, "vectors")
    row_of = dict(zip(units, matrix, strict=True))

    def lookup(wanted: Sequence[str]) -> Array:
        return np.array([row_of[unit] for unit in wanted])

    return lookup

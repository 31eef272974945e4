"""Saves and loads one vector for each distinct unit of a dataset."""

from collections.abc import Callable, Sequence

import numpy as np

from topicseg.io.storage import PathLike, load_matrix, save_matrix
from topicseg.numeric.arrays import Array, Matrix
from topicseg.study.data.corpus import Corpus


def save_vectors(path: PathLike, vectors: Matrix) -> None:
    save_matrix(path, "vectors", None, vectors.astype(np.float32))


def load_vectors(path: PathLike, corpus: Corpus) -> Callable[[Sequence[str]], Matrix]:
    matrix = load_matrix(path, "vectors")[1]
    row_of = {unit: row for row, unit in enumerate(corpus.distinct_units)}
    return lambda units: matrix[[row_of[unit] for unit in units]]


def known_vectors(corpora: Sequence[PathLike], paths: Sequence[PathLike]) -> dict[str, Array]:
    """Load the vectors that other datasets already have, by unit."""
    known: dict[str, Array] = {}
    for corpus, path in zip(corpora, paths, strict=True):
        rows = load_matrix(path, "vectors")[1]
        known.update(zip(Corpus.load(corpus).distinct_units, rows, strict=True))
    return known

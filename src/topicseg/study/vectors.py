"""One vector for each distinct unit of a dataset, stored once for all the methods that use it."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from topicseg.arrays import Matrix
from topicseg.corpus import Corpus
from topicseg.errors import TopicsegError
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.windows import training_windows
from topicseg.storage import PathLike, load_matrix, save_matrix
from topicseg.text.terms import terms

_WINDOW = 5


def background_counts(paths: Sequence[PathLike], dev_only: Iterable[bool]) -> TermCounts:
    """Text to fit a space on. It never includes the documents that will be scored."""
    windows = []
    for corpus, dev in zip(map(Corpus.load, paths), dev_only, strict=True):
        for document in corpus.dev if dev else corpus.documents:
            windows += training_windows(terms(document.units, corpus.language), _WINDOW)
    counts = count_terms(windows, min_texts=2)
    if len(counts.vocabulary) < 3:
        raise TopicsegError(
            "There is too little dev text to fit a space on. Add documents to the corpus, or "
            "name other corpora as its background."
        )
    return counts


def save_vectors(path: PathLike, vectors: Matrix) -> None:
    save_matrix(path, "vectors", None, vectors.astype(np.float32))


def load_vectors(path: PathLike, corpus: Corpus) -> Callable[[Sequence[str]], Matrix]:
    matrix = load_matrix(path, "vectors")[1]
    row_of = {unit: row for row, unit in enumerate(corpus.distinct_units)}
    return lambda units: matrix[[row_of[unit] for unit in units]]

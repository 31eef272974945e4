"""Array types, and the few array helpers that every layer shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Any, TypeAlias

import numpy as np
from annotated_types import Ge
from numpy.typing import NDArray
from scipy import sparse

Positive = Annotated[int, Ge(1)]  # for the parameters of methods, which a config check reads

Array: TypeAlias = NDArray[Any]
# A scipy CSR array, or for `Matrix` either that or a dense array. scipy ships no types for them.
Sparse: TypeAlias = Any
Matrix: TypeAlias = Any


def dense(matrix: Matrix) -> Array:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def squared_norms(matrix: Matrix) -> Array:
    return np.asarray((matrix * matrix).sum(axis=1)).ravel()


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1. Null rows stay null."""
    norms = np.sqrt(squared_norms(matrix))
    scaled = matrix * (1 / np.where(norms > 1e-12, norms, np.inf))[:, None]
    return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()


def prefix_sums(values: Array) -> Array:
    """Return running totals with a leading 0, so that values[a:b] sums to result[b] - result[a]."""
    return np.concatenate([[0], np.cumsum(values)])


def one_hot(labels: Array, size: int) -> Sparse:
    starts = np.arange(len(labels) + 1, dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(labels)), labels.astype(np.int32), starts), (len(labels), size)
    )


def group_sums(matrix: Matrix, labels: Array, size: int) -> Array:
    """Return the sum of the rows that bear each label."""
    return dense(one_hot(labels, size).T.tocsr() @ matrix)


def centred_rows(vectors: Array) -> Array:
    """Normalise the rows, subtract their mean, and normalise again. A null row stays null."""
    rows = unit_rows(vectors)
    return unit_rows((rows - rows.mean(axis=0)) * rows.any(axis=1, keepdims=True))


def ranks(values: Array) -> Array:
    """Return each value's rank, from 0 to 1. Equal values share the lowest of theirs."""
    return np.searchsorted(np.sort(values), values) / max(len(values) - 1, 1)


_HOLDERS: list[Any] = []  # one limit for each block that is running on one thread
_HOLDERS_LOCK = Lock()


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Hold the numeric libraries to one thread, since more would add in another order.

    The limit belongs to the whole process. So the host's own comes back when the last block ends.
    """
    from threadpoolctl import threadpool_limits

    with _HOLDERS_LOCK:
        _HOLDERS.append(threadpool_limits(1))
    try:
        yield
    finally:
        with _HOLDERS_LOCK:  # the first limit, which knows the host's, is always the last to go
            _HOLDERS.pop().restore_original_limits()

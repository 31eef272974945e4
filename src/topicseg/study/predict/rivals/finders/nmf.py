"""Non-negative matrix factorisation of tf-idf rows (Xu, Liu and Gong 2003), by scikit-learn."""

import warnings

import numpy as np

from topicseg.features.counts import tfidf
from topicseg.finders.base import Assignment, Collection
from topicseg.study.predict.rivals.finders import by_highest, given


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    model = NMF(given(count), random_state=seed)
    with warnings.catch_warnings():
        warnings.simplefilter(
            "ignore", ConvergenceWarning
        )  # the largest factor settles long before
        weights = model.fit_transform(tfidf(collection.matrix).astype(np.float32))
    # A factor's scale is arbitrary, so weights compare only once the factors have unit length.
    return by_highest(weights * np.linalg.norm(model.components_, axis=1))

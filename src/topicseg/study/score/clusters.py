"""Scores of themes against classes. Classes and themes are numbered from 0."""

import numpy as np
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from topicseg.numeric.arrays import Array


def dominant_classes(classes: Array, themes: Array) -> Array:
    """Return, for each paragraph, the most frequent class in its theme."""
    table = np.zeros((themes.max() + 1, classes.max() + 1), int)
    np.add.at(table, (themes, classes), 1)
    return table.argmax(axis=1)[themes]


def class_counts(classes: Array, themes: Array) -> Array:
    """Return Caillet's α (right), β (wrongly given) and γ (wrongly withheld), one row per class."""
    given, size = dominant_classes(classes, themes), classes.max() + 1
    right = given == classes
    columns = (classes[right], given[~right], classes[~right])
    return np.column_stack([np.bincount(column, minlength=size) for column in columns])


def theme_scores(classes: Array, themes: Array) -> dict[str, float]:
    return {
        "micro_precision": float(np.mean(dominant_classes(classes, themes) == classes)),
        "nmi": normalized_mutual_info_score(classes, themes),
        "ari": adjusted_rand_score(classes, themes),
    }


def confidence_curve(classes: Array, themes: Array, confidence: Array, points: int) -> Array:
    """Return (recall, precision) as more and more paragraphs are assigned, most confident first."""
    # Ties are shuffled: corpora are stored class by class.
    order = np.lexsort((np.random.default_rng(0).random(len(classes)), -confidence))
    correct = np.cumsum((dominant_classes(classes, themes) == classes)[order])
    assigned = np.ceil(np.linspace(0, len(classes), points + 1)[1:]).astype(int)
    return np.column_stack([correct[assigned - 1] / len(classes), correct[assigned - 1] / assigned])

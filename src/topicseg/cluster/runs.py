"""Smooths the labels of consecutive rows, such as the paragraphs of one text."""

import numpy as np

from topicseg.arrays import Array

_ROUNDS = 3


def _likeliest_path(scores: Array, switch_cost: float) -> Array:
    totals = scores.astype(float)
    for i in range(1, len(totals)):
        totals[i] += np.maximum(totals[i - 1], totals[i - 1].max() - switch_cost)
    path = totals.argmax(axis=1)
    for i in range(len(totals) - 2, -1, -1):
        if totals[i, path[i + 1]] >= totals[i, path[i]] - switch_cost:
            path[i] = path[i + 1]
    return path


def smooth_runs(log_likelihoods: Array, runs: list[Array]) -> Array:
    """Smooth the labels by Viterbi decoding.

    The cost of a switch comes from how often neighbours agree, so a random order changes nothing.
    """
    labels = log_likelihoods.argmax(axis=1)
    others = max(log_likelihoods.shape[1] - 1, 1)
    for _ in range(_ROUNDS):
        held = np.concatenate([labels[run[1:]] == labels[run[:-1]] for run in runs])
        switch_cost = max(0.0, np.log((held.sum() + 1) * others / ((~held).sum() + 1)))
        for run in runs:
            labels[run] = _likeliest_path(log_likelihoods[run], switch_cost)
    return labels

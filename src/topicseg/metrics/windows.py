"""Pk and WindowDiff: the share of windows that a segmentation gets wrong."""

from typing import NamedTuple

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.segmentation import Segmentation


def default_window(reference: Segmentation) -> int:
    """Half the mean reference segment, and at least 2."""
    return max(2, round(reference.size / (2 * max(reference.count, 1))))


def _cuts_in_windows(split: Segmentation, window: int) -> Array:
    if not 1 <= window < split.size:
        raise TopicsegError(
            f"Pk and WindowDiff need a window of at least 1 and more units than the window; "
            f"the text has {split.size} and the window is {window}."
        )
    segment = split.labels
    return segment[window:] - segment[:-window]


class WindowErrors(NamedTuple):
    pk: Array
    windowdiff: Array


def window_errors(reference: Segmentation, predicted: Segmentation, window: int) -> WindowErrors:
    """For each window, whether each of the two scores counts it as wrong."""
    gold, found = _cuts_in_windows(reference, window), _cuts_in_windows(predicted, window)
    return WindowErrors((gold > 0) != (found > 0), gold != found)


def pk(*, reference: Segmentation, predicted: Segmentation, window: int) -> float:
    """Beeferman, Berger and Lafferty 1999: are the window's two ends in one segment?"""
    return float(window_errors(reference, predicted, window).pk.mean())


def windowdiff(*, reference: Segmentation, predicted: Segmentation, window: int) -> float:
    """Pevzner and Hearst 2002: does the window hold the right number of cuts?"""
    return float(window_errors(reference, predicted, window).windowdiff.mean())

"""Pk and WindowDiff: the share of windows that a segmentation gets wrong."""

from typing import NamedTuple

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array


def default_window(reference: Segmentation) -> int:
    """Return half the mean reference segment, and at least 2."""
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
    """Return, for each window, whether each of the two scores counts it as wrong."""
    gold, found = _cuts_in_windows(reference, window), _cuts_in_windows(predicted, window)
    return WindowErrors((gold > 0) != (found > 0), gold != found)


def pk(*, reference: Segmentation, predicted: Segmentation, window: int) -> float:
    """Compute Pk (Beeferman et al. 1999), which asks whether a window's ends are in one segment."""
    return float(window_errors(reference, predicted, window).pk.mean())


def windowdiff(*, reference: Segmentation, predicted: Segmentation, window: int) -> float:
    """Compute WindowDiff (Pevzner and Hearst 2002), which counts the cuts in each window."""
    return float(window_errors(reference, predicted, window).windowdiff.mean())

"""Scores that match predicted cuts with reference cuts, one to one."""

from collections.abc import Sequence

from topicseg.core.segmentation import Segmentation

TOLERANCE = 2


def matches(
    reference: Sequence[int], predicted: Sequence[int], tolerance: int = TOLERANCE
) -> dict[int, int]:
    """Match as many sorted cuts as possible within `tolerance`, as reference → predicted."""
    pairs, i, j = {}, 0, 0
    while i < len(reference) and j < len(predicted):
        if abs(reference[i] - predicted[j]) <= tolerance:
            pairs[reference[i]] = predicted[j]
            i, j = i + 1, j + 1
        elif reference[i] < predicted[j]:
            i += 1
        else:
            j += 1
    return pairs


def precision_recall_f1(hits: int, predicted: int, reference: int) -> tuple[float, float, float]:
    """Compute the three scores. They are 1 if neither side has a cut; any other 0 / 0 is 0."""
    if not predicted and not reference:
        return 1.0, 1.0, 1.0
    return hits / max(predicted, 1), hits / max(reference, 1), 2 * hits / (predicted + reference)


def boundary_similarity(*, reference: Segmentation, predicted: Segmentation) -> float:
    """Compute Fournier's (2013) score, in which a cut that is one unit off counts as half right."""
    gold, found = set(reference.cuts), set(predicted.cuts)
    near = len(matches(sorted(gold - found), sorted(found - gold), 1))
    edits = len(gold | found) - near
    return (len(gold & found) + near / 2) / edits if edits else 1.0

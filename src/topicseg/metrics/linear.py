"""All the scores of one segmentation at once."""

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.metrics.boundaries import TOLERANCE, boundary_similarity, matches, precision_recall_f1
from topicseg.metrics.windows import default_window, pk, windowdiff


def linear_scores(
    *,
    reference: Segmentation,
    predicted: Segmentation,
    window: int | None = None,
    tolerance: int = TOLERANCE,
) -> dict[str, float]:
    """Return Pk, WindowDiff, boundary similarity, precision, recall and F1, each from 0 to 1."""
    if reference.size != predicted.size:
        raise TopicsegError(
            f"The reference has {reference.size} units and the prediction has {predicted.size}."
        )
    window = default_window(reference) if window is None else window
    hits = len(matches(reference.cuts, predicted.cuts, tolerance))
    precision, recall, f1 = precision_recall_f1(hits, len(predicted.cuts), len(reference.cuts))
    return {
        "pk": pk(reference=reference, predicted=predicted, window=window),
        "windowdiff": windowdiff(reference=reference, predicted=predicted, window=window),
        "boundary_similarity": boundary_similarity(reference=reference, predicted=predicted),
        "precision": precision,
        "recall": recall,
        "f1": f1,
    }

"""topicseg evaluate"""

import json
from statistics import fmean
from typing import Annotated, Literal

from typer import Exit, Option

from topicseg.errors import TopicsegError, about
from topicseg.results import Evaluation

_COLUMNS = {
    "pk": "Pk",
    "windowdiff": "WindowDiff",
    "boundary_similarity": "Similarity",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}


def _report(found: list[Evaluation], form: str) -> str:
    rows = [{"predicted": vars(e), **e.baselines} for e in found]
    means = {name: {m: fmean(row[name][m] for row in rows) for m in _COLUMNS} for name in rows[0]}
    windows, tolerance = [e.window for e in found], found[0].tolerance
    if form == "json":
        scores = means.pop("predicted")
        settings = {
            "version": 1,
            "documents": len(found),
            "windows": windows,
            "tolerance": tolerance,
        }
        return json.dumps({**settings, **scores, "baselines": means})
    k = " to ".join(map(str, sorted({min(windows), max(windows)})))
    lines = [
        f"Documents: {len(found)}. Window k = {k}. Cuts match within {tolerance} units.",
        " " * 12 + "".join(f"{name:>12}" for name in _COLUMNS.values()),
        *(
            f"{name:12}" + "".join(f"{x:12.2%}" for x in row.values())
            for name, row in means.items()
        ),
        "Lower is better for Pk and WindowDiff. even and random know the number of segments.",
    ]
    return "\n".join(lines)


def evaluate(
    reference: Annotated[str, Option("--reference", "--gold", help="The right segmentation.")],
    predicted: Annotated[str, Option(help="The segmentation to score.")],
    window: Annotated[
        int | None, Option(min=1, help="k. Half the mean reference segment if not given.")
    ] = None,
    tolerance: Annotated[int, Option(min=0, help="How many units off a cut may be.")] = 2,
    form: Annotated[Literal["table", "json"], Option("--format", "-f")] = "table",
) -> None:
    """Score a segmentation against a reference, beside trivial baselines.

    Each side is a list of segment lengths, or a file or folder: the JSON that segment prints,
    Choi's format, JSON Lines with "segments", or Markdown. Documents pair up in order.

    \b
    Examples:
      topicseg evaluate --reference 6,3,4 --predicted 4,4,5
      topicseg evaluate --reference gold.ref --predicted cuts.json
    """
    from topicseg.cli.batch import tell
    from topicseg.documents.evaluating import compare, read_segmentations

    try:
        gold, cuts, found = read_segmentations(reference), read_segmentations(predicted), []
        if len(gold) != len(cuts) or not gold:
            raise TopicsegError(
                f"The reference has {len(gold)} documents and the prediction has {len(cuts)}."
            )
        for number, pair in enumerate(zip(gold, cuts, strict=True), 1):
            with about(f"document {number}"):
                found.append(compare(*pair, window, tolerance))
    except TopicsegError as error:
        tell(str(error))
        raise Exit(1) from error
    print(_report(found, form))

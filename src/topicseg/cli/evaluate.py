"""The command `topicseg evaluate`."""

import json
from typing import Annotated, Literal

from typer import Option


def evaluate(
    reference: Annotated[str, Option(help="The right segmentation.")],
    predicted: Annotated[str, Option(help="The segmentation to score.")],
    against: Annotated[
        str | None, Option(help="A second system, to compare with by a paired test.")
    ] = None,
    window: Annotated[
        int | None, Option(min=1, help="k. Half the mean reference segment if not given.")
    ] = None,
    tolerance: Annotated[int, Option(min=0, help="How many units off a cut may be.")] = 2,
    per_document: Annotated[
        bool, Option("--per-document", help="List each document's scores.")
    ] = False,
    form: Annotated[Literal["table", "json"], Option("--format", "-f")] = "table",
) -> None:
    """Score a segmentation against a reference, beside trivial baselines.

    Each side is a list of segment lengths, or a file or folder: the JSON that segment prints,
    Choi's format, JSON Lines with "segments", or Markdown. Documents pair up by name where the
    sides share names, and otherwise in order.

    \b
    Examples:
      topicseg evaluate --reference 6,3,4 --predicted 4,4,5
      topicseg evaluate --reference gold/ --predicted ours.json --against theirs.json
    """
    from topicseg.cli.batch import Batch
    from topicseg.cli.scorecard import as_table, scorecard
    from topicseg.inputs.segmentations import read_segmentations

    with Batch() as batch, batch.attempt():
        gold, ours = read_segmentations(reference), read_segmentations(predicted)
        other = read_segmentations(against) if against else None
        card = scorecard(gold, ours, other, window, tolerance)
        batch.write(json.dumps(card) + "\n" if form == "json" else as_table(card, per_document))

"""The commands `topicseg fit` and `topicseg evaluate`, which both take segmented examples."""

import json
from typing import Annotated, Literal

from typer import Argument, Option

from topicseg.core.options import LANGUAGE_HELP

# --- The command `topicseg fit`.


def fit(
    examples: Annotated[
        list[str], Argument(metavar="EXAMPLES...", help="Segmented files, or folders of them.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The file to write.")],
    language: Annotated[str | None, Option(help=LANGUAGE_HELP)] = None,
) -> None:
    """Learn from a few of your own segmented documents how fine your topics are.

    Examples are Markdown with headings, Choi's format, or JSON Lines with "segments".

    \b
    Example:
      topicseg fit examples/ -o mine.json
      topicseg segment new.txt --fitted mine.json
    """
    from topicseg.cli.batch import Batch, check_targets
    from topicseg.formats.inputs.files import inputs_under
    from topicseg.formats.inputs.segmentations import read_examples
    from topicseg.io.files import FITTED
    from topicseg.pipeline.fit import fit_examples

    check_targets(inputs_under(examples).files, [(output, FITTED)])
    with Batch(output) as batch, batch.attempt():
        documents = [document for path in examples for document in read_examples(path)]
        batch.status = f"fitting {len(documents)} examples"
        batch.write(fit_examples(documents, language))


# --- The command `topicseg evaluate`.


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
    from topicseg.formats.inputs.segmentations import read_segmentations
    from topicseg.pipeline.evaluate import as_table, scorecard

    with Batch() as batch, batch.attempt():
        gold, ours = read_segmentations(reference), read_segmentations(predicted)
        other = read_segmentations(against) if against else None
        card = scorecard(gold, ours, other, window, tolerance)
        batch.write(json.dumps(card) + "\n" if form == "json" else as_table(card, per_document))

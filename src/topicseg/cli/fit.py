"""topicseg fit"""

from typing import Annotated

from typer import Argument, Option

from topicseg.cli import options


def fit(
    examples: Annotated[
        list[str], Argument(metavar="EXAMPLES...", help="Segmented files, or folders of them.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The file to write.")],
    language: options.Language = None,
    embeddings: options.Embeddings = False,
    model: options.Model = None,
) -> None:
    """Learn from a few of your own segmented documents how fine your topics are.

    Examples are Markdown with headings, Choi's format, or JSON Lines with "segments".

    \b
    Example:
      topicseg fit examples/ -o mine.json
      topicseg segment new.txt --fitted mine.json
    """
    from topicseg.cli.batch import Batch, check_targets
    from topicseg.formats.files import inputs_under
    from topicseg.formats.segmentations import read_examples
    from topicseg.pipeline.fitting import fit_examples

    check_targets(inputs_under(examples).files, [output])
    with Batch(output) as batch, batch.attempt():
        documents = [document for path in examples for document in read_examples(path)]
        batch.status = f"fitting {len(documents)} examples"
        batch.write(fit_examples(documents, language, model or embeddings))

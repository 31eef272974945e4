"""The commands `topicseg study` and `topicseg compare`, which need the study extra."""

import hashlib
import json
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Exit, Option

# --- The command `topicseg study`.


def require_study_extra() -> None:
    if not find_spec("snakemake"):
        raise BadParameter("This needs the study extra: run pip install '.[study]' in a clone.")


def study(
    folder: Annotated[
        Path, Argument(help="A new folder, or one laid out before.", file_okay=False)
    ],
    demo: Annotated[bool, Option(help="Run the demo there, which needs no download.")] = True,
) -> None:
    """Lay the study's Snakemake workflow out in a folder, or bring it up to date, and run its demo.

    \b
    Example:
      topicseg study my-study
    """
    require_study_extra()

    from topicseg.cli.batch import wrong_command
    from topicseg.study.runtime.lay_out import lay_out

    if folder.exists() and any(folder.iterdir()) and not (folder / "workflow/demo.yaml").exists():
        raise BadParameter(f"{folder} holds other files. Give a new or empty folder.")
    with wrong_command():
        for message in lay_out(folder):
            print(message)
    if demo:
        command = [sys.executable, "-m", "snakemake", "--configfile", "workflow/demo.yaml"]
        if code := subprocess.call(command, cwd=folder):
            raise Exit(code)
        print(f"The demo's report is {folder / 'results/demo/report.html'}.")
    print(f"Run snakemake in {folder} for the full study.")


# --- The command `topicseg compare`.

_MORE = "Add --all to see every row.\n"


def _numbers(listed: str) -> list[float]:
    try:
        return [float(value) for value in listed.replace(",", " ").split()]
    except ValueError as error:
        raise BadParameter(
            f"--thresholds takes numbers such as 0.2,0.4, not {listed!r}."
        ) from error


def _reader_params(pairs: list[str]) -> dict[str, Any]:
    if not all("=" in pair for pair in pairs):
        raise BadParameter("Write --reader-param as KEY=VALUE.")
    found: dict[str, Any] = dict(pair.split("=", 1) for pair in pairs)
    for key, value in found.items():
        with suppress(ValueError):  # what is no number, true or false stays text
            found[key] = json.loads(value)
    return found


def compare(
    corpus: Annotated[
        str, Argument(help="all, one of the study's such as wiki50, or a path with --reader.")
    ],
    method: Annotated[
        str | None, Argument(help="FILE.py:FUNCTION, MODULE:FUNCTION, or a file of predictions.")
    ] = None,
    thresholds: Annotated[
        str, Option(help="Values of your function's `threshold` for dev to choose from.")
    ] = "",
    name: Annotated[str, Option(help="Your method's name in the tables.")] = "Yours",
    learned_from: Annotated[
        str, Option(help="The labelled text that your method was trained on elsewhere.")
    ] = "",
    out: Annotated[
        Path | None, Option(file_okay=False, help="Write the tables and the figure to this folder.")
    ] = None,
    units: Annotated[
        str | None, Option(help="Write the documents to this file, to make predictions from.")
    ] = None,
    reader: Annotated[
        str | None, Option(help="The format of a corpus of yours, or FILE.py:FUNCTION.")
    ] = None,
    reader_param: Annotated[
        list[str] | None, Option(help="A setting of that reader, as KEY=VALUE.")
    ] = None,
    language: Annotated[str, Option(help="The language of a corpus of yours.")] = "en",
    downloads: Annotated[
        Path | None,
        Option(file_okay=False, help="Where corpora are kept. Your cache if not given."),
    ] = None,
    show_all: Annotated[
        bool, Option("--all", help="Show every row, and not only your place. CSV always does.")
    ] = False,
    form: Annotated[Literal["table", "csv"], Option("--format", "-f")] = "table",
) -> None:
    """Score your method on the leaderboard or on one corpus, and show its place.

    A function takes a document's units, and may take the number of segments or None. It returns the
    numbers of the units that open segments, counted from 0, or a float for each unit that scores a
    cut before it. On a collection it takes the texts and the number of themes, and returns a label
    for each text.

    \b
    Examples:
      topicseg compare all my_method.py:cut --out paper
      topicseg compare all --units units.jsonl
      topicseg compare all answers.jsonl --learned-from Wiki-727K
      topicseg compare en_city_test.json my_method.py:cut --reader wikisection
    """
    require_study_extra()
    if (method is None) == (units is None):
        raise BadParameter("Give either a method or --units.")
    if not reader and (reader_param or language != "en"):
        raise BadParameter("--language and --reader-param are for a corpus with a --reader.")

    from topicseg.cli.batch import Batch, check_targets, tell, wrong_command
    from topicseg.io.files import UNITS, write_file
    from topicseg.study.compare import ranking, request, run
    from topicseg.study.compare.ranking import export
    from topicseg.study.compare.run import journal, watching
    from topicseg.study.config.datasets import shipped_config
    from topicseg.study.config.plan import Plan
    from topicseg.study.predict.find_cuts import export_units

    check_targets([corpus] if reader else [], [(units, UNITS)])
    with wrong_command():
        if reader:
            settings = _reader_params(reader_param or [])
            config = request.with_own_corpus(shipped_config(), corpus, reader, language, settings)
        else:
            config = request.with_corpus(shipped_config(), corpus)
    cache, levels = downloads or run.usual_downloads(), _numbers(thresholds)
    with Batch() as batch, batch.attempt(), watching() as watcher:

        def status(step: str) -> None:
            batch.status = step

        if not method:
            write_file(str(units), export_units(run.checked_datasets(Plan(config), cache, status)))
            return
        plan = Plan(request.with_method(config, name, method, levels, learned_from))
        datasets = run.checked_datasets(plan, cache, status)
        key = hashlib.sha256(repr([Path.cwd(), method, corpus]).encode()).hexdigest()[:20]
        with journal(cache / "unfinished" / f"{key}.jsonl", watcher) as answers:
            if answers:
                tell(f"going on from the {len(answers):,} answers of an unfinished run")
            scores = run.scores_of(plan, datasets, cache, answers, status)
            status("testing the differences")
            estimates, effects = run.analysed(plan, scores)
            found = list(ranking.rankings(estimates, effects, name))
            tables = [each.as_text(show_all) for each in found]
            text = "\n".join([*tables, ranking.LEGEND + ("" if show_all else _MORE)])
            batch.write(ranking.as_csv(found) if form == "csv" else text)
            if out:
                status(f"writing to {out}")
                export(out, plan, estimates, effects, found)

"""Gets one of the config's segmenters' cuts: by running it, or from a file."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from topicseg.core.errors import TopicsegError, about
from topicseg.io.decoding import decode, json_lines
from topicseg.numeric.arrays import Array, Matrix
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.answers import Answer, analysis_of, levels_of, refuse_lengths
from topicseg.study.predict.cuts import Runner, predict, read_run
from topicseg.study.predict.predictions import CALIBRATION_DOCUMENTS, Predictions, Run
from topicseg.study.predict.user_segmenter import UserSegmenter
from topicseg.text.terms import Tokeniser

# --- Exports units for a method that runs elsewhere, and imports its predictions.

T = TypeVar("T")
_NAMED = 5


def document_id(document: Document) -> str:
    """Make an id that changes with the units, so that cuts for other units are never scored."""
    return f"{document.name}@{hashlib.sha256(json.dumps(document.units).encode()).hexdigest()[:8]}"


def export_units(corpora: Mapping[str, Corpus]) -> str:
    """Write every document as a line of JSON. None has its gold, so none can be learned from."""
    records = {
        key: {"version": 1, "id": key, "corpus": name, "language": corpus.language, "dev": d.dev}
        | {"units": d.units}
        for name, corpus in corpora.items()
        for d in corpus.documents
        for key in [document_id(d)]
    }
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records.values())


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED} more" if ids[_NAMED:] else "")


def _answer(record: dict[str, Any], document: Document) -> Answer:
    given = {key: record[key] for key in ("cuts", "scores") if record.get(key) is not None}
    if not given or not all(isinstance(value, list) for value in given.values()):
        raise TopicsegError(
            '"cuts" must list the numbers of the units that open segments, or "scores" a number '
            "for each unit."
        )
    return Answer.checked(given, document.gold.size)


def _theme(record: dict[str, Any], _: Document) -> str:
    if not isinstance(theme := record.get("theme"), str | int):
        raise TopicsegError('"theme" must be a name or a whole number.')
    return str(theme)


def _answers(
    path: str, documents: Sequence[Document], read: Callable[[dict[str, Any], Document], T]
) -> list[T]:
    """Read one answer for each document, matched by id. The file may hold other corpora too."""
    ids = list(map(document_id, documents))
    wanted, found, unknown = dict(zip(ids, documents, strict=True)), {}, []
    with about(path):
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise TopicsegError(f"{error.strerror}.") from error
        for line, record in json_lines(decode(data)):
            key = str(record.get("id"))
            with about(f"line {line}"):
                if key in found:
                    raise TopicsegError(f"the id {key} is given twice.")
                if key in wanted:
                    with about(wanted[key].name):
                        found[key] = read(record, wanted[key])
                else:
                    unknown.append(key)
        if missing := [key for key in wanted if key not in found]:
            others = f"; the corpus has no {_some(unknown)}" if unknown else ""
            raise TopicsegError(
                f"no answer for {_some(missing)}{others}. Answer each line that `topicseg compare "
                "--units` or the target `units` writes. Only cuts may leave out the dev documents."
            )
    return [found[key] for key in ids]


def import_cuts(path: str, corpus: Corpus) -> Predictions:
    answers = _answers(path, corpus.test, _answer)
    has_scores = any(answer.scores for answer in answers)
    on_dev = _answers(path, corpus.dev[:CALIBRATION_DOCUMENTS], _answer) if has_scores else []
    with about(path):
        refuse_lengths(answer.given_cuts for answer in answers)
        lacking_cuts = {answer.cuts is None for answer in answers}
        if len(lacking_cuts) > 1 or (has_scores and not all(a.scores for a in answers + on_dev)):
            raise TopicsegError('Give "cuts" on every line, "scores" on every line, or both.')
    if not has_scores:
        return Predictions([[Run(list(a.given_cuts.segmentation().cuts))] for a in answers])
    dev = list(map(analysis_of, on_dev))
    levels = levels_of(dev) if dev else []
    test = [
        [read_run(analysis_of(answer), levels, levels, document.gold.count)]
        for answer, document in zip(answers, corpus.test, strict=True)
    ]
    found = Predictions(test, [read_run(analysis, levels, levels) for analysis in dev], levels)
    return found.without("own") if True in lacking_cuts else found


def import_themes(path: str, corpus: Corpus) -> Array:
    return np.unique(_answers(path, corpus.documents, _theme), return_inverse=True)[1]


# --- Runs one of the config's segmenters on one dataset, for the workflow and for `compare`.

_TELLING_UNITS = 10  # in a shorter text, scores might pass for cuts


def runner_on(
    corpus: Corpus,
    job: Mapping[str, Any],
    vectors: Callable[[Sequence[str]], Matrix] | None = None,
    **for_users_function: Any,
) -> Runner:
    """`job` comes from `config.params.find_cuts`."""
    if not job["function"]:
        segmenter = import_module(job["modules"][0]).analyse
        return Runner(segmenter, Tokeniser(corpus.language), job["params"], vectors)
    segmenter = UserSegmenter(job["function"], corpus, job["thresholds"], **for_users_function)
    runner = Runner(segmenter, Tokeniser(corpus.language), job["params"], vectors)
    first = max(corpus.test, key=lambda document: min(len(document.units), _TELLING_UNITS))
    settings = {key: values[0] for key, values in job["protocol"]["tune"].items()}
    with about(first.name):
        replace(runner, params=settings | job["params"]).analyse(first.units)
    return runner


def find_cuts(corpus: Corpus, job: Mapping[str, Any], **for_runner: Any) -> Predictions:
    if job.get("digest"):
        if job["digest"] != corpus.digest:
            raise TopicsegError(
                f"{job['file']} was made for other units. Install the versions in "
                "requirements.lock, or give the method `committed: false`."
            )
        return Predictions.load(job["file"])
    if job["file"]:
        return import_cuts(job["file"], corpus)
    runner, protocol = runner_on(corpus, job, **for_runner), job["protocol"]
    if not isinstance(user := runner.segmenter, UserSegmenter):
        return predict(corpus, runner, **protocol)
    # Where only one variant is stored, scores need a threshold only if there are no cuts.
    if user.first and user.first.scores and (protocol["counts"] or user.first.cuts is None):
        protocol = protocol | {"sweeps": True}
    return user.checked(predict(corpus, runner, **protocol))

"""Exports units for a method that runs elsewhere, and imports its predictions."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from topicseg.core.errors import TopicsegError, about
from topicseg.io.decoding import decode, json_lines
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.answers import Answer, refuse_lengths
from topicseg.study.predict.cuts import read_run
from topicseg.study.predict.gap_scores import analysis_of, levels_of
from topicseg.study.predict.predictions import Predictions, Run
from topicseg.study.predict.tuning import CALIBRATION_DOCUMENTS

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

"""Units out to a method that runs elsewhere, such as a language model, and its cuts back in."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from topicseg.errors import TopicsegError, about
from topicseg.formats.decoding import decode
from topicseg.formats.json_records import json_lines
from topicseg.segmentation import Segmentation
from topicseg.study.corpus import Corpus, Document
from topicseg.study.predictions import Predictions, Run

_NAMED = 5


def document_id(document: Document) -> str:
    """It changes with the units, so cuts made for other units cannot be scored by mistake."""
    return f"{document.name}@{hashlib.sha256(json.dumps(document.units).encode()).hexdigest()[:8]}"


def export_units(corpus: Corpus) -> str:
    """JSON Lines of the scored documents, without their gold."""
    units = {document_id(document): document.units for document in corpus.test}
    records = ({"version": 1, "id": key, "units": units[key]} for key in units)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED} more" if ids[_NAMED:] else "")


def _cuts(record: dict[str, Any], size: int) -> list[int]:
    cuts = record.get("cuts")
    if not isinstance(cuts, list) or not all(type(cut) is int for cut in cuts):
        raise TopicsegError('"cuts" must list the numbers of the units that open segments.')
    return list(Segmentation.at(size, set(cuts) - {0}).cuts)


def import_cuts(path: str, corpus: Corpus) -> Predictions:
    sizes = {document_id(document): document.gold.size for document in corpus.test}
    found: dict[str, list[int]] = {}
    unknown = []
    with about(path):
        for line, record in json_lines(decode(Path(path).read_bytes())):
            key = str(record.get("id"))
            with about(f"line {line}"):
                if key in found:
                    raise TopicsegError(f"the id {key} is given twice.")
                if key in sizes:
                    found[key] = _cuts(record, sizes[key])
                else:
                    unknown.append(key)
        missing = [key for key in sizes if key not in found]
        faults = [f"no cuts for {_some(missing)}"] if missing else []
        faults += [f"the corpus has no {_some(unknown)}"] if unknown else []
        if faults:
            raise TopicsegError(f"{'; '.join(faults)}. Use the ids that the target `units` writes.")
    return Predictions([[Run(found[document_id(document)])] for document in corpus.test])

"""Dialogues as DialSeg711 and SuperDialseg have them: a turn is a unit."""

from collections.abc import Iterator, Mapping

from topicseg.study.data.corpora import Record, cut, field, json_records, read_records
from topicseg.study.data.corpus import Document


def _dialogues(data: bytes) -> Iterator[Record]:
    for record in json_records(data):
        if "dial_data" in record:
            for dataset in field(record, "dial_data", dict):
                yield from field(record["dial_data"], dataset, list)
        else:
            yield record


def _document(name: str, dialogue: Record) -> Document:
    if isinstance(dialogue, dict) and "turns" in dialogue:
        turns = field(dialogue, "turns", list)
        said = [field(turn, "utterance", str) for turn in turns]
        sections = cut(said, [field(turn, "segmentation_label", int) for turn in turns], "ends")
    else:
        said = field(dialogue, "utterances", list)
        sections = cut(said, field(dialogue, "segments", list), "lengths")
    return Document.of_sections(name, sections)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return read_records(files, _document, _dialogues)

"""Chinese panel discussions (VCSum): a sentence is a unit."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Paragraph, Section, document_of


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    meetings: dict[str, dict[int, Section]] = defaultdict(dict)
    for record in (json.loads(line) for name in files for line in files[name].splitlines()):
        meeting, number = record["id"].split("_")
        turns = zip(record["context"], record["speaker"], strict=True)
        meetings[meeting][int(number)] = [Paragraph("".join(t), str(who)) for t, who in turns]
    for meeting, parts in meetings.items():
        yield document_of(meeting, [parts[n] for n in sorted(parts)], "zh", by_sentence=True)

"""QMSum's meetings as training needs them: with speakers and a summary, and split by team."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from topicseg.study.data.corpora import is_dev
from topicseg.study.data.corpora.qmsum import said_in, turns_by_topic
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Paragraph, document_of


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    """The tag `summary` is the written summary of the whole meeting."""
    for name in files:
        meeting = json.loads(files[name])
        sections = [
            [Paragraph(said_in(turn), turn["speaker"]) for turn in turns]
            for turns in turns_by_topic(meeting)
        ]
        team = name.rpartition("/")[2].removesuffix(".json").rstrip("abcd")  # it meets four times
        found = document_of(name, sections, "en", by_sentence=False)
        summaries = [query["answer"] for query in meeting.get("general_query_list", ())]
        yield replace(
            found, dev=is_dev(team), tags=found.tags | {"summary": "".join(summaries[:1])}
        )

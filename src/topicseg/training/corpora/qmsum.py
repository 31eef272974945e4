"""Meetings with QMSum's topics: a turn is a unit."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from topicseg.study.data.corpora._parts import is_dev
from topicseg.study.data.corpus import Document
from topicseg.training.corpora._prose import Paragraph, document_of

_TAG = re.compile(r"\{[^}]*\}")


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    """A turn that is in no topic's span stays with the segment before it.

    The tag `summary` is the written summary of the whole meeting.
    """
    for name in files:
        meeting = json.loads(files[name])
        turns = [
            Paragraph(_TAG.sub("", turn["content"]), turn["speaker"])
            for turn in meeting["meeting_transcripts"]
        ]
        spans = (span for topic in meeting["topic_list"] for span in topic["relevant_text_span"])
        edges = sorted({0, len(turns), *(int(span[0]) for span in spans)})
        sections = [turns[start:end] for start, end in pairwise(edges)]
        team = name.rpartition("/")[2].removesuffix(".json").rstrip("abcd")  # it meets four times
        found = document_of(name, sections, "en", by_sentence=False)
        summaries = [query["answer"] for query in meeting.get("general_query_list", ())]
        yield replace(
            found, dev=is_dev(team), tags=found.tags | {"summary": "".join(summaries[:1])}
        )

"""Has a model write each topic's summary, decisions and actions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from topicseg.chat.server import Question, Server, UnfitAnswer, warn_of_faults
from topicseg.chat.titles import tidied
from topicseg.chat.windows import fitted_lines, windows

_REQUEST = """\
These numbered lines are one topic of a meeting or a text. Write its minutes, in this form:

SUMMARY: one or two sentences
DECISION 12: something that was agreed or settled
ACTION 15: who is to do what, and by when if that is said

The number is that of the line on which it is decided or taken on. Give a line for each decision \
and each action, in a sentence that is clear by itself. A topic may have neither. A proposal that \
was left open is no decision, nor is one recalled from another meeting. \
Keep the three labels in English."""
_SUMMARY = re.compile(r"(?i)^\W*summary\W*?:[*\s]*")
_ITEM = re.compile(r"(?i)\W*(decision|action)s?\b[^\w:]*(?:lines?\W*)?(\d{0,9})[^:]*:[*\s]*(.*)")
_MOST_WORDS = 100


class NotedItem(NamedTuple):
    kind: str  # "Decision" or "Action"
    line: int
    text: str


class Notes(NamedTuple):
    summary: str
    items: list[NotedItem]


def _notes_in(answer: str, shown: range) -> Notes:
    """Parse the model's answer. An item is dropped if it cites a line that was not shown."""
    items, others = [], []
    for line in filter(str.strip, answer.splitlines()):
        if not (item := _ITEM.fullmatch(line)):
            others.append(line)
        elif int(item[2] or 0) - 1 in shown:
            with suppress(UnfitAnswer):
                items.append(
                    NotedItem(item[1].title(), int(item[2]) - 1, tidied(item[3], _MOST_WORDS))
                )
    labelled = [_SUMMARY.sub("", line) for line in others if _SUMMARY.match(line)]
    return Notes(
        tidied(" ".join(labelled).strip() or _SUMMARY.sub("", " ".join(others)), _MOST_WORDS), items
    )


def _joined(parts: list[Notes | None]) -> Notes | None:
    written = [part for part in parts if part]
    if not parts or written != parts:  # partial minutes would look complete
        return None
    items = {item for part in written for item in part.items}
    in_order = sorted(items, key=lambda item: (item.line, item.text))
    return Notes(" ".join(part.summary for part in written), in_order)


def write_minutes(server: Server, topics: Sequence[Sequence[str]]) -> list[Notes | None]:
    """Return the notes on each topic, which is a list of lines. A long one is read in parts."""
    questions, owners = [], []
    for number, topic in enumerate(topics):
        lines = fitted_lines(topic, server.context)
        for shown in windows(lines, server.context) if any(lines) else ():
            text = "\n".join(f"[{i + 1}] {lines[i]}" for i in shown)
            questions.append(Question(text, _REQUEST, partial(_notes_in, shown=shown)))
            owners.append(number)
    answers = server.ask(questions, "minutes")
    warn_of_faults(answers, "minutes", "stretches")
    by_topic: list[list[Notes | None]] = [[] for _ in topics]
    for owner, answer in zip(owners, answers, strict=True):
        by_topic[owner].append(answer.value)
    return list(map(_joined, by_topic))

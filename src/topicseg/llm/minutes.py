"""Has a model write each topic's summary, decisions and actions, and keeps each item once."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from topicseg.core.errors import warn
from topicseg.llm.request import UnfitAnswer
from topicseg.llm.server import Question, Server, warn_of_faults
from topicseg.llm.titles import tidied
from topicseg.llm.windows import fitted_lines, windows
from topicseg.text.terms import topic_terms, words

_REQUEST = """\
These numbered lines are one topic of a meeting or a text. Write its minutes, in this form:

SUMMARY: one or two sentences
DECISION 12: something that was agreed or settled
ACTION 15: what is to be done, and by when if that is said | OWNER: who is to do it

The number is that of the line on which it is decided or taken on. Give a line for each decision \
and each action, in a sentence that is clear by itself. A topic may have neither. A proposal that \
was left open is no decision, nor is one recalled from another meeting. An owner is someone who is \
given the task or takes it on, named as the text names them. Speaking of a task does not make it \
one's own: if nobody is named, leave the owner out. Keep the four labels in English."""
_REPEATS_REQUEST = """\
These numbered lines are the decisions and actions of one meeting, which may have come back to the \
same point. Find the lines that record the same decision or the same task, in whatever words. \
Lines that only share a subject, or that disagree, are not the same. Answer with one group a line, \
and nothing else, in this form:

2 = 7 = 9

If no line repeats another, answer NONE, in English."""
_SUMMARY = re.compile(r"(?i)^\W*summary\W*?:[*\s]*")
_ITEM = re.compile(r"(?i)\W*(decision|action)s?\b[^\w:]*(?:lines?\W*)?(\d{0,9})[^:]*:[*\s]*(.*)")
# A bare "owner:" may be part of the task, as in "Ask the owner: is it for sale?"
_OWNER = re.compile(r"(?:(?:[|(]|(?<=[.;]))[*\s]{0,9}(?i:owners?)|\**OWNERS?)\**\s*:")
_NOBODY = re.compile(
    r"(?i)(?:none|nobody|no one|not|unknown|un(?:assigned|named|specified|clear)|tb[dc]|n/a"
    r"|someone|somebody|anyone|who)\b.*|I|me|we|us|you|he|she|they"
)
_GROUP = re.compile(r"\W*\d{1,9}(?:[\]\s]*=[\[\s]*\d{1,9})+\W*")
_ARTICLES = {"an", "the"}  # "a" may be a name, as in "plan A"
_MOST_WORDS = 100


class NotedItem(NamedTuple):
    topic: int
    line: int
    kind: str  # "Decision" or "Action"
    text: str
    owner: str


class Notes(NamedTuple):
    summary: str
    items: list[NotedItem]
    unplaced: tuple[str, ...] = ()  # the items that cited no line of the topic


def _owner_in(text: str, known: Collection[str]) -> str:
    """Return an owner, if it is somebody and the meeting has the words of the name."""
    name = "".join(filter(str.isprintable, text)).strip(" *.[]()|")
    name += ")" * (name.count("(") > name.count(")"))
    parts = set(words(name)) - {"and", *_ARTICLES}
    is_named = parts and all(part in known for part in parts) and not _NOBODY.fullmatch(name)
    return name if is_named else ""


def _notes_in(answer: str, topic: int, shown: range, known: Collection[str]) -> Notes:
    """Parse the model's answer. An item must cite a line that was shown."""
    items, others, unplaced = [], [], []
    for line in filter(str.strip, answer.splitlines()):
        if not (item := _ITEM.fullmatch(line)):
            others.append(line)
        elif (cited := int(item[2] or 0) - 1) in shown:
            kind = item[1].title()
            text, *named = _OWNER.split(item[3], 1) if kind == "Action" else [item[3]]
            owner = _owner_in("".join(named), known)
            with suppress(UnfitAnswer):
                if words(text) != ["none"]:
                    items.append(NotedItem(topic, cited, kind, tidied(text, _MOST_WORDS), owner))
        elif words(item[3]) not in ([], ["none"]):
            unplaced.append(item[3])
    if unplaced and not items:  # the minutes would say that nothing was decided
        raise UnfitAnswer("its decisions and actions cited no line of the text")
    labelled = [_SUMMARY.sub("", line) for line in others if _SUMMARY.match(line)]
    summary = " ".join(labelled).strip() or _SUMMARY.sub("", " ".join(others))
    return Notes(tidied(summary, _MOST_WORDS), items, tuple(unplaced))


def _joined(parts: list[Notes | None]) -> Notes | None:
    written = [part for part in parts if part]
    if not parts or written != parts:  # partial minutes would look complete
        return None
    items = sorted(item for part in written for item in part.items)
    return Notes(" ".join(dict.fromkeys(part.summary for part in written)), items)


def _fullest_first(items: Sequence[NotedItem]) -> list[NotedItem]:
    """Order items by which to keep of two that say the same."""
    return sorted(items, key=lambda x: (-len(x.owner), x.kind != "Action", -len(words(x.text)), x))


def _covers(kept: NotedItem, other: NotedItem) -> bool:
    """Return whether `kept` has any owner and any figures that `other` has."""
    figures, more_figures = (set(re.findall(r"\d+", item.text)) for item in (other, kept))
    owner, kept_owner = (set(words(item.owner)) for item in (other, kept))
    return figures <= more_figures and owner <= kept_owner


def _without_copies(items: Sequence[NotedItem]) -> list[NotedItem]:
    """Keep one of the items that have the same words."""
    by_wording: dict[tuple[str, ...], list[NotedItem]] = {}
    for item in _fullest_first(items):
        alike = by_wording.setdefault(tuple(w for w in words(item.text) if w not in _ARTICLES), [])
        if not any(_covers(kept, item) for kept in alike):
            alike.append(item)
    return sorted(item for alike in by_wording.values() for item in alike)


def _groups_in(answer: str, shown: range) -> list[set[int]]:
    lines = filter(_GROUP.fullmatch, answer.splitlines())
    groups = [{int(number) - 1 for number in re.findall(r"\d+", line)} for line in lines]
    if not groups and "none" not in words(answer):
        raise UnfitAnswer("it gave neither groups of the form 2 = 7, nor NONE")
    if any(number not in shown for group in groups for number in group):
        raise UnfitAnswer("its line numbers were not those of the text")
    return groups


def _reworded(server: Server, items: Sequence[NotedItem], language: str) -> Iterator[NotedItem]:
    """Yield the items that the model finds to repeat a fuller one in other words.

    A lost item is worse than a repeated one, so the two must also share a term and not conflict.
    """
    items = sorted(items, key=lambda item: item.kind)  # a window then holds items of one kind
    terms = dict(zip(items, map(set, topic_terms((x.text for x in items), language)), strict=True))

    def questions_for(context: int) -> list[Question]:
        texts = [f"{x.kind}: {x.text}" + (f" | Owner: {x.owner}" if x.owner else "") for x in items]
        lines = fitted_lines(texts, context)
        return [
            Question(_numbered(lines, shown), _REPEATS_REQUEST, partial(_groups_in, shown=shown))
            for shown in windows(lines, context)
        ]

    answers = server.ask(questions_for, "lists checked for repeats")
    if faults := [answer.fault for answer in answers if answer.fault]:
        warn(f"An item may recur in the minutes: the writer did not check them ({faults[0]}).")
    for group in (group for answer in answers for group in answer.value or ()):
        kept, *others = _fullest_first([items[number] for number in group])
        for other in others:
            if other.kind == kept.kind and terms[other] & terms[kept] and _covers(kept, other):
                yield other


def _numbered(lines: Sequence[str], shown: range) -> str:
    return "\n".join(f"[{i + 1}] {lines[i]}" for i in shown)


def write_minutes(
    server: Server, topics: Sequence[Sequence[str]], language: str
) -> list[Notes | None]:
    """Return the notes on each topic, which is a list of lines. A long one is read in parts."""
    known = {word for topic in topics for line in topic for word in words(line)}

    def questions_for(context: int) -> list[Question]:
        questions = []
        for number, topic in enumerate(topics):
            lines = fitted_lines(topic, context)
            for shown in windows(lines, context) if any(lines) else ():
                read = partial(_notes_in, topic=number, shown=shown, known=known)
                questions.append(Question(_numbered(lines, shown), _REQUEST, read, place=number))
        return questions

    answers = server.ask(questions_for, "minutes")
    warn_of_faults(answers, "minutes", "stretches")
    if unplaced := [text for answer in answers if answer.value for text in answer.value.unplaced]:
        quoted = ", ".join(repr(text[:200]) for text in unplaced)
        warn(f"These items cite no turn, and are left out of the minutes: {quoted}.")
    by_topic: list[list[Notes | None]] = [[] for _ in topics]
    for answer in answers:
        by_topic[answer.place].append(answer.value)
    notes = list(map(_joined, by_topic))

    items = _without_copies([item for found in notes if found for item in found.items])
    has_peers = len(items) > len({item.kind for item in items})
    repeats = set(_reworded(server, items, language)) if has_peers else set()
    return [
        found and Notes(found.summary, [x for x in items if x.topic == number and x not in repeats])
        for number, found in enumerate(notes)
    ]

"""Finds the speakers' names that open the lines of a transcript or a chat, such as "Host:"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import regex

from topicseg.text.english import shipped_tagger

# --- Tells the fields of a form, such as "License:", from the speakers of a dialogue.
#
# Both are short labels that keep opening lines. They differ in what follows a label, and in where
# it comes back: a speaker answers at once, and a field waits for the next record.

# Speech ends a sentence, or has a run of plain words. A value such as "20 minutes" does neither.
_SPEECH = regex.compile(
    r"[^\d\s]\p{Sentence_Terminal}\W{0,4}$|(?<!\S)\p{Ll}+,? \p{Ll}+\b|(\p{Lo}\p{M}* ?){5}"
)
# After a blank line: a Markdown heading, or a short line that ends in no punctuation.
_TITLE = regex.compile(r"(?m)\n[ \t\r]*\n[ \t*]*(#+ |(?=.{0,9}\p{L})\w.{0,60}[\p{L}\d)*][ \r]*$)")
_ENDS_PARAGRAPH = regex.compile(r"\n[ \t\r]*\n", regex.REVERSE)  # it matches from the end
# These alternate in whole sentences, as two speakers do, so only their meaning gives them away.
_PAIRED_FIELD = regex.compile(
    r"(?i)(question|answer|problem|issue|error|symptom|cause|solution|fix|workaround|title|term"
    r"|definition|description|ingredient|method|direction|instruction|input|output|pro|con)s?"
)
# Nouns for those who speak. Most show it by their ending, as "Doctor" and "Patient" do.
_ROLE = regex.compile(
    r"\w+(er|or|ant|(?<!m)ent|ist|ee|man|ian)|host|guest|chair|judge|witness|court|counsel|nurse"
    r"|prosecution|defen[cs]e|coach|pilot|child|support|reception|audience|system|model|bot|man"
)
_ABSTRACT_NOUN = regex.compile(r"\w{3,}([ts]ion|ment|ness|ity|[ae]nce|sis)s?")
_FIRST_PERSON = regex.compile(r"\b(I(?=['’]| \p{Ll})|[Ww]e\b)")
_NEARLY_ALL_FIELDS = 0.8
_LEAST_CONVERSING = 0.1  # the share of a dialogue's turns that ask, or say "I" or "we"


class Labelled(NamedTuple):
    name: str
    text: str  # from the label to the next one

    @property
    def first_line(self) -> str:
        return self.text.lstrip().partition("\n")[0].rstrip()


def _hold_values(entries: Sequence[Labelled]) -> bool:
    return sum(bool(_SPEECH.search(entry.first_line)) for entry in entries) < len(entries) / 2


def _recur_once_a_record(entries: Sequence[Labelled]) -> bool:
    """A record ends at a title, or at a blank line if most labels have none between them."""
    blanks = [bool(_ENDS_PARAGRAPH.match(entry.text)) for entry in entries[:-1]]
    are_grouped = sum(blanks) < 0.4 * len(blanks)  # in threes or more; pairs may be an interview
    ends = (
        (are_grouped and is_blank) or bool(_TITLE.search(entry.text.lstrip()))
        for entry, is_blank in zip(entries, blanks, strict=False)
    )
    records = accumulate(ends, initial=0)
    uses = sorted(zip((entry.name for entry in entries), records, strict=True))
    is_in_new_record = [a != b for (name, a), (other, b) in pairwise(uses) if name == other]
    return sum(is_in_new_record) >= _NEARLY_ALL_FIELDS * len(is_in_new_record)


@cache
def _english_words() -> frozenset[str]:
    return frozenset(shipped_tagger().traits)


def _names_a_thing(label: str) -> bool:
    """The tagger calls "Bob" a noun too, but it seldom knows a plural of a name."""
    word = label.lower()
    plural = f"{word[:-1]}ies" if word.endswith("y") else f"{word}s"
    is_common = plural in _english_words() or bool(_ABSTRACT_NOUN.fullmatch(word))
    return bool(_PAIRED_FIELD.fullmatch(word)) or (is_common and not _ROLE.fullmatch(word))


def _are_named_as_fields(entries: Sequence[Labelled]) -> bool:
    if {entry.name for entry in entries} == {"Q", "A"}:
        # An interview has these too. In FAQs, every "Q" is a question and no "A" says "I".
        return all(
            "?" in text if name == "Q" else "I" not in _FIRST_PERSON.findall(text)
            for name, text in entries
        )
    known = sum(bool(_PAIRED_FIELD.fullmatch(entry.name)) for entry in entries)
    conversing = sum("?" in text or bool(_FIRST_PERSON.search(text)) for _, text in entries)
    is_english = any(" the " in entry.text for entry in entries)
    if not is_english or conversing >= _LEAST_CONVERSING * len(entries):
        return known > len(entries) / 2
    # With no sign of talk, less will do: one field of each pair, or common nouns throughout.
    return known >= len(entries) // 2 or all(_names_a_thing(entry.name) for entry in entries)


def is_form(entries: Sequence[Labelled]) -> bool:
    if _hold_values(entries) or _are_named_as_fields(entries):
        return True
    # A talk may also name its speaker once under each heading, but a speaker says "I" or "we".
    personal = sum(bool(_FIRST_PERSON.search(entry.text)) for entry in entries)
    return _recur_once_a_record(entries) and personal < len(entries) / 2


# --- Finds the labels.

_DATE = r"(?:\d{1,4}(?: ?[./-] ?\d{1,4}){2}\.?|(?:\p{L}{3,9} \d\d?,|\d\d? \p{L}{3,9}) \d{4})"
# Languages put words of their own round the hour, such as "à", "上午" or "da manhã".
DATED = rf"{_DATE}[^\d\n]{{1,8}}\d\d?(?:[:.]\d\d){{1,2}}(?:[^\d\n:\]-]{{1,12}}?(?=\]| - ))?"
_HOUR = r"\d\d?(?::\d\d){1,2}(?:[.,]\d+)?"
_TIME = rf"[\[(]{{0,2}}@?(?:(?P<dated>{DATED})|{_HOUR})(?i: ?[ap]\.? ?m\b\.?)?+[\])]{{0,2}}"
# People call themselves anything, so a name is any short label that is not code or markup.
NAME = (
    rf"(?:[\w\p{{So}}]|[+@]\w|\(\d)(?:(?!{_DATE}|\S\[)[^:：\r\n\t=`<>{{}};*]|\*{{1,6}}\d){{0,80}}?"
)
# The group "weak" marks a layout that prose has too, such as a bold line.
_LAYOUTS = [
    # "Name: ...", "**Name:** ..." or "Name (00:12): ..."
    rf"[*_]{{0,2}}+(?:\[(?P<name>{NAME})\]|(?P<name>{NAME}))[*_]{{0,2}}(?:,? +{_TIME})? ?"
    rf"(?::[*_]{{0,2}}(?:\s+{_TIME})?(?=\s|$)|：)",
    # "**Name** (00:12) - ...", or "**Name**" alone on its line. The time may be a link.
    rf"\*\*(?P<name>(?P<weak>{NAME})) ?\*\*[ \t]*+(?:{_TIME}[ )]*+|(?=[-–—:]\s|\r?$))(?:[-–—:]\s)?",
    r"[*_]{0,2}\[(?P<name>(?i:speaker)[ _]?\w{1,3})\]",
    # IRC: "<name> ...", or the name between tabs
    r"<(?!(?:p|br|li|t[dr]|d[dt])>)[ @+]?(?P<name>(?P<weak>[^\s<>/]{1,30}))>(?= [^:<])",
    rf"(?(dated)(?<=\t)@?(?P<name>{NAME})\t|(?!))",
    # Slack and Telegram: "Name  10:00" or "Name, [3/4/24 10:00]", but not "Luke 2:10"
    rf"(?P<name>(?P<weak>{NAME}))(?:,| —)?(?!\s{{0,4}}\n\s{{0,8}}{_TIME} *+\S)"  # the next message
    rf"(?:\s{{2,9}}|\s(?!\d+:\d+\s*$)){_TIME}"
    r"(?:(?<=[\])])|(?=[ \t]*+\r?$))",
]
_LABEL = regex.compile(
    r"^(?=.{0,150}?[:：>*\]]|.{1,80}\n *+\d)"  # most lines of prose stop here, which saves time
    rf"[ \t]*+(?:>> ?|- )?(?:(?P<time>{_TIME})[ \t]++(?:- +)?)?+(?:~ )?"
    rf"(?>{'|'.join(_LAYOUTS)})[ \t]*",
    regex.MULTILINE,
)
# Chat programs put direction marks and unbreakable spaces round times and names.
_INVISIBLE = regex.compile(r"[\xa0\u200e\u200f\u202a-\u202f\u2066-\u2069]")
_SENDER = regex.compile(r"(?:From|Von|De)\s+(.+?)\s+(?:[Tt]o|an|à|a|para)\s.+|From\s+(.+)")  # Zoom
_WORD = r"(?:[\p{Lu}\p{Lo}\d][\p{L}\p{M}\d_.'’-]{0,24})"
_PARTICLE = r"(?:de|van|von|der|la|du|bin|al)\b"
_PROPER = regex.compile(
    r"(?:speaker|spk)[ _]?\w{1,3}|"
    rf"{_WORD}(?:,? (?:(?:d['’])?{_WORD}|{_PARTICLE})){{0,4}}(?: \(.{{1,25}}\))?"
)
# A word in lower case outside brackets, or a long run of a script without case
_PHRASE = regex.compile(rf"(?:^| )(?!{_PARTICLE})\p{{Ll}}+(?: |$)(?![^(]*\))|\p{{Lo}}{{12}}")
_NOT_A_NAME = regex.compile(
    r"notes?|warning|caution|tip|hint|examples?|see( also)?|returns?|usage|step \d+|source|url"
    r"|default|type|stability|date|subject|from|to|todo|important|(figure|table|chapter) \w+"
    r"|[\d.]{1,6}|\d+\. .*|.*\||.*\(\)|(?-i:INFO|DEBUG|WARN|WARNING|ERROR)\b.*"
    r'|[^“„«"]*[“„«"][^”“»"]*',  # the colon is within a quotation
    regex.IGNORECASE,
)
_CHAT_MARK = regex.compile(r"\d[:.]\d\d|<")  # a time or IRC's brackets, which no field's label has
_LEAST_LABELS, _LONGEST_MEAN_TURN = 4, 6000  # characters
_LEAST_REPEATED, _NEARLY_ALL = 0.6, 0.8
_DENSE = 0.3  # labels a line


class Label(NamedTuple):
    start: int
    end: int
    speaker: str


def take_turns(names: Iterable[str]) -> bool:
    """Return whether a name comes back after another. Those of a Bible's books do not."""
    turns = [name for name, _ in groupby(names)]
    return len(turns) > len(set(turns))


def _name(match: regex.Match[str]) -> str:
    sender = _SENDER.fullmatch(match["name"])
    return (sender[1] or sender[2] if sender else match["name"]).strip()


def _is_name(match: regex.Match[str], recurs: bool, is_dialogue: bool, is_timed: bool) -> bool:
    """Return whether a label is a name. One that reads like a phrase must recur, or have a time."""
    name = _name(match)
    if _PROPER.fullmatch(name) and not match["weak"]:
        return True
    if not (is_dialogue or match["dated"]):
        return False
    is_stamped = bool(is_timed or match["time"] or match["dated"])
    if not _PHRASE.search(name):
        return recurs or is_stamped or bool(match["weak"])
    if name.islower() and len(name.split()) <= 3:
        return recurs or bool(match["dated"] or match["weak"])
    return recurs and is_stamped


def _label_a_form(labels: list[Label], text: str) -> bool:
    if sum(bool(_CHAT_MARK.search(text, x.start, x.end)) for x in labels) > len(labels) / 2:
        return False
    ends = [*(label.start for label in labels[1:]), len(text)]
    return is_form(
        [Labelled(x.speaker, text[x.end : end]) for x, end in zip(labels, ends, strict=True)]
    )


def _senders(heads: list[regex.Match[str]], text: str) -> list[regex.Match[str]]:
    """Keep the labels of a chat's senders. In other texts, keep all.

    A chat stamps every message, so a label with no stamp, such as a poll's "OPTION:", lies within
    one. An iPhone also puts the group's name before its own notices, which open with a mark.
    """
    stamped = [m for m in heads if m["time"] or m["dated"]]
    is_chat = sum(bool(m["dated"]) for m in stamped) >= _LEAST_LABELS
    if not (is_chat or len(stamped) > _NEARLY_ALL * len(heads)):
        return heads
    senders = {_name(m) for m in stamped if text[m.end() - 1] != "\u200e"}
    return [m for m in heads if _name(m) in senders] if len(senders) > 1 or is_chat else heads


def speaker_labels(text: str, is_timed: bool = False) -> list[Label]:
    """Find the names that open lines, if the same few keep coming back as in a dialogue."""
    found = _LABEL.finditer(_INVISIBLE.sub(" ", text))
    named = [match for match in found if not _NOT_A_NAME.fullmatch(_name(match))]
    heads = [(match, _name(match)) for match in _senders(named, text)]
    uses = Counter(name for _, name in heads)
    is_dense = len(heads) >= _DENSE * sum(map(bool, text.splitlines()))
    is_dialogue = is_dense and (is_timed or take_turns(name for _, name in heads))
    labels = [
        Label(match.start(), match.end(), name)
        for match, name in heads
        if _is_name(match, uses[name] > 1, is_dialogue, is_timed)
    ]
    addressed = {name for match, name in heads if _SENDER.fullmatch(match["name"])}  # as by Zoom
    repeated = sum(uses[label.speaker] > 1 or label.speaker in addressed for label in labels)
    are_enough = len(labels) >= max(_LEAST_LABELS, len(text) / _LONGEST_MEAN_TURN)
    if not are_enough or repeated < _LEAST_REPEATED * len(labels):
        return []
    return labels if is_timed or not _label_a_form(labels, text) else []

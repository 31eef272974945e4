"""Tells the fields of a form, such as "License:", from the speakers of a dialogue.

Both are short labels that keep opening lines. They differ in what follows a label, and in where it
comes back: a speaker answers at once, and a field waits for the next record.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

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
_FIRST_PERSON = regex.compile(r"\b(I(?=['’]| \p{Ll})|[Ww]e\b)")
_NEARLY_ALL = 0.8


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
    return sum(is_in_new_record) >= _NEARLY_ALL * len(is_in_new_record)


def _are_named_as_fields(entries: Sequence[Labelled]) -> bool:
    if {entry.name for entry in entries} == {"Q", "A"}:
        # An interview has these too. In FAQs, every "Q" is a question and no "A" says "I".
        return all(
            "?" in text if name == "Q" else "I" not in _FIRST_PERSON.findall(text)
            for name, text in entries
        )
    known = sum(bool(_PAIRED_FIELD.fullmatch(entry.name)) for entry in entries)
    return known > len(entries) / 2


def is_form(entries: Sequence[Labelled]) -> bool:
    if _hold_values(entries) or _are_named_as_fields(entries):
        return True
    # A talk may also name its speaker once under each heading, but a speaker says "I" or "we".
    personal = sum(bool(_FIRST_PERSON.search(entry.text)) for entry in entries)
    return _recur_once_a_record(entries) and personal < len(entries) / 2

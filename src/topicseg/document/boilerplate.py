"""Text that is not the author's own. It is set aside or, where it recurs, masked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import regex

from topicseg.core.errors import warn
from topicseg.core.results import SetAside
from topicseg.document.content import Content
from topicseg.text.words import WORD, count_words

# --- Keeps the text that a reader leaves out, such as menus, with the reason for each part.

# Up to this share of the words, and this number of them, is a trace and gets no warning.
_TRACE_SHARE, _TRACE_WORDS = 0.01, 100
_NEVER_MISSED = ("mark", "line number", "watermark")


@dataclass
class Boilerplate:
    """The text that a reader has set aside. A reader may drop text only through `try_remove`."""

    keep_all: bool = False
    parts: list[SetAside] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # a sentence on each part that gave no text

    def pass_over(self, message: str) -> None:
        """Warn of a part that cannot be read, such as a scanned page. A web page names it too."""
        warn(message)
        self.unread.append(message)

    def try_remove(self, reason: str, text: str) -> bool:
        """Set the text aside and return True, or return False if the reader must keep it."""
        if not self.keep_all and text.strip():
            self.parts.append(SetAside(reason, text.strip()))
        return not self.keep_all


def boilerplate_warning(contents: Sequence[Content]) -> str:
    """Return a warning about what one file had set aside, or "" if that is very little."""
    words: Counter[str] = Counter()
    for part in (part for content in contents for part in content.set_aside):
        if part.reason not in _NEVER_MISSED:
            words[part.reason] += count_words(part.text)
    total = words.total() + sum(count_words(content.text) for content in contents)
    if words.total() <= min(_TRACE_SHARE * total, _TRACE_WORDS):
        return ""
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in words.most_common())
    return (
        f"Set aside {words.total():,} of {total:,} words ({reasons}). They are in the result's "
        "set_aside, and --keep-all keeps them in the text."
    )


# --- Masks the text that recurs across a collection, such as greetings, sign-offs and notices.
#
# A frequent complaint recurs too, and must stay. So a piece is masked only if it stands beside
# other, rarer text, and has a word that the other text seldom uses.
#
# Within one transcript, it masks the words that a recogniser repeats when it is stuck.

_LEAST_DOCUMENTS, _LEAST_SHARE = 4, 0.01
_BESIDE_OTHER_TEXT = 0.9  # the share of its uses
_LONGEST_NOTICE = 300  # words; documents that share more are versions of one text
_SHORTEST_STATEMENT, _LONGEST_LABEL = 3, 5  # words
_LEAST_REPEATS, _SHORTEST_LOOP, _LONGEST_REFRAIN = 3, 12, 60  # times, words and words
_END_OF_PIECE = regex.compile(
    r"[\r\n]\s*|\s{3,}|[.!?]\s+|[。！？]"  # a masked tag leaves three spaces or more
    r"|,(?<=\A\s*(?:\S{1,30} ){0,2}\S{1,30},)\s*"  # "Dear Ada, my parcel"
    r"|, (?=(?:\S{1,30} )?\S{1,30}[ \r]*$)",  # "Regards, Ben Ode"
    regex.MULTILINE,
)
_GREETING = regex.compile(r"\s*(\p{L}+)(?: \p{Lu}\S*){0,3},\s*")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class KeyedPiece(NamedTuple):
    """A sentence or a line."""

    start: int
    end: int
    key: str  # its words, without the numbers and names that vary from one use to the next
    words: int


def _pieces(content: Content) -> list[KeyedPiece]:
    text, found = content.masked_text, []
    for block in (block for block in content.blocks if block.kind == "prose"):
        ends = (match.end() for match in _END_OF_PIECE.finditer(text, block.start, block.end))
        for start, end in pairwise([block.start, *ends, block.end]):
            if words := _LETTERS.findall(text[start:end].casefold()):
                key = words[0] if _GREETING.fullmatch(text, start, end) else " ".join(words)
                found.append(KeyedPiece(start, end, key, count_words(key)))
    return found


def _notices(documents: Sequence[Sequence[KeyedPiece]]) -> set[str]:
    """Return the keys of notices: frequent pieces that nearly always stand beside rarer text."""
    distinct = {frozenset((piece.key, piece.words) for piece in pieces) for pieces in documents}
    uses = Counter(key for pieces in distinct for key, _ in pieces)
    least = max(_LEAST_DOCUMENTS, _LEAST_SHARE * len(distinct))
    beside = Counter[str]()
    for pieces in distinct:
        frequent = {key: words for key, words in pieces if uses[key] >= least}
        statements = [uses[key] for key, words in pieces if words >= _SHORTEST_STATEMENT]
        if frequent and sum(frequent.values()) <= _LONGEST_NOTICE:
            rarest = min(statements or [uses[key] for key, _ in pieces])
            beside.update(key for key in frequent if uses[key] >= 2 * rarest)
    found = {key for key, count in beside.items() if count >= _BESIDE_OTHER_TEXT * uses[key]}
    other_uses = Counter[str]()
    for pieces in distinct if found else ():
        other_uses.update({word for key, _ in pieces if key not in found for word in key.split()})
    return {key for key in found if any(other_uses[word] <= uses[key] for word in key.split())}


def _masked(content: Content, pieces: Sequence[KeyedPiece], notices: set[str]) -> Content:
    """Mask the notices. One that follows the author's last sentence masks all the rest too."""
    own = [p.start for p in pieces if p.key not in notices and p.words >= _SHORTEST_STATEMENT]
    spans, in_signature = [], False
    for piece in pieces:
        # Between statements, a short piece is a label, such as "Example" or an option's name.
        is_label = own and own[0] < piece.start < own[-1] and piece.words <= _LONGEST_LABEL
        if (piece.key in notices and not is_label) or in_signature:
            spans.append((piece.start, piece.end))
            in_signature = bool(own) and piece.start > own[-1]
    if len(spans) in (0, len(pieces)):  # never mask a whole text
        return content
    return replace(content, masked=sorted([*content.masked, *spans]))


def without_recurring_text(contents: Sequence[Content]) -> list[Content]:
    """Return the documents with their recurring text masked. It stays in their `text`."""
    if len(contents) < _LEAST_DOCUMENTS:
        return list(contents)
    # In speech, "Thank you" and "Next slide" recur, and help to tell where a topic ends.
    documents = [[] if content.times else _pieces(content) for content in contents]
    notices = _notices(documents)
    return [_masked(c, pieces, notices) for c, pieces in zip(contents, documents, strict=True)]


def _loops(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the runs of words that are one phrase, again and again."""
    last_seen: dict[tuple[str, ...], int] = {}
    first = period = 0
    for i in range(len(words) + 1):
        opening = tuple(words[i : i + 3])
        if not (period and opening and words[i] == words[i - period]):
            is_long = i - first >= max(_SHORTEST_LOOP, _LEAST_REPEATS * period)
            if is_long and period <= _LONGEST_REFRAIN:
                yield first - period, i
            first, period = i, i - last_seen.get(opening, i)
        last_seen[opening] = i


def without_loops(content: Content) -> Content:
    """Mask a phrase that a recogniser keeps writing, as it does over silence or music."""
    found = list(WORD.finditer(content.masked_text))
    words = [word[0].casefold().strip(".,!?…。、，") for word in found]
    loops = list(_loops(words))
    if not loops or len(words) - sum(stop - first for first, stop in loops) <= _LONGEST_REFRAIN:
        return content  # a refrain that is nearly all of a text is its subject
    spans = [(found[first].start(), found[stop - 1].end()) for first, stop in loops]
    return replace(content, masked=sorted([*content.masked, *spans]))

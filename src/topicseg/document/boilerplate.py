"""Keeps the text that a reader leaves out, such as menus, with the reason for each part."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from topicseg.document.content import Content
from topicseg.errors import warn
from topicseg.results import SetAside
from topicseg.text.words import count_words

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

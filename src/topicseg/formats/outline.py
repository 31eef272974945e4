"""An outline for the terminal."""

import textwrap

from topicseg.formats.escaping import one_line
from topicseg.formats.labels import heading, place, walk
from topicseg.formats.registry import Format
from topicseg.results import SegmentedText, ThemedTexts
from topicseg.text.spacing import unwrapped

FORMAT = Format(("outline",))
_WIDTH = 88
_LISTED_DOCUMENTS = 30


def _opening(text: str, width: int = _WIDTH) -> str:
    line = one_line(unwrapped(text.strip()[:400]))
    return textwrap.wrap(line, width)[0] + " …" if len(line) > width else line


def write(document: SegmentedText) -> str:
    count = len(document)
    lines = [
        f"{one_line(document.source)}: {count} segment{'s' * (count != 1)} ({document.language})"
    ]
    for number, segment in walk(document):
        indent = "    " * number.count(".")
        strength = "" if segment.strength is None else f", strength {segment.strength:.2f}"
        lines.append(
            f"{indent}{number:>3}  {one_line(heading(number, segment))}  "
            f"[{place(segment)}{strength}]"
        )
        lines.append(f"{indent}     {_opening(segment.text, _WIDTH - len(indent))}")
    return "\n".join(lines) + "\n\n"


def write_themes(found: ThemedTexts) -> str:
    lines = []
    for theme in found.themes:
        lines.append(f"Theme {theme.id} (size {theme.size}): {one_line(theme.title)}")
        lines += [f"    {_opening(example)}" for example in theme.examples]
    if unmatched := sum(
        s.last_unit - s.first_unit + 1 for d in found.documents for s in d if s.theme is None
    ):
        lines.append(f"No theme (size {unmatched})")
    # Where the themes run is worth listing only for a few long documents.
    if len(found.documents) <= _LISTED_DOCUMENTS and any(len(d) > 1 for d in found.documents):
        lines.append("")
        for document in found.documents:
            runs = [f"theme {s.theme} ({place(s)})" for s in document if s.theme is not None]
            lines.append(f"{one_line(document.source)}: {', '.join(runs) or 'none'}")
    return "\n".join(lines) + "\n"

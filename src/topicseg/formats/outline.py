"""An outline for the terminal."""

import textwrap

from topicseg.core.results import SegmentedText, Theme, ThemedTexts, walk
from topicseg.document.labels import credit, heading, place
from topicseg.document.shares import groups_of, titles_of
from topicseg.formats.base import Format
from topicseg.io.escaping import one_line
from topicseg.text.masks import PICTURE, PICTURE_DATA
from topicseg.text.words import unwrapped

FORMAT = Format(("outline",))
_WIDTH = 88
_LISTED_DOCUMENTS = 30


def _opening(text: str, width: int = _WIDTH) -> str:
    line = one_line(unwrapped(text.strip()[:400]))
    return textwrap.wrap(line, width)[0] + " …" if len(line) > width else line


def write(document: SegmentedText) -> str:
    noun = "segment" if len(document) == 1 else "segments"
    lines = [f"{one_line(document.source)}: {len(document)} {noun} ({document.language})"]
    for number, segment in walk(document):
        indent = "    " * number.count(".")
        strength = "" if segment.strength is None else f"strength {segment.strength:.2f}"
        facts = ", ".join(filter(None, [place(segment), strength, credit(segment)]))
        lines.append(
            f"{indent}{number:>3}  {one_line(heading(number, segment))}  [{one_line(facts)}]"
        )
        text = PICTURE_DATA.sub(PICTURE, segment.text)
        lines.append(f"{indent}     {_opening(text, _WIDTH - len(indent))}")
    return "\n".join(lines) + "\n\n"


def _theme_line(kind: str, theme: Theme) -> str:
    facts = ", ".join(filter(None, [f"size {theme.size}", credit(theme)]))
    return one_line(f"{kind} {theme.id} ({facts}): {theme.title}")


def _shares(found: ThemedTexts) -> list[str]:
    """Make a table of shares, with a row for each value and a column for each theme."""
    groups = groups_of(found)
    themes = titles_of(found, groups)
    rows = [[one_line(found.by or ""), "Rows", *("None" if t is None else str(t) for t in themes)]]
    rows += [
        [one_line(g.value)[:30], str(g.counts.total()), *(f"{g.share(t):.0%}" for t in themes)]
        for g in groups
    ]
    width = max(len(row[0]) for row in rows)
    table = [f"{row[0]:{width}}" + "".join(f"{cell:>7}" for cell in row[1:]) for row in rows]
    return ["", "Each theme's share:", *table] if groups else []


def write_themes(found: ThemedTexts) -> str:
    lines = []
    for theme in found.themes:
        lines.append(_theme_line("Theme", theme))
        lines += [f"    {_opening(example)}" for example in theme.examples]
        if len(theme.subthemes) > 1:
            lines += [f"  {_theme_line('Subtheme', part)}" for part in theme.subthemes]
    if unmatched := len(found._passages[-1]):
        lines.append(f"No theme (size {unmatched})")
    # Where the themes run is worth listing only for a few long documents.
    if len(found.documents) <= _LISTED_DOCUMENTS and any(len(d) > 1 for d in found.documents):
        lines.append("")
        for document in found.documents:
            runs = [f"theme {s.theme} ({place(s)})" for s in document if s.theme is not None]
            lines.append(f"{one_line(document.source)}: {', '.join(runs) or 'none'}")
    return "\n".join(lines + _shares(found)) + "\n"

"""Each theme's share by a column, as CSV with a row for each value and theme."""

from topicseg.core.errors import TopicsegError
from topicseg.core.results import ThemedTexts
from topicseg.document.shares import groups_of, titles_of
from topicseg.formats.base import Format
from topicseg.io.escaping import csv_text

FORMAT = Format(("shares",))


def share_records(found: ThemedTexts) -> list[dict[str, object]]:
    groups = groups_of(found)
    return [
        {
            "value": group.value,
            "theme": theme,
            "theme_title": title,
            "count": group.counts[theme],
            "share": round(group.share(theme), 4),
        }
        for group in groups
        for theme, title in titles_of(found, groups).items()
    ]


def write_themes(found: ThemedTexts) -> str:
    if found.by is None:
        raise TopicsegError("The format shares needs a column. Name one with by=.")
    header = [found.by, "theme", "theme_title", "count", "share"]
    return csv_text([header, *(record.values() for record in share_records(found))])

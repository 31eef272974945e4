"""A self-contained page with the text, its segments and the evidence for each cut."""

from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment

from topicseg.documents.writers import heading, place, walk
from topicseg.results import SegmentedText, Theme

_BARS = 400


def _bars(strengths: Sequence[float]) -> list[tuple[int, int, float]]:
    """The first unit, width and height of each bar; a long text shares one bar among many gaps."""
    step = len(strengths) // _BARS + 1
    return [(i, step, max(strengths[i : i + step])) for i in range(1, len(strengths), step)]


def page(documents: Sequence[SegmentedText], themes: Sequence[Theme] = ()) -> str:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    helpers = {"walk": walk, "heading": heading, "place": place, "bars": _bars}
    return template.render(documents=documents, themes=themes, **helpers)

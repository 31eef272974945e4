"""Fills workflow/report/paper.md from a run, and sets it as a web page and as a PDF."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import getmembers, ismethod
from pathlib import Path
from typing import Any, cast

import pandas as pd
import pypandoc
import typst
from jinja2 import Environment, StrictUndefined

from topicseg.io.escaping import one_line
from topicseg.io.storage import PathLike, damage_reported, write_bytes, write_text
from topicseg.study.report.item import Item
from topicseg.study.report.lookup import Lookup, NotInRun
from topicseg.study.report.names import heading_of, title
from topicseg.study.report.tables import fitted_caption, plus_minus

CONTRADICTED = "This run contradicts the sentence before."


def holds(*conditions: bool) -> str:
    """Mark the sentence before, unless all that it says of the numbers is true in this run."""
    return "" if all(conditions) else f" [**{CONTRADICTED}**]{{.mark}}"


def decimal(value: float, places: int = 1) -> str:
    return f"{value:z,.{places}f}".replace("-", "−")


def with_interval(row: Mapping[str, float], sign: int = 1) -> str:
    low, high = sorted((sign * row["low"], sign * row["high"]))
    as_in_tables = plus_minus(sign * row["mean"], low, high)
    return as_in_tables.replace("-", "−").replace(" ", "\xa0").replace("[", "\\[")


def as_text(text: str) -> str:
    """Escape text for pandoc's Markdown, which has more markup than most."""
    return re.sub(r"[^\w\s'\x80-\U0010ffff]|_", r"\\\g<0>", one_line(text))


def passage(caller: Callable[[], str]) -> str:
    try:
        return caller()
    except NotInRun:
        return ""


def section(heading: str, caller: Callable[[], str]) -> str:
    body = caller()
    return f"\n{heading}\n\n{body}\n" if body.strip() else ""


def _whole(path: Path, ending: str) -> str:
    with damage_reported(path):
        if not (text := path.read_text("utf-8")).rstrip().endswith(ending):
            raise EOFError("it was cut short")
    return text


@dataclass
class Layout:
    """Places and numbers the tables and figures. pandoc numbers none in HTML."""

    folder: Path
    items: Mapping[tuple[str, str], Item]
    numbers: dict[tuple[str, str], str] = field(default_factory=dict)  # from the first pass
    placed: dict[tuple[str, str], str] = field(default_factory=dict)

    def __contains__(self, table: str) -> bool:
        return ("tables", table) in self.items

    def _caption(self, kind: str, name: str, caption: str, prefix: str) -> str:
        word = f"{kind.removesuffix('s').capitalize()}\xa0{prefix}"
        earlier = [x for x in self.placed.values() if x.removeprefix(word).isdigit()]
        self.placed[kind, name] = f"{word}{len(earlier) + 1}"
        return f"**{self.placed[kind, name]}.** {caption}"

    def written_table(
        self, name: str, caption: str, caller: Callable[[], str], prefix: str = ""
    ) -> str:
        caption = self._caption("tables", name, caption, prefix)
        return f"\n::: {{#tables-{name} .table}}\n{caption}\n\n{caller()}\n:::\n"

    def place(self, kind: str, name: str, prefix: str = "") -> str:
        if not (item := self.items.get((kind, name))):
            return ""
        files = ", ".join(f"[{file.rpartition('.')[2].upper()}]({file})" for file in item.files)
        ending = f" `{name}`[: {files}]{{.files}}"
        if kind == "figures":
            _whole(self.folder / f"figures/{name}.svg", "</svg>")
            caption = self._caption(kind, name, as_text(item.caption) + ending, prefix)
            return f"\n![{caption}](figures/{name}){{#figures-{name}}}\n"
        table = _whole(self.folder / f"tables/{name}.html", "</table>")
        cells = table.partition("</caption>")[2]
        if "</td><td" not in cells:  # the run has nothing to put in it
            return ""
        caption = as_text(fitted_caption(item.caption, cells)) + ending
        return self.written_table(name, caption, lambda: f"```{{=html}}\n{table}```", prefix)

    def rest(self) -> str:
        """Place all that is left, under a heading for each experiment."""
        left, text = [item for key, item in self.items.items() if key not in self.placed], ""
        for experiment in dict.fromkeys(item.experiment for item in left):
            own = [item for item in left if item.experiment == experiment]
            if body := "".join(self.place(item.kind, item.name, "A") for item in own):
                text += f"\n## {as_text(heading_of(experiment))} {{-}}\n{self._index(own)}{body}"
        return text

    def _index(self, items: Sequence[Item]) -> str:
        """Link to each corpus's own table, where there are several."""
        links = [
            f"[{as_text(title(item.arguments['corpus']))}](#tables-{item.name})"
            for item in items
            if "corpus" in item.arguments and ("tables", item.name) in self.placed
        ]
        return f"\nThe tables by corpus: {'; '.join(links)}.\n" if len(links) > 1 else ""

    def refer(self, kind: str, name: str) -> str:
        if (kind, name) not in {**self.items, **self.placed, **self.numbers}:
            raise NotInRun(name)
        return f"[{self.numbers.get((kind, name), '')}](#{kind}-{name})"


def filled(
    templates: Path,
    folder: Path,
    items: Sequence[Item],
    estimates: pd.DataFrame,
    effects: pd.DataFrame,
    about: Mapping[str, Any],
) -> str:
    """Return the paper's Markdown. `folder` holds the tables and figures."""
    environment = Environment(
        undefined=StrictUndefined,
        finalize=lambda value: decimal(value) if isinstance(value, float) else value,
        comment_start_string="<!--",  # Jinja's own is pandoc's mark for an identifier
        comment_end_string="-->",
    )
    environment.filters |= {"text": as_text, "name": title, "ci": with_interval, "decimal": decimal}
    template = environment.from_string((templates / "paper.md").read_text("utf-8"))
    has_claims = (effects["question"] != "").any()
    shown = {
        (item.kind, item.name): item
        for item in items
        if has_claims or item.experiment not in ("claims", "reproduction")
    }
    given = {**about, **dict(getmembers(Lookup(estimates, effects), ismethod))}
    given |= {"passage": passage, "section": section, "holds": holds}
    first = Layout(folder, shown)
    template.render(given, layout=first)  # a sentence may refer to a table that comes later
    return template.render(given, layout=Layout(folder, shown, first.placed))


def typeset(source: str, templates: Path, page: Path, pdf: PathLike) -> None:
    def converted(form: str, *options: str) -> str:
        shared = [
            *("--lua-filter", str(templates / "tables.lua"), "--citeproc", "--standalone"),
            *("--bibliography", str(templates / "references.bib")),
            *("--resource-path", str(page.parent)),
        ]
        return pypandoc.convert_text(
            source, form, "markdown", [*options, *shared], verify_format=False
        )

    os.environ["LC_ALL"] = "C.UTF-8"  # in the plain C locale, pandoc opens no path with an accent
    style = ("--css", str(templates / "paper.css"), "--embed-resources", "--mathml")
    link = f'<p class="files"><a href="{Path(pdf).name}">This page as a PDF</a></p>'
    top = ("--toc", "--toc-depth=2", "-V", "toc-title=Contents", "-V", f"include-before={link}")
    write_text(page, converted("html", *style, *top, "-N", "--default-image-extension=svg"))
    layout = ("--template", str(templates / "paper.typ"), "--default-image-extension=pdf")
    code = converted("typst-citations-smart", *layout).encode()
    write_bytes(pdf, typst.compile(code, root=cast(Any, page.parent), pdf_tags=False))

"""What a user asks of the theme finder, checked before any text is read."""

from dataclasses import dataclass
from typing import Any

from topicseg.errors import TopicsegError
from topicseg.methods import DEFAULT, names
from topicseg.pipeline import options
from topicseg.pipeline.writer import writer_of
from topicseg.results import ThemedTexts
from topicseg.text.language import language_code

MAX_THEMES = 500


@dataclass(kw_only=True)
class Request:
    """The keyword arguments of `topicseg.themes`."""

    method: str = DEFAULT
    unit: str = "paragraph"
    themes: int | None = None
    detail: Any = 0
    language: str | None = None
    embeddings: Any = False
    ordered: bool = True
    allow_none: bool = False
    saved: ThemedTexts | None = None
    by: str | None = None
    titles: options.Titler | None = None
    writer: str | None = None
    writer_model: str | None = None

    def __post_init__(self) -> None:
        options.check_choice("method", self.method, names("finders"))
        options.check_choice("unit", self.unit, ("paragraph", "document", "turn"))
        options.check_titler(self.titles)
        self.themes = options.whole_number("themes", self.themes)
        self.detail = options.detail_of(self.detail, self.themes)
        self.ordered = options.flag("ordered", self.ordered)
        self.allow_none = options.flag("allow_none", self.allow_none)
        self.embeddings = options.model_of(self.method, self.embeddings)
        self.language = self.language and language_code(self.language)
        self.server = writer_of(self.writer, self.writer_model, self.titles)
        if not isinstance(self.by, str | None):
            raise TopicsegError(f"by must be the name of a column, not {self.by!r:.60}.")
        if self.themes and self.themes > MAX_THEMES:
            raise TopicsegError(f"There are at most {MAX_THEMES} themes.")
        if self.detail and self.method != DEFAULT:
            raise TopicsegError("Only the method topicseg takes a detail. Give a number of themes.")
        if self.saved:
            if self.themes or self.detail:
                raise TopicsegError("Saved themes keep their number. Drop the count or the detail.")
            if self.server:
                raise TopicsegError("Saved themes keep their names. Drop the writer.")
            self.language, self.embeddings = (
                self.saved._model.language,
                self.saved._model.embeddings,
            )

"""What a user asks of the segmenter, checked before any text is read."""

from dataclasses import dataclass
from os import PathLike
from typing import Any

from topicseg.errors import TopicsegError
from topicseg.features.tokens import token_counter
from topicseg.methods import DEFAULT, names
from topicseg.pipeline import options
from topicseg.pipeline.sizes import MEASURES, SizeIn
from topicseg.pipeline.writer import writer_of
from topicseg.segmenters.default.fitted import load_fitted
from topicseg.text.language import language_code

MAX_LEVELS = 5
UNITS = ("sentence", "paragraph", "line", "turn")


@dataclass(kw_only=True)
class Request:
    """The keyword arguments of `topicseg.segment`."""

    method: str = DEFAULT
    unit: str = "sentence"
    segments: int | None = None
    detail: Any = 0
    min_size: int | None = None
    max_size: int | None = None
    size_in: SizeIn = "words"
    tokenizer: Any = None
    overlap: int = 0
    levels: int = 1
    chapters: bool = False
    language: str | None = None
    embeddings: Any = False
    fitted: str | PathLike[str] | None = None
    titles: options.Titler | None = None
    writer: str | None = None
    writer_model: str | None = None

    def __post_init__(self) -> None:
        options.check_choice("method", self.method, names("segmenters"))
        options.check_choice("unit", self.unit, UNITS)
        options.check_titler(self.titles)
        for name in ("segments", "min_size", "max_size"):
            setattr(self, name, options.whole_number(name, getattr(self, name)))
        self.overlap = options.whole_number("overlap", self.overlap, least=0) or 0
        self.levels = options.whole_number("levels", self.levels or 0) or 1
        self.detail = options.detail_of(self.detail, self.segments)
        self.chapters = options.flag("chapters", self.chapters)
        self.embeddings = options.model_of(self.method, self.embeddings)
        self.language = self.language and language_code(self.language)
        self._check_sizes()
        if self.levels > MAX_LEVELS:
            raise TopicsegError(f"There are at most {MAX_LEVELS} levels.")
        if self.fitted and self.method != DEFAULT:
            raise TopicsegError(f"Only the method topicseg can be fitted; {self.method} cannot.")
        self.own_granularity = load_fitted(self.fitted) if self.fitted else None
        self.server = writer_of(self.writer, self.writer_model, self.titles)

    def _check_sizes(self) -> None:
        if not callable(self.size_in):
            options.check_choice("size measure", self.size_in, MEASURES)
        if self.tokenizer and self.size_in not in ("words", "tokens"):
            raise TopicsegError("With a tokenizer, sizes are in tokens. Drop the other measure.")
        if self.tokenizer:
            self.size_in = token_counter(self.tokenizer)
        elif self.size_in == "tokens":
            raise TopicsegError("Sizes in tokens need a tokenizer: give its file or its name.")
        if self.max_size and self.overlap >= self.max_size:
            raise TopicsegError("The overlap must be smaller than the maximum size.")
        if self.min_size and self.max_size and self.min_size > self.max_size:
            raise TopicsegError("The minimum size is above the maximum size.")

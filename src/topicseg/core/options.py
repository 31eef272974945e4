"""The options of `segment` and `themes`, and the checks on the values that a user passes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any, Literal, NamedTuple, get_args, get_origin

from topicseg.core.errors import TopicsegError
from topicseg.core.methods import DEFAULT, NEURAL
from topicseg.core.methods import names as method_names

# --- Checks on the values that a user passes. Each error names the option.

MAX_DETAIL = 10


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise TopicsegError(f"Unknown {name} {value!r:.60}. Choose from {', '.join(choices)}.")


def whole_number(name: str, value: object, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise TopicsegError(
            f"{name} must be a whole number of at least {least}, not {value!r:.60}."
        )
    return int(value)


def true_or_false(name: str, value: object) -> bool:
    import numpy as np  # `--help` imports this module, and must not wait for numpy

    if not isinstance(value, bool | np.bool_ | Integral | None):
        raise TopicsegError(f"{name} must be True or False, not {value!r:.60}.")
    return bool(value)


def detail_steps(value: object, count: int | None) -> float:
    if not (isinstance(value, Real) and abs(float(value)) <= MAX_DETAIL):
        raise TopicsegError(
            f"detail must be a number from -{MAX_DETAIL} to {MAX_DETAIL}, not {value!r:.60}."
        )
    if value and count:
        raise TopicsegError("Give either a count or a detail, not both.")
    return float(value)


def embedding_model(method: str, embeddings: object) -> bool | str:
    """Check the option `embeddings`, which is a switch or a model's name or folder."""
    if isinstance(embeddings, str | PathLike):
        model: bool | str = fspath(embeddings)
    else:
        model = true_or_false("embeddings", embeddings)
    if model and method not in (DEFAULT, NEURAL, "kmeans"):
        raise TopicsegError(f"Only topicseg and neural use embeddings; {method} does not.")
    return model


def title_from(titler: Callable[[str], str], text: str) -> str:
    """Call the user's `titles` function, and check what it returns."""
    title = titler(text)
    if not isinstance(title, str):
        raise TopicsegError(f"titles must return a string, not {title!r:.60}.")
    return " ".join(title.split())


# --- The options of `segment` and `themes`, each declared once.
#
# The two functions take their keyword arguments from these classes, and the two commands take their
# flags. To add an option, add a field here and read it in the pipeline.

File = str | PathLike[str]
Titler = Callable[[str], str]
Measure = Literal["words", "chars", "units", "seconds", "tokens"]
MAX_LEVELS, MAX_THEMES = 5, 500
MAX_COLLECTION = 500_000  # units, and so also records
LLM = "llm"
USUAL_CONTEXT, LEAST_CONTEXT = 8000, 2000  # tokens
LANGUAGE_HELP = "A code such as en, fr or zh. Detected if not given."
FIELD_HELP = "The CSV column or JSON key that holds the text."


class Flag(NamedTuple):
    """How an option appears on the command line."""

    help: str
    metavar: str | None = None
    least: int | None = None  # the option is a whole number of at least this
    type: Any = None  # what the command line accepts, if the library accepts more


def option(default: Any, help: str, **flag: Any) -> Any:
    """Declare an option that has a flag. A plain field is an option of the library alone."""
    return field(default=default, metadata={"flag": Flag(help, **flag)})


@dataclass(kw_only=True)
class CommonOptions:
    detail: float = option(
        0,
        "Finer (1, 2, ...) or coarser (-1, ...) topics. Each step doubles or halves them.",
        metavar="STEPS",
    )
    language: str | None = option(None, LANGUAGE_HELP)
    embeddings: bool | str = option(
        False, "Also use sentence embeddings (needs the embeddings extra).", type=bool
    )
    titles: Titler | None = None
    writer: str | None = option(
        None,
        "An OpenAI-compatible server to write titles and summaries. Your text is sent to it.",
        metavar="URL",
    )
    writer_model: str | None = option(None, "The model that it is to use.", metavar="NAME")
    markdown: bool = option(False, "Read the text of records and plain files as Markdown.")
    keep_all: bool = option(False, "Keep menus, running heads, hidden text and the like.")

    def __post_init__(self) -> None:
        """Check each switch, choice and whole number against its declaration."""
        for declared in fields(self):
            name, value = declared.name, getattr(self, declared.name)
            flag = declared.metadata.get("flag")
            if declared.type is bool:
                setattr(self, name, true_or_false(name, value))
            elif get_origin(declared.type) is Literal:
                check_choice(name, value, get_args(declared.type))
            elif flag and flag.least is not None:
                value = declared.default if value is None else whole_number(name, value, flag.least)
                setattr(self, name, value)
        if self.titles is not None and not callable(self.titles):
            raise TopicsegError("titles must be a function from a text to its title.")
        if self.titles and self.has_writer:
            raise TopicsegError("Give either titles or a writer, not both.")

    @property
    def has_writer(self) -> bool:
        return self.writer is not None or self.writer_model is not None


@dataclass(kw_only=True)
class SegmentOptions(CommonOptions):
    method: str = option(DEFAULT, f"One of {', '.join(method_names('segmenters'))}.")
    unit: Literal["sentence", "paragraph", "line", "turn"] = option(
        "sentence", "Cuts fall between these."
    )
    segments: int | None = option(None, "Exactly this many. Chosen if not given.", least=1)
    min_size: int | None = option(None, "The smallest segment.", least=1)
    max_size: int | None = option(None, "The largest segment.", least=1)
    size_in: Measure | Callable[[str], int] = option("words", "What sizes count.", type=Measure)
    tokenizer: Any = option(
        None, "Count tokens: a tokenizer.json, or a Hugging Face or tiktoken name.", type=str
    )
    overlap: int = option(0, "Repeat up to this much of the segment before.", least=0)
    levels: int = option(1, "Levels of detail, coarse to fine.", least=1)
    chapters: bool = False
    fitted: File | None = option(None, "A file from topicseg fit.", metavar="FILE", type=str)
    toc: File | None = option(
        None,
        "Take the cuts and titles from this table of contents, chapter list or JSON of ours.",
        metavar="FILE",
        type=str,
    )
    writer_context: int = option(
        USUAL_CONTEXT, "The tokens that the writer's model can hold.", least=LEAST_CONTEXT
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, method_names("segmenters"))
        self.detail = detail_steps(self.detail, self.segments)
        self.embeddings = embedding_model(self.method, self.embeddings)
        self._check_sizes()
        if self.levels > MAX_LEVELS:
            raise TopicsegError(f"There are at most {MAX_LEVELS} levels.")
        if self.fitted and self.method not in (DEFAULT, NEURAL):
            raise TopicsegError(f"Only topicseg and neural can be fitted; {self.method} cannot.")
        if self.method == LLM and not (self.writer or self.toc):
            raise TopicsegError("The method llm needs a writer: a server's address and a model.")
        if not isinstance(self.toc, str | PathLike | None):
            raise TopicsegError(f"toc must be the path of a file, not {self.toc!r:.60}.")

    def _check_sizes(self) -> None:
        if not callable(self.size_in):
            check_choice("size measure", self.size_in, get_args(Measure))
        if self.tokenizer and self.size_in not in ("words", "tokens"):
            raise TopicsegError("With a tokenizer, sizes are in tokens. Drop the other measure.")
        if self.size_in == "tokens" and not self.tokenizer:
            raise TopicsegError("Sizes in tokens need a tokenizer: give its file or its name.")
        if self.max_size and self.overlap >= self.max_size:
            raise TopicsegError("The overlap must be smaller than the maximum size.")
        if self.min_size and self.max_size and self.min_size > self.max_size:
            raise TopicsegError("The minimum size is above the maximum size.")


@dataclass(kw_only=True)
class ThemeOptions(CommonOptions):
    themes: int | None = option(None, "How many. Estimated if not given.", least=1)
    method: str = option(DEFAULT, f"One of {', '.join(method_names('finders'))}.")
    unit: Literal["paragraph", "document", "turn"] = option("paragraph", "What gets a theme.")
    ordered: bool = option(True, "Let neighbouring paragraphs tend to share a theme.")
    allow_none: bool = option(
        True, "Give no theme to a text that fits none. Blanks and non-answers never get one."
    )
    saved: File | None = option(
        None, "Assign the texts to the themes stored here.", metavar="FILE", type=str
    )
    names: File | Mapping[int, str] | None = option(
        None,
        "A CSV of theme,title. It renames themes, and merges those given one title.",
        metavar="FILE",
        type=str,
    )
    by: str | None = option(None, "Also show each theme's share by this column.", metavar="COLUMN")
    field: str | None = option(None, FIELD_HELP)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, method_names("finders"))
        self.detail = detail_steps(self.detail, self.themes)
        self.embeddings = embedding_model(self.method, self.embeddings)
        if not isinstance(self.by, str | None):
            raise TopicsegError(f"by must be the name of a column, not {self.by!r:.60}.")
        if self.themes and self.themes > MAX_THEMES:
            raise TopicsegError(f"There are at most {MAX_THEMES} themes.")
        if self.detail and self.method != DEFAULT:
            raise TopicsegError("Only the method topicseg takes a detail. Give a number of themes.")
        if self.saved and (self.themes or self.detail):
            raise TopicsegError("Saved themes keep their number. Drop the count or the detail.")
        if self.saved and self.writer:
            raise TopicsegError("Saved themes keep their names. Drop the writer.")


def check_segment_option_names(given: Iterable[str]) -> None:
    if unknown := sorted(set(given) - {declared.name for declared in fields(SegmentOptions)}):
        raise TopicsegError(f"Unknown option {unknown[0]!r}. The options are those of segment.")

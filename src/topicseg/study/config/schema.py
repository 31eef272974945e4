"""The schema of config.yaml, and the numbers of seeds that follow from it."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from topicseg.study.data.sources import Source
from topicseg.study.setup import Task

# --- The schema of config.yaml.

T = TypeVar("T")
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Count = Annotated[int, Field(ge=1, strict=True)]
Rate = Annotated[float, Field(ge=0, le=1)]


def _without_nulls(entries: Any) -> Any:
    """Drop the entries that a user's config has set to null."""
    is_map = isinstance(entries, dict)
    return {name: v for name, v in entries.items() if v is not None} if is_map else entries


Entries = Annotated[dict[Name, T], BeforeValidator(_without_nulls)]
Values = Annotated[list[Any], Field(min_length=1)]
Grid = Annotated[dict[str, Values], BeforeValidator(_without_nulls)]  # by parameter


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_gives_the_default(cls, given: Any) -> Any:
        """A user's config is laid over ours, so null is the only way to take a key back."""
        if not isinstance(given, dict):
            return given
        optional = {name for name, field in cls.model_fields.items() if not field.is_required()}
        return {k: v for k, v in given.items() if v is not None or k not in optional}


class Dataset(Strict):
    experiments: list[Name]
    table: Name | None = None
    stands_in_for: str | None = None
    description: str = ""
    shares_sentences_with: Name | None = None


class TextEntry(Dataset):
    reader: str
    language: str
    source: Name | None = None
    path: str | None = None
    files: str = "**"
    params: dict[str, Any] = {}


class CollectionEntry(TextEntry):
    experiments: list[Name] = ["themes"]
    min_paragraphs: Count | None = None  # in place of the study's


class CorpusEntry(TextEntry):
    experiments: list[Name] = ["benchmarks", "controlled"]
    background: list[Name] | None = None
    without: list[Name] = []
    claims: bool = False
    counts_as: Name | None = None  # corpora with one such name count once on the leaderboard


class Cell(Dataset):
    experiments: list[Name] = ["corpus_quality"]
    corpus: Name
    words: Count | None = None
    documents: Count | None = None
    skip: Annotated[int, Field(ge=0)] = 0
    joined: bool = True
    noise: Rate = 0


CELL_SHAPE = {"words", "documents", "skip", "joined", "noise"}  # the keys that make its text


class Method(Strict):
    experiments: list[Name]
    method: str | None = None
    function: str | None = None
    params: dict[str, Any] = {}
    description: str = ""
    only_with: Name | None = None  # it is left out of a config that drops this other method


class Segmenter(Method):
    experiments: list[Name] = ["corpus_quality", "benchmarks", "controlled"]
    predictions: dict[Name, str] | None = None
    vectors: Literal["lsa", "roget", "roget_flat", "concepts", "topics", "embeddings"] | None = None
    threshold: Literal["own", "dev", "both"] = "own"
    thresholds: list[float] = []
    curves: list[Name] | None = None  # the experiments that keep its curve, if not all
    threshold_from: Name | None = None  # the dataset whose dev documents set the threshold
    tune: Grid = {}
    committed: bool = False  # its predictions are read from workflow/predictions, and not made
    seeded: bool = False
    trained: bool | str = False  # on labelled text, or on the text named, which its rows then say


class Finder(Method):
    experiments: list[Name] = ["themes"]
    sweep: Grid = {}
    tune: Grid = {}
    terms: Literal["words", "stems", "topic_stems"] = "words"
    concepts: Name | None = None
    embeddings: bool = False
    ordered: bool = False
    estimate_count: bool = False
    themes: Count | None = None
    seeded: bool = True
    seeds: Count | None = None


class Metric(Strict):
    function: str
    task: Task = "cuts"
    lower_is_better: bool = False


class OwnExperiment(Strict):
    module: str
    datasets: list[Name] = []
    methods: list[Name] = []


class Controlled(Strict):
    words: Count
    rates: Annotated[list[Annotated[float, Field(gt=0, le=1)]], Field(min_length=1)]
    seeds: Count
    arrangement_seeds: Count = 1
    noise_seeds: Count = 1
    factors: Entries[str] = {}  # the user's functions


class Downloads(Strict):
    attempts: Annotated[int, Field(ge=1, le=10)]
    timeout: Annotated[float, Field(gt=0)]


Width = Annotated[float, Field(ge=2, le=30)]
Names = Annotated[list[Name], Field(min_length=1)]


class FigureChoice(Strict):
    width: Width | None = None
    methods: Names | None = None
    corpora: Names | None = None


class Figures(FigureChoice):
    width: Width = 6.7
    font_size: Annotated[float, Field(ge=4, le=24)] = 8
    by_name: Entries[FigureChoice] = {}


class Config(Strict):
    results: Annotated[str, Field(pattern=r"^[^{}]+$")]
    resources: Annotated[str, Field(pattern=r"^[^{}]+$")]
    mirror_to: str
    notice: str = ""
    only: Names | None
    seeds: Count
    ablation_seeds: Count
    cell_seeds: Count | None = None
    downloads: Downloads
    figures: Figures = Figures()
    sources: Entries[Source]
    min_paragraphs: Count
    run_lengths: tuple[Count, Count]
    collections: Entries[CollectionEntry]
    concept_spaces: Entries[dict[str, Any]]
    finders: Entries[Finder]
    corpora: Entries[CorpusEntry]
    cells: Entries[Cell]
    controlled: Controlled
    thesaurus: bool
    lsa_dimensions: Count
    segmenters: Entries[Segmenter]
    proposed: Names = ["topicseg"]
    metrics: Entries[Metric] = {}
    experiments: Entries[OwnExperiment] = {}
    training: dict[str, Any] = {}  # topicseg.training checks and reads it

    @property
    def under_test(self) -> str:
        """Return the first of the proposed segmenters that this config has not dropped."""
        return next((name for name in self.proposed if name in self.segmenters), self.proposed[0])


# --- Works out how many seeds each cell, method and concept space gets.


def seeds_of_cells(config: Config) -> int:
    return min(config.seeds, config.cell_seeds or config.seeds)


def seeds_of_segmenter(config: Config, name: str) -> int:
    return config.seeds if config.segmenters[name].seeded else 1


def seeds_of_finder(config: Config, name: str) -> int:
    entry = config.finders[name]
    if not entry.seeded:
        return 1
    usual = config.seeds if "themes" in entry.experiments else config.ablation_seeds
    return min(config.seeds, entry.seeds or usual)


def seeds_of_space(config: Config, space: str) -> int:
    users = (name for name, finder in config.finders.items() if finder.concepts == space)
    return max((seeds_of_finder(config, name) for name in users), default=config.seeds)

"""The shape of config.yaml. The file itself explains each key."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from topicseg.study.sources import Source

T = TypeVar("T")
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Count = Annotated[int, Field(ge=1, strict=True)]
Rate = Annotated[float, Field(ge=0, le=1)]
ThemeExperiment = Literal["themes", "theme_ablations", "corpus_filters", "theme_embeddings"]
LinearExperiment = Literal["corpus_quality", "benchmarks", "controlled", "segmenter_ablations"]


def _without_nulls(entries: Any) -> Any:
    """An overlay config drops an entry by setting it to null."""
    is_map = isinstance(entries, dict)
    return {name: v for name, v in entries.items() if v is not None} if is_map else entries


Entries = Annotated[dict[Name, T], BeforeValidator(_without_nulls)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Dataset(Strict):
    table: Name | None = None
    stands_in_for: str | None = None


class Text(Dataset):
    reader: str
    language: str
    source: Name | None = None
    path: str | None = None
    files: str = "**"
    params: dict[str, Any] = {}


class Collection(Text):
    experiments: list[ThemeExperiment] = ["themes"]


class Corpus(Text):
    background: list[Name] | None = None
    experiments: list[Literal["benchmarks", "controlled", "segmenter_ablations"]] = [
        "benchmarks",
        "controlled",
    ]


class Cell(Dataset):
    corpus: Name
    words: Count | None = None
    documents: Count | None = None
    skip: Annotated[int, Field(ge=0)] = 0
    joined: bool = True
    noise: Rate = 0
    experiments: list[Literal["corpus_quality", "segmenter_ablations"]] = ["corpus_quality"]


class Segmenter(Strict):
    method: str | None = None
    function: str | None = None
    params: dict[str, Any] = {}
    vectors: Literal["lsa", "roget", "roget_flat", "concepts", "embeddings"] | None = None
    threshold: Literal["own", "dev", "both"] = "own"
    seeded: bool = False
    experiments: list[LinearExperiment] = ["corpus_quality", "benchmarks", "controlled"]


class Finder(Strict):
    method: str
    params: dict[str, Any] = {}
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    terms: Literal["words", "stems"] = "words"
    concepts: Name | None = None
    embeddings: bool = False
    ordered: bool = False
    estimate_count: bool = False
    seeded: bool = True
    experiments: list[ThemeExperiment] = ["themes"]


class Controlled(Strict):
    words: Count
    rates: Annotated[list[Annotated[float, Field(gt=0, le=1)]], Field(min_length=1)]
    seeds: Count


class Downloads(Strict):
    attempts: Annotated[int, Field(ge=1, le=10)]
    timeout: Annotated[float, Field(gt=0)]


class Config(Strict):
    results: Annotated[str, Field(pattern=r"^[^{}]+$")]
    resources: Annotated[str, Field(pattern=r"^[^{}]+$")]
    mirror_to: str
    only: Annotated[list[Name], Field(min_length=1)] | None
    seeds: Count
    ablation_seeds: Count
    downloads: Downloads
    sources: Entries[Source]
    min_paragraphs: Count
    run_lengths: tuple[Count, Count]
    collections: Entries[Collection]
    concept_spaces: Entries[dict[str, Any]]
    finders: Entries[Finder]
    corpora: Entries[Corpus]
    cells: Entries[Cell]
    controlled: Controlled
    thesaurus: bool
    lsa_dimensions: Count
    segmenters: Entries[Segmenter]

"""The types of labelled text: a document with its gold segments, and a corpus of documents."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_json, save_json

DEV_STRIDE = 5


@dataclass(frozen=True)
class Document:
    """Units (sentences, or paragraphs for themes) and their gold segments.

    `labels` has one entry per gold segment: its theme, or the document it was taken from.
    `joins` are the gold cuts that exist only because separate texts were put end to end.
    `tags` say which seed and condition of an experiment the document belongs to.
    """

    name: str
    units: tuple[str, ...]
    gold: Segmentation
    labels: tuple[str, ...]
    dev: bool = False
    joins: tuple[int, ...] = ()
    tags: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.gold.size != len(self.units) or self.gold.count != len(self.labels):
            raise TopicsegError(f"The gold segments of {self.name} do not fit its text.")

    @classmethod
    def of_sections(
        cls,
        name: str,
        sections: Iterable[Sequence[str]],
        labels: Sequence[str] | None = None,
        **details: Any,
    ) -> "Document":
        kept = [section for section in sections if section]
        return cls(
            name,
            tuple(unit for section in kept for unit in section),
            Segmentation.of_lengths([len(section) for section in kept]),
            tuple(labels or [name] * len(kept)),
            **details,
        )

    @property
    def sections(self) -> list[tuple[str, ...]]:
        return [self.units[start:end] for start, end in self.gold.spans]

    @property
    def words(self) -> int:
        return sum(len(unit.split()) for unit in self.units)


@dataclass(frozen=True)
class Corpus:
    language: str
    documents: tuple[Document, ...]

    @property
    def dev(self) -> list[Document]:
        return [document for document in self.documents if document.dev]

    @property
    def test(self) -> list[Document]:
        return [document for document in self.documents if not document.dev]

    @property
    def distinct_units(self) -> list[str]:
        return list(dict.fromkeys(unit for d in self.documents for unit in d.units))

    @property
    def digest(self) -> str:
        """Hash the text and its gold, to tell whether two sets of scores are of the same corpus."""
        content = [(d.units, d.gold.cuts, d.labels, d.dev) for d in self.documents]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]

    def save(self, path: PathLike) -> None:
        """Store each distinct unit once: variants repeat the same sentences many times."""
        index = {unit: i for i, unit in enumerate(self.distinct_units)}
        documents = [
            {**vars(d), "units": [index[unit] for unit in d.units], "gold": d.gold.cuts}
            for d in self.documents
        ]
        content = {"language": self.language, "units": list(index), "documents": documents}
        save_json(path, "corpus", content)

    @classmethod
    def load(cls, path: PathLike) -> "Corpus":
        stored = load_json(path, "corpus")
        documents = (
            Document(
                d["name"],
                tuple(stored["units"][i] for i in d["units"]),
                Segmentation.at(len(d["units"]), d["gold"]),
                tuple(d["labels"]),
                d["dev"],
                tuple(d["joins"]),
                d["tags"],
            )
            for d in stored["documents"]
        )
        return cls(stored["language"], tuple(documents))


def with_dev_split(documents: Iterable[Document]) -> tuple[Document, ...]:
    """Sort by name and, unless the source has its own split, make every fifth document dev."""
    ordered = sorted((d for d in documents if d.units), key=lambda d: d.name)
    if any(document.dev for document in ordered) or len(ordered) < 2:
        return tuple(ordered)
    return tuple(replace(d, dev=i % DEV_STRIDE == 0) for i, d in enumerate(ordered))

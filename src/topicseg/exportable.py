"""The results that users get: the pipeline's data, with methods that write it out.

The formats import `results.py`, so a method that calls a format cannot be defined there.
"""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from topicseg import outputs
from topicseg.results import CutText, FoundThemes


class Exportable:
    """Gives a result the outputs of the command line."""

    def format(self, name: str) -> str:
        """Return what `--format NAME` prints. The name "html" gives the page of `--html`."""
        return outputs.as_text(self, name)

    def to_json(self) -> str:
        return self.format("json")

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with one row for each segment."""
        return outputs.as_frame(self)


@dataclass(frozen=True)
class SegmentedText(CutText, Exportable):
    """A sequence of segments. `strengths[i]` says how likely a cut before unit i is."""

    @classmethod
    def of(cls, document: CutText) -> "SegmentedText":
        return cls(**vars(document))


class SegmentedTexts(tuple[SegmentedText, ...], Exportable):
    """The results of a batch, in the order of its texts."""


@dataclass(frozen=True)
class ThemedTexts(FoundThemes, Exportable):
    """The themes of a collection, and its documents, each cut into runs of one theme."""

    documents: tuple[SegmentedText, ...]

    @classmethod
    def of(cls, found: FoundThemes) -> "ThemedTexts":
        documents = tuple(map(SegmentedText.of, found.documents))
        return replace(cls(**vars(found)), documents=documents)

    def save(self, path: str | PathLike[str]) -> None:
        """Store the themes, so that `themes(..., saved=path)` can assign new texts to them."""
        from topicseg.pipeline.themes.saved import save_themes

        save_themes(self, path)

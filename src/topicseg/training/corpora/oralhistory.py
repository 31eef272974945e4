"""Life-story interviews, each cut by three coders: a line is a unit."""

import json
from collections.abc import Iterator, Mapping

from topicseg.core.segmentation import Segmentation
from topicseg.study.data.corpus import Document


def read(files: Mapping[str, bytes], *, coder: str = "docsouth") -> Iterator[Document]:
    """`coder` gives the gold, and the tag `coders` keeps the cuts of all three."""
    for item, lengths in json.loads(files["segmentations.json"])["items"].items():
        name = item.removeprefix("interviews:")
        lines = tuple(files[f"txt/{name}.txt"].decode().removesuffix("\n").split("\n"))
        splits = {who.split(":")[1]: Segmentation.of_lengths(n) for who, n in lengths.items()}
        tags = {"coders": {who: split.cuts for who, split in splits.items()}}
        yield Document(name, lines, splits[coder], (name,) * splits[coder].count, tags=tags)

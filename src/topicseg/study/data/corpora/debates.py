"""French political debates (FREDSum): a turn is a unit, and a file is a segment."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document

_NAME = re.compile(r"(.+)--Partie_(\d+)(?:_(\d+))?")
_SPEAKER = re.compile(r"^[^:]{2,45}:")


def _turns(text: str) -> list[str]:
    """Return the turns without speakers' names, since the host's gives boundaries away."""
    turns = (" ".join(_SPEAKER.sub("", line).split()) for line in text.splitlines())
    return [turn for turn in turns if turn]


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    debates = defaultdict(list)
    for name in files:
        if part := _NAME.match(name):
            place = int(part[2]), int(part[3] or 0), name
            debates[part[1]].append((place, _turns(files[name].decode("utf-8-sig"))))
    for debate, parts in debates.items():
        yield Document.of_sections(debate, [turns for _, turns in sorted(parts)])

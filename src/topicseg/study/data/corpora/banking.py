"""Banking77: customer queries, each labelled with one of 77 intents."""

import csv
import io
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    for name in files:
        for number, row in enumerate(csv.DictReader(io.StringIO(files[name].decode(), newline=""))):
            yield Document.of_sections(f"{name}:{number:06}", [[row["text"]]], [row["category"]])

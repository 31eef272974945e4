"""From a source's files to a checked corpus."""

from collections.abc import Mapping
from typing import Any

from topicseg.corpus import Corpus, with_dev_split
from topicseg.errors import TopicsegError
from topicseg.methods import load


def read_corpus(
    files: Mapping[str, bytes], *, reader: str, language: str, params: Mapping[str, Any]
) -> Corpus:
    corpus = Corpus(language, with_dev_split(load("corpora", reader)(files, **params)))
    if not corpus.test:
        raise TopicsegError(
            f"the reader {reader} found no text to score in {len(files)} files. "
            "Check the keys reader, path and files."
        )
    return corpus

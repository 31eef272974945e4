"""Reads a source's files, or a user's, into a corpus with a dev split."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError, about
from topicseg.core.methods import modules_of
from topicseg.core.options import true_or_false
from topicseg.formats.inputs.segmentations import record_sections
from topicseg.io.files import walk
from topicseg.study.data.corpus import Corpus, Document, with_dev_split
from topicseg.study.data.sources import matches
from topicseg.study.runtime.user_code import call, import_function, module_of

# --- Runs a user's reader, and checks the shape of what it yields.

_SHAPE = 'a list of segments, each a list of strings, such as [["One.", "Two."], ["Three."]]'


def _is_list_of(value: Any, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def _document(reader: str, number: int, given: Any) -> Document:
    record = given if isinstance(given, Mapping) else {"segments": given}
    label = f":{record['id']}" if "id" in record else ""
    segments = record.get("segments", "")
    with about(f"{reader}, document {number}{label}"):
        if not (_is_list_of(segments, list | tuple) and all(_is_list_of(s, str) for s in segments)):
            raise TopicsegError(f'It, or its "segments", must be {_SHAPE}, not {given!r:.60}.')
        dev = true_or_false("dev", record.get("dev"))
    # A corpus is sorted by name, so the number keeps the reader's order.
    return Document.of_sections(f"{number:06}{label}", record_sections(segments), dev=dev)


def users_documents(reader: str, path: Path, params: Mapping[str, Any]) -> list[Document]:
    function = import_function(reader)
    found = call(reader, lambda: function(path, **params))  # a parameter may be called `path`
    if not isinstance(found, Iterable) or isinstance(found, str | Mapping):
        raise TopicsegError(f"{reader} must yield documents, each {_SHAPE}, not {found!r:.60}.")
    return [_document(reader, number, x) for number, x in enumerate(call(reader, list, found), 1)]


# --- From files to a corpus.

_READERS = ("study.data.corpora", "training.corpora")
# The other readers each fit one of our own sources.
_DOCUMENTED = (
    "markdown, choi, jsonl, parquet, wiki727k, wikisection, dialogues, qmsum, jats, openstax, usfm"
)


def is_users_reader(reader: str) -> bool:
    return ":" in reader


def reader_module(reader: str) -> str:
    if is_users_reader(reader):
        return module_of(reader)
    known = {name: package for package in _READERS for name in modules_of(package)}
    if reader not in known:
        raise TopicsegError(
            f"There is no reader {reader!r}. Choose from {_DOCUMENTED}, "
            "or name your own as module:function."
        )
    return f"topicseg.{known[reader]}.{reader}"


def load_reader(reader: str) -> Callable[..., Iterable[Any]]:
    if is_users_reader(reader):
        return import_function(reader)
    return import_module(reader_module(reader)).read


def local_files(path: str, glob: str) -> dict[str, Path]:
    """Return a corpus on disk, as its files' names and paths."""
    root = Path(path)
    if root.is_file():
        return {root.name: root}
    found = {file.relative_to(root).as_posix(): file for file in walk(root).files}
    return {name: file for name, file in found.items() if matches(name, glob)}


def content_digest(files: Mapping[str, Path]) -> str:
    """Hash the files' content. Dates would mislead, since a restored file can be old."""
    sums = [(name, hashlib.sha256(path.read_bytes()).hexdigest()) for name, path in files.items()]
    return hashlib.sha256(repr(sums).encode(errors="replace")).hexdigest()


def _corpus_of(documents: Iterable[Document], language: str, reader: str, place: str) -> Corpus:
    corpus = Corpus(language, with_dev_split(documents))
    if not corpus.test:
        raise TopicsegError(
            f"the reader {reader} found no text to score in {place}. "
            "Check the keys reader, path and files."
        )
    return corpus


def read_corpus(
    files: Mapping[str, bytes], *, reader: str, language: str, params: Mapping[str, Any]
) -> Corpus:
    if is_users_reader(reader):
        raise TopicsegError(f"the reader {reader} needs a path, not a source.")
    read = load_reader(reader)
    if "language" in signature(read).parameters:
        params = {**params, "language": language}
    try:
        return _corpus_of(read(files, **params), language, reader, f"{len(files)} files")
    except TopicsegError:
        raise
    except (SyntaxError, ValueError, LookupError) as error:  # bad XML is a SyntaxError
        raise TopicsegError(
            f"the reader {reader} cannot read these files ({error}). "
            "Check the keys reader, path and files."
        ) from error


def read_path(
    path: str, *, files: str, reader: str, language: str, params: Mapping[str, Any]
) -> Corpus:
    """Read a file or a folder. A user's reader is given the path, and chooses its own files."""
    if not Path(path).exists():
        raise TopicsegError(f"the path {path} does not exist.")
    if is_users_reader(reader):
        return _corpus_of(users_documents(reader, Path(path), params), language, reader, path)
    found = {name: file.read_bytes() for name, file in local_files(path, files).items()}
    return read_corpus(found, reader=reader, language=language, params=params)

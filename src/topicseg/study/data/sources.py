"""Verifies a download against its checksums, and stores its files as one zip."""

import hashlib
import re
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ConfigDict, model_validator

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike, atomic, damage_reported

EARLY = ".early"  # after the path of an optional source, until its own job takes it over


class WrongContent(TopicsegError):
    """A download that is not what the source's checksums describe."""


class Source(BaseModel):
    """Single files with a `sha256` each, or an `archive` whose content has a `digest`."""

    model_config = ConfigDict(extra="forbid")
    sha256: dict[str, str] = {}
    archive: str | None = None
    within: str = ""
    keep: list[str] = ["**"]
    digest: str = ""
    credit: str = ""
    licence: str = ""
    optional: bool = False  # without it, the rest of the study still finishes
    for_training: bool = False  # the study's mirror leaves it out

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> "Source":
        has_archives_keys = self.within or self.digest or self.keep != ["**"]
        if bool(self.archive) == bool(self.sha256) or (self.sha256 and has_archives_keys):
            raise ValueError("give either sha256, or an archive with its digest")
        return self

    @property
    def addresses(self) -> list[str]:
        return [self.archive] if self.archive else list(self.sha256)

    def verified_files(self, address: str, download: Path) -> dict[str, bytes]:
        if self.archive:
            files = dict(sorted(self._kept(download), key=lambda file: file[0].encode()))
            lines = "".join(f"{_sha256(data)}  {name}\n" for name, data in files.items())
            found, expected = _sha256(lines.encode()), self.digest
        else:
            files = {file_name(address): download.read_bytes()}
            found, expected = _sha256(files[file_name(address)]), self.sha256[address]
        if found != expected:
            raise WrongContent(f"wrong checksum: expected {expected}, got {found}")
        return files

    def _kept(self, archive: Path) -> Iterator[tuple[str, bytes]]:
        folder = _compiled(f"{self.within}/" if self.within else "")
        for name, data in _members(archive):
            if found := folder.match(name):
                inner = name[found.end() :]
                if any(matches(inner, glob) for glob in self.keep):
                    yield inner, data


def file_name(address: str) -> str:
    return address.rsplit("/", 1)[-1]


def _as_pattern(piece: str) -> str:
    if piece.startswith("[") and re.fullmatch(r"\[[\w-]+\]", piece):
        return f"(?:{piece}|{re.escape(piece)})"  # one of these characters, or a name such as [old]
    return {"**": ".*", "*": "[^/]*", "?": "[^/]"}.get(piece) or re.escape(piece)


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    pieces = re.split(r"(\*\*|\*|\?|\[(?:\w|0-9|a-z|A-Z)+\])", glob)
    return re.compile("".join(map(_as_pattern, pieces)), re.DOTALL)


def matches(path: str, glob: str) -> bool:
    """Match a path against a glob, in which `*` stays inside a folder and `**` crosses folders."""
    return bool(_compiled(glob).fullmatch(path))


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _inside(name: str) -> str:
    if name.startswith("/") or ".." in PurePosixPath(name).parts:
        raise WrongContent(f"the archive member {name!r} would land outside its folder")
    return name


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    """Yield an archive's regular files. Links are never followed."""
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                files = (member for member in zipped.infolist() if not member.is_dir())
                yield from ((_inside(member.filename), zipped.read(member)) for member in files)
            return
        with tarfile.open(archive, "r|*", encoding="utf-8") as tar:
            for member in tar:
                name = _inside(member.name)
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield name, stream.read()
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise WrongContent(f"it is not a whole archive ({error})") from error


def save_files(path: PathLike, files: Mapping[str, bytes]) -> None:
    """Store a source as one zip, which has checksums and puts no odd file names on the disk."""
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)


@contextmanager
def unpacked(path: PathLike) -> Iterator[Path]:
    """Unpack a source into a scratch folder, for a library that loads only from a folder."""
    with TemporaryDirectory() as folder:
        with damage_reported(path), zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
        yield Path(folder)


def load_files(path: PathLike, glob: str = "**") -> dict[str, bytes]:
    with damage_reported(path), zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if matches(name, glob)}

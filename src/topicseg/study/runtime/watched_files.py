"""Reruns a job when a file that the user's function read has changed.

Which files those are shows only while the function runs. So the job writes a record of them, and
the next run compares that record with the disk. The record carries a version, which the rule passes
in `params`: it stays the same until a file changes, and Snakemake then reruns the job.
"""

import ast
import atexit
import hashlib
import json
import os
import re
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import main_thread
from traceback import walk_stack
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import write_text
from topicseg.study.runtime.code_hash import is_installed, parse

_RECORDS = Path(".snakemake/topicseg-files")
_NOT_DATA = ("/proc/", "/sys/", "/dev/")
_FILE_NAME = re.compile(r"[\w./-]+\.[A-Za-z]\w*")


def _record_path(timing: str) -> Path:
    return _RECORDS / f"{hashlib.sha256(timing.encode()).hexdigest()}.json"


def _load(record_path: Path) -> dict[str, Any]:
    """Read a job's record. A damaged one counts as that of a failed job, which runs again."""
    try:
        return json.loads(record_path.read_bytes())
    except ValueError:
        unused_version = _changed_at(record_path)
        nothing: dict[str, Any] = {
            "read": {},
            "listed": {},
            "written": {},
            "written_by_any_import": [],
        }
        versions = {"version": unused_version, "planned": unused_version}
        return {"timing": "", "saved": 0, "failed": True, **versions, **nothing}


def _exists(path: str | Path) -> bool:
    """Unlike `Path.exists`, this accepts any text, such as a prompt that is too long for a name."""
    return "\0" not in str(path) and os.access(path, os.R_OK)


def _changed_at(path: str | Path) -> int:
    """Return when a file last changed, or 0 if it is missing.

    This is its ctime, since restoring a backup brings the old date of modification back.
    """
    return Path(path).stat().st_ctime_ns if _exists(path) else 0


@cache
def _digest(path: Path, changed_at: int) -> str | None:
    """Hash a file once for each time that it changed, since many jobs may read one large model."""
    if not (changed_at and path.is_file()):
        return None
    if path.suffix == ".py":
        with suppress(TopicsegError):
            return hashlib.sha256(ast.dump(parse(path)).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of(path: str | Path) -> str | None:
    return _digest(Path(path), _changed_at(path))


def _entries(folder: Path) -> list[str]:
    paths = folder.iterdir() if _exists(folder) and folder.is_dir() else []
    return [str(path) for path in paths if not path.name.startswith((".", "__pycache__"))]


def _left_by_jobs() -> Iterator[str]:
    """Yield the files that a job wrote, and that nobody has changed since.

    Several jobs may share a cache. What they add to it is no reason to run any of them again.
    """
    for record_path in _RECORDS.glob("*.json"):
        record = _load(record_path)
        yield from record["written_by_any_import"]
        # Python may flush a file after the record is saved. Snakemake saves the timing later still.
        ended = max(record["saved"], _changed_at(record["timing"]))
        for path, existed in record["written"].items():
            if _exists(path) == existed and _changed_at(path) <= ended:
                yield path


def _is_outdated(record: Mapping[str, Any]) -> bool:
    read = record["read"]
    changed = {path for path in read if digest_of(path) != read[path]}
    for folder, entries in record["listed"].items():
        changed |= set(entries) ^ set(_entries(Path(folder)))
    return record["failed"] or bool(changed and not changed.issubset(_left_by_jobs()))


def planned_version(timing: str) -> int:
    """Return a job's version for this run, and note it in the record for the job to read.

    `timing` is the path of the job's timing file, which no other job shares.
    """
    path = _record_path(timing)
    if not path.exists():
        return 0
    record = _load(path)
    version = record["version"] + 1 if _is_outdated(record) else record["version"]
    if version != record["planned"]:
        write_text(path, json.dumps(record | {"planned": version}))
    return version


def _strings(value: Any) -> Iterator[str]:
    """Yield the strings and paths in nested settings or arguments."""
    if isinstance(value, str | bytes | os.PathLike):
        yield os.fsdecode(value)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _is_importing_or_exiting() -> bool:
    files = (frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe()))
    return not main_thread().is_alive() or any("importlib._bootstrap" in file for file in files)


class Watcher:
    """Notes the files that this process touches, from Python's audit events."""

    def __init__(self) -> None:
        self.folder, self.started, self.is_on = Path.cwd(), time.time_ns(), True
        self.opened: dict[Path, int] = {}  # for reading, each with the time of its first opening
        self.written: set[Path] = set()
        self.used_by_import: set[Path] = set()  # opened as a module loads or Python exits
        self.listed: set[Path] = set()
        self.modules: set[Path] = set()
        self.handed_over: set[Path] = set()  # to SQLite or to another program

    def _users(self, paths: Any) -> Iterator[Path]:
        """Yield the paths that are the user's own: relative ones in the folder, which may move."""
        for text in _strings(paths):
            path = Path(os.path.normpath(Path(text).absolute()))
            is_internal = "__pycache__" in path.parts or ".snakemake" in path.parts
            if not (is_internal or is_installed(path) or text.startswith(_NOT_DATA)):
                yield path.relative_to(self.folder) if path.is_relative_to(self.folder) else path

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self.is_on:
            return
        if event == "open":
            name, _, flags = arguments
            for path in self._users(name):
                if not flags & os.O_WRONLY:
                    self.opened.setdefault(path, time.time_ns())
                if flags & (os.O_WRONLY | os.O_RDWR):
                    self.written.add(path)
                if _is_importing_or_exiting():
                    self.used_by_import.add(path)
        elif event in ("os.rename", "os.remove", "os.mkdir"):
            self.written.update(self._users(arguments))
        elif event in ("os.listdir", "os.scandir"):
            # An import lists the working folder too, and does not depend on all that is in it.
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self.listed.update(self._users(arguments[0] or "."))
        elif event == "exec" and getattr(arguments[0], "co_filename", "").endswith(".py"):
            self.modules.update(filter(_exists, self._users(arguments[0].co_filename)))
        elif event in ("sqlite3.connect", "subprocess.Popen", "os.system"):
            for text in _strings(arguments[:2]):
                self.handed_over.update(self._users([text, *_FILE_NAME.findall(text)]))

    def _named(self, params: Any) -> set[Path]:
        """Find the files that the code or `params` name, since compiled code opens files unseen."""
        names = set(_strings(params))
        for module in filter(_exists, self.modules):
            with suppress(TopicsegError):
                nodes = ast.walk(parse(module))
                names.update(_strings([n.value for n in nodes if isinstance(n, ast.Constant)]))
        homes = {Path(), *(module.parent for module in self.modules)}
        places = set(filter(_exists, self._users([home / n for home in homes for n in names])))
        folders = set(filter(Path.is_dir, places)) - homes - set(self.folder.parents)
        # A file that is still missing counts too, since the function may look whether it is there.
        files = [f / name for name in filter(_FILE_NAME.fullmatch, names) for f in homes | folders]
        # A model's loader may read a small file in Python, and the weights beside it unseen.
        whole = folders & {*self._users(params), *(path.parent for path in self.opened)}
        return (places - folders) | set(self._users([files, *map(_entries, whole)]))

    def read_so_far(self) -> dict[str, str | None]:
        """Return a digest of each file that was read or named, and not written."""
        paths = (self.opened.keys() | self.modules | self._named(())) - self.written
        return {str(path): digest_of(path) for path in paths}

    def save(self, snakemake: Any, params: Any) -> None:
        self.is_on = False
        os.chdir(self.folder)
        for path in self._users(list(snakemake.input)):  # Snakemake watches these itself
            self.opened.pop(path, None)
        # The results change during a run, so they count only where the function opened one.
        files = snakemake.params.files
        results = Path(files["results"]).absolute()
        named = {p for p in self._named(params) if not p.absolute().is_relative_to(results)}
        listed = {p for p in self.listed if not p.absolute().is_relative_to(results)}

        seen = self.opened.keys() | self.modules
        unseen = (named - seen) | self.handed_over
        written = self.written | {path for path in unseen if _changed_at(path) > self.started}
        read = {str(path): digest_of(path) for path in seen | (unseen - written)}
        for path in self.opened.keys() - written:
            if _changed_at(path) > self.opened[path]:
                read[str(path)] = "changed while the job ran"
        record_path = _record_path(files["timing"])
        # The files may have changed since the run was planned, so the planned version is kept.
        version = _load(record_path)["planned"] if record_path.exists() else 0
        record = {
            "timing": files["timing"],
            "version": version,
            "planned": version,
            "failed": not all(map(_exists, snakemake.output)),
            "saved": time.time_ns(),
            "read": read,
            "listed": {str(folder): _entries(folder) for folder in listed},
            "written": {str(path): _exists(path) for path in written},
            # Snakemake imports the user's module too, and so may write these outside any job.
            "written_by_any_import": list(map(str, written & self.used_by_import)),
        }
        write_text(record_path, json.dumps(record))


def watch(snakemake: Any, *params: Any) -> None:
    """Record what this job reads from now on, if it runs a function of the user's."""
    if snakemake.params.files:
        watcher = Watcher()
        sys.addaudithook(watcher.hear)
        atexit.register(watcher.save, snakemake, params)

"""How a run and each of its jobs start, with the checks that Snakemake lacks."""

import gc
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import BEFORE_REPLACING, write_text

# --- Checks that Snakemake lacks: one run at a time, and results that belong to their records.

# Every job inherits these: the id of its run, and the file that holds the id of the newest run.
_RUN, _NEWEST_RUN = "TOPICSEG_RUN", "TOPICSEG_NEWEST_RUN"


@cache
def _lock() -> Any:
    """The system frees this lock when a run is killed. Snakemake's own would need `--unlock`."""
    from filelock import FileLock  # every job imports this module, and needs no lock

    return FileLock(".snakemake/topicseg.lock", thread_local=False)


def _last_run_files(results: str) -> list[Path]:
    records = Path(".snakemake/topicseg", quote(results, safe=""))
    return [records / "last-run", Path(results, ".last-run")]


def records_stamp(results: str) -> Path:
    """Return a file that changes if Snakemake's records are not those of these results.

    Snakemake sees a changed parameter only through its records in `.snakemake/`. If that folder was
    deleted, or the results were moved or restored, it would take stale tables for current ones.
    Every job depends on this file, so every job then runs again.
    """
    files = _last_run_files(results)
    stamp = files[0].with_name("stamp")
    if not all(map(Path.exists, files)) or len(set(map(Path.read_text, files))) > 1:
        write_text(stamp, uuid4().hex)
    return stamp


def begin_run(results: str) -> None:
    """Take the lock, and write this run's id beside both the records and the results."""
    from filelock import Timeout

    try:
        _lock().acquire(blocking=False)
    except Timeout:
        sys.exit("Error: another run is using this folder. Wait for it to end, or stop it.")
    run_id = uuid4().hex
    for path in _last_run_files(results):
        write_text(path, run_id)
    os.environ.update({_RUN: run_id, _NEWEST_RUN: str(_last_run_files(results)[0].absolute())})


def stop_if_superseded() -> None:
    """End a job that has outlived its run, as after `kill -9`, once another run has begun.

    It would otherwise replace that run's results by those of the old settings.
    """
    if _RUN in os.environ:
        newest = Path(os.environ[_NEWEST_RUN])
        if not newest.exists() or newest.read_text() != os.environ[_RUN]:
            sys.exit("A job of an earlier run stopped without writing, since a new run has begun.")


# --- Every script starts by calling `start`, which gives it its inputs, outputs and settings.


def start(snakemake: Any) -> tuple[Any, Any, Any]:
    """Report expected errors without a traceback. Returns the inputs, outputs and settings."""
    gc.set_threshold(100_000)  # a job makes millions of small objects, and next to no cycles
    gc.freeze()  # or Python would search all that the imports made once more as it exits
    BEFORE_REPLACING.append(stop_if_superseded)
    log = Path(snakemake.log[0])

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        with suppress(OSError):  # the disk may be full
            log.write_bytes(f"{error}\n".encode(errors="replace"))
        if isinstance(error, TopicsegError | OSError):
            print(f"\nError: {error}\n", file=sys.stderr)
        else:
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = report
    return (
        snakemake.input,
        snakemake.output,
        SimpleNamespace(**snakemake.params.get("settings", {})),
    )

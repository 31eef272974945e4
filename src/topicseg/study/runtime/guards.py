"""Two checks that Snakemake lacks: one run at a time, and records that belong to the results."""

import sys
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

from filelock import FileLock, Timeout

from topicseg.io.storage import write_text

# The system frees this lock when a run is killed. Snakemake's own would need `--unlock`.
_LOCK = FileLock(".snakemake/topicseg.lock", thread_local=False)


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
    try:
        _LOCK.acquire(blocking=False)
    except Timeout:
        sys.exit("Error: another run is using this folder. Wait for it to end, or stop it.")
    run_id = uuid4().hex
    for path in _last_run_files(results):
        write_text(path, run_id)

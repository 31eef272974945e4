"""One run at a time in a folder. The system frees this lock when a run dies; Snakemake's stays."""

import sys

from filelock import FileLock, Timeout

_LOCK = FileLock(".snakemake/topicseg.lock", thread_local=False)


def hold_folder() -> None:
    try:
        _LOCK.acquire(blocking=False)
    except Timeout:
        sys.exit("Error: another run is using this folder. Wait for it to end, or stop it.")

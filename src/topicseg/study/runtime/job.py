"""Every script starts by calling `start`, which gives it its inputs, outputs and settings."""

import gc
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import BEFORE_REPLACING
from topicseg.study.runtime.guards import stop_if_superseded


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

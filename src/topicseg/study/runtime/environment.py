"""Sets up the process that plans a run, and the environment that its jobs inherit."""

import gc
import os
from collections.abc import Sequence

import numpy as np


def processor_extensions() -> list[str]:
    return list(np.show_config(mode="dicts")["SIMD Extensions"].get("found", []))


def avx2_environment(extensions: Sequence[str]) -> dict[str, str]:
    """Return the variables that make a processor with AVX-512 compute as one with AVX2 does.

    Other code sums in another order, and that sends a clustering to a neighbouring optimum.
    """
    wider = [name for name in extensions if name.startswith(("AVX512", "X86_V4"))]
    if not wider:
        return {}
    return {
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": " ".join(wider),
        "TOMOTOPY_ISA": "avx2",
    }


def prepare_environment() -> None:
    gc.set_threshold(100_000)  # planning makes millions of small objects, and keeps nearly all
    # glibc gives large arrays back to the system at once, and each new one then costs page faults.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**25), MALLOC_TRIM_THRESHOLD_=str(2**28))
    os.environ.update(avx2_environment(processor_extensions()))

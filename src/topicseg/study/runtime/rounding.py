"""The same arithmetic on every x86 processor with AVX2.

AVX-512 code sums in another order, and that sends a clustering to a neighbouring optimum.
"""

from collections.abc import Sequence

import numpy as np


def processor_extensions() -> list[str]:
    return list(np.show_config(mode="dicts")["SIMD Extensions"].get("found", []))


def avx2_environment(extensions: Sequence[str]) -> dict[str, str]:
    """Return the variables that hold the numeric libraries to AVX2, if they could go further."""
    wider = [name for name in extensions if name.startswith(("AVX512", "X86_V4"))]
    if not wider:
        return {}
    return {
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": " ".join(wider),
        "TOMOTOPY_ISA": "avx2",
    }

import os
import subprocess
import sys

import pytest

from topicseg.study.runtime.environment import avx2_environment, processor_extensions

AVX512 = ["X86_V3", "X86_V4", "AVX512_ICL"]


def test_only_the_extensions_past_avx2_are_turned_off():
    assert avx2_environment(AVX512)["NPY_DISABLE_CPU_FEATURES"] == "X86_V4 AVX512_ICL"


@pytest.mark.parametrize("extensions", [[], ["X86_V2"], ["X86_V3"], ["ASIMDHP", "SVE"]])
def test_other_processors_are_left_alone(extensions):
    assert avx2_environment(extensions) == {}


@pytest.mark.skipif(
    sys.platform != "linux" or "X86_V3" not in processor_extensions(), reason="needs AVX2"
)
def test_the_libraries_obey():
    script = """
import scipy.linalg, threadpoolctl
from topicseg.study.runtime.environment import processor_extensions
print(*{pool["architecture"] for pool in threadpoolctl.threadpool_info()}, *processor_extensions())
"""
    held = {"OPENBLAS_CORETYPE": "Nehalem"} | avx2_environment([*AVX512, *processor_extensions()])
    shown = subprocess.check_output([sys.executable, "-c", script], env=os.environ | held)
    assert shown.split() == [b"Haswell", b"X86_V3"]

"""Splitting a source into a part to train on and a part to hold out, by a stable hash."""

import zlib
from typing import Literal

from topicseg.study.data.corpus import DEV_STRIDE

Part = Literal["training", "held_out"]
_HELD_OUT_ONE_IN = 4


def stable_rank(name: str) -> int:
    return zlib.crc32(name.encode())


def part_of(name: str) -> Part:
    return "training" if stable_rank(name) % _HELD_OUT_ONE_IN else "held_out"


def is_dev(original: str) -> bool:
    """Choose dev by the original's name, so that all its translations fall on one side."""
    return stable_rank(original) % DEV_STRIDE == 0

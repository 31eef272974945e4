"""If an optional source cannot be downloaded, it and all made from it become placeholder files."""

from pathlib import Path

from topicseg.io.storage import PathLike, write_text

_MARK = "topicseg: left out\n"


def leave_out(path: PathLike, reason: str) -> None:
    write_text(path, _MARK + reason)


def reason_left_out(path: PathLike) -> str | None:
    with Path(path).open("rb") as stream:
        return stream.read().decode() if stream.read(len(_MARK)) == _MARK.encode() else None

"""The tables of estimates, effects and scores: their columns and their files."""

import gzip
import hashlib
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from topicseg.io.storage import PathLike, damage_reported, write_bytes
from topicseg.study.data.controlled import NATURAL
from topicseg.study.score.frame import DatasetScores
from topicseg.study.setup import CONTROLLED

# --- The columns of the tables of estimates and effects, and their files.

Record = dict[str, Any]
_INTERVAL = ["mean", "ci_low", "ci_high", "n", "published"]
ESTIMATES = [
    *("experiment", "corpus", "method", "variant", "condition", "metric", "level"),
    *(*_INTERVAL, "trained", "learned_from", "row"),
]
EFFECTS = [
    *("experiment", "effect", "question", "choice", "case", "method", "metric", "dose"),
    *(*_INTERVAL, "no_cut", "random", "answer"),
]
_NUMBERS = {*_INTERVAL, "level", "dose", "no_cut", "random", "trained"}


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    texts = [column for column in frame if column not in _NUMBERS]
    frame = frame.astype({column: float for column in frame if column in _NUMBERS})
    return frame.assign(**{column: frame[column].fillna("").astype(str) for column in texts})


def frame_from(records: Iterable[Mapping[str, Any]], columns: list[str]) -> pd.DataFrame:
    return _typed(pd.DataFrame(list(records), columns=columns, dtype=object))


def _checksum_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.sha256")


def _read_frame(path: Path) -> pd.DataFrame:
    with damage_reported(path):
        data, checksum = path.read_bytes(), _checksum_file(path)
        text = gzip.decompress(data) if path.suffix == ".gz" else data
        is_changed = checksum.exists() and checksum.read_text() != hashlib.sha256(data).hexdigest()
        if is_changed or not text.endswith(b"\n"):
            raise EOFError("it was cut short or changed")
    return pd.read_csv(io.BytesIO(text), dtype=str, keep_default_na=False, na_values="")


def read_frames(paths: Iterable[PathLike]) -> pd.DataFrame:
    """Read files of estimates, or of effects. Empty text stays "", and an empty number is NaN."""
    return _typed(pd.concat([_read_frame(Path(path)) for path in paths], ignore_index=True))


def write_frame(frame: pd.DataFrame, path: PathLike, decimals: int = 3, effort: int = 9) -> None:
    """Write CSV, gzipped if the name says so. The same table always gives the same bytes."""
    packing = {"method": "gzip", "compresslevel": effort, "mtime": 0, "filename": ""}
    stream = io.BytesIO()
    frame.round(decimals).to_csv(
        stream,
        index=False,
        lineterminator="\n",
        float_format="%.10g",
        compression=packing if str(path).endswith(".gz") else None,
    )
    write_bytes(path, stream.getvalue())


def write_checked_frame(frame: pd.DataFrame, path: PathLike) -> None:
    """Write CSV that later jobs read. Only its checksum can show that whole rows were lost."""
    write_frame(frame, path)
    digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    write_bytes(_checksum_file(Path(path)), digest.encode())


# --- summary.csv and scores.csv.gz: the headline scores, and every score behind them.

_SUMMARY = "experiment corpus method metric mean ci_low ci_high n published"
_SCORES = "experiment corpus document method variant seed metric value condition"


def summary(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """Return the rows that the config asks to see, under names such as c99_tuned."""
    rows = estimates[(estimates["row"] != "") & estimates["condition"].isin(["", NATURAL.name])]
    changes = effects[effects["experiment"] == "controlled"].rename(columns={"case": "corpus"})
    changes = changes.merge(rows[["corpus", "method", "row"]].drop_duplicates())
    changes["metric"] += "_effect_" + changes["effect"]
    both = pd.concat([rows, changes])
    named = both.assign(method=both["row"], corpus=both["corpus"].str.removesuffix(CONTROLLED))
    return named[_SUMMARY.split()]


def all_scores(parts: Mapping[tuple[str, str], DatasetScores]) -> pd.DataFrame:
    frames = {key: part.frame for key, part in parts.items() if len(part.frame)}
    if not frames:
        return pd.DataFrame(columns=_SCORES.split())
    columns = {}
    for name, first in next(iter(frames.values())).items():
        join = pd.api.types.union_categoricals if first.dtype == "category" else np.concatenate
        columns[name] = join([frame[name] for frame in frames.values()])
    owner = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames.values()])
    for name, labels in zip(("experiment", "corpus"), zip(*frames, strict=True), strict=True):
        columns[name] = pd.Categorical(labels)[owner]
    return pd.DataFrame(columns)[_SCORES.split()]

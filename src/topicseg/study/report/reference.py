"""Compares a run's tables and figures with the committed ones, or replaces those."""

import csv
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from matplotlib.image import imread

from topicseg.io.storage import load_json
from topicseg.study.runtime import manifest

# Room for another machine's rounding and fonts.
POINTS = 0.5
SHARE_OF_COUNT = 0.01
SHARE_OF_INK = 0.15
# UMAP magnifies the last bit of an embedding, and onnxruntime cannot be held to one processor's
# rounding. So for this method, another processor is like another seed.
_UNREPEATABLE = "bertopic"
_NUMBER = re.compile(r"([+-]?\d+(?:\.\d+)?)")
_KEPT = re.compile(r"tables/.*\.(csv|md)|figures/.*\.png|by_document/.*")
# These are checked through the tables and figures, which show the same numbers.
_UNCOMPARED = {"paper.pdf", "tables/estimates.csv.gz"}


def _same_cell(expected: str, found: str) -> bool:
    old, new = _NUMBER.split(expected), _NUMBER.split(found)
    return old[::2] == new[::2] and all(
        abs(float(a) - float(b)) <= (POINTS if "." in a + b else SHARE_OF_COUNT * abs(float(a)))
        for a, b in zip(old[1::2], new[1::2], strict=True)
    )


def _same_but_for_seeds(header: list[str], old: list[str], new: list[str]) -> bool:
    """Return whether two rows have the same labels, and intervals that meet."""
    if "ci_low" not in header:  # summary.csv has the same scores, with their intervals
        return _label(old) == _label(new)
    labels, ends = header.index("mean"), (header.index("ci_low"), header.index("ci_high"))
    low, high, new_low, new_high = (float(row[i] or "nan") for row in (old, new) for i in ends)
    return old[:labels] == new[:labels] and new_low <= high + POINTS and low <= new_high + POINTS


def _same_row(header: list[str], old: list[str], new: list[str]) -> bool:
    if len(old) != len(new):
        return False
    if any(cell.strip().lower().startswith(_UNREPEATABLE) for cell in old):
        return _same_but_for_seeds(header, old, new)
    return all(map(_same_cell, old, new))


def _label(row: list[str]) -> str:
    return next(filter(None, row), "")


def _by_label(rows: Iterable[list[str]]) -> list[tuple[int, list[str]]]:
    """Number the rows, and sort them by their first cell. A column of notes is left out."""
    found = list(rows)
    found = [row[:-1] for row in found] if found and found[0][-1:] == ["Notes"] else found
    return sorted(enumerate(found, 1), key=lambda row: _label(row[1]))


def _table_differences(reference: Path, table: Path) -> Iterator[str]:
    # Rounding may move a star, or the mark of the best, and swap two rows that are nearly level.
    lines = (re.sub("[*•]", "", p.read_text("utf-8")).splitlines() for p in (reference, table))
    expected, found = (
        _by_label(csv.reader(text, delimiter="|" if table.suffix == ".md" else ","))
        for text in lines
    )
    if len(expected) != len(found):
        yield f"{len(found)} rows, not {len(expected)}"
        return
    header = dict(expected).get(1, [])
    for (_, old), (number, new) in zip(expected, found, strict=True):
        if not _same_row(header, old, new):
            yield f"row {number} is {new}, not {old}"


def _figure_differences(reference: Path, figure: Path) -> Iterator[str]:
    old, new = (1 - imread(path)[..., :3] for path in (reference, figure))
    if old.shape != new.shape or np.abs(old - new).sum() > SHARE_OF_INK * old.sum():
        yield "the picture differs"


def _corpus_differences(reference: Path, scores: Path) -> Iterator[str]:
    """Compare only the corpus's digest, since the tables check the means of these scores."""
    if len({load_json(path, "by_document")["digest"] for path in (reference, scores)}) > 1:
        yield "the corpus differs"


_COMPARISONS = {
    "tables": _table_differences,
    "figures": _figure_differences,
    "by_document": _corpus_differences,
}


def _stored(reference: Path) -> set[str]:
    files = (path for path in reference.rglob("*") if path.is_file())
    return {path.relative_to(reference).as_posix() for path in files}


def _current(results: Path) -> set[str]:
    """List what the config makes now. Files that an earlier config left behind do not count."""
    made = manifest.read(results)
    return {name for name in made if _KEPT.fullmatch(name) or name in _UNCOMPARED}


def differences(reference: Path, results: Path) -> Iterator[str]:
    expected = _stored(reference)
    found = {name for name in _current(results) if (results / name).exists()}
    if not expected:
        yield f"{reference} holds no tables"
    for name in sorted(expected | found):
        if name not in expected & found:
            yield f"{name}: missing from {results if name in expected else reference}"
        elif name not in _UNCOMPARED:
            compare = _COMPARISONS[name.partition("/")[0]]
            yield from (f"{name}: {text}" for text in compare(reference / name, results / name))


def update(reference: Path, results: Path) -> None:
    current = _current(results)
    if not current or not all((results / name).exists() for name in current):
        sys.exit(f"{results} does not hold a finished study. Run make study first.")
    for name in _stored(reference) - current:
        (reference / name).unlink()
    for name in current:
        (reference / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(results / name, reference / name)


def main(action: str, reference: str, results: str) -> None:
    if action == "update":
        update(Path(reference), Path(results))
    if found := list(differences(Path(reference), Path(results))):
        sys.exit("\n".join([*found, f"{len(found)} differences from {reference}."]))
    print(f"{results} agrees with {reference}.")


if __name__ == "__main__":
    main(*sys.argv[1:])

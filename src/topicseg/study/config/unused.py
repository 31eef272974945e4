"""Refuses settings that would be accepted and then have no effect."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import yaml

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike
from topicseg.study.config.schema import Finder, Segmenter
from topicseg.study.predict.user_functions import asks_for, is_fitted
from topicseg.study.runtime.user_code import import_function

# --- Finds the mistakes in config files that are lost once Snakemake has merged them.

# The sections whose entries have names, and can be dropped with null.
SECTIONS = ("sources", "collections", "concept_spaces", "finders", "corpora", "cells", "segmenters")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _refuse_repeated_keys(node: yaml.Node | None, path: PathLike) -> None:
    lines: dict[str, int] = {}
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        line = key.start_mark.line + 1
        if (name := str(key.value)) in lines:
            raise TopicsegError(
                f"{path} has the key {name} on line {lines[name]} and again on line {line}, which "
                "would drop the first. Put both under one key."
            )
        lines[name] = line
        _refuse_repeated_keys(value, path)


def refuse_dropped_arguments(command_line: Sequence[str]) -> None:
    """Snakemake keeps only the last --config, and the last --configfile."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    for names in (("--config", "-C"), ("--configfile", "--configfiles")):
        parser.add_argument(*names, nargs="*", action="append", default=[[]])
    for option, (*earlier, last) in vars(parser.parse_known_args(command_line)[0]).items():
        if lost := [value for values in earlier for value in values if value not in last]:
            raise TopicsegError(
                f"a second --{option} would drop {lost[0]}. Put all values after one --{option}."
            )


def defined_entries(paths: Iterable[PathLike]) -> dict[str, set[str]]:
    """Return the names that the files give an entry, by section. A repeated key is an error."""
    defined: dict[str, set[str]] = {section: set() for section in SECTIONS}
    for path in paths:
        text = Path(path).read_bytes()
        _refuse_repeated_keys(yaml.compose(text, _LOADER), path)
        content = yaml.load(text, _LOADER) or {}
        for section, names in defined.items():
            if isinstance(entries := content.get(section), dict):
                names.update(name for name, entry in entries.items() if entry is not None)
    return defined


# --- Refuses a key that would have no effect beside the other keys of its entry.

# The built-in methods that never look at what a key supplies. A test runs them to check this.
SEGMENTERS_WITHOUT_VECTORS = (
    *("c99", "texttiling", "u00", "bayesseg"),
    *("even", "random", "no_boundary"),
)
_ON_COUNTS_ALONE = ("bow_cem", "salton", "lda", "nmf", "kmeans_lsa", "sib", "majority", "random")
FINDERS_WITHOUT = {
    "concepts": (*_ON_COUNTS_ALONE, "topicseg", "kmeans", "bertopic"),
    "embeddings": (*_ON_COUNTS_ALONE, "cos_cem"),
    "ordered": (*_ON_COUNTS_ALONE, "cos_cem", "kmeans", "bertopic"),
}
_FOR_RUNNING = ("params", "tune", "vectors", "thresholds", "threshold_from", "seeded", "curves")
_ARGUMENTS = {"seeded": "seed", "vectors": "vectors", "thresholds": "threshold"}  # of a function

Unused = Iterator[tuple[str, str]]  # each key that would have no effect, with the reason


def _of_segmenter(entry: Segmenter) -> Unused:
    if entry.predictions is not None:
        keys = ("method", "function", "threshold", "committed", *_FOR_RUNNING)
        yield from ((key, "on stored predictions") for key in keys)
    if entry.committed:
        yield from ((key, "on committed predictions") for key in _FOR_RUNNING)
    if entry.method:
        yield "thresholds", "on a built-in method, which has its own"
    if entry.method in SEGMENTERS_WITHOUT_VECTORS:
        yield "vectors", f"on {entry.method}, which reads none"
    if entry.method == "no_boundary":
        yield from ((key, "where no cut is made") for key in ("threshold", "threshold_from"))
    if entry.threshold == "dev":
        yield "threshold_from", "beside threshold: dev"
    if entry.threshold == "own" and not entry.threshold_from:
        yield "thresholds", "without threshold: dev or both"
    if entry.function and not is_fitted(function := import_function(entry.function)):
        for key, argument in _ARGUMENTS.items():
            if not asks_for(function, argument):
                yield key, f"on {entry.function}, which has no argument `{argument}`"
        if asks_for(function, "threshold") and not entry.thresholds:
            yield "threshold", "without the values to try under `thresholds`"


def _of_finder(entry: Finder) -> Unused:
    if entry.sweep:
        yield "tune", "beside sweep"
    if entry.estimate_count:
        yield "themes", "beside estimate_count"
    if not entry.seeded:
        yield "seeds", "beside seeded: false"
    for key, methods in FINDERS_WITHOUT.items():
        if entry.method in methods:
            yield key, f"on {entry.method}"
    if entry.function:
        keys = ("concepts", "ordered", "terms")
        yield from ((key, "on a function, which is given the texts") for key in keys)
        if not asks_for(import_function(entry.function), "vectors"):
            yield "embeddings", f"on {entry.function}, which has no argument `vectors`"


def refuse_unused_keys(entry: Segmenter | Finder) -> None:
    given = entry.model_dump(exclude_defaults=True)
    for key, reason in _of_finder(entry) if isinstance(entry, Finder) else _of_segmenter(entry):
        if key in given:
            raise TopicsegError(f"{key} has no effect {reason}. Remove it, or set it to null.")

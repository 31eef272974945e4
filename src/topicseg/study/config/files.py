"""Finds the mistakes in config files that are lost once Snakemake has merged them."""

from collections.abc import Iterable
from pathlib import Path

import yaml

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike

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

"""Demo themes: the docstrings that come with scipy, labelled with their subpackage."""

import ast
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files as package_files
from pathlib import Path
from typing import Annotated

from annotated_types import Ge

from topicseg.study.data.corpus import Document

_SUBPACKAGES = ("interpolate", "linalg", "ndimage", "optimize", "signal", "stats")
_MIN_WORDS = 60


def _docstrings(subpackage: str) -> Iterator[tuple[str, str]]:
    for path in sorted(Path(str(package_files("scipy"))).glob(f"{subpackage}/*.py")):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                # Examples import the subpackage by name, which gives the label away.
                text = re.split(r"\nExamples\n", ast.get_docstring(node) or "")[0]
                text = re.sub(rf"scipy\.{subpackage}\.?", "", text)
                if len(text.split()) >= _MIN_WORDS:
                    yield f"{subpackage}/{path.stem}/{node.name}", text


def read(
    files: Mapping[str, bytes], *, per_theme: Annotated[int, Ge(1)] = 60
) -> Iterator[Document]:
    for subpackage in _SUBPACKAGES:
        for (name, text), _ in zip(_docstrings(subpackage), range(per_theme), strict=False):
            yield Document.of_sections(name, [[text]], [subpackage])

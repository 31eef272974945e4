"""A hash of the code that a job runs. Each rule passes it in `params`.

Snakemake watches a rule's script, but not the modules that the script imports. The hash covers
those modules, the modules that they import in turn, and the data files that topicseg ships. It
leaves out comments, docstrings and installed dependencies.
"""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from topicseg.core.errors import TopicsegError

_LIBRARY = "topicseg"
_INSTALLED = [Path(sysconfig.get_path(key)) for key in ("stdlib", "purelib", "platlib")]
_INSTALLED.append(Path(__file__).parents[2])
_DOCUMENTED = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class SourceFile(NamedTuple):
    package: str
    path: Path


@cache
def _locate(module: str) -> Path | None:
    """Find a module's file or a package's folder without importing it."""
    parent, _, last = module.rpartition(".")
    if module == _LIBRARY:
        return Path(__file__).parents[2]
    if parent:
        folder = _locate(parent)
        spec = PathFinder.find_spec(last, [str(folder)]) if folder and folder.is_dir() else None
    else:
        spec = PathFinder.find_spec(module, [*sys.path, str(Path.cwd())]) or find_spec(module)
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    return Path(spec.origin) if spec and spec.has_location and spec.origin else None


@cache
def _source_files(module: str) -> list[SourceFile]:
    """List the files of a module.

    A user's package counts whole, since it may load any file by name, and so does topicseg itself.
    """
    place, parent = _locate(module), module.rpartition(".")[0]
    if place is None:
        return []
    found = [] if place.is_dir() else [SourceFile(parent, place)]
    pattern = "__init__.py" if module.startswith(f"{_LIBRARY}.") else "**/*.py"
    for path in place.glob(pattern) if place.is_dir() else ():
        found.append(SourceFile(".".join([module, *path.parent.relative_to(place).parts]), path))
    while parent not in ("", _LIBRARY):
        found.append(SourceFile(parent, Path(_locate(parent) or "", "__init__.py")))
        parent = parent.rpartition(".")[0]
    return [file for file in found if file.path.exists()]


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            yield f"{module}.{alias.name}" if _locate(f"{module}.{alias.name}") else module


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a tree, but not its expressions, which hold no import, nor what only types need."""
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        return
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


def parse(path: Path) -> ast.Module:
    """Parse a module, and leave out its docstrings."""
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise TopicsegError(f"{path}, line {error.lineno}: {error.msg}.") from error
    for node in _statements(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            node.body.pop(0)
    return tree


def is_installed(path: Path) -> bool:
    """Return whether a file belongs to Python, to an installed package or to topicseg."""
    return "site-packages" in path.parts or any(map(path.is_relative_to, _INSTALLED))


@cache
def _read(file: SourceFile) -> tuple[str, set[str]]:
    """Return the hash of one file, and the modules that it imports."""
    source = file.path.read_bytes()
    if file.path.suffix != ".py":
        return hashlib.sha256(source).hexdigest(), set()
    tree = parse(file.path)
    digest = hashlib.sha256(ast.dump(tree).encode())
    # A file beside the user's own module may be its log, and is left to watched_files.py.
    for other in sorted(file.path.parent.iterdir()) if is_installed(file.path) else ():
        if other.suffix != ".py" and other.name.encode() in source and other.is_file():
            digest.update(other.read_bytes())
    imported = {module for node in _statements(tree) for module in _imported(node, file.package)}
    return digest.hexdigest(), imported


@cache
def _is_dependency(package: str) -> bool:
    place = None if package in sys.stdlib_module_names else _locate(package)
    return place is None or is_installed(place)


@cache
def code_hash(script: Path, *modules: str) -> str:
    """Hash a script together with `modules`, which are those that it loads by name or by path."""
    scripts = [script, *(Path(module) for module in modules if module.endswith(".py"))]
    modules = tuple(module for module in modules if not module.endswith(".py"))
    for module in modules:
        if _locate(module) is None:
            raise TopicsegError(f"The module {module} cannot be found.")
    own = {_LIBRARY, *(module.partition(".")[0] for module in modules)}
    pending = [SourceFile("", path) for path in scripts]
    pending += (file for module in modules for file in _source_files(module))
    hashes: dict[SourceFile, str] = {}
    while pending:
        file = pending.pop()
        if file in hashes:
            continue
        hashes[file], imported = _read(file)
        for module in imported:
            top = module.partition(".")[0]
            if top in own or not _is_dependency(top):
                pending += _source_files(module)
    named = sorted((file.package, file.path.name, digest) for file, digest in hashes.items())
    return hashlib.sha256(repr(named).encode()).hexdigest()[:16]

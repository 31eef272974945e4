"""A hash of the code that a job runs, since Snakemake does not watch imported modules.

Of topicseg's shared modules, only the definitions that the job can reach count, so a new function
reruns nothing. A module that is named outright counts whole, with every file of its package, and so
does any of the user's own code that it imports. Comments and docstrings never count.
"""

import ast
import hashlib
import re
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from topicseg.errors import TopicsegError
from topicseg.storage import write_text

_LIBRARY = "topicseg"
_INSTALLED = [Path(sysconfig.get_path(key)) for key in ("stdlib", "purelib", "platlib")]
_WHOLE = "*"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Reference(NamedTuple):
    module: str
    name: str = _WHOLE


@dataclass
class Definition:
    code: str = ""
    uses: set[Reference] = field(default_factory=set)


@cache
def _location(module: str) -> Path | None:
    """A module's file or a package's folder, found without importing anything."""
    parent, _, last = module.rpartition(".")
    if module == _LIBRARY:
        return Path(__file__).parents[1]
    if parent:
        folder = _location(parent)
        spec = PathFinder.find_spec(last, [str(folder)]) if folder and folder.is_dir() else None
    else:
        spec = PathFinder.find_spec(module, [*sys.path, str(Path.cwd())]) or find_spec(module)
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    return Path(spec.origin) if spec and spec.has_location and spec.origin else None


def _imports(node: ast.AST, package: str) -> Iterator[tuple[str, Reference]]:
    """Each name that an import binds, and what it stands for."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.asname or alias.name.split(".")[0], Reference(alias.name)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            yield alias.asname or alias.name, Reference(module, alias.name)


def _defined_name(statement: ast.stmt) -> str:
    """Statements that define no one name may do anything, and go under ""."""
    if isinstance(statement, _DEFINITIONS):
        return statement.name
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _is_data_file(folder: Path, value: object) -> bool:
    """Whether a constant names a file beside its module, such as a model's weights."""
    is_name = isinstance(value, str) and re.fullmatch(r"[\w-]{1,50}\.(?!py$)\w{1,5}", value)
    return bool(is_name) and folder != Path.cwd() and (folder / str(value)).is_file()


@cache
def _definitions(module: str, path: Path) -> dict[str, Definition]:
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise TopicsegError(f"{path}, line {error.lineno}: {error.msg}.") from error
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, *_DEFINITIONS)) and ast.get_docstring(node) is not None:
            node.body.pop(0)
    found = {"": Definition()}
    for statement in tree.body:
        if bound := list(_imports(statement, package)):
            for name, target in bound:
                found.setdefault(name, Definition()).uses.add(target)
                found[name].code += repr(target)
            continue
        definition = found.setdefault(_defined_name(statement), Definition())
        definition.code += ast.dump(statement)
        for node in ast.walk(statement):
            definition.uses.update(target for _, target in _imports(node, package))
            if isinstance(node, ast.Name):
                definition.uses.add(Reference(module, node.id))
            elif isinstance(node, ast.Constant) and _is_data_file(path.parent, node.value):
                definition.code += _digest(path.parent / str(node.value))
    return found


@cache
def _is_watched(module: str, roots: frozenset[str]) -> bool:
    """Installed dependencies are not: an upgrade reruns nothing."""
    root = module.split(".")[0]
    if root in roots:
        return True
    place = None if root in sys.stdlib_module_names else _location(root)
    return place is not None and not any(map(place.is_relative_to, _INSTALLED))


@cache
def _resolve(reference: Reference) -> Definition:
    module, name = reference
    place = _location(module)
    if place is None:
        if module.startswith(f"{_LIBRARY}."):
            raise TopicsegError(f"The module {module} cannot be found.")
        return Definition()  # an optional import of the user's
    if name != _WHOLE and place.is_dir() and name and _location(f"{module}.{name}"):
        return Definition(uses={Reference(f"{module}.{name}"), Reference(module, "")})
    source = place / "__init__.py" if place.is_dir() else place
    if source.suffix != ".py" or not source.exists():
        return Definition(_digest(source) if source.exists() else "")
    definitions = _definitions(module, source)
    is_library = module.split(".")[0] == _LIBRARY
    if name != _WHOLE and is_library:
        own = definitions.get(name, Definition())
        return Definition(own.code, own.uses | {Reference(module, "")})
    parent = module.rpartition(".")[0]
    uses = {use for definition in definitions.values() for use in definition.uses}
    return Definition(
        repr({key: definition.code for key, definition in definitions.items()}),
        {use for use in uses if use.module != module}
        | ({Reference(parent)} if parent and not is_library else set()),
    )


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _package_files(module: str) -> tuple[list[Reference], dict[str, str]]:
    """The modules of a named package, and the hashes of its data files."""
    place = _location(module)
    if place is None:
        raise TopicsegError(f"The module {module} cannot be found.")
    modules, data = [Reference(module)], {}
    for path in sorted(place.rglob("*")) if place.is_dir() else ():
        inner = path.relative_to(place)
        if path.suffix == ".py" and path.stem != "__init__":
            modules.append(Reference(".".join([module, *inner.with_suffix("").parts])))
        elif path.is_file() and path.suffix not in (".py", ".pyc") and path.name[0] != ".":
            data[f"{module}/{inner.as_posix()}"] = _digest(path)
    return modules, data


@cache
def fingerprint(script: Path, *modules: str) -> str:
    """Covers the script, `modules`, and whatever those use."""
    roots = frozenset({_LIBRARY, *(module.split(".")[0] for module in modules)})
    own = _definitions("", script)
    hashes = {"": repr({name: definition.code for name, definition in own.items()})}
    pending = [use for definition in own.values() for use in definition.uses if use.module]
    for module in modules:
        parts, data = _package_files(module)
        pending += parts
        hashes |= data
    seen = set()
    while pending:
        reference = pending.pop()
        if reference not in seen and _is_watched(reference.module, roots):
            seen.add(reference)
            definition = _resolve(reference)
            hashes[":".join(reference)] = definition.code
            pending += definition.uses
    return hashlib.sha256(repr(sorted(hashes.items())).encode()).hexdigest()[:16]


@cache
def _library_digest() -> str:
    root = Path(__file__).parents[1]
    files = sorted(path for path in root.rglob("*.*") if path.suffix != ".pyc" and path.is_file())
    digests = [(path.relative_to(root).as_posix(), _digest(path)) for path in files]
    return hashlib.sha256(repr((sys.version, digests)).encode()).hexdigest()


@cache
def remembered_fingerprint(folder: Path, script: Path, *modules: str) -> str:
    """The same without parsing, while no byte of the library or the script has changed."""
    if any(module.split(".")[0] != _LIBRARY for module in modules):
        return fingerprint(script, *modules)
    path = folder / hashlib.sha256(repr((script.name, modules)).encode()).hexdigest()[:16]
    state = f"{_library_digest()} {_digest(script)} "
    if path.exists() and (kept := path.read_text()).startswith(state):
        return kept.removeprefix(state)
    found = fingerprint(script, *modules)
    write_text(path, state + found)
    return found

"""A hash of the code that a job runs, since Snakemake does not watch imported modules."""

import ast
import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


def _source_file(module: str) -> Path | None:
    try:
        spec = find_spec(module)
    except (ImportError, AttributeError):  # the name of a function or class, not of a module
        return None
    return Path(spec.origin) if spec and spec.origin and spec.origin.endswith(".py") else None


@cache
def _read(path: Path) -> tuple[str, frozenset[str]]:
    """The hash of a file's code, without comments and docstrings, and the names that it imports."""
    tree, imported = ast.parse(path.read_bytes()), set()
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            node.body.pop(0)
        elif isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            package = [path.parent.name] if node.level else []
            module = ".".join(package + ([node.module] if node.module else []))
            imported |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest(), frozenset(imported)


def _is_own(module: str, roots: set[str]) -> bool:
    root = module.split(".")[0]
    return root in roots or (len(roots) > 1 and Path(f"{root}.py").exists())


@cache
def _file_of(module: str) -> Path | None:
    if not module.startswith("topicseg."):
        return _source_file(module)
    # Found by path: importing parents would load spaCy and matplotlib just to plan the run.
    path = Path(__file__).parents[2].joinpath(*module.split(".")).with_suffix(".py")
    return path if path.exists() else None


@cache
def fingerprint(script: Path, *modules: str) -> str:
    """Covers the script's imports and `modules`, and whatever those import from their packages."""
    roots = {"topicseg", *(module.split(".")[0] for module in modules)}
    pending, hashes = [*_read(script)[1], *modules], {}
    while pending:
        module = pending.pop()
        if module not in hashes and _is_own(module, roots) and (path := _file_of(module)):
            hashes[module], imported = _read(path)
            pending += imported
    return hashlib.sha256(repr(sorted(hashes.items())).encode()).hexdigest()[:16]

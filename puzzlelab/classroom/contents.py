"""Gathering the files of a delivery, as texts by their names in the zip file."""

import ast
from collections.abc import Sequence
from pathlib import Path

import puzzlecore

_CORE = Path(puzzlecore.__file__).parent


def read(paths: Sequence[Path]) -> dict[str, str]:
    """Read files that go to the top of the delivery."""
    return {path.name: path.read_text("utf-8") for path in paths}


def needed_of_core(scripts: Sequence[Path]) -> dict[str, str]:
    """Read the part of puzzlecore that these scripts need, however indirectly."""
    found = set(scripts)
    unread = list(scripts)
    while unread:
        for needed in _needs(unread.pop()) - found:
            found.add(needed)
            if needed.suffix == ".py":
                unread.append(needed)

    packed = {}
    for path in sorted(found):
        if _CORE in path.parents:
            packed[path.relative_to(_CORE.parent).as_posix()] = path.read_text("utf-8")
    return packed


def _needs(module: Path) -> set[Path]:
    """Find the files of puzzlecore that a module imports, and the data files that it names."""
    beside = {}
    if _CORE in module.parents:
        beside = {path.name: path for path in module.parent.iterdir()}
    candidates = []
    for node in ast.walk(ast.parse(module.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                candidates += _files_on_the_way(f"{node.module}.{alias.name}")
        elif isinstance(node, ast.Constant) and node.value in beside:
            candidates.append(beside[str(node.value)])
    return {path for path in candidates if _CORE in path.parents and path.is_file()}


def _files_on_the_way(dotted_name: str) -> list[Path]:
    """List the files that importing a.b may run: a/__init__.py, a.py, a/b/__init__.py, a/b.py."""
    files = []
    folder = _CORE.parent
    for name in dotted_name.split("."):
        files += [folder / name / "__init__.py", folder / f"{name}.py"]
        folder = folder / name
    return files

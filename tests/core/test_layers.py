"""Imports point one way, only commands print, and only one module ends the process."""

import ast

import pytest
from support import ROOT

import puzzlelab


def sources(*names):
    paths = [
        p for name in names for p in [ROOT / name, *(ROOT / name).rglob("*.py")] if p.is_file()
    ]
    assert paths
    return {p.relative_to(ROOT).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def imported(tree):
    """Wherever the import stands, even inside a function."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def called(tree):
    return {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}


def test_the_reading_of_imports_sees_a_hidden_one():
    assert imported(ast.parse("def f():\n from puzzlelab import api")) == {"puzzlelab.api"}


@pytest.mark.parametrize(
    ("layer", "above"),
    [
        ("puzzlecore", {"hourmaze", "masyu", "puzzlelab"}),
        ("hourmaze.py", {"masyu", "puzzlelab"}),
        ("masyu", {"hourmaze", "puzzlelab"}),
    ],
)
def test_imports_point_down(layer, above):
    for name, tree in sources(layer).items():
        assert not {module.split(".")[0] for module in imported(tree)} & above, name


def test_only_commands_print():
    printers = (
        "puzzlelab/commands/",
        "puzzlelab/cli.py",
        "puzzlelab/__main__.py",
        "puzzlecore/cli/",
    )
    for name, tree in sources("puzzlelab", "puzzlecore").items():
        if not name.startswith(printers):
            uses = {m for m in imported(tree) if m.startswith(("puzzlecore.cli", "puzzlelab.comm"))}
            assert uses <= {"puzzlecore.cli.process"}, name
            assert not called(tree) & {"print", "sys.exit", "sys.stdout.write"}, name


def test_one_module_takes_signals_and_exits_hard():
    trees = sources("hourmaze.py", "masyu", "puzzlecore", "puzzlelab")
    found = [name for name, tree in trees.items() if called(tree) & {"os._exit", "signal.signal"}]
    assert found == ["puzzlecore/cli/process.py"]


def test_no_submodule_would_replace_a_function():
    assert not {path.stem for path in (ROOT / "puzzlelab").iterdir()} & set(puzzlelab.__all__)

"""The shape of the source: which module may import which, and who may print or exit."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest
from support import DOM1, MASYU02, ROOT

import puzzlelab

LAYERS = ("hourmaze.py", "masyu", "puzzlecore", "puzzlelab")
KIND_NAMES = {"hourmaze", "masyu"}
FOR_PLAYERS = [f"puzzlelab.{name}" for name in ("hints", "generator", "page")]
FOR_TEACHERS = [f"puzzlelab.{name}" for name in ("judge", "diagnosis", "classroom")]


@cache
def modules():
    """The syntax tree of each module of the product, by its dotted name."""
    found = {}
    for layer in LAYERS:
        for path in [ROOT / layer] if layer.endswith(".py") else (ROOT / layer).rglob("*.py"):
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            found[name.removesuffix(".__init__")] = ast.parse(path.read_text("utf-8"))
    return found


@cache
def nodes(tree):
    return list(ast.walk(tree))


def within(name, *packages):
    return any(name == package or name.startswith(f"{package}.") for package in packages)


def imported(tree):
    """The project's modules that a tree imports, even in a function or only for its types."""
    names = set()
    for node in nodes(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                names.add(submodule if submodule in modules() else node.module)
    return names & modules().keys()


def called(tree):
    return {ast.unparse(node.func) for node in nodes(tree) if isinstance(node, ast.Call)}


def test_the_reading_of_imports_sees_a_hidden_one():
    assert imported(ast.parse("def f():\n from puzzlelab import api")) == {"puzzlelab.api"}
    assert imported(ast.parse("if X:\n from puzzlelab.api import load")) == {"puzzlelab.api"}


def test_imports_make_no_circle():
    graph = {name: imported(tree) for name, tree in modules().items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


@pytest.mark.parametrize(
    ("importers", "forbidden"),
    [
        (["hourmaze"], ["masyu", "puzzlecore", "puzzlelab"]),
        (["puzzlecore"], ["masyu", "puzzlelab"]),
        (FOR_PLAYERS, FOR_TEACHERS),
        (FOR_TEACHERS, FOR_PLAYERS),
        (["puzzlelab.judge"], ["puzzlelab.diagnosis", "puzzlelab.classroom"]),
        (["puzzlelab.diagnosis"], ["puzzlelab.classroom"]),
        (["masyu"], ["hourmaze", "puzzlecore.hourmaze", "puzzlelab"]),
        (["puzzlecore.masyu"], ["hourmaze", "puzzlecore.hourmaze"]),
        (["puzzlecore.hourmaze"], ["puzzlecore.masyu"]),
        (
            [
                f"puzzlecore.{name}"
                for name in ("command", "processes", "text", "sat", "asp", "picture")
            ],
            ["hourmaze", "puzzlecore.hourmaze", "puzzlecore.masyu", "puzzlecore.wrong_files"],
        ),
        (["puzzlelab.kinds.hourmaze"], ["puzzlelab.kinds.masyu", "masyu"]),
        (["puzzlelab.kinds.masyu"], ["puzzlelab.kinds.hourmaze", "hourmaze"]),
    ],
)
def test_imports_point_one_way(importers, forbidden):
    for name, tree in modules().items():
        if within(name, *importers):
            assert not [module for module in imported(tree) if within(module, *forbidden)], name


@pytest.mark.parametrize("kind", sorted(KIND_NAMES))
def test_a_puzzles_data_imports_no_sibling(kind):
    own = imported(modules()[f"puzzlelab.kinds.{kind}.puzzle"])
    assert not [module for module in own if within(module, "puzzlelab.kinds")]


def questions_about_the_kind(tree):
    """The places that name a kind, or compare a puzzle's kind with a constant."""
    found = []
    for node in nodes(tree):
        if isinstance(node, ast.Constant) and node.value in KIND_NAMES:
            found.append(ast.unparse(node))
        elif isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            asks = any(ast.unparse(side).endswith("puzzle.kind") for side in sides)
            if asks and any(isinstance(side, ast.Constant) for side in sides):
                found.append(ast.unparse(node))
    return found


def test_the_search_for_questions_finds_one():
    assert questions_about_the_kind(ast.parse("WORDS['masyu']"))
    assert questions_about_the_kind(ast.parse("if puzzle.kind != 'tents': pass"))


def test_nothing_outside_kinds_asks_which_kind_it_has():
    assert {puzzlelab.load(path).kind for path in (DOM1, MASYU02)} == KIND_NAMES
    of_one_kind = ["hourmaze", "masyu", "puzzlecore.hourmaze", "puzzlecore.masyu"]
    of_one_kind += [f"puzzlelab.kinds.{kind}" for kind in KIND_NAMES]
    for name, tree in modules().items():
        if within(name, "puzzlelab") and not within(name, "puzzlelab.kinds"):
            assert not [module for module in imported(tree) if within(module, *of_one_kind)], name
            assert not questions_about_the_kind(tree), name


def test_no_private_module_of_python_is_imported():
    for name, tree in modules().items():
        for node in nodes(tree):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("_") for alias in node.names), name
            elif isinstance(node, ast.ImportFrom):
                assert node.module == "__future__" or not node.module.startswith("_"), name


def test_only_commands_print():
    commands = ["puzzlelab.commands", "puzzlelab.cli", "puzzlelab.__main__"]
    commands += [
        "puzzlecore.command",
        "puzzlecore.hourmaze.command",
        "puzzlecore.hourmaze.__main__",
    ]
    for name, tree in modules().items():
        if within(name, "puzzlelab", "puzzlecore") and not within(name, *commands):
            uses = {module for module in imported(tree) if within(module, *commands)}
            assert uses <= {"puzzlecore.command.signals"}, name
            assert not called(tree) & {"print", "sys.exit", "sys.stdout.write"}, name


def test_one_module_takes_signals_and_exits_hard():
    found = [
        name for name, tree in modules().items() if called(tree) & {"os._exit", "signal.signal"}
    ]
    assert found == ["puzzlecore.command.signals"]


def test_no_submodule_would_replace_a_function():
    assert not {path.stem for path in (ROOT / "puzzlelab").iterdir()} & set(puzzlelab.__all__)


def test_no_module_is_imported_by_a_string():
    for name, tree in modules().items():
        assert not called(tree) & {"__import__", "import_module", "importlib.import_module"}, name


def test_a_folder_has_at_most_fifteen_files():
    for package in LAYERS[1:]:
        for marker in (ROOT / package).rglob("__init__.py"):
            files = [path for path in marker.parent.iterdir() if path.is_file()]
            files = [path.name for path in files if path.name not in ("__init__.py", "py.typed")]
            assert len(files) <= 15, files


def test_a_name_means_one_class():
    homes = defaultdict(list)
    for name, tree in modules().items():
        if name == "hourmaze":  # it stands alone, so it repeats a few
            continue
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}

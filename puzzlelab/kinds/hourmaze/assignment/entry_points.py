"""Guessing how the programs of an Hour Maze delivery are built and started. Runs in a worker."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from puzzlelab.classroom.grader import Contents, FoundPrograms
from puzzlelab.classroom.inventory import suffix_of
from puzzlelab.classroom.launching import Launch

_INTERPRETERS = {".py": sys.executable, ".sh": "bash", ".js": "node", ".pl": "perl", ".rb": "ruby"}
_COMPILERS = {".c": "cc", ".cpp": "c++", ".cc": "c++"}
_TAKES_A_FILE = re.compile(r"(?i)argv|argparse|\bargs\b|\$\{?[1@]|click|typer|__main__|\bmain\s*\(")
_MAIN_FUNCTION = re.compile(r"\bmain\s*\(")
_JAVA_PACKAGE = re.compile(r"(?m)^\s*package\s+(?P<name>[\w.]+)")
_IMPORTS_JUNIT = re.compile(r"(?m)^\s*import\s+(static\s+)?(org\.)?junit\.")
_MOST_LAUNCHES = 12


def find_programs(contents: Contents, build: Sequence[str]) -> FoundPrograms:
    """List the ways in which a delivery might be run, the likeliest first."""
    _save_java_as_utf8(contents)
    builds = _by_building(contents, build)
    launches = list(builds)
    for path in _main_files(contents.code):
        if suffix_of(path) in _COMPILERS:
            folder = Path(_folder_of(contents, path))
            if not any(folder.is_relative_to(launch.folder) for launch in builds):
                launches.append(_by_compiling(contents, path))
        elif suffix_of(path) == ".java":
            launches.append(_by_java(contents, path, build))
        else:
            launches += _by_interpreting(contents, path, build)
    launches = _folders_in_turn(launches)
    notes = []
    if len(launches) > _MOST_LAUNCHES:
        notes.append(
            f"of {len(launches)} ways to start a program, at most {_MOST_LAUNCHES} were tried"
        )
    return FoundPrograms(launches[:_MOST_LAUNCHES], notes)


def _folders_in_turn(launches: Sequence[Launch]) -> list[Launch]:
    """Put each folder's likeliest program first, so that one half cannot crowd out the other."""
    rounds: dict[int, list[Launch]] = {}
    seen: Counter[str] = Counter()
    for launch in launches:
        folder = os.path.dirname(launch.name)
        rounds.setdefault(seen[folder], []).append(launch)
        seen[folder] += 1
    return [launch for one_round in rounds.values() for launch in one_round]


def _save_java_as_utf8(contents: Contents) -> None:
    """Rewrite the unpacked Java files: javac takes one encoding for all, and no byte-order mark."""
    for path, text in contents.code.items():
        if suffix_of(path) == ".java":
            Path(contents.root, path).write_bytes(text.encode(errors="replace"))


def _main_files(code: dict[str, str]) -> list[str]:
    """List the files that may be the main program, the likeliest first."""

    def stem(path: str) -> str:
        return re.sub(r"[\W_]", "", PurePath(path).stem).lower()

    def may_be_main(path: str) -> bool:
        if suffix_of(path) == ".java" or suffix_of(path) in _COMPILERS:
            return bool(_MAIN_FUNCTION.search(code[path]))
        if stem(path) in ("hourmaze", "main"):
            return True
        if PurePath(path).name.startswith("test_"):
            return False
        is_in_package = PurePath(path).with_name("__init__.py").as_posix() in code
        is_inner_module = is_in_package and any(_is_above(other, path) for other in code)
        return not is_inner_module and bool(_TAKES_A_FILE.search(code[path]))

    paths = [path for path in code if may_be_main(path)]
    return sorted(
        paths,
        key=lambda path: (  # False sorts before True
            stem(path) != "hourmaze",
            stem(path) != "main" and "maze" not in stem(path),
            not suffix_of(path),  # such a script often only starts another
        ),
    )


def _is_above(script: str, module: str) -> bool:
    """Tell whether a Python script lies in a folder above a module's, and so may import it."""
    return suffix_of(script) == ".py" and PurePath(script).parent in PurePath(module).parent.parents


def _folder_of(contents: Contents, path: str) -> str:
    return os.path.dirname(os.path.normpath(os.path.join(contents.root, path)))


def _by_building(contents: Contents, build: Sequence[str]) -> list[Launch]:
    """Run what each makefile makes, or what the teacher's build command does."""
    names = ("makefile", "gnumakefile")
    makefiles = [path for path in contents.texts if os.path.basename(path).lower() in names]
    makefiles = [path for path in makefiles if _has_code_below(contents, path)]
    if makefiles:
        # -B trusts no delivered binary, and with -k one half's failure does not stop the other.
        command = build or ["make", "-B", "-k"]
        return [
            Launch(path, contents.root, _folder_of(contents, path), (), command)
            for path in makefiles
        ]
    if not build or not contents.code:
        return []
    path = min(contents.code)
    named = {_folder_of(contents, path): path}  # by folder
    for main in _main_files(contents.code):
        if suffix_of(main) in _COMPILERS:
            named.setdefault(_folder_of(contents, main), main)
    top = os.path.commonpath([_folder_of(contents, text) for text in contents.texts])
    named.setdefault(top, path)  # as for tools/make.py
    return [Launch(name, contents.root, folder, (), build) for folder, name in named.items()]


def _has_code_below(contents: Contents, makefile: str) -> bool:
    """Tell a program's makefile from a report's, by the code that it may build."""
    folder = PurePath(makefile).parent
    if folder.name == "build":
        folder = folder.parent
    return not contents.code or any(PurePath(path).is_relative_to(folder) for path in contents.code)


def _by_compiling(contents: Contents, main: str) -> Launch:
    """Compile a C or C++ file with those beside it that have no main function of their own."""
    build = [_COMPILERS[suffix_of(main)], "-O2", "-o", "hourmaze"]
    for path, text in contents.code.items():
        is_beside = os.path.dirname(path) == os.path.dirname(main)
        is_part = path == main or not _MAIN_FUNCTION.search(text)
        if is_beside and is_part and suffix_of(path) == suffix_of(main):
            build.append(f"./{os.path.basename(path)}")
    build.append("-lm")
    return Launch(main, contents.root, _folder_of(contents, main), (), build)


def _by_java(contents: Contents, main: str, build: Sequence[str]) -> Launch:
    folder = _folder_of(contents, main)
    main_class = PurePath(main).stem
    package = _JAVA_PACKAGE.search(contents.code[main])
    if package:
        main_class = f"{package['name']}.{main_class}"
    # javac gets the files beside the main one, and looks for other classes as it needs them.
    files = []
    roots = [_source_root(contents, main)]
    for path, text in contents.code.items():
        if suffix_of(path) != ".java" or _IMPORTS_JUNIT.search(text):
            continue
        if _source_root(contents, path) not in roots:
            roots.append(_source_root(contents, path))
        is_beside = os.path.dirname(path) == os.path.dirname(main)
        if path == main or (is_beside and not _MAIN_FUNCTION.search(text)):
            files.append(os.path.join(".", os.path.basename(path)))
    source_path = os.pathsep.join(os.path.relpath(root, folder) for root in roots)
    javac = ["javac", "-encoding", "UTF-8", "-sourcepath", source_path, "-d", ".", *files]
    return Launch(main, contents.root, folder, ["java", "-cp", ".", main_class], build or javac)


def _source_root(contents: Contents, path: str) -> str:
    """Return the folder where a Java file's package begins, as src for src/a/b/Main.java."""
    folder = _folder_of(contents, path)
    package = _JAVA_PACKAGE.search(contents.code[path])
    if package:
        return folder.removesuffix(os.sep + package["name"].replace(".", os.sep))
    return folder


def _by_interpreting(contents: Contents, script: str, build: Sequence[str]) -> list[Launch]:
    """Run a script in its own folder, and one folder up, as for src/main.py."""
    interpreter = _interpreter(script, contents.code[script])
    if interpreter is None:
        return []
    command = [interpreter, os.path.join(contents.root, script)]
    beside = _folder_of(contents, script)
    folders = [beside]
    if beside != contents.root:
        folders.append(os.path.dirname(beside))
    return [Launch(script, contents.root, folder, command, build) for folder in folders]


def _interpreter(path: str, text: str) -> str | None:
    """Find a script's interpreter by its suffix, or else by its #! line."""
    if suffix_of(path) in _INTERPRETERS:
        return _INTERPRETERS[suffix_of(path)]
    if not text.startswith("#!"):
        return None
    first_line, _, _ = text.partition("\n")
    command = os.path.basename(first_line.replace("env ", "").removeprefix("#!").strip())
    name, _, _ = command.partition(" ")
    return sys.executable if name.startswith("python") else shutil.which(name)

"""Guessing how the SAT program of an Hour Maze delivery is built and started. Runs in a worker."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import PurePath

from puzzlelab.grading.grader import Contents, FoundPrograms
from puzzlelab.grading.launching import Launch
from puzzlelab.grading.survey import suffix_of

_INTERPRETERS = {".py": sys.executable, ".sh": "bash", ".js": "node", ".pl": "perl", ".rb": "ruby"}
_COMPILERS = {".c": "cc", ".cpp": "c++", ".cc": "c++"}
_TAKES_A_FILE = re.compile(r"(?i)argv|argparse|\bargs\b|\$\{?[1@]|click|typer|__main__|\bmain\s*\(")
_MAIN_FUNCTION = re.compile(r"\bmain\s*\(")
_JAVA_PACKAGE = re.compile(r"(?m)^\s*package\s+(?P<name>[\w.]+)")
_CLASP = re.compile(r"(?i)clasp|\bp cnf")
_CLINGO = re.compile(r"(?i)clingo|\.lp\b")
_MOST_LAUNCHES = 4


def find_programs(contents: Contents, build: Sequence[str]) -> FoundPrograms:
    """List the ways in which a delivery might be run, the likeliest first."""
    launches = _by_building(contents, build)
    for path in _main_files(contents.code):
        if suffix_of(path) in _COMPILERS and not launches:
            launches.append(_by_compiling(contents, path))
        elif suffix_of(path) == ".java":
            launches.append(_by_java(contents, path, build))
        else:
            launches += _by_interpreting(contents, path, build)
    # A working driver for clingo must not stand in for a SAT program that fails.
    for_sat = [launch for launch in launches if not _is_asp_half(launch.name, contents.code)]
    launches = for_sat or launches
    notes = []
    if launches and not _mentions_clasp(contents.code):
        notes.append("no source file mentions clasp")
    return FoundPrograms(launches[:_MOST_LAUNCHES], notes)


def _main_files(code: dict[str, str]) -> list[str]:
    """List the files that may be the main program, the likeliest first."""

    def stem(path: str) -> str:
        return re.sub(r"[\W_]", "", PurePath(path).stem).lower()

    paths = [path for path in code if stem(path) == "hourmaze" or _TAKES_A_FILE.search(code[path])]
    return sorted(
        paths,
        key=lambda path: (  # False sorts before True
            stem(path) != "hourmaze",
            stem(path) != "main" and "maze" not in stem(path),
            "clasp" not in code[path],
        ),
    )


def _folder_of(contents: Contents, path: str) -> str:
    return os.path.dirname(os.path.normpath(os.path.join(contents.root, path)))


def _by_building(contents: Contents, build: Sequence[str]) -> list[Launch]:
    """Run what a makefile makes, or what the teacher's build command does, if there is either."""
    names = ("makefile", "gnumakefile")
    makefiles = [path for path in contents.texts if os.path.basename(path).lower() in names]
    if makefiles:
        path = min(makefiles, key=lambda path: _is_asp_half(path, contents.code))
        folders = [_folder_of(contents, path)]
    elif build and contents.code:
        path = min(contents.code)
        folders = [_folder_of(contents, path)]
        top = os.path.commonpath([_folder_of(contents, text) for text in contents.texts])
        if top not in folders:  # as for tools/make.py
            folders.append(top)
    else:
        return []
    return [Launch(path, contents.root, folder, (), build or ["make", "-B"]) for folder in folders]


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
    javac = ["javac", "-d", "."]
    for path in contents.code:
        if suffix_of(path) == ".java":
            relative = os.path.relpath(os.path.join(contents.root, path), folder)
            javac.append(os.path.join(".", relative))
    return Launch(main, contents.root, folder, ["java", "-cp", ".", main_class], build or javac)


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


def _mentions_clasp(code: dict[str, str]) -> bool:
    return any(_CLASP.search(text) for text in code.values())


def _is_asp_half(path: str, code: dict[str, str]) -> bool:
    """Guess whether a program, or what a makefile builds, is for clingo and another for clasp."""
    own = code.get(path)
    if not own:  # a makefile stands for the code beside and below it
        folder = os.path.dirname(path)
        own = "".join(text for other, text in code.items() if other.startswith(folder))
    if _CLINGO.search(own) and not _CLASP.search(own) and _mentions_clasp(code):
        return True
    # Or the names tell, as in asp/main.py and sat/main.py.
    words = _words(path)
    return "asp" in words and "sat" not in words and any("sat" in _words(other) for other in code)


def _words(path: str) -> set[str]:
    return set(re.findall("[a-z]+", path.lower()))

"""What a submission holds, found by what its files are and not by their names. Runs in a worker."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from puzzlecore.asp import sources, syntax
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines
from puzzlelab.grading import likeness, submissions
from puzzlelab.grading.launching import Launch
from puzzlelab.grading.submissions import Submission

_INTERPRETERS = {
    ".py": sys.executable,
    ".sh": "bash",
    ".js": "node",
    ".pl": "perl",
    ".rb": "ruby",
}
_COMPILERS = {".c": "cc", ".cpp": "c++", ".cc": "c++"}
_CODE = (*_INTERPRETERS, *_COMPILERS, ".java", ".h", ".ml", ".rs", ".go", ".hs")
_MAY_BE_ASP = (".lp", ".asp", ".txt", ".pl", ".cl", ".clingo", "")
_RULE = re.compile(r":-\s*(not\s+)?(#count|[a-z]\w*\()")
_TAKES_A_FILE = re.compile(r"(?i)argv|argparse|\bargs\b|\$\{?[1@]|click|typer|__main__|\bmain\s*\(")
_CLASP, _CLINGO = re.compile(r"(?i)clasp|\bp cnf"), re.compile(r"(?i)clingo|\.lp\b")
_MOST_LAUNCHES = 4


class Survey(NamedTuple):
    encodings: list[str]  # ASP programs for the assignment, as paths within it, the likeliest first
    launches: list[Launch]
    has_readme: bool
    asp_stands_alone: bool
    fingerprints: dict[str, frozenset[int]]  # of each of those programs, by name
    notes: list[str]


def survey(kind: str, submission: Submission, root: str, build: list[str]) -> Survey:
    notes = submissions.unpack(submission, root)
    os.environ.pop("CLINGOPATH", None)
    texts = {}
    for folder, _, names in os.walk(root):
        for name in names:
            if _suffix(name) in (*_CODE, *_MAY_BE_ASP):
                with suppress(PuzzleError):
                    path = os.path.join(folder, name)
                    texts[os.path.relpath(path, root)] = lines.read_content(path)
    texts = dict(sorted(texts.items(), key=lambda item: (item[0].count(os.sep), item[0])))
    asp = [path for path, text in texts.items() if _is_asp(path, text)]
    code = {
        p: t for p, t in texts.items() if p not in asp and (_suffix(p) in _CODE or t[:2] == "#!")
    }
    encodings, prints = _encodings(kind, root, {path: texts[path] for path in asp})
    launches = _launches(root, texts, code, build) if kind == "hourmaze" else []
    # A single rule may be only quoted in a docstring.
    embedded = [p for p in code if len(_RULE.findall(likeness.without_comments(code[p]))) > 1]
    notes += [f"{path} holds ASP rules" for path in embedded[:3]]
    if launches:
        notes += ["no source file mentions clasp"] * (not any(map(_CLASP.search, code.values())))
        notes += [
            f"{path} does not parse" for path in asp if path not in prints and ":-" in texts[path]
        ][:3]
    prints |= {launch.name: likeness.of_code(code.values()) for launch in launches}
    has_readme = _has_readme(texts, [*encodings, *(launch.name for launch in launches)])
    has_rules = any(":-" in texts[path] for path in asp)
    return Survey(encodings, launches, has_readme, has_rules and not embedded, prints, notes)


def _has_readme(paths: Iterable[str], programs: list[str]) -> bool:
    """Beside a program or above it: the course's own examples come with a README.txt too."""
    folders = [
        path[: -len("readme.txt")]
        for path in paths
        if os.path.basename(path).lower() == "readme.txt"
    ]
    return any(program.startswith(folder) for folder in folders for program in programs or folders)


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _is_asp(path: str, text: str) -> bool:
    if _suffix(path) in (".lp", ".asp") or path.lower().endswith(".lp.txt"):
        return True
    if _suffix(path) not in _MAY_BE_ASP or not _RULE.search(text) or "#include" in text:
        return False
    return sources.parses([sources.Source(path, text)])


def _encodings(
    kind: str, root: str, texts: dict[str, str]
) -> tuple[list[str], dict[str, frozenset[int]]]:
    """Those that derive the output, that no other includes, and that have the assignment's name."""
    output, name = (("seg", 2), "masyukb.") if kind == "masyu" else (("hour", 3), "hourmaze.")
    ranks, prints, included = {}, {}, set()
    for path, text in texts.items():
        is_named = os.path.basename(path).lower().startswith(name)
        if not (is_named or re.search(r":-|#include|\{", text)):
            continue  # an instance
        os.chdir(os.path.dirname(os.path.join(root, path)))
        try:
            every = sources.with_includes([sources.read(os.path.basename(path))])
            statements = syntax.statements(every[:1])
        except PuzzleError:  # it is still the program, if it looks like one, and gets that error
            is_it = f"{output[0]}(" in text and "&display" not in text
        else:
            rules = [s.node for s in statements if s.part == "base" and s.source]
            is_it = any(output in syntax.derived(r) and re.search(":-|{", str(r)) for r in rules)
            included |= {os.path.realpath(str(source.path)) for source in every[1:]}
            prints[path] = likeness.of_asp(map(str, rules))
        if is_it or is_named or (kind == "masyu" and "&display" not in text):
            ranks[path] = not is_it, not is_named
    is_part = {path: os.path.realpath(os.path.join(root, path)) in included for path in ranks}
    order = sorted(ranks, key=lambda p: (*ranks[p], is_part[p], p.count(os.sep), -len(texts[p])))
    rivals = [path for path in order[1:] if not all(ranks[path]) and not is_part[path]]
    return order[:1] + rivals, prints


def _launches(
    root: str, texts: dict[str, str], code: dict[str, str], build: list[str]
) -> list[Launch]:
    """The ways in which it might be run, the likeliest first."""
    found: list[Launch] = []
    makefiles = [
        path for path in texts if os.path.basename(path).lower() in ("makefile", "gnumakefile")
    ]
    makefiles.sort(key=lambda path: _is_asp_half(path, code))
    for path in makefiles[:1] or sorted(code)[:1] * bool(build):
        folder = os.path.dirname(os.path.join(root, path))
        found.append(Launch(path, root, folder, (), build or ["make", "-B"]))

    def rank(path: str) -> tuple[bool, bool, bool]:
        stem = re.sub(r"[\W_]", "", os.path.splitext(os.path.basename(path))[0]).lower()
        return stem != "hourmaze", stem != "main" and "maze" not in stem, "clasp" not in code[path]

    for path in sorted(
        (p for p in code if _TAKES_A_FILE.search(code[p]) or not rank(p)[0]), key=rank
    ):
        file, suffix = os.path.join(root, path), _suffix(path)
        folder, command, making = os.path.dirname(file), [], list(build)
        if suffix in _COMPILERS and not found:
            same = [
                p
                for p in code
                if _suffix(p) == suffix and os.path.dirname(p) == os.path.dirname(path)
            ]
            parts = [p for p in same if p == path or not re.search(r"\bmain\s*\(", code[p])]
            making = [_COMPILERS[suffix], "-O2", "-o", "hourmaze"]
            making += [*(f"./{os.path.basename(p)}" for p in parts), "-lm"]
        elif suffix == ".java":
            package = re.search(r"(?m)^\s*package\s+([\w.]+)", code[path])
            name = (f"{package[1]}." if package else "") + os.path.basename(path)[: -len(suffix)]
            files = [
                os.path.relpath(os.path.join(root, p), folder) for p in code if _suffix(p) == suffix
            ]
            making = making or ["javac", "-d", ".", *(os.path.join(".", file) for file in files)]
            found.append(Launch(path, root, folder, ["java", "-cp", ".", name], making))
            continue
        elif interpreter := _interpreter(path, code[path]):
            command = [interpreter, file]
        else:
            continue
        found += [Launch(path, root, at, command, making) for at in _folders(root, folder, command)]
    # A working driver for clingo must not stand in for a SAT program that fails.
    return ([one for one in found if not _is_asp_half(one.name, code)] or found)[:_MOST_LAUNCHES]


def _is_asp_half(path: str, code: dict[str, str]) -> bool:
    """Whether a program, or what a makefile builds, is for clingo while another is for clasp."""
    beside = (text for other, text in code.items() if other.startswith(os.path.dirname(path)))
    own = code.get(path) or "".join(beside)
    is_for_clingo = _CLINGO.search(own) and not _CLASP.search(own)
    if is_for_clingo and any(map(_CLASP.search, code.values())):
        return True
    return "asp" in _words(path) and any("sat" in _words(other) - _words(path) for other in code)


def _words(path: str) -> set[str]:
    return set(re.findall("[a-z]+", path.lower()))


def _folders(root: str, folder: str, command: list[str]) -> list[str]:
    """Beside the program, and one folder up, as for src/main.py."""
    return [folder, *[os.path.dirname(folder)] * bool(command and folder != root)]


def _interpreter(path: str, text: str) -> str | None:
    if _suffix(path) in _INTERPRETERS or not text.startswith("#!"):
        return _INTERPRETERS.get(_suffix(path))
    name = os.path.basename(text.partition("\n")[0].replace("env ", "").removeprefix("#!").strip())
    return sys.executable if name.startswith("python") else shutil.which(name.partition(" ")[0])

"""The delivery that the Masyu statement describes: the sources, signed, and a README."""

import ast
import io
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path

import hourmaze
import masyu
import puzzlecore
from puzzlecore.errors import PuzzleError
from puzzlecore.mazes import asp_route
from puzzlelab import loading

_HERE = Path(__file__).parent
_CORE = Path(puzzlecore.__file__).parent
_MASYU = Path(masyu.__file__).parent
_FILES = {
    "hourmaze": [Path(hourmaze.__file__), Path(asp_route.RULES), _HERE / "dom1.txt"],
    "masyu": [
        *(
            _MASYU / f"{name}.py"
            for name in ("encode", "decode", "display", "board", "script_start")
        ),
        *(_MASYU / name for name in ("masyuKB.lp", "drawmasyu.lp", "masyu02.txt")),
    ],
}
_COMMENT = {".py": "#", ".lp": "%", "": "#"}


def archive(kind: str, authors: str) -> bytes:
    """The zip file. Its bytes depend on nothing but the sources and the names."""
    names = _plain(authors)
    contents = {path.name: path.read_text("utf-8") for path in _FILES[kind]}
    for path in _needed_of_core([path for path in _FILES[kind] if path.suffix == ".py"]):
        contents[path.relative_to(_CORE.parent).as_posix()] = path.read_text("utf-8")
    if kind == "hourmaze":
        contents["hourmaze"] = (_HERE / "launcher.txt").read_text("utf-8")
        contents["inst.lp"] = loading.parse(contents["dom1.txt"]).facts()
    contents["README.txt"] = (_HERE / f"{kind}.txt").read_text("utf-8").format(authors=names)

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for name, text in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # so that unzip heeds the mode
            entry.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            comment = _COMMENT.get(Path(name).suffix)
            signed = _signed(text, f"{comment} Authors: {names}\n") if comment else text
            packed.writestr(entry, signed, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _plain(authors: str) -> str:
    """On one line, so that the names cannot leave their comment."""
    names = " ".join(authors.split())
    if not names.strip(", "):
        raise PuzzleError('--authors is empty; expected names such as "A, B"')
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in names):
        raise PuzzleError("--authors holds a control character or a byte that is no text")
    return names


def _signed(text: str, line: str) -> str:
    shebang = text[: text.index("\n") + 1] if text.startswith("#!") else ""
    if "coding" in line:  # in a file's first two lines, Python would take this for its encoding
        line = f"{line[0]}\n{line[0]}\n{line}"
    return shebang + line + text.removeprefix(shebang)


def _needed_of_core(scripts: list[Path]) -> list[Path]:
    """The modules that these import, however indirectly, and the data files that those name."""
    found = list(scripts)
    for path in found:
        if path.suffix == ".py":
            found += [needed for needed in dict.fromkeys(_needs(path)) if needed not in found]
    return sorted(found[len(scripts) :])


def _needs(path: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        candidates = []
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("puzzlecore"):
            for alias in node.names:
                parts = [*str(node.module).split("."), alias.name]
                for depth in range(1, len(parts) + 1):
                    stem = _CORE.parent.joinpath(*parts[:depth])
                    candidates += [stem / "__init__.py", stem.with_suffix(".py")]
        elif isinstance(node, ast.Constant) and _CORE in path.parents:
            candidates = [p for p in path.parent.iterdir() if p.name == node.value]
        yield from filter(Path.is_file, candidates)

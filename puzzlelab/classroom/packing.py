"""The delivery that the statements ask for: a zip file of the sources, signed, with a README."""

import ast
import io
import unicodedata
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import puzzlecore
from puzzlecore.errors import PuzzleError

_CORE = Path(puzzlecore.__file__).parent
_PROJECT = _CORE.parent
_LAB = Path(__file__).parents[1]
_PYTHON = (".py", "")  # the suffixes of a module and of a command
_COMMENT_MARKS = {".py": "#", ".lp": "%", "": "#"}  # by the suffix of a source file
_UNIX = 3  # the system that a zip entry must name, or unzip ignores its mode
_SCRIPT_MODE = 0o100755
_FILE_MODE = 0o100644


def editable(files: Mapping[str, Path]) -> list[str]:
    """Name the files of a delivery that are the assignment's own sources, which students edit."""
    sources = [name for name in files if name.endswith((".py", ".lp"))]
    return [name for name in sources if _LAB not in files[name].parents]


def students_copies(files: Mapping[str, Path]) -> dict[str, Path]:
    """Find the editable files in the current folder, which may be the project's or their own."""
    found: dict[str, Path] = {}
    for name in editable(files):
        for path in (Path(name), files[name].relative_to(_PROJECT)):
            if path.is_file():
                found.setdefault(name, path)
    return found


def archive(files: Mapping[str, Path], own: Mapping[str, Path], authors: str) -> bytes:
    """Build the zip file, with `own` in place of the files of the same names.

    Its bytes depend on nothing but the files and the names.
    """
    names = _on_one_line(authors)
    scripts = [path for name, path in files.items() if Path(name).suffix in _PYTHON]
    every = {**files, **own, **_needed_of_core(scripts)}
    return undated_zip({name: _signed(name, _read(path), names) for name, path in every.items()})


def undated_zip(texts: Mapping[str, str]) -> bytes:
    """Build a zip file of these texts, by their names."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for name, text in texts.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            mode = _SCRIPT_MODE if text.startswith("#!") else _FILE_MODE
            entry.external_attr = mode << 16  # the zip format keeps it in the upper half
            packed.writestr(entry, text.encode(errors="surrogateescape"), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _read(path: Path) -> str:
    """Read a file so that bytes which are not UTF-8, as in an old editor's comments, are kept."""
    try:
        return path.read_text("utf-8-sig", "surrogateescape")
    except OSError as error:
        raise PuzzleError(f"{path}: cannot read: {error.strerror}") from None


def _on_one_line(authors: str) -> str:
    """Put the names on one line, so that they cannot leave their comment."""
    names = " ".join(authors.split())
    if not names.strip(", "):
        raise PuzzleError('--authors is empty; expected names such as "A, B"')
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in names):
        raise PuzzleError("--authors holds a control character or a byte that is no text")
    return names


def _signed(name: str, text: str, names: str) -> str:
    """Put the names into the README, or at the head of a source file."""
    if name == "README.txt":
        return text.format(authors=names)
    mark = _COMMENT_MARKS.get(Path(name).suffix)
    if mark is None:  # a puzzle, or other data
        return text
    signature = f"{mark} Authors: {names}\n"
    if "coding" in names:  # in a file's first two lines, Python would take this for its encoding
        signature = f"{mark}\n{mark}\n{signature}"
    if text.startswith("#!"):  # that line must stay the first
        first_line, _, rest = text.partition("\n")
        return f"{first_line}\n{signature}{rest}"
    return signature + text


def _needed_of_core(scripts: Sequence[Path]) -> dict[str, Path]:
    """Find the part of puzzlecore that these scripts need, however indirectly."""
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
            packed[path.relative_to(_PROJECT).as_posix()] = path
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
    folder = _PROJECT
    for name in dotted_name.split("."):
        files += [folder / name / "__init__.py", folder / f"{name}.py"]
        folder = folder / name
    return files

"""Making a class's files, and grading them quickly."""

import csv
import io
import json
import sys
import zipfile
from pathlib import Path

import pytest
from without_workers import lab

from puzzlelab.classroom import sandbox
from puzzlelab.kinds.hourmaze.assignment import mazes

MAZES = mazes.built_in(0)
PLAIN = MAZES["plain.txt"]
GRID = PLAIN.format_answer(PLAIN.answers(1)[0])
WRONG_GRID = "1111\n1111\n1111\n"
# An encoding of mazes over predicates of its own. Nothing is run for it, and it is 'unchecked'.
FOREIGN = "{ hour(R,C,1..12) } = 1 :- casilla(R,C)."
PYTHON = [sys.executable, "-S"]
HAS_SANDBOX = bool(sandbox.create().bubblewrap)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def grade(folder, *words, on=("plain.txt",), is_sandboxed=False):
    """Run `puzzlelab grade hourmaze` in a folder, in this process, and only `on` some test mazes.

    So a program may know its answer, and no time goes into starting workers.
    """
    flags = ["--jobs=1"] if is_sandboxed else ["--jobs=1", "--no-sandbox"]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(mazes, "built_in", lambda _seed: {name: MAZES[name] for name in on})
        return lab("grade", "hourmaze", *flags, *words)


def records(result):
    assert result.stdout, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def put(folder, files):
    """Write files by their paths. One that ends with a slash is an empty folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files, method=zipfile.ZIP_STORED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def table(folder, separator=",", name="marks.csv"):
    content = Path(folder, name).read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def rows(folder, separator=","):
    """The rows of marks.csv, by their first cells."""
    headings, *others = table(folder, separator)
    found = {row[0]: dict(zip(headings, row, strict=True)) for row in others}
    assert len(found) == len(others)
    return found

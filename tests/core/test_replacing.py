"""A command replaces an earlier result of its own, and no other file."""

import io
import shutil
import struct
import zipfile
from importlib.util import find_spec
from typing import NamedTuple

import pytest
from in_process import call
from support import DOM1, EXAMPLES, FACTS02, KB, MASYU02, ROOT, SOLUTION02, assert_fails

DRAWING = ROOT / "masyu/drawmasyu.lp"
PZPRV3 = call("lab", "convert", MASYU02, "--to=pzprv3").stdout
PLAYED = PZPRV3.replace("\n0 0", "\n1 0", 1)  # with the first segment drawn


class Writer(NamedTuple):
    words: list  # followed by the file's path
    file: str
    writes: str  # commands that write the same may replace each other's results

    def run(self, folder):
        takes_folder = self.words[:2] == ["lab", "solve"]
        return call(*self.words, folder if takes_folder else folder / self.file)


WRITERS = {
    "hourmaze": Writer(["hourmaze", DOM1, "-o"], "a.txt", "maze solution"),
    "dimacs": Writer(["hourmaze", DOM1, "--dimacs", "-o"], "a.cnf", "formula"),
    "facts": Writer(["hourmaze", DOM1, "--facts", "-o"], "a.lp", "maze facts"),
    "encode": Writer(["encode", MASYU02], "a.lp", "Masyu facts"),
    "decode": Writer(["decode", KB, MASYU02, "-o"], "a.txt", "Masyu solution"),
    "display": Writer(["display", KB, MASYU02, DRAWING, "-o"], "a.svg", "picture"),
    "solve maze": Writer(["lab", "solve", DOM1, "-o"], "sol1.txt", "maze solution"),
    "solve masyu": Writer(["lab", "solve", MASYU02, "-o"], "sol02.txt", "Masyu solution"),
    "save maze": Writer(["lab", "hint", DOM1, "--save"], "a.txt", "maze progress"),
    "save masyu": Writer(["lab", "hint", MASYU02, "--save"], "a.txt", "Masyu progress"),
    "hint": Writer(["lab", "hint", MASYU02, "-o"], "a.svg", "picture"),
    "draw": Writer(["lab", "draw", DOM1, "-o"], "a.svg", "picture"),
    "booklet": Writer(["lab", "draw", DOM1, "-o"], "a.html", "booklet"),
    "play": Writer(["lab", "play", DOM1, "-o"], "a.html", "page"),
    "pack": Writer(["lab", "pack", "masyu", "--plain", "--authors=A", "-o"], "a.zip", "delivery"),
}
if find_spec("pygame"):
    WRITERS["png"] = Writer(["lab", "draw", DOM1, "-o"], "a.png", "picture")


def zipped_by_hand():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        packed.writestr("README.txt", "My own work")
    return stream.getvalue()


def screenshot():
    header = struct.pack(">I4s13xI", 13, b"IHDR", 0)
    return b"\x89PNG\r\n\x1a\n" + header + struct.pack(">I4s9xI", 9, b"pHYs", 0)


PEOPLES_FILES = {
    "maze": DOM1.read_bytes(),
    "other maze": (EXAMPLES / "dom2.txt").read_bytes(),
    "masyu": MASYU02.read_bytes(),
    "masyu in UTF-16": MASYU02.read_text().encode("utf-16"),
    "masyu, compact": b"1..\n...\n..1\n",
    "masyu with a typo": MASYU02.read_text().replace("0", "?", 1).encode(),
    "link": b"https://puzz.link/p?masyu/6/6/i003l0042033\n",
    "pzprv3": PZPRV3.encode(),
    "knowledge base": KB.read_bytes(),
    "unfinished program": b"% my rules\n{ seg(P,Q) } :- edge(P,Q\n",
    "facts and a rule": b"seg(0,1). seg(0,6). seg(P,Q) :- step(P,Q).\n",
    "facts and a choice": b"seg(0,1). { seg(1,2); seg(2,3) }.\n",
    "segments and other facts": b"seg(0,1). seg(1,2).\nmine(4).\n",
    "maze instance with a fact": (EXAMPLES / "inst.lp").read_bytes() + b"forbidden(1,2,3).\n",
    "instance with a segment": f"{FACTS02}seg(0,1).\n".encode(),
    "instance with a rule": f"{FACTS02}:- seg(0,1).\n".encode(),
    "maze instance with a rule": (EXAMPLES / "inst.lp").read_bytes() + b":- hour(1,2,2).\n",
    "typed maze instance": b"columns(6). rows(4). clue(1,1,1).\n",
    "encoding": (ROOT / "hourmaze.lp").read_bytes(),
    "python": (ROOT / "hourmaze.py").read_bytes(),
    "formula": b"c my own\np cnf 1 1\n1 0\n",
    "notes": b"Ask about the second rule on Monday.\n",
    "numbers": b"12\n34\n",
    "web page": b'<!DOCTYPE html>\n<html lang="en"><head><title>Club</title></head></html>\n',
    "drawing": b'<svg xmlns="http://www.w3.org/2000/svg">\n<title>Logo</title></svg>\n',
    "screenshot": screenshot(),
    "zip": zipped_by_hand(),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """What each command writes into an empty file."""
    written = {}
    for name, writer in WRITERS.items():
        folder = tmp_path_factory.mktemp("result")
        (folder / writer.file).touch()
        assert writer.run(folder).returncode == 0
        written[name] = (folder / writer.file).read_bytes()
    return written


@pytest.mark.parametrize("name", WRITERS)
def test_no_other_file_is_replaced(name, results, write, tmp_path):
    writer = WRITERS[name]
    victims = dict(PEOPLES_FILES)
    for other, result in results.items():
        if not takes_for_its_own(name, WRITERS[other].writes):
            victims[f"result of {other}"] = result
    for victim, old in victims.items():
        path = write(writer.file, old)
        result = writer.run(tmp_path)
        assert path.read_bytes() == old, victim
        if result.returncode == 1:  # hint reads another puzzle's progress as a mistake
            assert "save" in name, victim
        else:
            assert (result.returncode, result.stdout) == (2, ""), victim
            assert result.stderr.startswith(str(path)) and result.stderr.count("\n") == 1, victim
        assert list(tmp_path.iterdir()) == [path]


def takes_for_its_own(name, written):
    """solve replaces either puzzle's solution, and --save reads a solution as progress."""
    if name.startswith(("solve", "save")) and written.endswith("solution"):
        return True
    return written == WRITERS[name].writes


@pytest.mark.parametrize("name", WRITERS)
def test_an_earlier_result_is_replaced(name, results, write, tmp_path):
    writer = WRITERS[name]
    earlier = [results[other] for other in WRITERS if WRITERS[other].writes == writer.writes]
    if writer.file.endswith((".txt", ".lp", ".cnf")):  # as PowerShell's > saves it
        earlier.append(results[name].decode().replace("\n", "\r\n").encode("utf-16"))
    for old in earlier:
        path = write(writer.file, old)
        assert writer.run(tmp_path).returncode == 0
        if "save" in name:
            assert path.read_bytes() not in (old, results[name])  # it holds the second step
        else:
            assert path.read_bytes() == results[name]


@pytest.mark.parametrize(
    ("program", "flags", "status"),
    [
        ("#const n=2. seg(0,1).", [], 1),
        ("#const n=3.", [KB, "--all"], 0),
        ("#const n=2. :- seg(0,1).", [KB], 0),
    ],
)
def test_decode_replaces_its_own_odd_drawings(program, flags, status, write, tmp_path):
    words = ["decode", write("i.lp", program), *flags]
    for _ in range(2):
        assert call(*words, "-o", tmp_path / "sol.txt").returncode == status
    assert (tmp_path / "sol.txt").read_text() == call(*words).stdout


@pytest.mark.parametrize(
    ("puzzle", "typed"),
    [
        (DOM1, "123xxx\nxx45xx\nxx7xxx\nxxxx89\n"),
        (DOM1, DOM1.read_text().replace("1 x", "1 2", 1)),
        (MASYU02, SOLUTION02.replace("|", " ")),
        (MASYU02, "seg(0,1). seg(0,6).\n"),
        (MASYU02, PLAYED),
    ],
)
def test_save_rewrites_progress_of_any_format(puzzle, typed, write):
    path = write("progress.txt", typed)
    assert call("lab", "hint", puzzle, path, "--save").returncode == 0
    assert path.read_text().split()[:3] == ["1", "2", "3"]


def test_save_with_swapped_arguments(write):
    progress, puzzle = write("progress.pzprv3", PLAYED), write("p.txt", MASYU02.read_bytes())
    assert_fails(call("lab", "hint", progress, puzzle, "--save"), 2, "swapped")
    assert puzzle.read_bytes() == MASYU02.read_bytes()


def test_the_refusal_comes_before_the_work(write):
    endless = write("kb.lp", "#const n=2. seg(0,1). p(0). p(X+1) :- p(X).")
    for name, file in (("decode", "a.txt"), ("display", "a.svg")):
        result = call(name, endless, "-o", write(file, "Notes"), "--time-limit=20")
        assert_fails(result, 2, "not overwritten")


def test_solve_writes_no_solution_if_one_is_refused(write, tmp_path):
    notes = write("sol02.txt", "Notes")
    assert_fails(call("lab", "solve", DOM1, MASYU02, "-o", tmp_path), 2, "sol02.txt")
    assert list(tmp_path.iterdir()) == [notes]


def test_generate_takes_only_free_names(write, tmp_path):
    write("dom1.txt", "Notes")
    write("sol2.txt", "Notes")
    assert call("lab", "generate", "hourmaze", "4x3", "--seed=1", "-o", tmp_path).returncode == 0
    held = {path.name: path.read_text() == "Notes" for path in tmp_path.iterdir()}
    assert held == {"dom1.txt": True, "sol2.txt": True, "dom3.txt": False, "sol3.txt": False}


def test_an_input_is_not_replaced_even_if_it_is_an_earlier_result(tmp_path):
    solution = shutil.copy(EXAMPLES / "sol1.txt", tmp_path)
    assert_fails(call("hourmaze", solution, "-o", solution), 2, "also an input")

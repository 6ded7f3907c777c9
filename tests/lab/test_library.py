import dataclasses
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from support import DOM1, EXAMPLES, MASYU02, ROOT, SOL1, SOLUTION02, posix_only

import puzzlelab as lab


def everything(path, **limit):
    puzzle = lab.load(path, **limit)
    solution = lab.solve(puzzle, **limit)
    others = lab.count, lab.solutions, lab.rate, lab.hint, lab.why
    return puzzle, solution, lab.check(puzzle, solution), *(f(puzzle, **limit) for f in others)


def test_from_any_thread_with_or_without_a_limit_and_in_silence(capfd):
    with ThreadPoolExecutor(4) as pool:
        plain = [pool.submit(everything, path) for path in (DOM1, MASYU02)]
        limited = [pool.submit(everything, path, time_limit=99) for path in (DOM1, MASYU02)]
    assert [job.result() for job in plain] == [job.result() for job in limited]
    assert [str(job.result()[1]) for job in plain] == [SOL1, SOLUTION02]
    assert capfd.readouterr() == ("", "")


def test_results_are_frozen_data_and_show_as_pictures():
    puzzle, solution, _, _, _, rating, hint, explanation = everything(DOM1)
    for result in (puzzle, solution, rating, hint, hint.progress, hint.places[0], explanation):
        assert pickle.loads(pickle.dumps(result)) in {result}
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, dataclasses.fields(result)[0].name, None)
    with pytest.raises(TypeError):
        puzzle.clues[0] = 2
    for shown in (puzzle, solution, hint, hint.progress):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


def test_notes_and_no_solution():
    puzzle = lab.parse("Title\r\n1 .\r\n. .\r\n")
    assert puzzle.notes == ("skipped the text in line 1",)
    assert (lab.solve(puzzle), lab.count(puzzle), lab.why(puzzle).verdict) == (None, 0, "none")


def test_check_takes_text_and_paths():
    maze = lab.load(DOM1)
    assert lab.check(maze, SOL1) == lab.check(maze, EXAMPLES / "sol1.txt") == ()
    broken = lab.check(maze, SOL1.replace("CBC", "BCC"))
    assert [(rule.rule, rule.places[0]) for rule in broken][:1] == [(2, lab.Place(1, 5))]


@pytest.mark.parametrize(
    "call",
    [
        lambda: lab.load("none.txt"),
        lambda: lab.load(None),
        lambda: lab.parse("1 ?\n. ."),
        lambda: lab.parse("1 ?\n. .", time_limit=99),
        lambda: lab.solve("dom1.txt"),
        lambda: lab.solutions(lab.load(DOM1), 0),
        lambda: lab.count(lab.load(DOM1), time_limit=-1),
        lambda: lab.check(lab.load(DOM1), None),
        lambda: lab.check(lab.load(DOM1), lab.solve(lab.load(MASYU02))),
        lambda: lab.rate(lab.load("2x2:Bc")),
        lambda: lab.generate("sudoku", 9, 9),
        lambda: lab.generate("masyu", 0, 9),
        lambda: lab.generate("masyu", 9, 9, level="tough"),
    ],
)
def test_bad_input(call):
    with pytest.raises(lab.PuzzleError):
        call()


@posix_only
def test_nothing_runs_on_after_a_time_limit():
    script = """
import os, threading, puzzlelab as lab
for call in (lambda: lab.count(lab.load('https://puzz.link/p?masyu/300/300'), time_limit=0.3),
             lambda: lab.generate('masyu', 60, 60, level='hard', time_limit=0.3)):
    try:
        call()
    except TimeoutError as error:
        print(error, threading.active_count())
try:
    os.wait()
except ChildProcessError:
    print('no child')
"""
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=100
    )
    assert result.stdout == "no answer within the time limit of 0.3 s 1\n" * 2 + "no child\n"


def test_the_package_is_typed_and_has_all_its_names():
    assert (ROOT / "puzzlelab/py.typed").exists()
    assert all(getattr(lab, name).__name__ == name for name in lab.__all__)
    assert not hasattr(lab, "solver")

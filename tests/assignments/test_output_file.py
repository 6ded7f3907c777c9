"""-o FILE, on hourmaze and on decode.py."""

import pytest
from in_process import call
from support import DOM1, FACTS02, KB, MASYU02, SOL1, SOLUTION02, assert_fails


@pytest.mark.parametrize(
    "words",
    [
        ["hourmaze", DOM1],
        ["hourmaze", DOM1, "--dimacs"],
        ["hourmaze", DOM1, "--facts", "--time-limit", "60"],
        ["decode", KB, MASYU02],
    ],
)
def test_the_file_holds_what_would_be_printed(words, write):
    target = write("solución 1.txt", "")
    result = call(*words, "-o", target)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert target.read_bytes() == call(*words).stdout.encode()


def test_all_answer_sets_go_into_the_file(write, tmp_path):
    empty_board = write("i.lp", "#const n=3.")
    call("decode", KB, empty_board, "--all", "-o", tmp_path / "all.txt")
    printed = call("decode", KB, empty_board, "--all").stdout
    assert "\n\n" in printed and (tmp_path / "all.txt").read_text() == printed


def test_a_failure_leaves_the_old_file(write):
    target = write("sol.txt", SOLUTION02)
    assert_fails(call("decode", KB, write("i.lp", "#const n=3. black(4)."), "-o", target), 1)
    assert target.read_text() == SOLUTION02
    target = write("sol.txt", SOL1)
    assert_fails(call("hourmaze", write("maze.txt", "6\n"), "-o", target), 2, "maze.txt")
    assert target.read_text() == SOL1


def test_no_input_is_written_over(write):
    maze = write("maze.txt", DOM1.read_bytes())
    assert_fails(call("hourmaze", maze, "-o", maze), 2, "also an input")
    included = write("i.lp", FACTS02)
    includer = write("a.lp", '#include "i.lp".')
    for target in (includer, included):
        assert_fails(call("decode", KB, includer, "-o", target), 2, "also an input")

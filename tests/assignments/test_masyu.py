import re
import sys

import brute_force
import clingo
import pytest
from hypothesis import assume, given, settings
from in_process import call
from strategies import small_boards
from support import (
    CLINGOS,
    FACTS02,
    KB,
    MASYU02,
    SOLUTION02,
    answer_sets,
    assert_fails,
    run,
    shown_by_clingo,
)

import puzzlelab as lab

RULES_ONLY = KB.read_text().partition("% For speed only")[0]
SQUARE = "#const n=2. seg(0,1). seg(0,2). seg(1,3). seg(2,3)."
DRAWN_SQUARE = ".-.\n| |  \n.-.\n"


def test_the_assignments_commands(tmp_path):
    assert run("encode", MASYU02, "masyu02.lp", cwd=tmp_path).returncode == 0
    assert (tmp_path / "masyu02.lp").read_bytes() == FACTS02.encode()
    result = run("decode", KB, "masyu02.lp", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, SOLUTION02, "")


@pytest.mark.parametrize(("n", "count"), list(enumerate([1, 1, 2, 14, 214])))
def test_empty_boards(n, count):
    found = shown_by_clingo(f"#const n={n}." + KB.read_text())
    assert len(found) == len(set(found)) == count


def test_the_empty_board_of_side_5():
    """So many answer sets are printed sooner by clingo than by Python."""
    found = answer_sets([sys.executable, "-m", "clingo"], KB, "--const", "n=5")
    assert len(found) == len(set(found)) == 9350


@pytest.mark.parametrize("clingo", CLINGOS)
def test_plain_clingo(clingo, write):
    found = answer_sets(clingo, KB, write("i.lp", "#const n=4."))
    assert len(found) == len(set(found)) == 214


def numbered(segments, columns):
    return frozenset(
        tuple((row - 1) * columns + column - 1 for row, column in segment) for segment in segments
    )


@settings(max_examples=60)
@given(small_boards())
def test_answer_sets_are_exactly_the_loops(puzzle):
    expected = sorted(brute_force.loops(puzzle), key=sorted)
    assume(len(expected) < 500)
    found = [numbered(solution.segments, puzzle.columns) for solution in lab.solutions(puzzle)]
    assert sorted(found, key=sorted) == expected
    facts = call("encode", "-", "-", stdin=str(puzzle)).stdout
    for rules in (KB.read_text(), RULES_ONLY):
        atoms = [sorted(f"seg({one},{other})" for one, other in loop) for loop in expected]
        assert sorted(map(sorted, shown_by_clingo(rules + facts))) == sorted(atoms)


def test_grounding_is_linear():
    def rules(n, facts):
        control = clingo.Control(["-c", f"n={n}", "--solve-limit=0"])
        control.add("base", [], KB.read_text() + facts)
        control.ground([("base", [])])
        control.solve()
        return control.statistics["problem"]["lp"]["rules"]

    for facts in ("", "white(1). black(0)."):
        assert 3.5 < rules(40, facts) / rules(20, facts) < 4.5


@pytest.mark.parametrize("clues", [{}, {85: 0}, {85: 1, 1400: 0, 820: 1}])
def test_nearly_empty_boards_do_not_hang(clues):
    points = "".join(str(clues.get(point, ".")) for point in range(40 * 40))
    puzzle = "\n".join(re.findall(".{40}", points))
    result = run("decode", KB, "-", "--time-limit=60", stdin=puzzle)
    assert (result.returncode, "more than one" in result.stderr) == (0, True)


@pytest.mark.parametrize("program", ["seg(1,0;2,0;3,1;3,2).", "seg(0,1;0,2;1,3;2,3;3,2)."])
def test_segments_that_would_crash_the_lecturers_script(program, write):
    result = call("decode", write("kb.lp", f"#const n=2. {program}"))
    assert (result.returncode, result.stdout) == (0, DRAWN_SQUARE)
    assert "crashes the lecturer's decode.py" in result.stderr


@pytest.mark.parametrize(
    ("puzzle", "facts"),
    [
        (". .\n. .\n", "#const n=2.\n"),
        (". 0 .\n. . .\n", "#const n=3.\nboard_rows(2).\nwhite(1).\n"),
        ("", "#const n=0.\n"),
    ],
)
def test_facts(puzzle, facts):
    result = call("encode", "-", "-", stdin=puzzle)
    assert result.stdout == facts
    assert ("empty" in result.stderr) == (not puzzle)


def test_encode_loses_nothing(write):
    puzzle, other = write("p.txt", MASYU02.read_text()), write("q.txt", "1 .\n. .\n")
    instance, empty, rules = write("p.lp", FACTS02), write("e.lp", ""), write("kb.lp", RULES_ONLY)
    pearl = write("p.id", "2x2:d\n")
    before = {path: path.read_bytes() for path in puzzle.parent.iterdir()}
    assert_fails(call("encode", puzzle, puzzle.parent / "." / "p.txt"), 2, "also an input")
    assert_fails(call("encode", instance, puzzle), 2, "swapped")
    assert_fails(call("encode", empty, puzzle), 2, "swapped")
    assert_fails(call("encode", puzzle, other), 2, "not an instance")
    assert_fails(call("encode", puzzle, pearl), 2, "not an instance")
    assert_fails(call("encode", puzzle, rules), 2, "not an instance")
    assert_fails(call("encode", "-", instance, stdin="1 ?\n. .\n"), 2, "1:3")
    assert {path: path.read_bytes() for path in puzzle.parent.iterdir()} == before
    assert call("encode", other, instance).returncode == 0
    assert instance.read_text() == "#const n=2.\nblack(0).\n"


def test_a_puzzle_in_place_of_the_instance():
    assert call("decode", KB, MASYU02).stdout == SOLUTION02
    assert call("decode", KB, "-", stdin=". 0 .\n. . .\n").stdout == ".-0-.\n|   |  \n.-.-.\n"


@pytest.mark.parametrize(
    "program",
    [
        SQUARE + " #show.",
        SQUARE + " seg(1,2,3). rows(0..n-1).",
        SQUARE + " :- not size(2).",
        SQUARE + " { a }. #maximize{ 1 : a }.",
        "\ufeff% año\n%* ñ %* ñ *% *%\n" + SQUARE + ' name("ñ").',
        SQUARE.replace(" ", "\xa0").encode("cp1252"),
        SQUARE.encode("utf-16"),
    ],
)
def test_other_peoples_programs(program, write):
    result = call("decode", write("kb.lp", program))
    assert (result.returncode, result.stdout, result.stderr) == (0, DRAWN_SQUARE, "")


def test_includes_are_found_beside_the_file_and_named_in_errors(write):
    main = write("kb.lp", '#include "part.lp".\n#include "kb.lp".')
    write("part.lp", "\ufeff" + SQUARE)
    assert call("decode", main).stdout == DRAWN_SQUARE
    write("part.lp", "\n\naño.")
    assert_fails(call("decode", main), 2, "part.lp:3:2")


@pytest.mark.parametrize(
    ("program", "status", "words"),
    [
        ("#const n=2. seg(0,3).", 2, "seg(0,3) joins points that are not neighbours"),
        ("#const n=2. seg(1,2).", 2, "not neighbours"),
        ("#const n=2. seg((0,0),(0,1)).", 2, "no numbers"),
        ("#const n=2. line(0,1).", 2, "no seg/2"),
        ("seg(0,1).", 2, "no board size n"),
        (SQUARE + " black(4).", 2, "black(4) is no point"),
        (SQUARE + " black(1). white(1).", 2, "both black and white"),
        (SQUARE + "\n\na :- b c.", 2, "kb.lp:3:8: syntax error"),
        (SQUARE + "\np(X) :- not q(X).", 2, "kb.lp:2:1: unsafe variables X"),
        (SQUARE + "\naño(1).", 2, "kb.lp:2:2: ñ"),
        (SQUARE + "\n#const n=2.", 2, "leave it to the instance"),
        (SQUARE + " :- seg(0,1).", 1, "no answer set"),
        ("#const n=3. board_rows(R) :- R = 10**8.", 2, "size limit"),
        ("#const n=3. board_rows(3). board_rows(4).", 2, "no clear size"),
        (SQUARE + "\n:- not strat(1).", 1, "nothing derives strat(1) at "),
        (SQUARE + " &display{window}.", 2, "give it to display.py"),
        ("#const n=100000. p(1..n*n).", 2, "size limit"),
        ("#const k=10. #const n=k**5. p(1..n*n).", 2, "size limit"),
        ("#const n=5. board_rows(100000000). p(1..R) :- board_rows(R).", 2, "size limit"),
    ],
)
def test_bad_programs(program, status, words, write):
    assert_fails(
        call("decode", write("first.lp", "% nothing\n"), write("kb.lp", program)), status, words
    )


def test_a_drawing_that_breaks_a_rule_is_printed(write):
    result = call("decode", write("kb.lp", SQUARE + " white(0)."))
    assert (result.returncode, result.stdout) == (1, "0-.\n| |  \n.-.\n")
    assert "rule 3" in result.stderr


def test_several_answer_sets():
    empty = ". . .\n" * 3
    assert "more than one" in call("decode", KB, "-", stdin=empty).stderr
    assert call("decode", KB, "-", "--first", stdin=empty).stderr == ""
    assert len(set(call("decode", KB, "-", "--all", stdin=empty).stdout.split("\n\n"))) == 14

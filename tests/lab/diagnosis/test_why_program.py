"""why --program and why --cnf, on programs with one seeded fault each."""

import re
import sys

import pytest
from in_process import call
from support import (
    DOM1,
    EXAMPLES,
    FACTS02,
    KB,
    LESSON,
    MASYU02,
    ROOT,
    assert_fails,
    changed,
    changed_maze_rules,
    plain_clingo,
)
from without_workers import why

import puzzlelab as lab
from puzzlecore.asp import sources, syntax
from puzzlecore.hourmaze.encoding import SatOptions, encode
from puzzlelab.kinds.assignments import ASSIGNMENTS

MAZE_RULES, TERM = ROOT / "hourmaze.lp", "12*((R-1)*6+C-1)+H"


def blamed(output):
    rejection = output.partition("It rejects")[2].partition("If that is as")[0]
    return [int(line) for line in re.findall(r"(?m)^  \S*kb.lp:(\d+)", rejection)]


def marked(output):
    rows = re.findall(r"(?m)^  (\d) (.*)", output)
    return {(int(r), m.start() // 4 + 1) for r, row in rows for m in re.finditer(r"\[", row)}


@pytest.mark.parametrize(
    ("old", "new", "instance", "place"),
    [
        (":- black(P), straight(P).", ":- black(P), on(P), P > 20.", "P = 26", (5, 3)),
        ("link(P,Q) } != 2.", "link(P,Q) } != 2, P > 0. :- seg(P,P+n), P = 29.", "P = 29", (5, 6)),
        ("{ seg(P,Q) } :- edge(P,Q).", "{ seg(P,Q) : edge(P,Q) } 1 :- point(P).", "P = 0", (1, 1)),
        (
            "{ seg(P,Q) } :- edge(P,Q).",
            "#count{ Q : seg(P,Q) : edge(P,Q) } < 2 :- point(P).",
            "P = 0",
            (1, 1),
        ),
        ("#show seg/2.", "bad :- seg(34,35), not bad.", "seg(34,35)", (6, 6)),
        ("#show seg/2.", "not seg(34,35) :- white(34).", "white(34)", (6, 5)),
        ("#show seg/2.", "seg(7,8).", "seg(7,8)", (2, 2)),
    ],
)
def test_the_statement_that_rejects_is_named(old, new, instance, place, write):
    program, line = changed(old, new)
    output = why(MASYU02, "--program", write("kb.lp", program))
    assert blamed(output) == [line]
    assert instance in output and place in marked(output) and len(marked(output)) < 4


def test_statements_that_reject_only_together(write):
    program, line = changed(
        "#show seg/2.", "{ a }.\n:- a, white(10).\n:- not a, black(0).\n:- a, on(7)."
    )
    assert blamed(why(MASYU02, "--program", write("kb.lp", program))) == [line + 1, line + 2]


def test_a_faulty_definition_is_among_what_the_constraint_reads(write):
    program, line = changed("link(P,2*P-Q).", "link(P,2*P+Q).")
    output = why(MASYU02, "--program", write("kb.lp", program))
    assert f"kb.lp:{line}  straight(P)" in output.partition("what it reads:")[2].splitlines()[1]


def test_an_acyclicity_statement_can_reject(write):
    program, line = changed("#show seg/2.", "#edge (P,Q) : link(P,Q).")
    assert blamed(why(MASYU02, "--program", write("kb.lp", program))) == [line]


def test_a_fault_in_an_included_file(write):
    write("kb.lp", "\ufeff% año\n:- white(P), P > 33.")
    main = write("main.lp", LESSON.read_text() + '#include "kb.lp".')
    assert "kb.lp:2  :- white(P), P > 33." in why(MASYU02, "--program", main)


def test_a_segment_that_nothing_derives(write):
    program, line = changed("point(P), point(P+n).", "point(P), point(P+n+1).")
    output = why(MASYU02, "--program", write("kb.lp", program))
    assert "Nothing can derive seg(29,35)" in output and f"kb.lp:{line}" in output
    assert marked(output) == {(5, 6), (6, 6)}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (":- black(P), link(P,Q), not straight(Q).", "", "breaks rule 4"),
        (":- white(P), not straight(P).", "", "breaks rule 3"),
        ("#show seg/2.", "{ seg(0,7) }. link(0,7) :- #false.", "No fault"),
        ("on(P)     :- link(P,_).", "on(P) :- lnk(P,_).", "derives lnk/2.*nearest name .* link/2"),
        ("#show seg/2.", ":- seg(P,w+1), on(P).", r"w\+1 at .* is undefined"),
        (
            "reached(P) :- anchor(P), not past(P).",
            "{ root(P) : on(P) } = 1.\nreached(P) :- root(P).",
            r"(?s)several answer sets.*first: +root\(\d+\)\n"
            r".*second: +root\(\d+\)\n.*kb.lp:\d+  \{ root",
        ),
    ],
)
def test_other_findings(old, new, words, write):
    assert re.search(words, why(MASYU02, "--program", write("kb.lp", changed(old, new)[0])))


def test_a_choice_that_only_its_condition_makes_safe_is_counted(write):
    program = changed("{ seg(P,Q) } :- edge(P,Q).", "{ seg(P,Q) : edge(P,Q) } :- P < Q.")[0]
    assert "most ground instances" in why(MASYU02, "--program", write("kb.lp", program))


def test_the_rule_that_gives_the_output_is_listed_and_reversed_atoms_are_told(write):
    rules = LESSON.read_text().replace("seg(", "used(")
    wrong = why(MASYU02, "--program", write("kb.lp", rules + "seg(35-Q,35-P) :- used(P,Q)."))
    assert "seg(35-Q,35-P) :- used(P,Q)." in wrong
    reverse = why(MASYU02, "--program", write("kb.lp", rules + "seg(Q,P) :- used(P,Q)."))
    assert "lecturer's decode.py" in reverse


def test_the_rule_over_all_pairs_is_counted():
    output = why(EXAMPLES / "masyu04.txt", "--program", EXAMPLES / "lesson/all_pairs.lp")
    assert "No fault" in output and "from one point instead" in output
    assert re.search(r"36,000  .+all_pairs.lp:\d+  reached\(P,R\)", output)  # 100 points, 360 links


@pytest.mark.parametrize(
    ("puzzle", "program"), [(MASYU02, KB), ("3x3:i", LESSON), (DOM1, MAZE_RULES), ("2x2:Bc", KB)]
)
def test_right_programs(puzzle, program):
    assert why(puzzle, "--program", program).startswith("No fault")


def test_a_maze_program(write):
    program, line = changed_maze_rules("not at(Q,G), not at(Q,I)", "not at(Q,I)")
    output = why(DOM1, "--program", write("kb.lp", program))
    assert blamed(output) == [line] and marked(output) == {(1, 1), (1, 2)}


@pytest.mark.parametrize("predicate", ["val", "val(C-1,R-1,H)"])
def test_a_maze_program_in_its_own_words(predicate, write):
    facts = "".join(
        f"door({a % 6},{a // 6},{b % 6},{b // 6})." for a, b in lab.load(DOM1).maze.passages
    )
    program = "{ val(X,Y,1..12) } = 1 :- X = 0..5, Y = 0..3.\n"
    program += ":- door(X,Y,U,V), val(X,Y,H), val(U,V,G), |H-G| != 1."
    flags = ["--instance", write("i.lp", facts), "--predicate", predicate]
    output = why(DOM1, "--program", write("kb.lp", program.replace("!= 1", "= 1")), *flags)
    assert blamed(output) == [2] and ("taken as val(C-1,R-1,H)" in output) == (predicate == "val")


def textbook(*extra, header=None):
    formula = encode(lab.load(DOM1).maze, SatOptions("combinations", prune=False))[0]
    clauses = [*extra, *"".join(formula.dimacs()[1:]).splitlines()]
    return "\n".join([header or f"p cnf 288 {len(clauses)}", *clauses]) + "\n"


@pytest.mark.parametrize(
    ("dimacs", "words"),
    [
        (lambda: textbook(), "^No fault"),
        (
            lambda: textbook(header="p cnf 200 5"),
            "(?s)f.cnf:1: .*variable 288 .*announces 5 clauses",
        ),
        (
            lambda: textbook("-1\n-14 0"),
            "f.cnf:2  -1 -14 0\n +row 1, column 1 does not hold 1, "
            "or row 1, column 2 does not hold 2",
        ),
        (
            lambda: textbook("-1 300 0", "301 0", "-300 -14 0"),
            "(?s)2 clauses together.*cnf:2 .*cnf:4 ",
        ),
        (
            lambda: (
                textbook()
                .replace("\n1 0\n", "\n1 -1 0\n")
                .replace("\n113 0\n", "\n1 -1 0\n")
                .replace("\n175 0\n", "\n1 -1 0\n")
            ),
            "accepts a wrong answer.*changes the clue",
        ),
    ],
)
def test_formulas(dimacs, words, write):
    assert re.search(words, why(DOM1, "--cnf", write("f.cnf", dimacs()), "--variable", TERM))


@pytest.mark.parametrize(
    ("dimacs", "term", "words"),
    [
        ("", "__import__('os').getpid()", "arithmetic only"),
        ("", "9**9**9", "arithmetic only"),
        ("", "R+C+H", "as does"),
        ("p cnf 1 1\n1 two 0\n", TERM, "f.cnf:2:3: two is no literal"),
        ("p cnf 1 1\n1 2\n", TERM, "never ends"),
    ],
)
def test_bad_formulas(dimacs, term, words, write):
    assert_fails(
        call("lab", "why", DOM1, "--cnf", write("f.cnf", dimacs), "--variable", term), 2, words
    )


@pytest.mark.parametrize("flags", [[], ["-V0"], ["--outf=2"]])
def test_check_takes_clingos_output(flags, write):
    def clingo(*files):
        return plain_clingo([sys.executable, "-m", "clingo"], *files, *flags).stdout

    loop = clingo(KB, write("i.lp", FACTS02))
    assert call("lab", "check", MASYU02, "-", stdin=loop).returncode == 0
    assert (
        call("lab", "check", DOM1, "-", stdin=clingo(MAZE_RULES, EXAMPLES / "inst.lp")).returncode
        == 0
    )
    assert (
        "loose end" in call("lab", "check", MASYU02, "-", stdin=loop.replace("seg(0,1)", "")).stdout
    )
    assert_fails(
        call("lab", "check", MASYU02, "-", stdin=clingo(write("no.lp", ":-."))), 2, "no answer set"
    )


def test_coordinates_are_placed_and_comments_left_out(write):
    fault = "used(P\\n,P/n) :- on(P)."
    fault += "\nspot(X,Y) :- X = 1, Y = 3.\n:- spot(X,Y), % a remark\n  not used(X,Y)."
    output = why(MASYU02, "--program", write("kb.lp", LESSON.read_text() + fault))
    assert ":- spot(X,Y), not used(X,Y)." in output and marked(output) == {(4, 2)}


def test_a_term_that_counts_from_0_is_suspected(write):
    output = why(DOM1, "--cnf", write("f.cnf", textbook()), "--variable", "12*(R*6+C)+H")
    assert output.startswith("--variable reaches 372")


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("rows(R) :- board_rows(R).", True),
        ("rows(n) :- not board_rows(_).", True),
        ("{ row(1..R) : board_rows(R) }.", True),
        ("#count { R : row(R) : board_rows(R) } = 1.", True),
        (":- #sum { R : board_rows(R) } > 9.", True),
        ("#show R : board_rows(R).", True),
        ("% board_rows is not supported", False),
        ("%* p :- board_rows(1). *%", False),
        ('p :- q("board_rows(1)"), q(board_rows(1)).', False),
        ("p :- my_board_rows(1), board_rows(1,2).", False),
        ("#defined board_rows/1. #show board_rows/1. board_rows(3).", False),
        ("#program unused. p :- board_rows(1).", False),
    ],
)
def test_whether_a_program_reads_a_predicate(program, expected, write):
    included = write("part.lp", program)
    main = write("main.lp", '#include "part.lp".')
    for path in (included, main):
        assert syntax.reads([sources.read(str(path))], "board_rows", 1) == expected


def test_a_comment_does_not_make_a_program_fit_for_rectangles(write):
    program = write("kb.lp", LESSON.read_text() + "% board_rows is not supported\n")
    board = write("wide.txt", ". 0 . .\n. . . .\n. . . 1\n")
    assert_fails(
        call("lab", "why", board, "--program", program), 2, "wide.txt", "boards are square"
    )


def test_a_fault_is_explained_from_a_real_worker(write):
    program, line = changed("#show seg/2.", ":- seg(34,35).")
    output = call("lab", "why", MASYU02, "--program", write("kb.lp", program)).stdout
    assert blamed(output) == [line] and marked(output) == {(6, 5), (6, 6)}


def test_a_segment_that_is_not_on_the_board(write):
    output = why("2x2:d", "--program", write("kb.lp", "{ seg(20,21) }."))
    assert "is no solution: seg(20,21) has no place on the board" in output


def test_a_string_does_not_move_the_place_of_a_rule(write):
    extra = ':- seg(P,P+n), P = 29, "black(0)" != "".'
    output = why(MASYU02, "--program", write("kb.lp", LESSON.read_text() + extra))
    assert marked(output) == {(5, 6)}


def test_a_kind_may_have_no_assignment(monkeypatch):
    monkeypatch.delitem(ASSIGNMENTS, "hourmaze")
    for flags in (["--program", KB], ["--cnf", KB, "--variable", TERM]):
        assert_fails(call("lab", "why", DOM1, *flags), 2, "for Hour Maze cannot be examined")


@pytest.mark.parametrize(
    "flags", [["--cnf", KB, "--variable", "H"], ["--program", KB, "--predicate", "seg"]]
)
def test_the_flags_for_mazes_are_refused_for_a_masyu(flags):
    assert_fails(call("lab", "why", MASYU02, *flags), 2, "are for a maze")

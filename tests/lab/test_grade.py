import json
import sys

import pytest
from puzzlecore.aspsource import Source
from support import KB, ROOT, assert_fails, posix_only, run

from puzzlelab.grading import suite
from puzzlelab.grading.judge import Judge

RULES = KB.read_text().partition("% For speed only")[0]


def without(start):
    lines = RULES.splitlines(keepends=True)
    kept = [line for line in lines if not line.startswith(start)]
    assert len(kept) < len(lines)
    return "".join(kept)


@pytest.fixture(scope="module")
def boards():
    return suite.small_boards(0)


@pytest.mark.parametrize(
    ("program", "kind", "rule", "side"),
    [
        (without((":- seg(P-1,P), seg", ":- seg(P-n,P), seg")), "wrong", 1, 3),
        (without(":- seg(P,P+1), seg(P,P+n), not reached"), "wrong", 1, 4),
        (RULES + "reached(P) :- circle(P).", "wrong", 1, 4),
        (without(":- circle(P)"), "wrong", 2, 2),
        (without((":- white(P), step(D),  ", ":- white(P), step(D), not")), "wrong", 3, 2),
        (without(":- white(P), step(D), seg"), "wrong", 3, 5),
        (without(":- black(P), step(D), seg(P-D,P), seg"), "wrong", 4, 5),
        (without(":- black(P), step(D), seg(P-D,P), not"), "wrong", 4, 2),
        (without(":- black(P), step(D), seg(P,P+D), not"), "wrong", 4, 2),
        (RULES + ":- circle(_), point(P), not reached(P).", "missing", None, 3),
        (RULES + ":- not seg(_,_).", "missing", None, 0),
        (RULES + ":- circle(P), circle(P+1).", "missing", None, 3),
        (RULES + ":- white(P), step(D), seg(P,P+D), seg(P+D,P+2*D).", "missing", None, 4),
        (
            RULES + ":- white(P), seg(P,P+1), not seg(P+1,P+2), not seg(P-2,P-1).",
            "missing",
            None,
            3,
        ),
        (RULES + ":- black(P), step(D), seg(P,P+D), seg(P+2*D,P+3*D).", "missing", None, 4),
        (RULES + "{ spare } :- black(_).", "repeated", None, 3),
    ],
    ids=lambda value: "" if len(str(value)) > 9 else None,
)
def test_every_fault_is_caught_on_the_smallest_board(program, kind, rule, side, boards):
    judge = Judge([Source("kb", program)], 60)
    fault = judge.shrink(next(fault for board in boards for fault in judge.faults(board)))
    assert (fault.kind, fault.rule, fault.puzzle.columns) == (kind, rule, side)
    assert len(fault.puzzle.clues) <= 2


def test_grading_goes_on_whatever_a_knowledge_base_does(write):
    paths = [
        write("hangs.lp", "p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."),
        write("typo.lp", "año :-"),
        write("no seg.lp", "a."),
        write("lax.lp", without(":- circle(P)")),
        KB,
    ]
    result = run("lab", "grade", "masyu", *paths, "--json", "--time-limit=3")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [r["verdict"] for r in records] == ["timeout", "error", "error", "faulty", "correct"]
    assert records[3]["faults"][0]["rule"] == 2
    assert list(records[4]["seconds"]) == ["6", "10", "15", "20", "25"]
    assert result.returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_limit(write):
    result = run(
        "lab",
        "grade",
        "masyu",
        write("big.lp", "p(1..2000000000)."),
        "--memory-limit=150",
        "--time-limit=60",
    )
    assert (result.returncode, "crash" in result.stdout) == (1, True)


def test_our_own_program_is_correct_from_a_relative_path():
    result = run(
        "lab", "grade", "hourmaze", "--", sys.executable, "hourmaze.py", "--first", cwd=ROOT
    )
    assert (result.returncode, "8 of 8 correct" in result.stdout) == (0, True)


@posix_only
@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("sleep 100", "timeout"),
        ("echo oops >&2; exit 7", "crash"),
        ("yes", "output"),
        ("echo done; touch litter", "unreadable"),
        ("printf '123456\\n789ABC\\n123456\\n789ABC\\n'", "wrong"),
    ],
)
def test_bad_programs(script, verdict, tmp_path):
    limit = 0.1 if verdict == "timeout" else 30
    arguments = ["hourmaze", "--json", "--time-limit", limit, "--", "sh", "-c", script]
    result = run("lab", "grade", *arguments, cwd=tmp_path, env={"TMPDIR": tmp_path})
    verdicts = [json.loads(line)["verdict"] for line in result.stdout.splitlines()]
    assert (result.returncode, verdicts[0], len(verdicts)) == (1, verdict, 8)
    assert not list(tmp_path.iterdir())


def test_a_program_that_is_not_there():
    assert_fails(run("lab", "grade", "hourmaze", "--", "./no-such-program"), 2, "no such program")

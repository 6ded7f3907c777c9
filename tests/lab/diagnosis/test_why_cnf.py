"""why --cnf gives no false all-clear and invents no fault. The real clasp is the judge."""

import itertools
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from in_process import call
from support import DOM1

import puzzlelab as lab
from puzzlecore.errors import PuzzleError
from puzzlecore.hourmaze.encoding import SatOptions, encode
from puzzlecore.processes import workers
from puzzlelab.diagnosis import why_cnf

MAZE = lab.load(DOM1)
TERM = "12*((R-1)*6+C-1)+H"
FORMULA = encode(MAZE.maze, SatOptions("combinations", prune=False))[0]
TEXTBOOK = "".join(FORMULA.dimacs()[1:]).splitlines()
[SOLUTION] = MAZE.answers(2)
TRUE = {12 * cell + hour for cell, hour in SOLUTION}
# The shortest right formula, which is quick to examine: a clause for each variable.
CLAUSES = [f"{variable if variable in TRUE else -variable} 0" for variable in range(1, 289)]
HEADER = f"p cnf 288 {len(CLAUSES)}"
LAST_LINE = len(CLAUSES) + 1
CLASPS = [[sys.executable, "-m", "clingo", "--mode=clasp"]]
if shutil.which("clasp"):
    CLASPS.append(["clasp"])


def text(*lines):
    return "\n".join(lines) + "\n"


def with_header(clauses, variables=288):
    return text(f"p cnf {variables} {len(clauses)}", *clauses)


RIGHT = with_header(CLAUSES)


@pytest.fixture
def why(write, monkeypatch, request):
    if "runs_out_of_time" not in request.node.name:  # the others need no worker
        monkeypatch.setattr(workers, "within", lambda _seconds, function, *rest: function(*rest))

    def why(content, term=TERM):
        result = call("lab", "why", DOM1, "--cnf", write("f.cnf", content), "--variable", term)
        if result.returncode:
            raise PuzzleError(result.stderr)
        return result.stdout.replace("\n\n", "\n")

    return why


def places(output):
    return [int(line) for line in re.findall(r"f\.cnf:(\d+):", output)]


def models(clasp, content):
    """Return the true variables of up to two models; none if clasp cannot read the file."""
    data = content if isinstance(content, bytes) else content.encode()
    output = subprocess.run([*clasp, "2"], input=data, capture_output=True, timeout=30).stdout
    literals = " ".join(re.findall(r"(?m)^v (.*)", output.decode()))
    found = re.split(r"\b0\b", literals)[:-1]
    return [{int(word) for word in model.split() if int(word) > 0} for model in found]


def assert_clasp_finds_just_the_solution(content):
    for clasp in CLASPS:
        assert models(clasp, content) == [TRUE]


UNREADABLE = {
    "utf-16": (RIGHT.encode("utf-16"), 1, "as UTF-16"),
    "utf-16 without a mark": (RIGHT.encode("utf-16-le"), 1, "as UTF-16"),
    "byte-order mark": (RIGHT.encode("utf-8-sig"), 1, "byte-order mark"),
    "satlib": (RIGHT + "%\n0\n\n", LAST_LINE + 1, "at a %"),
    "% in the middle": (text(HEADER, *CLAUSES[:5], "%", *CLAUSES[5:]), 7, "at a %"),
    "% after a clause": (text(HEADER, CLAUSES[0] + " % why", *CLAUSES[1:]), 2, "at a %"),
    "two headers": (text(HEADER, HEADER, *CLAUSES), 2, "second header"),
    "stray p": (RIGHT + "printed\n", LAST_LINE + 1, "at a p"),
    "stray p first": ("puzzle 1\n" + RIGHT, 1, "at a p"),
    "tab after p": (RIGHT.replace("p ", "p\t"), 1, "not tabs"),
    "tab after cnf": (RIGHT.replace("cnf ", "cnf\t"), 1, "not tabs"),
    "comment after the header": (text(HEADER + " c why", *CLAUSES), 1, "nothing after"),
    "comment in a clause": (RIGHT.replace(" 0\n", "\nc why\n0\n", 1), 3, "inside a clause"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_what_clasp_cannot_read_gets_its_line_and_the_rest_is_examined(case, why):
    content, line, words = UNREADABLE[case]
    output = why(content)
    assert places(output) == [line] and words in output
    assert "No fault" not in output and "Apart from that" in output
    assert models(CLASPS[0], content) == []  # clasp 3.3.5 would hang on some


READABLE = {
    "comment after a clause": RIGHT.replace(" 0\n", " 0 c why\n"),
    "cnf+": RIGHT.replace("cnf", "cnf+"),
    "blanks": f"c one\r\n\r\n  p  \tcnf \t288\t{len(CLAUSES)} \r\n" + "\t".join(CLAUSES),
}


@pytest.mark.parametrize("case", READABLE)
def test_what_clasp_reads_is_read(case, why):
    assert why(READABLE[case]).startswith("No fault")
    assert_clasp_finds_just_the_solution(READABLE[case])


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("1\N{NO-BREAK SPACE}2 0", "2:2: the character U.00A0"),
        ("\N{FULLWIDTH DIGIT ONE} 0", "2:1: the character U.FF11"),
        ("1_0 0", "2:2: _0 is no literal"),
        ("1 2 3 <= 1", "2:7: the cardinality constraints"),
    ],
)
def test_what_is_no_clause_is_refused(clause, words, why):
    with pytest.raises(PuzzleError, match=words):
        why(text("p cnf+ 288 1", clause))


def test_a_byte_that_is_no_utf8_is_named(why):
    with pytest.raises(PuzzleError, match="2:2: the byte 160"):
        why(b"p cnf 288 1\n1\xa02 0\n")


@pytest.mark.parametrize(("variables", "times"), [(300, "4096"), (10**9, "2^999999712")])
def test_variables_that_no_clause_uses_multiply_the_models(variables, times, why):
    output = why(with_header(CLAUSES, variables))
    assert places(output) == [1] and f" {times} times as many" in output
    assert "No fault" not in output


def test_an_auxiliary_variable_may_repeat_a_solution(why):
    assert why(with_header([*CLAUSES, "289 0"], 289)).startswith("No fault")
    output = why(with_header([*CLAUSES, "1 289 0"], 289))
    assert places(output) == [LAST_LINE + 1] and "several models, since variable 289" in output


def test_the_line_that_lacks_its_0_is_told_from_a_wrapped_one(why):
    wrapped = " ".join(map(str, range(1, 12))) + "\n12 0"
    output = why(with_header([wrapped, "-1 -2", *CLAUSES]))
    assert places(output) == [1, 4] and "may lack its 0" in output


def pigeons(count, first_variable):
    """Return clauses that put pigeons into one hole too few, which is slow to refute."""
    holes = count - 1
    rows = [
        range(first_variable + p * holes, first_variable + (p + 1) * holes) for p in range(count)
    ]
    clauses = [" ".join(map(str, row)) + " 0" for row in rows]
    for one, other in itertools.combinations(rows, 2):
        clauses += [f"-{a} -{b} 0" for a, b in zip(one, other, strict=True)]
    return clauses


def test_a_search_that_runs_out_of_time_claims_nothing(why, monkeypatch):
    monkeypatch.setattr(why_cnf, "_SECONDS", 0.3)
    output = why(with_header(pigeons(20, 289), 288 + 20 * 19))
    assert output.count("did not finish") == 2 == len(output.splitlines())


def test_a_model_that_is_all_false_is_found(why):
    assert why(with_header(["-2 -288 0"] * 1000)).startswith("It accepts a wrong answer")


def test_a_sample_of_the_solutions_gives_no_all_clear(why, monkeypatch):
    monkeypatch.setattr(why_cnf, "_MOST_SOLUTIONS", 1)
    output = why(RIGHT)
    assert "only a sample" in output and "No fault" not in output


@pytest.mark.parametrize(
    "term", ["12*((C-1)*4+R-1)+H", "24*(H-1)+(R-1)*6+C", "12*((R-1)*6+C)-H+1", TERM + "+1"]
)
def test_a_wrong_numbering_is_doubted_first(term, why):
    assert "--variable" in why(with_header(TEXTBOOK), term).splitlines()[0]


@pytest.mark.parametrize("clauses", [[*TEXTBOOK, *["-1 -14 0"] * 9], ["-1 0", "-14 0", "-288 0"]])
def test_a_right_numbering_is_not_doubted(clauses, why):
    assert why(with_header(clauses)).startswith("It rejects a right solution")


SCRAPS = ["", " ", "\t", "\n", "\r", "\f", "\xa0", "\ufeff", "\x1a", "0", "1", "-", "+", "%", "p"]
SCRAPS += ["c", "c why\n", " 0 ", "289 ", "\n%\n0\n", HEADER + "\n"]
# Near the header, or near the end: between them, one clause is like another.
PLACES = st.integers(0, 60) | st.integers(len(RIGHT) - 20, len(RIGHT))
DAMAGE = st.tuples(PLACES, st.integers(0, 2), st.sampled_from(SCRAPS))


@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(DAMAGE, min_size=1, max_size=2))
@example([(1, 1, "\t")])
def test_no_fault_means_that_clasp_finds_just_the_solution(why, damages):
    content = RIGHT
    for place, removed, scrap in damages:
        content = content[:place] + scrap + content[place + removed :]
    try:
        output = why(content)
    except PuzzleError as refusal:
        assert places(str(refusal))
        return
    if "No fault" in output:
        assert_clasp_finds_just_the_solution(content)

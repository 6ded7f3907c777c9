"""A program means what the clingo command makes of it, and the teacher chooses what counts."""

import json
import shutil
import subprocess
from collections import Counter
from random import Random

import pytest
from support import ROOT, assert_fails
from without_workers import graded, lab, no_workers, why

import puzzlelab
from puzzlecore.errors import OutOfTime
from puzzlelab.judge import dropping_facts, on_boards
from puzzlelab.kinds.hourmaze.assignment import mazes

# Random pairs, against the executable

SHOWS_P = [
    "#show p/1.",
    "#show. #show p(X) : p(X).",
    "#show. #show p(0) : h.",
    "#show p/1. #show p(9) : h.",
]
SHOWS_ALL = ["", "#show p(9) : h.", "#show p(X) : p(X), X > 0.", "#show p/1. #show h/0."]
SHOWS_NUMBERS = ["#show. #show X : p(X).", "#show. #show n : h. #show X : p(X), X < n."]
LITERALS = ["p(0)", "not p(0)", "h", "not h", "p({t})", "not p({t})"]
RULES = [
    ":- {0}, {1}.",
    ":- {0}, {1}, {2}.",
    ":~ {0}. [1,{t}]",
    ":~ {0}, {1}. [-1@1]",
    "#maximize {{ 2,{t} : {0} }}.",
]
STOPS = ["", "", "#const imin=3.", '#const istop="UNSAT".']
GOALS = ["t < n", "not p(t)", "#count { X : p(X) } < n"]


def random_rule(random):
    return random.choice(RULES).format(*random.sample(LITERALS, 3), t="{t}")


def random_program(random, rules, shows):
    text = f"#const n=1. {random.choice(shows)}\n"
    if random.random() < 0.5:
        return text + "{ p(0..n); h }.\n" + "\n".join(rules).replace("{t}", "n")
    text += f"#include <incmode>. #const imax=4. {random.choice(STOPS)} {{ p(0); h }}.\n"
    text += "#program step(t). { p(t) }.\n" + "\n".join(rules).replace("{t}", "t")
    return text + f"\n#program check(t). :- query(t), {random.choice(GOALS)}."


def printed(path, constants, ignored):
    """How many of the optimal answer sets that clingo prints at its last step show each answer."""
    command = ["clingo", "0", "--outf=2", "--opt-mode=enum", path]
    command += [f"--const={one}" for one in constants]
    output = json.loads(subprocess.run(command, capture_output=True).stdout)
    found = output["Call"][-1].get("Witnesses", [])
    least = min((one.get("Costs", []) for one in found), default=[])
    return Counter(
        frozenset(atom for atom in one["Value"] if not atom.startswith(ignored))
        for one in found
        if one.get("Costs", []) == least
    )


def faults_between(solutions, answers, require):
    occurs = {
        "missing": not answers if require == "any" else solutions.keys() - answers.keys(),
        "extra": answers.keys() - solutions.keys(),
        "duplicates": require == "each-once"
        and any(answers[one] > 1 for one in solutions if solutions[one] == 1),
    }
    return tuple(fault for fault in occurs if occurs[fault])


@pytest.mark.skipif(not shutil.which("clingo"), reason="python -m clingo does not run incmode")
@pytest.mark.parametrize("seed", range(30))
@no_workers()
def test_the_verdict_is_that_of_comparing_two_outputs(seed, write):
    random = Random(seed)
    right_shows, own_shows = random.choice(
        [(SHOWS_P, SHOWS_P + SHOWS_ALL), (SHOWS_ALL, SHOWS_ALL), (SHOWS_NUMBERS, SHOWS_NUMBERS)]
    )
    rules = [random_rule(random) for _ in range(random.randrange(3))]
    reference = write("ref.lp", random_program(random, rules, right_shows))
    rules += [random_rule(random) for _ in range(random.randrange(2))]
    program = write("kb.lp", random_program(random, rules, own_shows))
    constants = random.choice([[], ["n=2"]])
    require = random.choice(["each-once", "each", "any"])

    def assess(path):
        options = {"constants": constants, "require": require, "no_sandbox": True}
        return puzzlelab.grade_asp(path, reference, write("none.lp", ""), **options)

    ignored = ("query", "h") if right_shows is SHOWS_P else ("query",)
    solutions = printed(reference, constants, ignored)
    if not solutions:
        with pytest.raises(puzzlelab.PuzzleError, match="no answer set"):
            assess(program)
        return
    faults = faults_between(solutions, printed(program, constants, ignored), require)
    result = assess(program)
    assert (result.verdict, result.faults) == ("faulty" if faults else "correct", faults)
    assert assess(reference).verdict == "correct"


# Assignments of the kinds that courses set


@pytest.fixture
def course(write, tmp_path):
    def course(reference, **instances):
        (tmp_path / "instances").mkdir()
        for name, text in instances.items():
            write(f"instances/{name}.lp", text)
        return ["--reference", write("ref.lp", reference), "--instances", tmp_path / "instances"]

    return course


def verdicts(flags, write, *programs):
    paths = [write(f"kb{number}.lp", text) for number, text in enumerate(programs)]
    return [" ".join([one["verdict"], *one["faults"]]) for one in graded("asp", *flags, *paths)]


IN_STEPS = """#include <incmode>.
level(0,0).
#program step(t).
{ pour(J,t) : jug(J) } = 1.
level(L+J,t) :- level(L,t-1), pour(J,t).
% No jug is used twice in a row.
:- pour(J,t), pour(J,t-1).
#program check(t).
:- query(t), wanted(W), not level(W,t).
#show pour/2.
"""
AT_ONCE = """level(0,0).
{ pour(J,T+1) : jug(J) } 1 :- level(_,T), T < 5.
level(L+J,T) :- level(L,T-1), pour(J,T).
:- pour(J,T), pour(J,T-1).
:- wanted(W), not level(W,_).
#minimize { 1,T : pour(_,T) }.
#show pour/2.
"""
JUGS = "jug(1;2;3). wanted(6)."
POURS_TWICE = IN_STEPS.replace(":- pour(J,t), pour(J,t-1).", "")
NEVER_TWO = IN_STEPS + "#program step(s).\n:- pour(2,s).\n"


@pytest.mark.parametrize("reference", [IN_STEPS, AT_ONCE], ids=["in steps", "at once"])
def test_planning(course, write, reference):
    flags = course(reference, six=JUGS, done="jug(1). wanted(0).")
    found = verdicts(flags, write, IN_STEPS, AT_ONCE, POURS_TWICE, "% #include <incmode>.\n")
    assert found == ["correct", "correct", "faulty missing extra", "faulty missing extra"]


def test_a_plan_is_explained_at_its_own_horizon(write):
    flags = ["--reference", write("ref.lp", IN_STEPS), "--program"]
    lax = why(write("six.lp", JUGS), *flags, write("kb.lp", POURS_TWICE))
    assert "stops at step 2, and this plan takes 3" in lax and "No jug is used twice" in lax
    strict = why(write("four.lp", "jug(1;2;3). wanted(5)."), *flags, write("kb.lp", NEVER_TWO))
    assert "kb.lp:12  :- pour(2,s)." in strict and "which has a shorter plan" in strict
    assert "query" not in lax + strict


SEATS = "{ seat(G,1..tables) } = 1 :- guest(G).\n:- foes(A,B), seat(A,T), seat(B,T).\n"
SHOWN_SEATS = SEATS + "#show seat/2.\n"
PAIR = "#const tables=2. guest(a;b;c). foes(a,b)."
FEUD = "#const tables=2. guest(a;b;c). foes(a,b; b,c; a,c)."


def test_shown_terms_hide_no_atom(course, write):
    reference = SEATS + "#show taken(T) : seat(_,T).\n"
    found = verdicts(course(reference, pair=PAIR), write, reference, "taken(1;2).")
    assert found == ["correct", "faulty missing extra"]


def test_a_students_shown_terms_hide_no_atom(course, write):
    program = SEATS + "#show seat(a,T) : seat(a,T).\n"
    assert verdicts(course(SHOWN_SEATS, pair=PAIR), write, program) == ["correct"]


def test_a_constant_overrides_the_students_own(course, write):
    flags = [*course(SHOWN_SEATS, one="guest(a;b). foes(a,b)."), "-c", "tables=3"]
    assert verdicts(flags, write, "#const tables=2.\n" + SEATS) == ["correct"]
    lab("grade", "asp", *flags, write("kb.lp", "seat(a,1)."), "-o", flags[1].parent / "marks")
    (page,) = flags[1].parent.glob("marks/*.html")
    assert "--opt-mode=optN -c tables=3" in page.read_text("utf-8")


@pytest.mark.parametrize("guests", ["a;b;c", "a;b;1..12"], ids=["listed", "too many to list"])
def test_what_the_reference_repeats_a_student_may_repeat(course, write, guests):
    reference = SHOWN_SEATS + "{ toast } :- seat(a,1).\n"
    flags = course(reference, pair=PAIR.replace("a;b;c", guests))
    programs = [reference, SEATS + "{ song } :- seat(b,2).", SEATS + "{ song } :- seat(b,1)."]
    assert verdicts(flags, write, *programs) == ["correct", "correct", "faulty duplicates"]


def test_an_instance_without_a_solution_is_a_test(course, write):
    flags = course(SHOWN_SEATS, pair=PAIR, feud=FEUD)
    lax = SEATS.replace("seat(B,T).", "seat(B,T), A = a.")
    assert verdicts(flags, write, SEATS, lax) == ["correct", "faulty extra"]
    result = lab("grade", "asp", *flags, write("kb.lp", SEATS))
    assert "2 of 2" in result.stdout and "no solution to feud.lp," in result.stderr


@pytest.mark.parametrize(
    ("require", "expected"),
    [
        ("each-once", ["faulty missing", "faulty duplicates", "faulty missing"]),
        ("each", ["faulty missing", "correct", "faulty missing"]),
        ("any", ["correct", "correct", "faulty missing"]),
    ],
)
def test_the_teacher_chooses_what_counts(course, write, require, expected):
    flags = [*course(SHOWN_SEATS, pair=PAIR, feud=FEUD), "--require", require]
    programs = [SEATS + ":- not seat(a,1).", SEATS + "{ song }.", SEATS + ":- guest(a)."]
    assert verdicts(flags, write, *programs) == expected
    (repeats,) = graded("asp", *flags, write("kb.lp", programs[1]))
    assert any("several answer sets" in note for note in repeats["notes"]) == (require == "each")


def test_a_looser_instance_that_is_too_hard_is_skipped(course, write, monkeypatch):
    solve = dropping_facts.without

    def without(right, case, given, dropped):
        if len(dropped) == 3:
            raise OutOfTime("no answer within the time limit")
        return solve(right, case, given, dropped)

    monkeypatch.setattr(dropping_facts, "without", without)
    flags = [*course(SHOWN_SEATS, pair=PAIR, feud=FEUD), "--drop", "foes/2"]
    result = lab("grade", "asp", *flags, write("kb.lp", SEATS))
    assert result.returncode == 0 and "feud.lp: skipped 1 looser instance" in result.stderr


@pytest.mark.parametrize(
    ("program", "system"),
    [
        ("lamp.\n#program dynamic.\nlamp :- not 'lamp.", "telingo"),
        ("lamp.\n:- not &tel { > lamp }.", "telingo"),
        ("lamp.\n&diff { a - b } <= 1.", "clingo-dl"),
        ("lamp.\n#script (python)\n#end.", "clingo with #script"),
    ],
)
def test_a_program_for_another_system_gets_no_verdict(course, write, program, system):
    flags = course(SHOWN_SEATS, pair=PAIR)
    words = f".lp:2: this is a program for {system}, which is not run"
    result = lab("grade", "asp", *flags, "--json", write("kb.lp", program))
    record = json.loads(result.stdout)
    assert (result.returncode, record["verdict"]) == (2, "unchecked") and words in record["reason"]
    write("ref.lp", program)
    assert_fails(lab("grade", "asp", *flags, write("kb.lp", SEATS)), 2, words)


OWN_SEATS = SEATS.replace("seat(", "at(")


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("seat(T,G) :- at(G,T).", "with the two arguments of seat/2 exchanged."),
        ("#show at/2.", "with at/2 renamed to seat/2."),
        ("#show. #show sits(T,G) : at(G,T).", "of sits/2 exchanged and sits/2 renamed to seat/2."),
        ("seat(T,G) :- at(G,T). :- at(d,1).", None),  # on one instance only
    ],
)
def test_answers_that_are_right_but_for_their_form(course, write, ending, words):
    flags = course(SHOWN_SEATS, pair=PAIR, more=PAIR + " guest(d).")
    output = lab("grade", "asp", *flags, write("kb.lp", OWN_SEATS + ending)).stdout
    assert "faulty" in output
    if words:
        assert output.count(words) == 1 and "ref.lp:" not in output and "kb.lp:2" not in output
        assert "missing extra" in output
    else:
        assert "The answers are right" not in output


def test_a_puzzle_that_is_too_hard_for_us_is_left_to_the_checker(write, monkeypatch):
    def too_hard(*_arguments):
        raise OutOfTime("no answer within the time limit")

    maze = write("hard.txt", str(mazes.built_in(0)["plain.txt"]))
    monkeypatch.setattr(mazes, "built_in", lambda _seed: {})
    monkeypatch.setattr(on_boards, "_solved", too_hard)
    right = (ROOT / "hourmaze.lp").read_text()
    flags = ["--puzzles", maze, "--time-limit", "11"]  # a limit of its own, as results are kept
    for program, verdict, words in [
        (right, "correct", "The lab did not solve this puzzle"),
        ("hour(1..3,1..4,1).", "wrong", "accepts a wrong answer"),
        (":- hour(1,1,_).\n" + right, "timeout", "did not finish"),
    ]:
        (row,) = graded("hourmaze", write("kb.lp", program), *flags)
        assert row["verdict"] == verdict
        told = why(maze, "--program", write("kb.lp", program))
        assert "No fault" not in told and words in told

"""why on any problem: without a reference, against expected answers, and the classic traps."""

import itertools
import json
import random
import re

import clingo
import pytest
from in_process import call
from support import KB, ROOT, assert_fails
from without_workers import lab, why

from puzzlelab.diagnosis import unaided, why_program
from puzzlelab.judge.limits import Limits

MAP = "#const k=2. land(1..5). border(1,2;2,3;3,1;3,4;4,5)."
PAINT = """{ paint(L,1..k) } = 1 :- land(L).
:- border(A,B), paint(A,C), paint(B,C).
:- paint(5,1).
#show paint/2.
"""
ROADS = "home(a). town(d). road(a,b;b,a;b,c;c,d)."
TRAVEL = """#include <incmode>.
in(P,0) :- home(P).
#program step(t).
{ in(Q,t) : road(P,Q), in(P,t-1) } = 1.
#program check(t).
:- query(t), town(P), not in(P,t).
#show in/2.
"""


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def files(instance, program, /, **others):
        """Write the files, and return the arguments that name them."""
        write("i.lp", instance)
        write("kb.lp", program)
        arguments = ["i.lp", "--program", "kb.lp"]
        for flag, text in others.items():
            write(f"{flag}.txt", text)
            arguments += [f"--{flag}", f"{flag}.txt"]
        return arguments

    return files


def answer_sets(text):
    control = clingo.Control(["0", "--warn=none"])
    control.add("base", [], text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return {frozenset(map(str, model.symbols(shown=True))) for model in models}


def cited(output):
    return [int(line) for line in re.findall(r"(?m)^  kb\.lp:(\d+) ", output)]


# Without a reference


def test_no_answer_set_names_statements_instances_and_facts(files):
    result = call("lab", "why", *files(MAP, PAINT))
    assert result.stdout.startswith("It has no answer set.")
    assert cited(result.stdout) == [1, 2]
    assert "with A = 1, B = 2, C = 1:  :- border(1,2), paint(1,1), paint(2,1)." in result.stdout
    assert (
        "i.lp  land(1). land(2). land(3). border(1,2). border(2,3). border(3,1).\n" in result.stdout
    )


@pytest.mark.parametrize("seed", range(4))
def test_what_is_named_is_a_minimal_conflict(seed, files):
    chance = random.Random(seed)
    signs = list(itertools.product(["", "not "], repeat=2))
    every = [f":- {p}on({x}), {q}on({y})." for p, q in signs for x, y in ["12", "13", "23", "34"]]
    rules = chance.sample(every, 13)
    named = [
        rules[line - 2]
        for line in cited(why(*files("", "\n".join(["{ on(1..4) }.", *rules]))).split("If that")[0])
    ]
    assert not answer_sets(" ".join(["{ on(1..4) }.", *named]))
    for fewer in itertools.combinations(named, len(named) - 1):
        assert answer_sets(" ".join(["{ on(1..4) }.", *fewer]))


@pytest.mark.parametrize(
    ("instance", "program", "lines"),
    [
        ("p.", "q.\nr :- p, not r.", [2]),
        ("p(1).", "q.\n-p(1) :- q.", [1, 2]),
        ("a(1,2). a(2,1).", "#edge (X,Y) : a(X,Y).", [1]),
        ("p.", "a ; b.\n:- a.\n:- b, p.", [1, 2, 3]),
    ],
)
def test_a_conflict_without_plain_constraints(instance, program, lines, files):
    assert cited(why(*files(instance, program))) == lines


@pytest.mark.parametrize(
    ("instance", "program", "flags", "words"),
    [
        (MAP, PAINT, ["-c", "k=3"], "It has 16 answer sets, such as:\n  paint(1,"),
        ("#const n=4.", "{ queen(R,1..n) } = 1 :- R = 1..n.", [], "It has 256 answer sets,"),
        ("clue(1,2,30).", "{ v(1..12) } :- clue(_,_,_).", [], "It has 1000 answer sets or more"),
        ("", "{ a; b; c }. #show a/0.", ["--show", "b/0"], "It has 2 answers,"),
        ("", "1 { a; b; c }. :~ a. [2] :~ b. [1,b] :~ c. [1,c]", [], "It has 2 optimal answer"),
        (ROADS, TRAVEL, [], "It has 1 answer set at step 3"),
    ],
)
def test_answer_sets_are_counted_and_never_called_right(instance, program, flags, words, files):
    output = why(*files(instance, program), *flags)
    assert words in output.replace("1,000", "1000")
    assert "Nothing tells whether that is right" in output
    assert "No fault" not in output and not cited(output)


def test_the_instances_are_those_that_the_real_facts_break(files):
    program = "total(N) :- N = #count{ X : n(X) }.\n:- total(N), N < 5."
    output = why(*files("n(1..3).", program))
    assert re.findall("with N = (.)", output) == ["3", "3"]
    assert "i.lp  n(1). n(2). n(3).\n" in output


def test_a_fact_that_ends_a_recursion_stays_in_force(files):
    program = "at(0).\nat(T+1) :- at(T), not last(T).\n:- goal(T), not at(T)."
    result = call("lab", "why", *files("last(2). goal(5).", program))
    assert "i.lp  goal(5). last(2).\n" in result.stdout


@pytest.mark.parametrize(
    ("instance", "program"),
    [
        ("elem(a;b). set(1,a).", "{ in(S) } :- set(S,_).\n:- elem(E), not in(S) : set(S,E)."),
        ("need(3).", "{ a(1..2); b(1..2) } 2.\n:- need(N), not N { a(X); b(X) }."),
    ],
)
def test_an_instance_without_a_solution_is_no_evidence_against_an_idiom(instance, program, files):
    assert "\n\n" not in why(*files(instance, program))


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("c(N) :- n(X), N = #count{ X : n(X) }.", "X at kb.lp:1:27 is a global variable in"),
        (" ".join(f"a :- b{n}." for n in range(10)), "And 2 more like these."),
        ("p(@inc(1)).", "drops that instance of its rule.\n"),
    ],
)
def test_no_warning_of_clingo_is_lost(program, words, files):
    assert words in why(*files("n(1..3).", program))


@pytest.mark.parametrize("instance", ["rows(3). columns(4). clue(1,1,1).", "#const n=4. black(1)."])
def test_another_problems_instance_may_look_like_our_puzzles(instance, files):
    result = lab("why", *files(instance, "{ a; b }."))
    assert "It has 4 answer sets" in result.stdout and "could be" in result.stderr


def test_a_program_is_not_taken_for_an_empty_masyu(files):
    files("", "#const n=3. #const k=2.\n" + PAINT)
    assert_fails(lab("why", "kb.lp"), 2, "--program kb.lp")


def test_one_file_may_hold_it_all(files):
    files("", MAP + "\n" + PAINT)
    assert cited(why("kb.lp", "--program", "kb.lp"))[:3] == [1, 1, 2]


def test_a_plan_that_is_too_short_or_lost(files):
    output = why(*files(ROADS, TRAVEL), "-c", "imax=3")
    assert "no answer set at step 2" in output
    assert "with t = 2, P = d:  :- query(2), town(d), not in(d,2).\n" in output
    assert "No fault" in why(*files(ROADS, TRAVEL, reference=TRAVEL))
    late = TRAVEL + ":- in(c,t), t < 4."
    assert 8 in cited(why(*files(ROADS, late, reference=TRAVEL)))


def test_a_search_that_hits_its_limit_says_so(files, monkeypatch):
    monkeypatch.setattr(why_program, "_ON_A_BOARD", Limits(seconds=0.3, megabytes=2048))
    output = call("lab", "why", *files(ROADS, TRAVEL + ":- in(d,t).")).stdout
    assert "did not finish" in output and "-c imax" in output and "It has" not in output
    monkeypatch.setattr(unaided, "_BRIEF_CONFLICTS", 0)
    output = why(*files("bird(1..6).", "{ in(B,1..5) } = 1 :- bird(B).\n:- in(A,H), in(B,H), A<B."))
    assert cited(output) == [1, 2] and "fewest facts and ground instances did not finish" in output
    assert "With all the facts and definitions" in output and "needless" not in output


@pytest.mark.parametrize(
    ("instance", "program", "words"),
    [
        ("#const n=6. whyte(3).", KB, "whyte/1 is no fact of a Masyu"),
        ("#const n=6. black(99).", KB, "black(99)"),
        ("columns(4). rows(3). clue(1,1,13).", ROOT / "hourmaze.lp", "clue(1,1,13)"),
    ],
)
def test_our_puzzle_with_a_slip_is_still_refused(instance, program, words, write):
    assert_fails(lab("why", write("i.lp", instance), "--program", program), 2, words)


def test_own_facts_beside_a_reference(files):
    mine = PAINT.replace("land", "area").replace("border", "touch")
    facts = MAP.replace("land", "area").replace("border", "touch")
    arguments = files(MAP, mine, reference=PAINT, instance=facts)
    assert why(*arguments, "-c", "k=3").startswith("No fault shows on this instance")


# Expected answers

ONE_OF = "{ a(1..3) } = 1."
CHEAP = f"{ONE_OF} :~ a(3). [1]"


def text(*answers, end="SATISFIABLE\n\nModels       : {}\n"):
    listed = "".join(f"Answer: {n}\n{atoms}\n" for n, atoms in enumerate(answers, start=1))
    return f"clingo version 5.6.2\nSolving...\n{listed}{end.format(len(answers))}"


def as_json(*answers, costs=(), result="SATISFIABLE", **models):
    witnesses = [{"Value": atoms.split()} for atoms in answers]
    for witness, cost in zip(witnesses, costs, strict=False):
        witness["Costs"] = [cost]
    models = {"Number": len(answers), "More": "no", **models}
    call = {"Witnesses": witnesses} if answers else {}
    return json.dumps({"Call": [{}, call], "Result": result, "Models": models}, indent=2)


OPTIMUM = "OPTIMUM FOUND"
WHOLE, PART, LAX = "No fault shows", "gives every answer of the list", "accepts a wrong answer"


@pytest.mark.parametrize(
    ("program", "expected", "words"),
    [
        (ONE_OF, text("a(1)", "a(2)", "a(3)"), WHOLE),
        (ONE_OF, text("a(1)", "a(2)"), LAX),
        (ONE_OF, text("a(1)", "a(2)", end="SATISFIABLE\n\nModels       : 2+\n"), PART),
        (ONE_OF, text("a(1)", end="SATISFIABLE\n\nModels       : 3\n"), PART),
        (ONE_OF, text("a(1)", end=""), PART),
        (ONE_OF, text(end="UNSATISFIABLE\n"), f"{LAX}:\n  a(1)"),
        (ONE_OF, "a(1)\na(2)\nSATISFIABLE\n", "lists 2 answers"),
        ('{ a("x y",1) }.', text("", 'a("x y",1)'), WHOLE),
        (ONE_OF, "a(2)\n", PART),
        (ONE_OF, "% by hand\na(1+1).", PART),
        ("{ a(1..3) }.\n:- a(1), a(2).", "a(1..2).", "kb.lp:2  :- a(1), a(2)."),
        (ONE_OF, as_json("a(1)", "a(2)", "a(3)"), WHOLE),
        (ONE_OF, as_json("a(1)", More="yes"), PART),
        (":- not a.", as_json(result="UNSATISFIABLE"), WHOLE),
        (CHEAP, as_json("a(3)", "a(1)", costs=[1, 0], result=OPTIMUM, Optimal=1), PART),
        (CHEAP, as_json("a(1)", "a(1)", costs=[0, 0], result=OPTIMUM, Optimal=1), LAX),
        (CHEAP, as_json("a(3)", "a(1)", "a(2)", costs=[1, 0, 0], result=OPTIMUM, Optimal=2), WHOLE),
        (CHEAP, text("a(3)\nOptimization: 1", "a(1)\nOptimization: 0", end=OPTIMUM), PART),
    ],
)
def test_expected_answers(program, expected, words, files):
    output = why(*files("", program, expected=expected))
    assert output.startswith("expected.txt lists ") and words in output
    if words == PART:
        assert "No other answer counts as wrong" in output and "No fault" not in output


def test_show_narrows_the_comparison(files):
    arguments = files("", ONE_OF, expected=text("a(1) aux", "a(2)", "a(3)"))
    assert "it has no aux/0" in why(*arguments)
    assert "compared on a/1.\n\nNo fault" in why(*arguments, "--show", "a/1")
    assert_fails(lab("why", *arguments, "--show", "b/1"), 2, "they have a/1, aux/0")
    assert_fails(lab("why", *arguments[:3], "--show", "b/1"), 2, "kb.lp has no b/1")


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("", "there is no answer in it"),
        ("a(1) :- b.", "is no fact"),
        ("a(1)\na(2)\n", "one answer or several"),
        (text("a(X)"), "a(X) is no ground atom"),
        (text("año"), "is no ground atom"),
        (as_json("a(1)")[:40], "broken or cut off"),
        ('{"Call": 3}', "lists no answer sets"),
        (as_json("a(1)", costs=[4]), "no answer in it is known to be optimal"),
    ],
)
def test_a_file_that_lists_no_answers_is_refused(expected, words, files):
    assert_fails(lab("why", *files("", ONE_OF, expected=expected)), 2, "expected.txt", words)


# The traps of meaning

CLUB = """kid(al;bo;cy). age(al,7). age(bo,7). age(cy,9). colour(red;blue).
likes(al,red). likes(bo,red). likes(bo,blue). likes(cy,blue)."""
PICK = "{ in(K) } :- kid(K). #show in/1.\n"
ROLES = "{ cook(K) : kid(K) } = 1. { wash(K) : kid(K) } = 1.\n"
FAVOURITE = "{ flag(C) : colour(C) } = 1. { in(K) } :- kid(K). glad(K) :- in(K), likes(K,_).\n"
TUPLES = "Equal tuples count only once"
# What comes first, the slip, what was meant, the words on it, and whether it shows by itself.
TRAPS = {
    "sum": (
        PICK,
        ":- #sum{ A : in(K), age(K,A) } > 16.",
        ":- in(al), in(bo), in(cy).",
        TUPLES,
        True,
    ),
    "count": (PICK, ":- #count{ 1 : in(_) } != 2.", ":- not 2 { in(K) } 2.", TUPLES, True),
    "elements": (
        ROLES,
        ":- #count{ K : cook(K), age(K,7); K : wash(K), age(K,7) } > 1.",
        ":- not cook(cy), not wash(cy).",
        TUPLES,
        False,
    ),
    "minimize": (
        PICK + ":- not in(cy), not 2 { in(al); in(bo) }. ",
        "#minimize{ A : in(K), age(K,A) }.",
        ":~ in(K), age(K,A). [A,K]",
        TUPLES,
        True,
    ),
    "local": (ROLES, ":- 2 { cook(K); wash(K) }.", ":- cook(K), wash(K).", "K is local", True),
    "local in a choice": (
        "\n",
        "{ hat(K,C) : kid(K), colour(C) } = 1.",
        "{ hat(K,C) : colour(C) } = 1 :- kid(K).",
        "K is local",
        False,
    ),
    "global": (
        PICK,
        ":- kid(K), #count{ K : in(K) } > 2.",
        ":- 3 { in(K) }.",
        "so it is global",
        True,
    ),
    "for all": (
        FAVOURITE,
        ":- not glad(K) : kid(K).",
        ":- kid(K), not in(K).",
        "The colon means 'for all'",
        False,
    ),
    "capital": (
        PICK,
        ":- in(K), likes(K,Red).",
        ":- in(K), likes(K,red).",
        "A capital makes Red",
        False,
    ),
    "full stop": (
        "\n",
        "{ in(al); in(bo) } = 1\n:- in(al).",
        "in(bo).",
        "Line 2 lacks its full stop",
        True,
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_explained_and_its_cure_works(name, files):
    start, slip, meant, words, shows_alone = TRAPS[name]
    reference = start.replace("glad(K) :-", "#show in/1. glad(K) :-") + meant
    output = why(*files(CLUB, start + slip, reference=reference))
    assert words in output
    assert cited(output[output.index(words) :])[0] == 2
    cure = re.search(r"(?s)  kb\.lp:2 .*?\n\S[^\n]*:\n  ([^\n]*)", output[output.index(words) :])[1]
    assert why(*files(CLUB, start + cure, reference=reference)).startswith("No fault")
    assert (words in why(*files(CLUB, start + slip))) == shows_alone


def test_equal_tuples_show_beside_a_second_fault(files):
    start, slip, meant, _words, _shows_alone = TRAPS["sum"]
    assert TUPLES in why(*files(CLUB, f"{start}{slip} :- not in(al).", reference=start + meant))


def test_a_constraint_that_never_applies(files):
    output = why(*files(CLUB, PICK + ":- in(K), age(K,7), age(K,9).\n:- age(K,A), A < 0."))
    assert "never apply" in output and cited(output) == [2]


ALARMS = rf"{TUPLES}|is local|is global|The colon means|A capital makes|lacks its full stop"
# Each has the shape of a trap, and is meant so.
DELIBERATE = [
    ":- #count{ C : in(K), likes(K,C) } < 2.",
    ":- not in(K) : kid(K).",
    ":- 3 { in(K) : age(K,7); in(K) : age(K,9) }.",
    ":- colour(C), #count{ K : in(K), likes(K,C) } > 1.",
    ":- in(al), in(bo). :- #sum{ A : in(K), age(K,A) } > 10.",
    ":- S = #sum{ A,K : in(K), age(K,A) }, S > 15.",
    "#maximize{ 1,C : in(K), likes(K,C) }.",
    "{ pal(K,C) : colour(C) } = 1\n:- in(K).",
]


@pytest.mark.parametrize("rule", DELIBERATE)
def test_the_shape_of_a_trap_is_no_alarm(rule, files):
    """Neither alone, nor beside another fault that loses or adds answers."""
    assert not cited(why(*files(CLUB, PICK + rule)))
    other = ":- in(cy), not in(al)."
    assert not re.search(ALARMS, why(*files(CLUB, PICK + rule + other, reference=PICK + rule)))
    assert not re.search(ALARMS, why(*files(CLUB, PICK + rule, reference=PICK + rule + other)))


def test_a_cure_that_only_disarms_a_rule_is_no_evidence(files):
    crowd = "size(N) :- N = #count{ K : in(K) }. :- size(N), N > "
    assert not re.search(
        ALARMS, why(*files(CLUB, f"{PICK}{crowd}2.", reference=f"{PICK}{crowd}3."))
    )


def test_a_trap_in_a_plan_is_cured_as_it_would_be_written(files):
    slip = TRAVEL + ":- in(P,t) : shut(P)."
    roads = "home(a). town(d). road(a,b;a,c;b,d;c,d). shut(b;e)."
    output = why(*files(roads, slip, reference=TRAVEL + ":- shut(P), in(P,t)."))
    assert "part of the body:\n  :- shut(P), in(P,t).\n" in output


@pytest.mark.parametrize("folder", sorted((ROOT / "examples/assignments").iterdir()))
def test_right_programs_raise_no_alarm(folder):
    instance = min((folder / "instances").glob("*.lp"))
    output = why(instance, "--program", folder / "reference.lp")
    assert output.startswith("It has ") and "\n\n" not in output


def test_where_there_is_no_solution_a_cure_that_forbids_everything_is_no_evidence(files):
    hats = "{ hat(K,C) : colour(C) } = 1 :- kid(K). :- hat(al,C), hat(bo,C)."
    output = why(*files(CLUB, hats, expected="UNSATISFIABLE"))
    assert LAX in output and not re.search(ALARMS, output)


@pytest.mark.parametrize(
    ("instance", "program", "words"),
    [
        (MAP, PAINT.replace("paint/2", "paint/1"), "derives paint/1.* is paint/2:\n  kb.lp:4 "),
        ("", "{ a }. :- a, border(1,2).", "derives border/2, so it is always false:\n"),
        ("land(1).", PAINT, r"1\.\.k at kb.lp:1:\d+ is undefined.*k is no number.*#const"),
        (ROADS, TRAVEL.partition("\n")[2], r"step\(t\) is never.*#include <incmode>\."),
    ],
)
def test_a_slip_that_empties_the_answer_is_named(instance, program, words, files):
    assert re.search(words, why(*files(instance, program)))


@pytest.mark.parametrize("head", ["seen(Y,X)", "sean(Y)"])
@pytest.mark.parametrize("start", ["seen(a).", ""])
def test_a_head_that_nearly_has_the_name_is_cited(files, head, start):
    program = f"{start}\n{head} :- road(X,Y).\n:- town(X), not seen(X).\n"
    assert "kb.lp:2" in re.findall(r"kb\.lp:\d", why(*files(ROADS, program)))[:3]


@pytest.mark.parametrize("flag", ["reference", "expected"])
def test_require_permits_what_it_does_in_grade(files, flag):
    right = "{ a; b } = 1. #show a/0. #show b/0."
    listed = "Answer: 1\na\nAnswer: 2\nb\nSATISFIABLE\nModels : 2"
    compared = {flag: right if flag == "reference" else listed}
    for program, fault, enough, too_much in [
        (f"{right} :- b.", "It rejects a right solution", "any", "each"),
        (f"{right} {{ c }}.", "It has several answer sets", "each", "each-once"),
    ]:
        arguments = files("", program, **compared)
        assert fault in why(*arguments, "--require", too_much)
        words = why(*arguments, "--require", enough)
        assert f"--require {enough}" in words and "No fault" in words and fault not in words
    assert "accepts a wrong" in why(*files("", "a. b.", **compared), "--require", "any")


def test_require_needs_something_to_compare(files):
    refused = lab("why", *files("", "a."), "--require", "any")
    assert refused.returncode == 2 and "--require goes with" in refused.stderr

"""Comparing any program with a reference, against the plain enumeration of both."""

from collections import Counter
from functools import partial

import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from without_workers import graded

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlelab.judge import dropping_facts, reference_solutions, shown
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import FAULTS, Assignment
from puzzlelab.judge.judging import judge
from puzzlelab.judge.reference_solutions import BadReference, RightEncoding
from puzzlelab.judge.runner import Budget

NO_FACTS = Source("none.lp", "")
LISTING = Budget()
BY_RULES = Budget(solutions=0, candidates=40, last_resort=0)
BY_CHECKERS = Budget(solutions=0, candidates=3, last_resort=0)  # too few without checkers


def reference(text, *show, budget=LISTING):
    return RightEncoding([Source("ref.lp", text)], show, budget=budget)


def judged(program, case, own_instance=None):
    return judge(Subject([Source("kb.lp", program)], own_instance), Assignment(), case)


def compared(right, program, instance="", budget=LISTING):
    case = reference_solutions.solve(reference(right, budget=budget), Source("one.lp", instance))
    return judged(program, case)


def witnesses(judgement):
    return {fault.kind: fault.witness for fault in judgement.faults}


def is_correct(judgement):
    return not judgement.faults and not judgement.unfinished


# Random programs

OUTPUT = ["p(1)", "p(2)", "p(3)", "-p(1)"]
SHOW = "#show p/1. #show -p/1."
ATOM = st.sampled_from([*OUTPUT, "a", "b", "c"])
LITERAL = st.builds("{}{}".format, st.sampled_from(["", "", "not ", "not not "]), ATOM)
BODY = st.lists(LITERAL, min_size=1, max_size=2).map(", ".join)
WEIGHT = st.integers(-2, 2)
RULE = st.one_of(
    st.builds("{{ {}; {} }}.".format, ATOM, ATOM),
    st.builds("{{ {} }} :- {}.".format, ATOM, BODY),
    st.builds("{} :- {}.".format, ATOM, BODY),
    st.builds("{0} :- not {1}. {1} :- not {0}.".format, ATOM, ATOM),
    st.builds("{}; {} :- {}.".format, ATOM, ATOM, BODY),
    st.builds(":- {}, {}.".format, LITERAL, BODY),
    st.builds("{} :- #sum {{ {},1: {}; 1,2: {} }} >= 1.".format, ATOM, WEIGHT, LITERAL, LITERAL),
    st.builds(":~ {}. [{}@{},{}]".format, BODY, WEIGHT, st.integers(0, 1), ATOM),
)
START = st.sampled_from(["{ p(1..3) }.", "{ p(1); a; b }.", "{ p(2) }. { -p(1); c }."])


def optimal_answers(text):
    """How many optimal answer sets give each answer."""
    control = clingo.Control(["0", "--opt-mode=enum", "--warn=none"])
    control.add("base", [], text)
    control.ground([("base", [])])
    found = []
    with control.solve(yield_=True) as handle:
        for model in handle:
            atoms = frozenset(map(str, model.symbols(atoms=True)))
            found.append((model.cost, atoms))
    least = min((cost for cost, _ in found), default=None)
    optimal = {atoms for cost, atoms in found if cost == least}
    return Counter(atoms.intersection(OUTPUT) for atoms in optimal)


@pytest.mark.parametrize("budget", [LISTING, BY_RULES, BY_CHECKERS])
@settings(max_examples=50)
@given(START, st.lists(RULE, max_size=4), st.lists(RULE, max_size=1), st.lists(RULE, max_size=2))
def test_the_faults_are_those_of_plain_enumeration(budget, start, shared, only_right, only_own):
    right = " ".join([start, *shared, *only_right])
    program = " ".join([start, *shared, *only_own])
    solutions = optimal_answers(right)
    answers = optimal_answers(program)
    truth = {
        "missing": solutions.keys() - answers.keys(),
        "extra": answers.keys() - solutions.keys(),
        "duplicates": {answer for answer in solutions if answers[answer] > 1 == solutions[answer]},
    }

    found = compared(right + SHOW, program + "#show a/0.", budget=budget)
    assert budget is BY_CHECKERS or not found.unfinished
    for fault in FAULTS:
        if fault in witnesses(found):
            assert witnesses(found)[fault] in truth[fault]
        elif fault == "duplicates" and budget is not LISTING and solutions.total() > len(solutions):
            pass  # among too many to list, one repeat of the reference's may excuse all
        elif fault not in found.unfinished:
            assert not truth[fault]


# What an answer is


@pytest.mark.parametrize("budget", [LISTING, BY_RULES])
@pytest.mark.parametrize(
    ("right", "program", "faults"),
    [
        ("{p(1..n)}. #show p/1.", "{p(1..2)}. #show.", []),
        ("#const k=1. {p(1..n)}=k. #show p/1.", "p(1);p(n).", []),
        ("{q(1..2)}. #show. #show p(X): q(X).", "{p(1..2)}.", []),
        ("{p(1..2)}. #show p/1.", '{q(1..2)}. #show p(X): q(X). #show "hello".', []),
        ("{p(1..2)}. #show p/1.", "{p(1..2)}. p(7). #show. #show p(X): p(X), X<3.", []),
        ("{q(1..2)}. #show. #show X: q(X).", "{r(1..2)}. #show X: r(X).", []),
        ("{q(1..2)}. #show. #show X: q(X).", "{r(1..3)}. #show X: r(X).", ["extra"]),
        ("{q(1..2)}. #show. #show (X,a): q(X).", "{r(1)}. #show (1,a): r(1).", ["missing"]),
        ("{q}. #show. #show p(1;2): q. #show -r: q.", "{-r}. p(1..2) :- -r.", []),
        ("{q}. #show q/0. #show p(X): r(X).", "{q}. p(1) :- q.", ["missing", "extra"]),
        ("{q}. #show. #show n: q.", "{r}. #show 2: r.", []),
        ("p; -p. #show -p/0.", "{p}.", ["missing", "duplicates"]),
        ('{p("a b",(1,2))}. #show p/2.', '{p("a b",(1,2))}.', []),
        ("{p}. q :- p.", "{q}. p :- q. r.", []),
        ("{p}. #show p/0.", "{p;a}. #project p/0.", ["duplicates"]),
        ("{p;q;a}. #project a/0. #show p/0. #show q/0.", "{p;q}.", []),
        ("{p}. #show p/0.", "#external p. [free]", []),
        ("p. #show p/0.", "#external q. [true] p :- q.", []),
        ("{p;q}. :- p, q.", "{p;q}. #edge (1,2): p. #edge (2,1): q.", []),
        ("{p;q}. #edge (1,2): p. #edge (2,1): q.", "{p;q}.", ["extra"]),
        ("1{p(1..3)}. #minimize{X:p(X)}.", "1{p(1..3)}. #maximize{-X@4:p(X)}.", []),
        ("1{p(1..3)}. #minimize{X:p(X)}.", "1{p(1..3)}.", ["extra"]),
        ("1{p(1..3)}.", "1{p(1..3)}. :~ p(X). [1,X]", ["missing"]),
        ("{p}.", "#theory t { e {}; &a/0: e, body }. p :- &a {}.", []),
        ("{p}.", "p :- not p.", ["missing"]),
        ("{q}. #show. #show X: q, X=p(1).", "{p(1)}. #show p/1.", []),
    ],
)
def test_the_language(right, program, faults, budget):
    found = compared(right, program, "#const n=2.", budget)
    assert list(witnesses(found)) == faults
    assert is_correct(found) == (not faults)


@pytest.mark.parametrize(
    "right", ["{p(1..3); a(1..6)}. #project a/1. #show p/1.", "{q}. #show X: q, X=item(1)."]
)
def test_an_odd_reference_passes_against_itself(right):
    assert is_correct(compared(right, right, "item(2)."))


def test_given_predicates_replace_the_shown_ones():
    case = reference_solutions.solve(
        reference("{p;q}. #show q/0.", shown.parse_signature("p/0")), NO_FACTS
    )
    assert is_correct(judged("{p}.", case))
    assert "it has no p/0" in judged("{q}.", case).notes["p/0"]
    assert shown.parse_signature("-p/12") == ("-p", 12)
    with pytest.raises(PuzzleError, match="expected NAME/N"):
        shown.parse_signature("tent")


def test_a_program_may_have_its_own_instance():
    case = reference_solutions.solve(reference("{p(X)} :- n(X)."), Source("one.lp", "n(1..2)."))
    program = "{p(1..N)} :- size(N)."
    assert is_correct(judged(program, case, Source("own.lp", "size(2).")))
    assert not is_correct(judged(program, case))


@pytest.mark.parametrize("cost", ["", ":~ p(1), p(2). [1]", ":~ p(1), p(2). [1@-7] :~ q. [2@3]"])
def test_answers_of_many_atoms_are_read_exactly(cost):
    # Each answer has two neighbours among 100 atoms, some of which are facts or equivalent.
    right = "{ s(1..99) } = 1. p(X;X+1) :- s(X). p(200). p(300) :- p(7). #show p/1." + cost
    assert is_correct(compared(right, right))
    found = compared(right, right + ":- s(60). p(95) :- s(30).")
    assert witnesses(found) == {
        "missing": {"p(30)", "p(31)", "p(200)"},
        "extra": {"p(30)", "p(31)", "p(95)", "p(200)"},
    }


def test_a_changed_include_is_read_again(tmp_path):
    (tmp_path / "ref.lp").write_text('{p;q}. #include "show.lp".')
    for name in "pq":
        (tmp_path / "show.lp").write_text(f"#show {name}/0.")
        right = RightEncoding([sources.read(str(tmp_path / "ref.lp"))])
        assert reference_solutions.solve(right, NO_FACTS).vocabulary.predicates == [(name, 0)]


@pytest.mark.parametrize(
    ("right", "cause"),
    [
        (reference("p(X)."), "fails on none.lp: ref.lp:1:1: unsafe variables X"),
        (reference("{p}.", ("q", 1)), "has no q/1"),
        (reference("{p}. #show q/1."), "shows nothing"),
        (reference("{p(1..3)}. :~ p(X). [10**9,X]"), "use priorities"),
        (reference(""), "shows nothing"),
    ],
)
def test_a_bad_reference_is_an_error_of_its_own(right, cause):
    with pytest.raises(BadReference, match=cause):
        reference_solutions.solve(right, NO_FACTS)


# More solutions than can be listed

COLOURS = "{ c(N,1..3) } = 1 :- n(N). :- e(A,B), c(A,C), c(B,C). #show c/2."
PATH = "n(1..30). e(N,N+1) :- n(N), n(N+1)."
BY_NEGATION = """
    on(N,C) :- n(N), C=1..3, not off(N,C).  off(N,C) :- n(N), C=1..3, not on(N,C).
    :- n(N), #count { C: on(N,C) } != 1.  :- e(A,B), on(A,C), on(B,C).  c(N,C) :- on(N,C).
"""
RARE = "rare :- c(N,1+N\\2): n(N)."  # in one of 3 * 2**29 solutions


@pytest.mark.parametrize(
    ("right", "program", "faults"),
    [
        (COLOURS, BY_NEGATION, []),
        (COLOURS, "c(N,1); c(N,2); c(N,3) :- n(N). :- e(A,B), c(A,C), c(B,C).", []),
        (COLOURS, f"{BY_NEGATION} {RARE} :- rare.", ["missing"]),
        (f"{COLOURS} {RARE} :- rare.", BY_NEGATION, ["extra"]),
        (COLOURS, f"{BY_NEGATION} {RARE} {{ twice }} :- rare.", ["duplicates"]),
    ],
)
def test_one_solution_among_a_billion(right, program, faults):
    found = compared(right, program, PATH, Budget(solutions=10))
    assert list(witnesses(found)) == faults
    assert not found.unfinished


def test_a_search_that_runs_out_of_candidates_is_not_correct():
    # The program guesses which neighbours differ, and no part of the answer tells that alone.
    program = "{ d(1..30) }. p(N) :- d(N), not p(N-1). p(N) :- N=1..30, not d(N), p(N-1)."
    found = compared("{ p(1..30) }.", program, budget=BY_RULES)
    assert found.unfinished == ["missing"]
    assert not witnesses(found)
    assert not is_correct(found)


def test_solutions_are_listed_when_the_rules_cannot_be_compared():
    budget = Budget(solutions=0, candidates=0)
    alike = "{ q(1..4) }. p(X) :- q(X)."
    assert is_correct(compared("{ p(1..4) }.", alike, budget=budget))
    assert witnesses(compared("{ p(1..4) }.", "{ p(1..3) }.", budget=budget)) == {
        "missing": {"p(4)"}
    }
    budget = budget._replace(last_resort=15)
    assert not is_correct(compared("{ p(1..4) }.", alike, budget=budget))
    assert is_correct(compared(alike + "#show p/1.", alike, budget=budget))  # the reference itself


def test_a_search_that_runs_out_of_conflicts_is_not_correct():
    pigeons = "{ in(P,1..7) } = 1 :- P=1..8, p. :- in(P,H), in(Q,H), P<Q."
    budget = Budget(conflicts=20)
    found = compared("{p}. :- p.", "{p}." + pigeons, budget=budget)
    assert found.unfinished == ["extra"]
    assert not is_correct(found)
    with pytest.raises(BadReference, match="does not finish"):
        reference_solutions.solve(reference("{p}." + pigeons, budget=budget), NO_FACTS)


# Looser instances

PICK = reference("#const k=2. { p(1..N) } = k :- size(N). :- p(X), no(X). #show p/1.")
TIGHT = Source("tight.lp", "#const n=6. size(n). no(1..k; n-1). no(n). % two are left")
NOT_THE_LAST = "#const k=2. { p(1..N-1) } = k :- size(N). :- p(X), no(X)."


def test_pools_intervals_and_constants_are_written_out():
    facts = dropping_facts.facts_of(PICK, TIGHT)
    assert [fact.atom for fact in facts.facts] == ["no(1)", "no(2)", "no(5)", "no(6)", "size(6)"]
    assert facts.others == ["#const n = 6."]


def derived(right, instance, droppable, count=4):
    case = reference_solutions.solve(right, instance)
    facts = dropping_facts.facts_of(right, instance)
    loosen = partial(dropping_facts.without, right)
    return dropping_facts.derive(case, facts, loosen, droppable, count, seed=0)


def test_a_looser_instance_shows_a_hidden_fault():
    assert is_correct(judged(NOT_THE_LAST, reference_solutions.solve(PICK, TIGHT)))
    cases = derived(PICK, TIGHT, [("no", 1)])
    assert cases == derived(PICK, TIGHT, [("no", 1)])
    assert any(judged(NOT_THE_LAST, case).faults for case in cases)
    for case in cases:
        assert case.origin.thinned == {("no", 1)}
        assert is_correct(judged(PICK.files[0].text, case))
        assert reference_solutions.solve(PICK, case.facts).solutions == case.solutions


def test_only_named_predicates_are_dropped():
    cases = derived(reference(COLOURS), Source("two.lp", "n(1..3). e(1,2; 2,3)."), [("e", 2)])
    assert {case.origin.thinned for case in cases} == {frozenset({("e", 2)})}
    # Without a size the reference has only the empty answer, which is no puzzle.
    assert derived(PICK, TIGHT, [("size", 1)]) == []


def test_an_instance_with_too_many_solutions_to_list_is_loosened_too():
    instance = Source("chain.lp", "n(1..12). e(1,2; 2,3; 3,4).")
    right = reference(COLOURS, budget=Budget(solutions=10))
    program = COLOURS + ":- c(1,C), c(2,C)."
    assert is_correct(judged(program, reference_solutions.solve(right, instance)))
    (case,) = derived(right, instance, [("e", 2)], count=1)
    assert list(witnesses(judged(program, case))) == ["missing"]


def test_shrinking_keeps_the_facts_that_the_fault_needs(write):
    right = "{ p(1..3) }. :- p(X), no(X). #show p/1."
    program = write("kb.lp", right + "{ spare } :- no(17), #count{ X : no(X) } < 30.")
    flags = ["--reference", write("ref.lp", right), "--instances", write("many.lp", "no(1..30).")]
    (record,) = graded("asp", *flags, "--drop", "no/1", program)
    assert record["files"] == {"many-duplicates.lp": "no(17).\n"}

"""Comparing any program with a reference, against the plain enumeration of both."""

import pickle
from collections import Counter
from functools import partial

import clingo
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlelab.judge import looser, shown
from puzzlelab.judge.comparison import FAULTS, compare
from puzzlelab.judge.expected import BadReference, Reference, expect
from puzzlelab.judge.solver import Budget

NO_FACTS = Source("none.lp", "")
LISTING = Budget()
BY_RULES = Budget(solutions=0, candidates=40, last_resort=0)
BY_CHECKERS = Budget(solutions=0, candidates=3, last_resort=0)  # too few without checkers


def files(text):
    return [Source("kb.lp", text)]


def reference(text, *show):
    return Reference([Source("ref.lp", text)], show)


def compared(right, program, instance="", budget=LISTING):
    expected = expect(reference(right), Source("one.lp", instance), budget)
    return compare(files(program), pickle.loads(pickle.dumps(expected)), budget=budget)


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
@settings(max_examples=80)
@given(START, st.lists(RULE, max_size=4), st.lists(RULE, max_size=1), st.lists(RULE, max_size=2))
def test_the_faults_are_those_of_plain_enumeration(budget, start, shared, only_right, only_own):
    right = " ".join([start, *shared, *only_right])
    program = " ".join([start, *shared, *only_own])
    solutions = optimal_answers(right)
    assume(solutions)
    answers = optimal_answers(program)
    truth = {
        "missing": solutions.keys() - answers.keys(),
        "extra": answers.keys() - solutions.keys(),
        "duplicates": {answer for answer in solutions if answers[answer] > 1},
    }

    found = compared(right + SHOW, program + "#show a/0.", budget=budget)
    assert budget is BY_CHECKERS or not found.unfinished
    for fault in FAULTS:
        if fault in found.witnesses:
            assert found.witnesses[fault] in truth[fault]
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
    ],
)
def test_the_language(right, program, faults, budget):
    found = compared(right, program, "#const n=2.", budget)
    assert list(found.witnesses) == faults
    assert found.is_correct == (not faults)


def test_given_predicates_replace_the_shown_ones():
    expected = expect(reference("{p;q}. #show q/0.", shown.parse_signature("p/0")), NO_FACTS)
    assert compare(files("{p}."), expected).is_correct
    assert compare(files("{q}."), expected).absent == [("p", 0)]
    assert shown.parse_signature("-p/12") == ("-p", 12)
    with pytest.raises(PuzzleError, match="expected NAME/N"):
        shown.parse_signature("tent")


def test_a_program_may_have_its_own_instance():
    expected = expect(reference("{p(X)} :- n(X)."), Source("one.lp", "n(1..2)."))
    program = files("{p(1..N)} :- size(N).")
    assert compare(program, expected, Source("own.lp", "size(2).")).is_correct
    assert not compare(program, expected).is_correct


def test_a_changed_include_is_read_again(tmp_path):
    (tmp_path / "ref.lp").write_text('{p;q}. #include "show.lp".')
    for name in "pq":
        (tmp_path / "show.lp").write_text(f"#show {name}/0.")
        right = Reference([sources.read(str(tmp_path / "ref.lp"))])
        assert expect(right, NO_FACTS).predicates == [(name, 0)]


@pytest.mark.parametrize(
    ("right", "cause"),
    [
        (reference("p(X)."), "fails on none.lp: ref.lp:1:1: unsafe variables X"),
        (reference("{p}. :- not typo."), "no answer set on none.lp.*nothing derives typo"),
        (reference("{p}.", ("q", 1)), "has no q/1"),
        (reference("{p}. #show q/1."), "shows nothing"),
        (reference("{p(1..3)}. :~ p(X). [10**9,X]"), "use priorities"),
        (reference(""), "shows nothing"),
    ],
)
def test_a_bad_reference_is_an_error_of_its_own(right, cause):
    with pytest.raises(BadReference, match=cause):
        expect(right, NO_FACTS)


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
    assert list(found.witnesses) == faults
    assert not found.unfinished


def test_a_search_that_runs_out_of_candidates_is_not_correct():
    # The program guesses which neighbours differ, and no part of the answer tells that alone.
    program = "{ d(1..30) }. p(N) :- d(N), not p(N-1). p(N) :- N=1..30, not d(N), p(N-1)."
    found = compared("{ p(1..30) }.", program, budget=BY_RULES)
    assert found.unfinished == ["missing"]
    assert not found.witnesses
    assert not found.is_correct


def test_solutions_are_listed_when_the_rules_cannot_be_compared():
    budget = Budget(solutions=0, candidates=0)
    assert compared("{ p(1..4) }.", "{ p(1..4) }.", budget=budget).is_correct
    assert compared("{ p(1..4) }.", "{ p(1..3) }.", budget=budget).witnesses == {
        "missing": {"p(4)"}
    }
    budget = budget._replace(last_resort=15)
    assert not compared("{ p(1..4) }.", "{ p(1..4) }.", budget=budget).is_correct


def test_a_search_that_runs_out_of_conflicts_is_not_correct():
    pigeons = "{ in(P,1..7) } = 1 :- P=1..8, p. :- in(P,H), in(Q,H), P<Q."
    budget = Budget(conflicts=20)
    found = compared("{p}. :- p.", "{p}." + pigeons, budget=budget)
    assert found.unfinished == ["extra"]
    assert not found.is_correct
    with pytest.raises(BadReference, match="does not finish"):
        expect(reference("{p}." + pigeons), NO_FACTS, budget)


# Looser instances

PICK = reference("#const k=2. { p(1..N) } = k :- size(N). :- p(X), no(X). #show p/1.")
TIGHT = Source("tight.lp", "#const n=6. size(n). no(1..k; n-1). no(n). % two are left")
NOT_THE_LAST = files("#const k=2. { p(1..N-1) } = k :- size(N). :- p(X), no(X).")


def test_pools_intervals_and_constants_are_written_out():
    facts = looser.facts_of(PICK, TIGHT)
    assert [fact.atom for fact in facts.facts] == ["no(1)", "no(2)", "no(5)", "no(6)", "size(6)"]
    assert facts.others == ["#const n = 6."]


def test_a_looser_instance_shows_a_hidden_fault():
    expected = expect(PICK, TIGHT)
    assert compare(NOT_THE_LAST, expected).is_correct
    derived = pickle.loads(pickle.dumps(looser.derive(PICK, expected)))
    assert derived == looser.derive(PICK, expected)
    assert any(compare(NOT_THE_LAST, each.expected).witnesses for each in derived)
    for each in derived:
        assert each.dropped_predicates == [("no", 1)]
        assert compare(PICK.files, each.expected).is_correct
        assert expect(PICK, each.expected.instance) == each.expected


def test_only_named_predicates_are_dropped():
    instance = Source("two.lp", "n(1..3). e(1,2; 2,3).")
    expected = expect(reference(COLOURS), instance)
    derived = looser.derive(reference(COLOURS), expected, [("e", 2)])
    assert {tuple(each.dropped_predicates) for each in derived} == {(("e", 2),)}
    # Without a size the reference has only the empty answer, which is no puzzle.
    assert looser.derive(PICK, expect(PICK, TIGHT), [("size", 1)]) == []


def test_an_instance_with_too_many_solutions_to_list_is_loosened_too():
    instance = Source("chain.lp", "n(1..12). e(1,2; 2,3; 3,4).")
    expected = expect(reference(COLOURS), instance, Budget(solutions=10))
    program = files(COLOURS + ":- c(1,C), c(2,C).")
    assert compare(program, expected).is_correct
    derived = looser.derive(reference(COLOURS), expected, [("e", 2)], count=1)
    assert list(compare(program, derived[0].expected).witnesses) == ["missing"]


def test_shrinking_keeps_the_facts_that_the_fault_needs():
    right = reference("{ p(1..3) }. :- p(X), no(X). #show p/1.")
    program = files("{ p(1..3) }. :- p(X), no(X). :- p(1), no(17).")
    instance = Source("many.lp", "no(1..30).")
    whole = looser.Looser(
        expect(right, instance), "many.lp", looser.facts_of(right, instance), frozenset()
    )
    start = looser.without(right, whole, [looser.Fact(("no", 1), "no(1)")])

    def shows_fault(expected):
        return "missing" in compare(program, expected).witnesses

    small = looser.shrink(start, partial(looser.without, right), shows_fault)
    assert small.expected.instance.text == "no(17).\n"

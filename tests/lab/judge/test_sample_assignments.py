"""Each sample submission is what its name says, by plain enumeration of its answer sets."""

import functools
import re
import runpy

import clingo
import pytest
from support import EXAMPLES, run

WELLS = EXAMPLES / "assignments/wells"
EXAMS = EXAMPLES / "assignments/exams"
FAULTS = {
    WELLS: {
        "right_by_disjunction": set(),
        "right_by_rows": set(),
        "right_by_steps": set(),
        "too_lax": {"extra"},
        "too_strict": {"missing"},
        "duplicates": {"duplicates"},
        "too_lax_on_looser_instances": set(),
    },
    EXAMS: {
        "right_by_maximize": set(),
        "right_by_weak_constraint": set(),
        "too_lax": {"extra"},
        "too_strict": {"missing"},
        "duplicates": {"duplicates"},
        "wrong_cost": {"extra"},
        "too_lax_on_looser_instances": set(),
    },
}


@functools.cache
def answers(program, instance):
    """List the shown atoms of each answer set; of each optimal one, if there are costs."""
    control = clingo.Control(["0", "--opt-mode=optN", "--warn=none"])
    control.add("base", [], program.read_text() + instance)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return [
            frozenset(model.symbols(shown=True))
            for model in models
            if model.optimality_proven or not model.cost
        ]


def instances(assignment):
    return [path.read_text() for path in sorted(assignment.glob("instances/*.lp"))]


def faults(assignment, name, texts):
    found = set()
    for instance in texts:
        right = set(answers(assignment / "reference.lp", instance))
        given = answers(assignment / f"submissions/{name}.lp", instance)
        if right - set(given):
            found.add("missing")
        if set(given) - right:
            found.add("extra")
        if len(set(given)) < len(given):
            found.add("duplicates")
    return found


def test_most_villages_have_one_solution():
    counts = [len(answers(WELLS / "reference.lp", village)) for village in instances(WELLS)]
    assert counts == [1, 1, 2, 1, 1, 1, 1, 2, 1, 1]


def test_every_term_has_a_timetable():
    assert all(answers(EXAMS / "reference.lp", term) for term in instances(EXAMS))


@pytest.mark.parametrize("assignment", FAULTS, ids=lambda path: path.name)
def test_each_submission_has_the_faults_of_its_name(assignment):
    names = [path.stem for path in assignment.glob("submissions/*.lp")]
    found = {name: faults(assignment, name, instances(assignment)) for name in names}
    assert found == FAULTS[assignment]


@pytest.mark.parametrize("assignment, dropped", [(WELLS, "column_count"), (EXAMS, "away")])
def test_a_looser_instance_shows_the_hidden_fault_and_no_other(assignment, dropped):
    looser = [re.sub(rf"{dropped}\(.*?\)\.", "", text) for text in instances(assignment)[:3]]
    assert "extra" in faults(assignment, "too_lax_on_looser_instances", looser)
    for path in assignment.glob("submissions/right_*.lp"):
        assert faults(assignment, path.stem, looser) == set()


def test_a_right_program_may_rely_on_the_row_counts():
    looser = instances(WELLS)[0].replace("row_count", "dropped")
    assert faults(WELLS, "right_by_rows", [looser]) == {"missing"}


def test_the_submission_with_its_own_facts_is_right():
    folder = WELLS / "submissions/right_own_encoding"
    facts = runpy.run_path(str(folder / "encode.py"))["facts"]
    for path in WELLS.glob("instances/*.lp"):
        own = "\n".join(facts(path.with_suffix(".txt").read_text()))
        given = answers(folder / "wells.lp", own)
        right = answers(WELLS / "reference.lp", path.read_text())
        assert (len(given), set(given)) == (len(right), set(right))


def test_the_drawing_shows_each_well(tmp_path):
    village = WELLS / "instances/village01.lp"
    files = WELLS / "reference.lp", village, WELLS / "drawing.lp"
    assert run("display", *files, "-o", tmp_path / "village.svg").returncode == 0
    [wells] = answers(WELLS / "reference.lp", village.read_text())
    assert (tmp_path / "village.svg").read_text().count("<circle") == len(wells)

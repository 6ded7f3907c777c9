"""The built-in mazes catch faulty programs, and are fair to right ones."""

import sys
import types
from functools import cache

import clingo
import pytest
from classes import grade, records
from support import ROOT, changed

import hourmaze
from puzzlelab.kinds.hourmaze.assignment import mazes

SEEDS = (0, 1, 2)
PROGRAM = ROOT / "hourmaze.py"
ENCODING = ROOT / "hourmaze.lp"
NO_SOLUTION = "no-solution.txt"
CRASHED = object()

CLUE = "clues[cell] = HOUR_OF[mark.upper()]"
CLUES_READ = "    return Maze(columns, rows, clues, walls)"
WITHOUT_WALLED_IN_CLUES = """    maze = Maze(columns, rows, clues, walls)
    maze.clues = {cell: hour for cell, hour in clues.items() if maze.neighbours[cell]}
    return maze"""
ALONG_A_ROW = "if right % columns != 0 and (cell, right) not in walls:"
ALONG_A_COLUMN = "if below < self.size and (cell, below) not in walls:"
COUNT = "clauses += exactly(k, literals)"
PY_FAULTS = {
    "size swapped": ("Maze(columns, rows, clues,", "Maze(rows, columns, clues,", "plain.txt"),
    "no | read": ("walls.add((cell, cell + 1))", "pass", "plain.txt"),
    "no - read": ("walls.add((cell, cell + columns))", "pass", "plain.txt"),
    "rows joined": ("right % columns != 0", "right < self.size", "plain.txt"),
    "decimal clues": (CLUE, "clues[cell] = int(mark)", "letter-clues.txt"),
    "letters out of order": (
        CLUE,
        "clues[cell] = '0123456789CAB'.index(mark)",
        "letter-clues.txt",
    ),
    "letters skipped": ('mark not in "xX "', "mark.isdigit()", NO_SOLUTION),
    "C skipped": ('mark not in "xX "', 'mark not in "xC "', NO_SOLUTION),
    "no wrap": (
        "    for here, there in [(one, other), (other, one)]:\n",
        "    for here, there in [(one, other), (other, one)]:\n"
        "        if 12 in here and 1 in there: clauses.append([-here[12], -there[1]])\n",
        "twelve-beside-one.txt",
    ),
    "only joined cells": (
        "    clauses += clues_stay(maze, x)\n",
        "    clauses += clues_stay(maze, x)\n    [min(each) for each in maze.neighbours]\n",
        "walled-in-clues.txt",
    ),
    "walled-in clue dropped": (CLUES_READ, WITHOUT_WALLED_IN_CLUES, NO_SOLUTION),
    "one digit of the width": (
        "return int(lines[line])",
        "return int(lines[line][0] if line == 0 else lines[line])",
        "one-row.txt",
    ),
    "one digit of the height": (
        "return int(lines[line])",
        "return int(lines[line][0] if line == 1 else lines[line])",
        "one-column.txt",
    ),
    "blank lines skipped": (
        "    clues = {}\n",
        "    clues = {}\n    lines = [line for line in lines if line]\n",
        "no-walls-no-clues.txt",
    ),
    "needs a clue": ("deque(maze.clues)", "deque([min(maze.clues)])", "no-walls-no-clues.txt"),
    "no rule 1": (COUNT, "pass", NO_SOLUTION),
    "one too few allowed": (COUNT, "clauses += at_least(k - 1, literals)", NO_SOLUTION),
    "one too many allowed": (COUNT, "clauses += at_most(k + 1, literals)", NO_SOLUTION),
    "each hour once": ("len(x) // LAST_HOUR)", "1)", "rule-1-decides.txt"),
    "no rule 2 in rows": (ALONG_A_ROW, "if False:", NO_SOLUTION),
    "no rule 2 in columns": (ALONG_A_COLUMN, "if False:", NO_SOLUTION),
}

RULE_1 = ":- copies(K), H = 1..hours, #count{ P : at(P,H) } != K."
RULE_2 = "not at(Q,G), not at(Q,I)."
CLUES_STAY = ":- clue(R,C,H), not hour(R,C,H)."
LP_FAULTS = {
    "walls ignored": (", not wall_right(R,C).", ".", "plain.txt"),
    "no wrap": (r"H = G\hours+1, I = H\hours+1", "H = G+1, I = H+1", "twelve-beside-one.txt"),
    "only joined cells": (
        "candidate(P,H) :- cell(P),",
        "candidate(P,H) :- open(P,_),",
        "walled-in-clues.txt",
    ),
    "needs two rows": ("R = 1..N,", "N > 1, R = 1..N,", "one-row.txt"),
    "needs two columns": ("R = 1..N,", "M > 1, R = 1..N,", "one-column.txt"),
    "needs a clue": (CLUES_STAY, CLUES_STAY + " :- not clue(_,_,_).", "no-walls-no-clues.txt"),
    "each hour once": ("copies(M*N/hours)", "copies(1)", "rule-1-decides.txt"),
    "no rule 1": (RULE_1, "", NO_SOLUTION),
    "each hour at least once": (RULE_1, ":- H = 1..12, not at(_,H).", NO_SOLUTION),
    "12 is not counted": (RULE_1, ":- copies(K), H = 1..11, #count{P: at(P,H)} > K.", NO_SOLUTION),
    "equal neighbours": (RULE_2, "not at(Q,H), " + RULE_2, NO_SOLUTION),
    "a step of two": (RULE_2, "not at(Q,H+2), not at(Q,H-2), " + RULE_2, NO_SOLUTION),
    "no rule 2 in rows": (", not wall_right(R,C).", ", #false.", NO_SOLUTION),
    "no rule 2 in columns": (", not wall_below(R,C).", ", #false.", NO_SOLUTION),
    "walled-in clue dropped": (CLUES_STAY, CLUES_STAY[:-1] + ", open((R,C),_).", NO_SOLUTION),
}


def first_model(control):
    with control.solve(yield_=True) as models:
        for model in models:
            return model.symbols(shown=True)
    return None


def model_of(clauses):
    """The true variables of one model, or None. This is clasp, without a process."""
    control = clingo.Control()
    with control.backend() as backend:
        atoms = {}
        for variable in sorted({abs(literal) for clause in clauses for literal in clause}):
            atoms[variable] = backend.add_atom(clingo.Function("v", [clingo.Number(variable)]))
            atoms[-variable] = -atoms[variable]
            backend.add_rule([atoms[variable]], choice=True)
        for clause in clauses:
            backend.add_rule([], [atoms[-literal] for literal in clause])
    model = first_model(control)
    return None if model is None else {atom.arguments[0].number for atom in model}


@cache
def loaded(source):
    program = types.ModuleType("variant")
    exec(source, program.__dict__)
    return program


def by_sat(source, maze):
    """What a variant of hourmaze.py answers, if it does not check its own solution."""
    program = loaded(source)
    try:
        parsed = program.parse([line.rstrip() for line in str(maze).rstrip().splitlines()])
        x = program.variables(program.narrow(parsed))
        clauses = program.encode(parsed, x)
    except (ValueError, program.BadMaze):
        return CRASHED
    model = model_of(clauses)
    return None if model is None else frozenset(enumerate(program.decode(model, x)))


def by_asp(source, maze):
    """What a variant of hourmaze.lp answers, without the part that repeats the rules for speed."""
    rules, _ = source.split("% For speed only.")
    control = clingo.Control(["--warn=none"])
    control.add("base", [], rules + maze.facts())
    control.ground([("base", [])])
    model = first_model(control)
    if model is None:
        return None
    hours = set()
    for atom in model:
        row, column, hour = (argument.number for argument in atom.arguments)
        hours.add(((row - 1) * maze.columns + column - 1, hour))
    return frozenset(hours)


def is_right(solve, source, name, seed):
    maze = mazes.built_in(seed)[name]
    answer = solve(source, maze)
    if answer is None:
        return name == NO_SOLUTION
    return answer is not CRASHED and not maze.violations(answer)


@pytest.mark.parametrize("fault", PY_FAULTS)
def test_a_faulty_program_is_caught_by_the_maze_meant_for_it(fault):
    old, new, name = PY_FAULTS[fault]
    source, _ = changed(old, new, PROGRAM)
    for seed in SEEDS:
        assert not is_right(by_sat, source, name, seed)


@pytest.mark.parametrize("fault", LP_FAULTS)
def test_a_faulty_encoding_is_caught_by_the_maze_meant_for_it(fault):
    old, new, name = LP_FAULTS[fault]
    source, _ = changed(old, new, ENCODING)
    for seed in SEEDS:
        assert not is_right(by_asp, source, name, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_right_program_and_encoding_pass(seed):
    assert list(mazes.built_in(seed)) == list(mazes.built_in(0))
    for name in mazes.built_in(seed):
        assert is_right(by_sat, PROGRAM.read_text(), name, seed), name
        assert is_right(by_asp, ENCODING.read_text(), name, seed), name


def test_the_small_mazes_need_no_narrowing():
    source, _ = changed("deque(maze.clues)", "deque()", PROGRAM)
    for name, maze in mazes.built_in(0).items():
        if maze.size <= hourmaze.SMALL_MAZE:
            assert is_right(by_sat, source, name, seed=0), name


@pytest.mark.parametrize("seed", SEEDS)
def test_rule_1_alone_rules_out_other_grids(seed):
    source, _ = changed(RULE_1, RULE_1.replace(":-", "uneven :-") + " :- not uneven.", ENCODING)
    assert by_asp(source, mazes.built_in(seed)["rule-1-decides.txt"])


def graded(write, source):
    """The verdicts on two mazes, of a variant of hourmaze.py that does not check its solution."""
    path = write("program.py", source.replace("        check(maze, solution)\n", ""))
    on = ["plain.txt", NO_SOLUTION]
    found = records(grade(path.parent, "--json", "--", sys.executable, path, on=on))
    return {record["file"]: record["verdict"] for record in found}


def test_a_sat_program_that_drops_a_walled_in_clue_is_wrong(write):
    verdicts = graded(write, changed(CLUES_READ, WITHOUT_WALLED_IN_CLUES, PROGRAM)[0])
    assert (verdicts["plain.txt"], verdicts[NO_SOLUTION]) == ("correct", "wrong")


def test_a_crash_on_the_maze_without_a_solution_costs_nothing(write):
    verdicts = graded(write, changed("if not solutions:", "if False:", PROGRAM)[0])
    assert NO_SOLUTION in verdicts
    assert set(verdicts.values()) == {"correct"}

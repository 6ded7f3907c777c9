"""`why --cnf`: a student's DIMACS file against the true solutions of a puzzle."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from puzzlecore.errors import OutOfTime, counted
from puzzlecore.grid import Pair
from puzzlecore.processes import workers
from puzzlecore.sat.clasp import Clasp
from puzzlelab.diagnosis import dimacs
from puzzlelab.diagnosis.dimacs import Clause, Dimacs
from puzzlelab.drawing.overlay import pointing_at
from puzzlelab.judge.assignment import Paragraph
from puzzlelab.judge.on_boards import Numbering, accepting
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks, Puzzle

_MOST_SOLUTIONS = 20  # of a puzzle with more, only so many are compared
_SECONDS = 10  # for each search
_MOST_CLAUSES = 6
_MOST_LITERALS = 4  # of a clause that are put into words
_LONGEST_QUOTE = 70  # characters of a clause


class _Rejecting(NamedTuple):
    """Clauses that rule out a right solution."""

    solution: Answer
    clauses: list[Clause]
    each_alone: bool  # each clause is false; otherwise they only cannot all be true


class _Model(NamedTuple):
    answer: Answer
    auxiliary: set[int]  # the true variables among those that --variable does not name


def examine(puzzle: Puzzle, path: str, numbering: Numbering) -> Iterator[Paragraph]:
    """Yield the faults of the formula in a file."""
    formula = dimacs.read(path)
    tally = dimacs.tally(formula)
    faults = dimacs.faults_of_form(formula, tally, set(numbering.pairs))
    highest = max(numbering.pairs)
    overshoots = highest > tally.highest_variable
    if overshoots:
        faults.insert(
            0,
            f"--variable reaches {highest}, but no clause has a variable above "
            f"{tally.highest_variable}. {numbering.advice}",
        )
    for fault in faults:
        yield Paragraph(fault)

    solutions = puzzle.answers(_MOST_SOLUTIONS)
    has_auxiliary = not tally.variables.issubset(numbering.pairs)
    unfinished = []  # what was looked for in vain until the time ran out
    rejecting = _rejected(formula, numbering.pairs, solutions, each_alone=True)
    if rejecting is None and has_auxiliary:
        try:
            together = partial(_rejected, each_alone=False)
            rejecting = workers.within(_SECONDS, together, formula, numbering.pairs, solutions)
        except OutOfTime:
            unfinished.append("a solution that it rejects")

    if rejecting is not None:
        if not overshoots and _is_numbering_doubtful(formula, numbering, solutions, rejecting):
            yield Paragraph(
                "Check --variable first: the formula has a model, but read by that term it is "
                "nothing like a solution. If the term is wrong, the clauses below may be right."
            )
        cells = _cells(puzzle, numbering, rejecting.clauses[:_MOST_CLAUSES])
        words = _cited(formula, numbering, rejecting)
        yield Paragraph(words, pointing_at(cells, Marks(rejecting.solution)))
        return

    surplus = None
    try:
        surplus = _wrong_model(puzzle, formula, numbering.pairs, solutions)
    except OutOfTime:
        unfinished.append("a wrong model")
    if surplus is None and has_auxiliary and not unfinished:
        try:
            surplus = _repeated_solution(formula, numbering.pairs, solutions)
        except OutOfTime:
            unfinished.append("two models of one solution")

    for sought in unfinished:
        words = f"The search for {sought} did not finish in {_SECONDS} s, so there may be one."
        yield Paragraph(words)
    if surplus is not None:
        yield surplus
    elif not unfinished:
        yield Paragraph(_summary(numbering, solutions, has_faults=bool(faults)))


def _summary(numbering: Numbering, solutions: list[Answer], has_faults: bool) -> str:
    """Say what was checked, when the searches ended and found nothing."""
    noun = numbering.puzzle_noun
    if len(solutions) == _MOST_SOLUTIONS:
        return (
            f"The {noun} has {_MOST_SOLUTIONS} solutions or more, so only a sample was compared: "
            "the clauses accept those, and the further models that were tried are solutions too."
        )
    if has_faults:
        return "Apart from that, the clauses accept every solution and no wrong answer."
    return f"No fault shows in the clauses: their models are the {noun}'s solutions."


# Solutions that the formula rejects


def _rejected(
    formula: Dimacs, pairs: Mapping[int, Pair], solutions: list[Answer], each_alone: bool
) -> _Rejecting | None:
    """Find a solution that makes clauses false: each alone, or whatever the other variables are."""
    find = dimacs.false_clauses if each_alone else dimacs.conflicting_clauses
    for solution in solutions:
        clauses = find(formula, set(_literals(pairs, solution)))
        if clauses:
            return _Rejecting(solution, clauses, each_alone)
    return None


def _is_numbering_doubtful(
    formula: Dimacs, numbering: Numbering, solutions: list[Answer], rejecting: _Rejecting
) -> bool:
    """Tell whether this looks more like a misread formula than like a wrong one.

    Clauses that are too strict leave no model, or only solutions. A right formula under the wrong
    term keeps its models, but they read as nonsense, and a solution breaks clauses everywhere.
    """
    try:
        models = _models(formula, numbering.pairs, len(solutions) + 1, forbidden=[])
    except OutOfTime:
        return False
    if not models:
        return False
    for model in models:
        for solution in solutions:
            shares_most = 2 * len(model.answer & solution) > len(solution)
            if shares_most:
                return False
    return len(models) == len(solutions) or len(rejecting.clauses) > _MOST_CLAUSES


def _literals(pairs: Mapping[int, Pair], solution: Answer) -> list[int]:
    """Return the literals that are true in a solution."""
    return [variable if pair in solution else -variable for variable, pair in pairs.items()]


def _cells(puzzle: Puzzle, numbering: Numbering, clauses: list[Clause]) -> list[int]:
    """Return the cells that some clauses speak of."""
    cells: set[int] = set()
    for clause in clauses:
        for variable in map(abs, clause.literals):
            if variable in numbering.pairs:
                cells.update(kind_of(puzzle).names.cells_of(numbering.pairs[variable]))
    return sorted(cells)


def _cited(formula: Dimacs, numbering: Numbering, rejecting: _Rejecting) -> str:
    """List the first rejecting clauses, each as it stands and in words."""
    clauses = rejecting.clauses
    if not rejecting.each_alone:
        verb = "together do"
    elif len(clauses) == 1:
        verb = "does"
    else:
        verb = "do"
    lines = [f"It rejects a right solution. {counted(len(clauses), 'clause')} {verb} so:"]
    for clause in clauses[:_MOST_CLAUSES]:
        written = " ".join(map(str, [*clause.literals, 0]))
        lines.append(f"  {formula.name}:{clause.line}  {written[:_LONGEST_QUOTE]}")
        lines.append(f"    {_in_words(numbering, clause.literals)}")
    if len(clauses) > _MOST_CLAUSES:
        lines.append(f"  and {len(clauses) - _MOST_CLAUSES:,} more")
    return "\n".join(lines)


def _in_words(numbering: Numbering, literals: list[int]) -> str:
    """Say what a clause demands."""
    if not literals:
        return "the empty clause, which is never true"
    options = []
    for literal in literals[:_MOST_LITERALS]:
        variable = abs(literal)
        if variable in numbering.pairs:
            options.append(numbering.name_literal(numbering.pairs[variable], literal > 0))
        else:
            value = "true" if literal > 0 else "false"
            options.append(f"variable {variable} is {value}")
    if len(literals) > _MOST_LITERALS:
        options.append(f"{len(literals) - _MOST_LITERALS} more")
    return ", or ".join(options)


# Models that the formula should not have


def _wrong_model(
    puzzle: Puzzle, formula: Dimacs, pairs: Mapping[int, Pair], solutions: list[Answer]
) -> Paragraph | None:
    """Forbid the known solutions, and ask clasp for a model that breaks a rule."""
    # If these are all the solutions, any other model is wrong. If not, it may be a further one.
    limit = 1 if len(solutions) < _MOST_SOLUTIONS else _MOST_SOLUTIONS
    for model in _models(formula, pairs, limit, forbidden=solutions):
        violations = puzzle.violations(model.answer)
        if violations:
            overlay = pointing_at(violations[0].cells, Marks(model.answer))
            return Paragraph(f"It {accepting(violations[0])}.", overlay)
    return None


def _repeated_solution(
    formula: Dimacs, pairs: Mapping[int, Pair], solutions: list[Answer]
) -> Paragraph | None:
    """Ask clasp for one model more than there are solutions, and see if two are the same one."""
    seen: dict[Answer, _Model] = {}
    for model in _models(formula, pairs, len(solutions) + 1, forbidden=[]):
        if model.answer in seen:
            variable = min(model.auxiliary ^ seen[model.answer].auxiliary)
            line = next(
                clause.line
                for clause in formula.clauses()
                if variable in clause.literals or -variable in clause.literals
            )
            return Paragraph(
                f"{formula.name}:{line}: a solution has several models, since variable {variable} "
                "may be true or false in it. That matters only if you count models; "
                "no wrong answer was found."
            )
        seen[model.answer] = model
    return None


def _models(
    formula: Dimacs, pairs: Mapping[int, Pair], limit: int, forbidden: list[Answer]
) -> list[_Model]:
    """Return up to `limit` models whose answers are not forbidden, or raise OutOfTime."""
    # The variables are numbered anew without gaps, since clasp keeps memory for unused ones.
    renumbered = {variable: new for new, variable in enumerate(pairs, start=1)}

    def written(literals: list[int]) -> str:
        words = []
        for literal in literals:
            new = renumbered.setdefault(abs(literal), len(renumbered) + 1)
            words.append(str(new if literal > 0 else -new))
        return " ".join([*words, "0\n"])

    clauses = [written(clause.literals) for clause in formula.clauses()]
    for answer in forbidden:
        clauses.append(written([-literal for literal in _literals(pairs, answer)]))
    header = f"p cnf {len(renumbered)} {len(clauses)}\n"

    # Only clasp is timed: writing out a large formula must not use up the time for the search.
    models = []
    for new_true in workers.within(_SECONDS, _solve, [header, "".join(clauses)], limit):
        true = {variable for variable, new in renumbered.items() if new in new_true}
        answer = frozenset(pairs[variable] for variable in true if variable in pairs)
        models.append(_Model(answer, true.difference(pairs)))
    return models


def _solve(text: list[str], limit: int) -> list[set[int]]:
    return Clasp().models(text, limit)

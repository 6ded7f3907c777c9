"""`why --cnf`: a student's DIMACS file against the true solutions of a puzzle."""

from collections.abc import Iterator, Mapping

from puzzlecore import child_process
from puzzlecore.errors import OutOfTime, counted
from puzzlecore.grid import Pair
from puzzlecore.sat.clasp import Clasp
from puzzlelab.debugging import dimacs, finding
from puzzlelab.debugging.board_trial import debugging_of
from puzzlelab.debugging.dimacs import Clause, Dimacs, Rejecting
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.protocol import Numbering
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.rendering.overlay import pointing_at

_MOST_SOLUTIONS = 20  # of a puzzle with more, only so many are compared
_SECONDS = 10  # for clasp to find a wrong model
_MOST_CLAUSES = 6
_MOST_LITERALS = 4  # of a clause that are put into words
_LONGEST_QUOTE = 70  # characters of a clause


def examine(puzzle: Puzzle, path: str, term: str) -> Iterator[Finding]:
    """Yield the faults of the formula in a file. `term` says what its variables mean."""
    numbering = debugging_of(puzzle).numbering(puzzle, term)
    formula = dimacs.read(path)
    size = formula.size()
    for fault in dimacs.header_faults(formula, size):
        yield Finding(fault)
    highest = max(numbering.pairs)
    if highest > size.variables:
        yield Finding(
            f"--variable reaches {highest}, but no clause has a variable above {size.variables}. "
            + numbering.advice
        )

    solutions = puzzle.answers(_MOST_SOLUTIONS)
    for solution in solutions:
        rejecting = dimacs.rejecting(formula, set(_literals(numbering.pairs, solution)))
        if rejecting is not None:
            cells = _cells(puzzle, numbering, rejecting.clauses[:_MOST_CLAUSES])
            words = _cited(formula, numbering, rejecting)
            yield Finding(words, pointing_at(cells, Marks(solution)))
            return

    try:
        wrong = child_process.within(
            _SECONDS, _wrong_model, puzzle, formula, numbering.pairs, solutions
        )
    except OutOfTime:
        yield Finding(f"It accepts every solution, and clasp finds no other model in {_SECONDS} s.")
        return
    noun = numbering.puzzle_noun
    yield wrong or Finding(
        f"No fault shows in the clauses: their models are the {noun}'s solutions."
    )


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


def _cited(formula: Dimacs, numbering: Numbering, rejecting: Rejecting) -> str:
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


def _wrong_model(
    puzzle: Puzzle, formula: Dimacs, pairs: Mapping[int, Pair], solutions: list[Answer]
) -> Finding | None:
    """Forbid the known solutions, and ask clasp for a model that breaks a rule."""
    # The variables are numbered anew without gaps, since clasp keeps memory for unused ones.
    renumbered = {variable: new for new, variable in enumerate(pairs, start=1)}

    def written(literals: list[int]) -> str:
        words = []
        for literal in literals:
            new = renumbered.setdefault(abs(literal), len(renumbered) + 1)
            words.append(str(new if literal > 0 else -new))
        return " ".join([*words, "0\n"])

    clauses = [written(clause.literals) for clause in formula.clauses()]
    for solution in solutions:
        clauses.append(written([-literal for literal in _literals(pairs, solution)]))
    header = f"p cnf {len(renumbered)} {len(clauses)}\n"

    # If these are all the solutions, any other model is wrong. If not, it may be a further one.
    limit = 1 if len(solutions) < _MOST_SOLUTIONS else _MOST_SOLUTIONS
    for model in Clasp().models([header, "".join(clauses)], limit):
        answer = frozenset(pairs[variable] for variable in pairs if renumbered[variable] in model)
        violations = puzzle.violations(answer)
        if violations:
            return finding.accepted(answer, violations[0])
    return None

"""How a student's knowledge base speaks of a Masyu. debugging/protocol.py says what each is for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NoReturn

from clingo import Function, Number, Symbol, SymbolType
from clingo.ast import AST, ASTType

from puzzlecore import grid
from puzzlecore.asp import syntax
from puzzlecore.asp.program import GRID_OPTIONS
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlecore.masyu import segments
from puzzlelab.diagnosis.output import ground_atoms
from puzzlelab.diagnosis.protocol import Numbering, Subject, Vocabulary
from puzzlelab.diagnosis.rejection import BrokenInstance
from puzzlelab.diagnosis.trial import Trial
from puzzlelab.kinds.masyu.puzzle import Masyu

SOLUTION_NOUN = "loop"
LARGE_RULE_ADVICE = (
    "A rule over all pairs of points is the usual cause. Follow the loop from one point instead."
)

_SEGMENT = ("seg", 2)
_CIRCLES = {("black", 1), ("white", 1)}
_GIVEN = {*_CIRCLES, ("board_rows", 1), ("size", 1)}
_SMALL_SIDE = 10


def knows_rectangles(files: Sequence[Source]) -> bool:
    """Tell whether a program reads board_rows/1, which only a board that is not square has."""
    return syntax.reads(files, "board_rows", 1)


def check(puzzle: Masyu, subject: Subject) -> None:
    """Refuse --predicate, and a rectangle for a program that is written for squares."""
    if subject.predicate:
        _refuse_maze_flags(puzzle)
    if puzzle.columns != puzzle.rows and not knows_rectangles(subject.files):
        raise PuzzleError(f"{puzzle.name}: the assignment's boards are square, and this one is not")


def numbering(puzzle: Masyu, _term: str) -> Numbering:
    """Refuse --cnf: the Masyu assignment has no SAT part."""
    _refuse_maze_flags(puzzle)


def _refuse_maze_flags(puzzle: Masyu) -> NoReturn:
    raise PuzzleError(f"{puzzle.name}: this is a Masyu; --cnf and --predicate are for a maze")


def trial(puzzle: Masyu, subject: Subject) -> Trial:
    """Give the program what decode.py gives it."""
    given = []
    if subject.instance is None:
        given.append(Source("the instance", puzzle.facts()))
    given.append(segments.Knowledge.addition())
    return Trial(subject.files, subject.instance, given, _GIVEN, GRID_OPTIONS)


def small_board() -> Masyu:
    """Return an empty board."""
    return Masyu(_SMALL_SIDE, _SMALL_SIDE)


def vocabulary(puzzle: Masyu, subject: Subject, trial: Trial) -> Vocabulary:
    """A segment is seg(P,Q) with P < Q, and is understood the other way round too."""
    if not trial.deriving({_SEGMENT}):
        raise PuzzleError(
            f"{trial.files[0].name}: no rule derives seg/2; "
            "decode.py reads atoms, not what #show writes"
        )
    if subject.instance is not None:
        segments.circles(trial.program, puzzle.columns, puzzle.rows)  # refuses white(l0)
    atoms = {}
    aliases = {}
    for low, high in grid.adjacent_pairs(puzzle.columns, puzzle.rows):
        atom = Function("seg", [Number(low), Number(high)])
        atoms[low, high] = atom
        aliases[Function("seg", [Number(high), Number(low)])] = atom
    return Vocabulary(_SEGMENT, atoms, aliases)


def remarks(trial: Trial, _vocabulary: Vocabulary) -> list[str]:
    """Warn if the first answer set has a segment with its higher point first."""
    backward = []
    for atom in ground_atoms(trial.program, [_SEGMENT]):
        first, second = atom.arguments
        if first > second:
            backward.append(atom)
    if not backward:
        return []
    for model in trial.program.models(1):
        for atom in backward:
            if model.contains(atom):
                return [f"{segments.REVERSED.format(atom)}."]
    return []


def place(puzzle: Masyu, instance: BrokenInstance, causes: Sequence[Pair]) -> set[int]:
    """Guess the points that a ground rule is about, from the best evidence that there is."""
    circles = _circles_in(instance.rule)
    if circles:
        return circles

    # Of the points that its values may mean, take those on the most segments that break it.
    meant = _points_meant(puzzle, instance)
    segments_at = Counter(point for segment in causes for point in segment)
    most = max((segments_at[point] for point in meant), default=0)
    if most > 0:
        return {point for point in meant if segments_at[point] == most}
    if causes:
        return set(segments_at)
    return {point for point in meant if point in puzzle.clues}


def _circles_in(rule: AST) -> set[int]:
    """Return each P for which a ground rule has black(P) or white(P), and not under `not`."""
    points = set()
    for literal in syntax.walk(rule):
        if literal.ast_type != ASTType.Literal or syntax.is_negated(literal):
            continue
        if literal.atom.ast_type != ASTType.SymbolicAtom:
            continue
        term = literal.atom.symbol
        if term.ast_type == ASTType.Function and (term.name, len(term.arguments)) in _CIRCLES:
            [point] = term.arguments
            is_number = (
                point.ast_type == ASTType.SymbolicTerm and point.symbol.type == SymbolType.Number
            )
            if is_number and point.symbol.number >= 0:
                points.add(point.symbol.number)
    return points


def _points_meant(puzzle: Masyu, instance: BrokenInstance) -> set[int]:
    """Read the values of a rule's variables as points or, if all are small, as coordinates."""
    numbers = _magnitudes(instance.values.values())
    are_coordinates = (
        len(numbers) >= 2
        and max(numbers) <= puzzle.columns
        and _SEGMENT not in syntax.signatures(instance.rule)  # seg/2 takes points
    )
    if not are_coordinates:
        return set(numbers)
    # The student may put the row or the column first, and count from 0 or from 1.
    first, second = numbers[:2]
    points = set()
    for row, column in ((first, second), (second, first)):
        for origin in (0, 1):
            points.add((row - origin) * puzzle.columns + column - origin)
    return points


def _magnitudes(terms: Iterable[Symbol]) -> list[int]:
    """Return the numbers in some terms, from left to right and without their signs."""
    numbers = []
    for term in terms:
        if term.type == SymbolType.Number:
            numbers.append(abs(term.number))
        elif term.type == SymbolType.Function:
            numbers += _magnitudes(term.arguments)
    return numbers

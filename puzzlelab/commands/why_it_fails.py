"""puzzlelab why with --program or --cnf: which examination the flags and the files call for."""

import os
from collections.abc import Iterator

from puzzlecore import wrong_files
from puzzlecore.asp import slips, sources, syntax
from puzzlecore.asp.sources import Source
from puzzlecore.command import output
from puzzlecore.command.arguments import Options
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines
from puzzlelab import recognising
from puzzlelab.classroom.marks import feedback
from puzzlelab.commands import shared
from puzzlelab.diagnosis import why_cnf, why_program
from puzzlelab.judge import EACH_ONCE, dialects
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import Paragraph
from puzzlelab.kinds.assignments import ASSIGNMENTS
from puzzlelab.kinds.known import KINDS
from puzzlelab.puzzle import Puzzle

_ANY_SIZE = (6, 4)  # that a board of every kind may have


def examine(options: Options, is_any_problem: bool) -> None:
    """Print the findings on a program or a formula. With `is_any_problem`, PUZZLE is ASP."""
    program = _program(options)
    path = options.puzzle
    given = sources.read(path) if is_any_problem else _puzzle_or_instance(options, program)
    with output.clock("working it out"):
        if isinstance(given, Source):
            _print(_on_instance(given, program, options))
        else:
            _print(_on_puzzle(given, program, options), given)


def _puzzle_or_instance(options: Options, program: Subject) -> Puzzle | Source:
    """Read PUZZLE as one of our puzzles, unless it is the ASP instance of another problem.

    The text alone cannot tell: '#const n=8.' is a Masyu without circles, or eight queens, and
    clue(1,2,30) is a maze's with a slip, or another puzzle's. So the program decides.
    """
    path = options.puzzle
    is_file = path == "-" or os.path.exists(path)
    if not options.program or options.instance or options.predicate or not is_file:
        return shared.load(path)

    instance = sources.read(path)
    # Only a file can be read a second time.
    text = lines.read(path) if instance.path else lines.split(instance.text, instance.name)
    is_asp = path.lower().endswith(".lp") or wrong_files.looks_like_asp(text)
    try:
        puzzle = recognising.read(text)
    except PuzzleError:
        if not (is_asp or sources.parses([instance])) or _is_for_our_puzzles(program):
            raise
        return instance
    if is_asp and not _is_for_our_puzzles(program):
        if puzzle.clues:
            doubt = f"could be {puzzle.title}, but the program has other predicates"
            output.note(f"{path}: this {doubt}; if it is, give the puzzle as a grid")
        return instance
    output.notes(puzzle.name, puzzle.notes)
    return puzzle


def _is_for_our_puzzles(program: Subject) -> bool:
    """Tell whether a program names both the output and an input of one of our assignments."""
    named = set()
    for statement in syntax.statements(program.read()):
        named |= syntax.signatures(statement.node)
    for name, assignment in ASSIGNMENTS.items():
        vocabulary = assignment.notation(KINDS[name].puzzle(*_ANY_SIZE)).vocabulary
        if named.issuperset(vocabulary.predicates) and not named.isdisjoint(vocabulary.inputs):
            return True
    return False


def _on_instance(instance: Source, program: Subject, options: Options) -> Iterator[Paragraph]:
    """Examine the program on an instance of any problem, against what the flags name."""
    show = options.show or ()
    required = options.require or EACH_ONCE
    if options.reference:
        return why_program.against_reference(program, options.reference, show, instance, required)
    if options.expected:
        answers = sources.read(options.expected)
        return why_program.against_answers(program, answers, show, instance, required)
    return why_program.alone(program, show, instance)


def _on_puzzle(puzzle: Puzzle, program: Subject, options: Options) -> Iterator[Paragraph]:
    """Examine the formula or the program that the flags name."""
    if puzzle.kind not in ASSIGNMENTS:
        raise PuzzleError(
            f"{puzzle.name}: programs and formulas for {puzzle.title} cannot be examined; "
            "why works on it without --program and --cnf"
        )
    assignment = ASSIGNMENTS[puzzle.kind]
    if options.cnf:
        return why_cnf.examine(puzzle, options.cnf, assignment.numbering(puzzle, options.variable))
    return why_program.on_puzzle(program, assignment, puzzle, options.predicate)


def _program(options: Options) -> Subject:
    instance = sources.read(options.instance) if options.instance else None
    if instance:
        slips.require_small(instance)
    files = [sources.read(path) for path in options.program or ()]
    return Subject(files, instance, constants=dialects.checked_constants(options.const or ()))


def _print(findings: Iterator[Paragraph], puzzle: Puzzle | None = None) -> None:
    """Print each finding as soon as it is made, with a blank line between two."""
    for number, finding in enumerate(findings):
        told = output.printable_lines(feedback.paragraph_as_text(finding, puzzle))
        output.emit(told if number == 0 else f"\n{told}")

"""puzzlelab why: why a puzzle has no single solution, or why a program or a formula fails on it."""

from collections.abc import Iterator

from puzzlecore.asp import slips, sources
from puzzlecore.command import output
from puzzlecore.command.arguments import Files, Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab import api
from puzzlelab.classroom.marks import feedback
from puzzlelab.commands import shared
from puzzlelab.diagnosis import why_cnf, why_program
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import Paragraph
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle

_EXAMPLE = """examples/faults/clash.txt
masyu/masyu02.txt --program myKB.lp
instance.lp --reference reference.lp --program myKB.lp
examples/dom1.txt --cnf dom1.cnf --variable '12*((R-1)*6+C-1)+H'"""


def _flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--program", action=Files, metavar="KB.lp", help="your ASP; repeat for several files")
    add("--cnf", metavar="FILE", help="your DIMACS formula of this maze; needs --variable")
    add = parser.add_argument
    add("--instance", metavar="FILE", help="your own facts of this puzzle (default: ours)")
    add("--predicate", metavar="NAME", help="your maze's output: a name, or as 'at(C-1,R-1,H)'")
    add("--reference", action=Files, metavar="REF.lp", help="a right encoding; PUZZLE is then ASP")
    add("--show", action="append", metavar="NAME/N", help="compare this, not what REF.lp shows")
    add("--variable", metavar="TERM", help="the variable of row R, column C, hour H, all from 1")


def _why(options: Options) -> int:
    if options.reference:
        return _against_reference(options)
    if options.show:
        raise PuzzleError("puzzlelab why: --show goes with --reference")
    if (options.instance or options.predicate) and not options.program:
        raise PuzzleError("puzzlelab why: --instance and --predicate go with --program")
    if bool(options.cnf) != bool(options.variable):
        raise PuzzleError("puzzlelab why: --cnf and --variable go together; see --help")
    puzzle = shared.load(options.puzzle)
    with output.clock("working it out"):
        if options.program or options.cnf:
            _print(_findings(puzzle, options), puzzle)
        else:
            output.emit(str(api.why(puzzle)))
    return DONE


def _against_reference(options: Options) -> int:
    """Set a program against the teacher's encoding, on an instance of any assignment."""
    if not options.program:
        raise PuzzleError("puzzlelab why: --reference needs --program")
    if options.instance or options.predicate or options.variable:
        flags = "--instance, --predicate and --variable"
        raise PuzzleError(f"puzzlelab why: {flags} do not go with --reference")
    instance = sources.read(options.puzzle)
    program = _program(options)
    with output.clock("working it out"):
        _print(
            why_program.against_reference(program, options.reference, options.show or (), instance)
        )
    return DONE


def _findings(puzzle: Puzzle, options: Options) -> Iterator[Paragraph]:
    """Examine the formula or the program that the flags name."""
    load_assignment = kind_of(puzzle).assignment
    if load_assignment is None:
        raise PuzzleError(
            f"{puzzle.name}: programs and formulas for {puzzle.title} cannot be examined; "
            "why works on it without --program and --cnf"
        )
    assignment = load_assignment()
    if options.cnf:
        return why_cnf.examine(puzzle, options.cnf, assignment.numbering(puzzle, options.variable))
    return why_program.on_puzzle(_program(options), assignment, puzzle, options.predicate)


def _program(options: Options) -> Subject:
    instance = sources.read(options.instance) if options.instance else None
    if instance:
        slips.require_small(instance)
    return Subject([sources.read(path) for path in options.program], instance)


def _print(findings: Iterator[Paragraph], puzzle: Puzzle | None = None) -> None:
    """Print each finding as soon as it is made, with a blank line between two."""
    for number, finding in enumerate(findings):
        told = output.printable_lines(feedback.paragraph_as_text(finding, puzzle))
        output.emit(told if number == 0 else f"\n{told}")


VERBS = {"why": shared.Verb(_EXAMPLE, _flags, _why)}

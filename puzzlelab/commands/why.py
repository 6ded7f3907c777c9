"""puzzlelab why: why a puzzle has no single solution, or why a program or a formula fails on it."""

import os
import re

from puzzlecore.command import output
from puzzlecore.command.arguments import Files, Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.text import lines
from puzzlelab import api
from puzzlelab.commands import shared

_EXAMPLE = """examples/faults/clash.txt
masyu/masyu02.txt --program myKB.lp
instance.lp --program myKB.lp
instance.lp --program myKB.lp --expected answers.txt
instance.lp --program myKB.lp --reference reference.lp
examples/dom1.txt --cnf dom1.cnf --variable '12*((R-1)*6+C-1)+H'"""


def _flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--program", action=Files, metavar="KB.lp", help="your ASP; repeat for several files")
    add("--cnf", metavar="FILE", help="your DIMACS formula of this maze; needs --variable")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--reference", action=Files, metavar="REF.lp", help="a right encoding; PUZZLE is then ASP")
    add("--expected", metavar="FILE", help="right answers, as facts or as clingo's output")
    add = parser.add_argument
    add("--instance", metavar="FILE", help="your own facts of this puzzle (default: ours)")
    add("--predicate", metavar="NAME", help="your maze's output: a name, or as 'at(C-1,R-1,H)'")
    add("--show", action="append", metavar="NAME/N", help="compare this, not what is shown")
    add("-c", "--const", action="append", metavar="NAME=VALUE", help="set a constant, as clingo")
    shared.add_require(add)
    add("--variable", metavar="TERM", help="the variable of row R, column C, hour H, all from 1")


def _why(options: Options) -> int:
    # These flags say that PUZZLE is an ASP instance, whatever it looks like.
    is_any_problem = bool(options.reference or options.expected or options.show or options.const)
    _require_fitting_flags(options, is_any_problem)
    if options.program or options.cnf:
        from puzzlelab.commands import why_it_fails  # here, as that half is slow to load

        why_it_fails.examine(options, is_any_problem)
    else:
        puzzle = shared.load(options.puzzle)
        if not puzzle.clues:
            _refuse_a_program(options.puzzle)
        with output.clock("working it out"):
            output.emit(str(api.why(puzzle)))
    return DONE


def _refuse_a_program(path: str) -> None:
    """With '#const n=8.', any program would pass for the instance of an empty Masyu."""
    if os.path.isfile(path) and re.search(r"(?m)^[^%\n]*:-", lines.read_content(path)):
        raise PuzzleError(f"{path}: this is a program; expected why INSTANCE.lp --program {path}")


def _require_fitting_flags(options: Options, is_any_problem: bool) -> None:
    if options.reference and not options.program:
        misfit = "--reference needs --program"
    elif options.require and not (options.reference or options.expected):
        misfit = "--require goes with --reference or --expected"
    elif is_any_problem and not options.program:
        misfit = "--expected, --show and -c go with --program"
    elif (options.instance or options.predicate) and not options.program:
        misfit = "--instance and --predicate go with --program"
    elif is_any_problem and (options.predicate or options.variable):
        misfit = "--predicate and --variable do not go with --reference, --expected, --show or -c"
    elif is_any_problem and options.instance and not options.reference:
        misfit = "--instance goes with a puzzle or with --reference; give your facts as PUZZLE"
    elif bool(options.cnf) != bool(options.variable):
        misfit = "--cnf and --variable go together; see --help"
    else:
        return
    raise PuzzleError(f"puzzlelab why: {misfit}")


VERBS = {"why": shared.Verb(_EXAMPLE, _flags, _why)}

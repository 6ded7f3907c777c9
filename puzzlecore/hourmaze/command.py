"""The `hourmaze` command with all its flags."""

from collections.abc import Sequence
from typing import NoReturn

import hourmaze
from hourmaze import Maze
from puzzlecore import wrong_files
from puzzlecore.command import arguments as command
from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, AnswerIsNo, PuzzleError
from puzzlecore.hourmaze import encoding, solving, untidy_mazes
from puzzlecore.hourmaze.encoding import SatOptions
from puzzlecore.hourmaze.solving import Stats
from puzzlecore.sat.counting import ENCODINGS
from puzzlecore.text import lines


def _parser() -> Parser:
    example = "hourmaze examples/dom1.txt"
    parser = Parser(prog="hourmaze", description=hourmaze.__doc__, example=example)
    parser.add_argument("file", help="the maze, or - for standard input")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dimacs", action="store_true", help="print the formula and stop")
    add("--facts", action="store_true", help="print the instance for hourmaze.lp and stop")
    add("--asp", action="store_true", help="solve with hourmaze.lp and clingo")
    add = parser.add_argument
    add(
        "--encoding",
        choices=("auto", *ENCODINGS),
        default="auto",
        help="how rule 1 counts (auto: combinations where they are few)",
    )
    add("--no-prune", action="store_true", help="write the textbook formula, with no speed-ups")
    add("--clasp", metavar="PATH", help="the clasp to run (default: on PATH, else clingo's own)")
    add("--first", action="store_true", help="do not look for a second solution")
    add("--stats", action="store_true", help="tell sizes, solver and times on standard error")
    parser.add_output_file()
    parser.add_time_limit()
    return parser


def _sat_options(options: Options) -> SatOptions:
    return SatOptions(
        encoding=options.encoding,
        prune=not options.no_prune,
        plain=options.dimacs,
        clasp=options.clasp,
    )


def _result_type(options: Options) -> files.ResultType:
    if options.facts:
        return files.text_like("an instance", wrong_files.MAZE_FACTS)
    if options.dimacs:
        return files.text_like("a formula", wrong_files.MAZE_FORMULA)
    return files.text_like("a solution", wrong_files.MAZE_SOLUTION)


def _run(options: Options) -> int:
    has_sat_flags = options.encoding != "auto" or options.no_prune or options.clasp
    if has_sat_flags and (options.asp or options.facts):
        raise PuzzleError("hourmaze: --encoding, --no-prune and --clasp are for the SAT route only")
    target = files.Target(options.output, _result_type(options), [options.file])
    file = lines.read(options.file)
    maze = untidy_mazes.read(file)
    output.notes(file.name, file.notes)
    stats = Stats(output.note, figures=options.stats)

    if options.facts:
        target.write(hourmaze.facts(maze).encode())
    elif options.dimacs:
        encoded = encoding.encode(maze, _sat_options(options))
        stats.encoded(encoded)
        comments = hourmaze.comments(maze, encoded.x, encoded.remarks)
        formula = "".join([comments, *encoded.formula.dimacs()])
        target.write(formula.encode())
    else:
        _print_solution(maze, file.name, options, stats, target)
    return DONE


def _print_solution(
    maze: Maze, name: str, options: Options, stats: Stats, target: files.Target
) -> None:
    """Print a solution, and say if there is none or more than one."""
    clashes = hourmaze.violations(maze, maze.clues)
    if clashes:
        raise AnswerIsNo(f"{name}: no solution: {clashes[0]}{untidy_mazes.lost_blanks(maze)}")

    limit = 1 if options.first else 2
    with output.clock("solving"):
        if options.asp:
            from puzzlecore.hourmaze import asp_route  # here, as clingo is slow to load

            solutions = asp_route.solve(maze, limit)
            stats.tell("encoding", "ASP (hourmaze.lp)")
            stats.solved("clingo")
        else:
            solutions = solving.solve(maze, limit, _sat_options(options), stats)
    if not solutions:
        raise AnswerIsNo(f"{name}: no solution{untidy_mazes.lost_blanks(maze)}")
    target.write(hourmaze.format_solution(maze, solutions[0]).encode())
    if len(solutions) > 1:
        output.note(f"{name}: the maze has more than one solution; this is one of them")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    command.run(_parser(), _run, arguments)

"""puzzlelab pack."""

from puzzlecore.cli import files
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.packing import delivery

EXAMPLE = 'masyu --authors "FIRST NAME, SECOND NAME" -o masyu.zip'


def add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=("hourmaze", "masyu"))
    add("--authors", required=True, metavar="NAMES", help="for the README and every source file")
    add("-o", "--output", required=True, metavar="FILE.zip", help="the file to write")


def run(options: Options) -> int:
    if not options.output.lower().endswith(".zip"):
        raise PuzzleError(f"{options.output}: expected a name ending in .zip")
    files.write_whole(options.output, delivery.archive(options.kind, options.authors))
    return DONE

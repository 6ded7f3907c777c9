"""puzzlelab pack."""

from puzzlecore.command import files
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.classroom import delivery
from puzzlelab.kinds.known import KINDS

EXAMPLE = 'masyu --plain --authors "FIRST NAME, SECOND NAME" -o masyu.zip'


def add_flags(parser: Parser) -> None:
    """Declare the verb's arguments."""
    add = parser.add_argument
    add("kind", choices=[name for name, kind in KINDS.items() if kind.packing])
    add("--authors", required=True, metavar="NAMES", help="for the README and every source file")
    add("--plain", action="store_true", help="only the few files that the assignment asks for")
    add("-o", "--output", required=True, metavar="FILE.zip", help="the file to write")


def run(options: Options) -> int:
    """Write the zip file."""
    if not options.output.lower().endswith(".zip"):
        raise PuzzleError(f"{options.output}: expected a name ending in .zip")
    packing = KINDS[options.kind].packing
    assert packing  # the parser offers no other kind
    files.write_whole(options.output, delivery.archive(packing(options.plain), options.authors))
    return DONE

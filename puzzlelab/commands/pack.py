"""puzzlelab pack."""

import zipfile

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.classroom import packing
from puzzlelab.commands import shared
from puzzlelab.kinds.deliveries import PACKING

_EXAMPLE = 'masyu --plain --authors "FIRST NAME, SECOND NAME" -o masyu.zip'


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=list(PACKING))
    add("--authors", required=True, metavar="NAMES", help="for the README and every source file")
    add("--plain", action="store_true", help="only the few files that the assignment asks for")
    add("-o", "--output", required=True, metavar="FILE.zip", help="the file to write")


def _pack(options: Options) -> int:
    """Write the zip file, and say whose copy of each source it holds."""
    if not options.output.lower().endswith(".zip"):
        raise PuzzleError(f"{options.output}: expected a name ending in .zip")
    target = files.Target(options.output, files.ResultType("a delivery", _is_delivery))
    packed = PACKING[options.kind](options.plain)
    own = packing.students_copies(packed)
    target.write(packing.archive(packed, own, options.authors))

    remarks = []
    if own:
        remarks.append("packed your " + ", ".join(path.as_posix() for path in own.values()))
    originals = [name for name in packing.editable(packed) if name not in own]
    if originals:
        remarks.append(f"packed the unedited {', '.join(originals)}, as this folder has none")
    output.notes(options.output, remarks)
    return DONE


def _is_delivery(path: str) -> bool:
    """Tell whether `pack` wrote this zip file. It dates no member, while every zip tool does."""
    try:
        with zipfile.ZipFile(path) as packed:
            dates = {member.date_time for member in packed.infolist()}
            return "README.txt" in packed.namelist() and dates == {zipfile.ZipInfo().date_time}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


VERBS = {"pack": shared.Verb(_EXAMPLE, _flags, _pack)}

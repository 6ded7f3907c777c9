"""puzzlelab pack."""

import zipfile

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.classroom import kit, packing
from puzzlelab.classroom.preparing import AspRequest
from puzzlelab.commands import grade_asp, shared
from puzzlelab.judge.limits import DEFAULT_LIMITS
from puzzlelab.kinds.deliveries import PACKING

_EXAMPLE = """masyu --plain --authors "FIRST NAME, SECOND NAME" -o masyu.zip
asp --reference ref.lp --instances instances -o kit.zip"""


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=[*PACKING, grade_asp.NAME])
    add("--authors", metavar="NAMES", help="for the README and every source file")
    add("--plain", action="store_true", help="only the few files that the assignment asks for")
    add("-o", "--output", required=True, metavar="FILE.zip", help="the file to write")
    grade_asp.add_flags(parser, is_grading=False)


def _pack(options: Options) -> int:
    if not options.output.lower().endswith(".zip"):
        raise PuzzleError(f"{options.output}: expected a name ending in .zip")
    request = grade_asp.request("pack", options)
    if request:
        _pack_kit(request, options)
    else:
        _pack_delivery(options)
    return DONE


def _pack_kit(request: AspRequest, options: Options) -> None:
    if options.authors or options.plain:
        raise PuzzleError("puzzlelab pack: --authors and --plain are for a delivery, not for a kit")
    target = files.Target(options.output, files.ResultType("a kit", _is_kit))
    allowed = DEFAULT_LIMITS._replace(seconds=options.time_limit or DEFAULT_LIMITS.seconds)
    target.write(kit.archive(request, allowed, output.note))


def _pack_delivery(options: Options) -> None:
    """Write the zip file, and say whose copy of each source it holds."""
    if options.authors is None:
        raise PuzzleError(f"puzzlelab pack: {options.kind} needs --authors NAMES")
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


def _is_kit(path: str) -> bool:
    return any(name.startswith(f"{kit.SOLUTIONS}/") for name in _packed_names(path))


def _is_delivery(path: str) -> bool:
    return "README.txt" in _packed_names(path) and not _is_kit(path)


def _packed_names(path: str) -> list[str]:
    """List a zip file if `pack` wrote it. That dates no member, while every zip tool does."""
    try:
        with zipfile.ZipFile(path) as packed:
            dates = {member.date_time for member in packed.infolist()}
            return packed.namelist() if dates == {zipfile.ZipInfo().date_time} else []
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return []


VERBS = {"pack": shared.Verb(_EXAMPLE, _flags, _pack)}

"""puzzlelab worksheet."""

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, counted
from puzzlelab.classroom.marks import feedback
from puzzlelab.classroom.marks.marks_csv import MarkSheet
from puzzlelab.classroom.marks.worksheet import Worksheet
from puzzlelab.commands import shared

_EXAMPLE = "marks/marks.csv worksheet.csv -o filled.csv"
_FILLED = files.ResultType("a filled worksheet", lambda path: Worksheet(path).has_grades())


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    add("marks", metavar="MARKS.csv", help="from grade --points, with your changes")
    add("sheet", metavar="SHEET.csv", help="Moodle's grading worksheet, in English or Spanish")
    add("-o", "--output", required=True, metavar="FILLED.csv", help="the file to upload")


def _fill(options: Options) -> int:
    """Write the worksheet, list the rows to check, and say how to upload it."""
    target = files.Target(options.output, _FILLED, [options.marks, options.sheet])
    marks = MarkSheet.read(options.marks)
    sheet = Worksheet(options.sheet)
    sheet.fill(marks)
    target.write(sheet.as_bytes())

    output.note(f"{options.output}: wrote {counted(sheet.graded, 'grade')}")
    for matter, names in sheet.to_check.items():
        output.note(f"{matter}: {'; '.join(names)}")
    if sheet.has_groups:
        output.note(feedback.RISK_FOR_GROUPS)
    output.note(f'upload {options.output} before feedback.zip, and tick "{sheet.wording.box}..."')
    return DONE


VERBS = {"worksheet": shared.Verb(_EXAMPLE, _flags, _fill)}

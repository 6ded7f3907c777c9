"""The formats in which a Masyu is read and written, and the reader of its ASP facts."""

from collections.abc import Callable

from puzzlecore.masyu import untidy_boards
from puzzlecore.masyu.segments import EXPECTED, Knowledge
from puzzlecore.text.lines import Text
from puzzlelab.kind import Reader
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.masyu.formats import grids, links, progress, pzprv3
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

FILE_NAMES = ("masyu{:02}.txt", "solution{:02}.txt")
_WRITERS: dict[str, Callable[[Masyu], str]] = {
    "course": str,
    "facts": Masyu.facts,
    "puzzlink": links.url,
    "pzprv3": pzprv3.write,
    "pearl": links.game_id,
}
WRITTEN = tuple(_WRITERS)
read_marks = progress.read

# '#const n' or a circle such as 'white(7', at the start of a line or after another fact.
_FACTS = r"(?m)(^|\.)[ \t]{0,80}(#const\s+n\b|(black|white)\(\d)"
_INSTANCE_WORDS = asp_files.InstanceWords(
    "Masyu",
    facts=EXPECTED.facts,
    output="seg/2",
    added=("size/1",),
    pooled="points",
)
_SMALLEST_PEARL_SIDE = 5


def read_facts(text: Text) -> Masyu:
    """Read an ASP instance back."""
    instance = Knowledge([asp_files.source(text)])
    asp_files.require_known(text, instance.program, _INSTANCE_WORDS, is_whole=bool(instance.clues))
    return Masyu(instance.columns, instance.rows, Clues(instance.clues))


def write(puzzle: Masyu, form: str) -> tuple[str, list[str]]:
    """Write the puzzle in one of the formats in WRITTEN. Also return notes on what that loses."""
    notes = []
    if form != "pzprv3" and (puzzle.saved.chosen or puzzle.saved.crossed):
        notes.append(f"left out the player's marks, which {form} cannot hold")
    least = _SMALLEST_PEARL_SIDE
    if form == "pearl" and min(puzzle.columns, puzzle.rows) < least:
        notes.append(
            f"Pearl will refuse this ID: it needs at least {least} columns and {least} rows"
        )
    return _WRITERS[form](puzzle), notes


_MARKS = untidy_boards.ALPHABET.marks
READERS = (
    Reader("the course's Masyu", grids.read_course, priority=10, characters=_MARKS),
    Reader("janko.at's Masyu", grids.read_janko, priority=30, characters=grids.JANKO.marks),
    Reader(
        "a spreadsheet", grids.read_spreadsheet, priority=40, characters=_MARKS + grids.SEPARATORS
    ),
    Reader(
        "a link or game ID",
        links.read,
        priority=90,  # last, as a file of any other format may cite a link
        signature=links.SIGNATURE,
        suffixes=(".url", ".id"),
        inline=links.INLINE,
        may_be_title=True,
    ),
    Reader("pzprv3", pzprv3.read, priority=50, signature=pzprv3.SIGNATURE, suffixes=(".pzprv3",)),
    Reader(
        "Pearl's saved game",
        links.read_saved_game,
        priority=60,
        signature=links.SAVED_GAME_SIGNATURE,
        suffixes=(".sav",),
    ),
    Reader("Masyu facts", read_facts, priority=70, signature=_FACTS),
)

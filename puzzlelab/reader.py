"""How a kind of puzzle describes one of its file formats to the lab."""

from collections.abc import Callable
from dataclasses import dataclass

from puzzlecore.text.lines import Text
from puzzlelab.puzzle import Puzzle


@dataclass(frozen=True)
class Reader:
    """One format. Only `name` and `read` are needed; the rest helps to choose among formats."""

    name: str  # as in 'read as NAME'
    read: Callable[[Text], Puzzle]  # raises PuzzleError for a file that it cannot account for
    # If two readers accept a file as different puzzles, the lower number wins.
    priority: int = 100
    # A regular expression that every such file holds. Other files are not offered to the reader.
    signature: str = ""
    # A drawn board has no signature, so its characters tell whose error to show for a bad file.
    # A character that is listed several times counts several times.
    characters: str = ""
    # The files to take from a folder.
    suffixes: tuple[str, ...] = (".txt",)
    # A regular expression for the start of an argument that is a puzzle, and not a file's name.
    inline: str = ""
    # Whether the signature may also stand in the title of a drawn board, as a link may.
    may_be_title: bool = False
    # Tells whether a file that `read` accepted is more likely of another format, with a typo.
    is_doubtful: Callable[[Puzzle, Text], bool] | None = None

"""The kinds by name."""

from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu

Known = HourMaze | Masyu
KINDS: dict[str, type[Known]] = {"hourmaze": HourMaze, "masyu": Masyu}

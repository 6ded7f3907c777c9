"""What the Masyu assignment is handed in as."""

from pathlib import Path

import masyu
from puzzlelab.classroom import contents

_HERE = Path(__file__).parent
_FOLDER = Path(masyu.__file__).parent
_SCRIPTS = ("encode.py", "decode.py", "display.py", "board.py", "script_start.py")


def files(is_plain: bool) -> dict[str, str]:
    """Return the text of each file of the delivery, by its name."""
    packed = contents.read([_FOLDER / "masyuKB.lp", _FOLDER / "masyu02.txt"])
    if is_plain:
        packed["README.txt"] = (_HERE / "plain.txt").read_text("utf-8")
        return packed

    scripts = [_FOLDER / name for name in _SCRIPTS]
    packed |= contents.read([*scripts, _FOLDER / "drawmasyu.lp"])
    packed |= contents.needed_of_core(scripts)
    packed["README.txt"] = (_HERE / "whole.txt").read_text("utf-8")
    return packed

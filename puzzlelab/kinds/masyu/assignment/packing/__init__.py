"""What the Masyu assignment is handed in as."""

from pathlib import Path

import masyu

_HERE = Path(__file__).parent
_FOLDER = Path(masyu.__file__).parent
_FOR_SCRIPTS = ("encode.py", "decode.py", "display.py", "board.py", "script_start.py")


def files(is_plain: bool) -> dict[str, Path]:
    """Return the lab's copy of each file of the delivery, by its name in the zip file."""
    packed = {name: _FOLDER / name for name in ("masyuKB.lp", "masyu02.txt")}
    if is_plain:
        return packed | {"masyu02.lp": _HERE / "masyu02.lp", "README.txt": _HERE / "plain.txt"}
    packed |= {name: _FOLDER / name for name in (*_FOR_SCRIPTS, "drawmasyu.lp")}
    return packed | {"README.txt": _HERE / "whole.txt"}

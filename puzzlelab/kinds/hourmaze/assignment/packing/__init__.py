"""What the Hour Maze assignment is handed in as."""

from pathlib import Path

import hourmaze

_HERE = Path(__file__).parent
_FOLDER = Path(hourmaze.__file__).parent


def files(is_plain: bool) -> dict[str, Path]:
    """Return the lab's copy of each file of the delivery, by its name in the zip file."""
    packed = {name: _FOLDER / name for name in ("hourmaze.py", "hourmaze.lp")}
    packed |= {name: _HERE / name for name in ("dom1.txt", "inst.lp")}
    if is_plain:
        return packed | {"README.txt": _HERE / "plain.txt"}
    return packed | {"hourmaze": _HERE / "launcher.txt", "README.txt": _HERE / "whole.txt"}

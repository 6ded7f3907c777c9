"""What the Hour Maze assignment is handed in as."""

from pathlib import Path

import hourmaze
from puzzlecore.hourmaze import asp_route
from puzzlelab.classroom import contents

_HERE = Path(__file__).parent


def files(is_plain: bool) -> dict[str, str]:
    """Return the text of each file of the delivery, by its name."""
    program = Path(hourmaze.__file__)
    packed = contents.read([program, Path(asp_route.RULES), _HERE / "dom1.txt"])
    if is_plain:
        packed["README.txt"] = (_HERE / "plain.txt").read_text("utf-8")
        return packed

    full_command = Path(asp_route.__file__).with_name("command.py")
    packed |= contents.needed_of_core([program, full_command])
    packed["hourmaze"] = (_HERE / "launcher.txt").read_text("utf-8")
    sample = hourmaze.parse([line.rstrip() for line in packed["dom1.txt"].splitlines()])
    packed["inst.lp"] = hourmaze.facts(sample)
    packed["README.txt"] = (_HERE / "whole.txt").read_text("utf-8")
    return packed

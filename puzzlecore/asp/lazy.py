"""The clingo package, loaded when it is first used: `from puzzlecore.asp.lazy import clingo`.

Loading it takes about 25 ms, which --help and commands that solve nothing should not pay. And where
it is not installed, the error arises inside the command, which turns it into one line of advice.
"""

from typing import TYPE_CHECKING

__all__ = ["clingo"]


class _LoadedOnUse:
    def __getattr__(self, name: str) -> object:
        import clingo  # here, for the reasons above

        return getattr(clingo, name)


if TYPE_CHECKING:
    import clingo
else:
    clingo = _LoadedOnUse()

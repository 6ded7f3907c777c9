"""The rules that a loop breaks before it is finished."""

from puzzlecore import grid
from puzzlecore.grid import Violation
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Marks

_SINGLE_LOOP = 1
_EVERY_CIRCLE = 2


def violations(puzzle: Masyu, marks: Marks) -> list[Violation]:
    """Return those of the checker's complaints that no further line can mend."""
    joined = grid.neighbours_in(sorted(marks.chosen), puzzle.size)
    segments = grid.adjacent_pairs(puzzle.columns, puzzle.rows)
    uncrossed = [segment for segment in segments if segment not in marks.crossed]
    ways = grid.neighbours_in(uncrossed, puzzle.size)

    def is_closed(points: list[int]) -> bool:
        return all(len(joined[point]) == 2 for point in points)

    pieces = [piece for piece in grid.components(joined) if len(piece) > 1]
    has_loop = any(is_closed(piece) for piece in pieces)
    is_longest_closed = has_loop and is_closed(max(pieces, key=len))

    def is_final(broken: Violation) -> bool:
        point = broken.cells[0]
        is_shut_in = len(ways[point]) < 2
        if broken.rule == _EVERY_CIRCLE:
            return has_loop or is_shut_in
        if broken.rule != _SINGLE_LOOP:  # a wrong turn at a circle
            return True
        if len(broken.cells) > 1:  # a second piece, which can join the longest if both are open
            return is_longest_closed or is_closed(list(broken.cells))
        return len(joined[point]) > 2 or is_shut_in  # a branch, or an end

    return [broken for broken in puzzle.violations(marks.chosen) if is_final(broken)]

"""Completing a setter's sketch with few added clues, since those blur its picture.

generating.py completes the sketch several times. Each completion has no clue that is plainly spare,
but another solution, or other clues for the same one, often needs fewer. This is a local search for
those, which trades added clues for others. One trade has four steps:

1. Drop an added clue and the added clues nearest to it.
2. Vary the solution there, keeping all other clues. A sketch's open colours may change with it.
3. Offer every clue that the new solution allows where reasoning is now stuck.
4. Thin the added clues.

A trade that leaves as many clues as before is kept too, because it may open the way to a better
one. The result is the fewest that were found, and no proven minimum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from puzzlelab.generator.choosing_clues import (
    Generated,
    Group,
    fixed_and_optional,
    is_found,
    solved_with,
    thin,
    with_groups,
)
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle

# A trade takes longer on a larger board, so the trades share a budget of cells.
_CELL_BUDGET = 6000
_MOST_TRADES = 50  # for one start
_STARTS = 3  # most gains come early, so a few short searches beat a long one
_MOST_DROPPED = 5  # groups of clues, in one trade


@dataclass(frozen=True)
class Trader:
    """Trades the clues that were added to one sketch."""

    sketch: Puzzle  # with only the setter's own clues
    shape: Shaping
    ceiling: int
    is_acceptable: Callable[[Generated], bool]
    random: Random

    def leanest(self, completions: list[Generated]) -> Generated:
        """Trade clues in the completions that have the fewest, and return the best result."""
        starts = sorted(completions, key=_clue_count)[:_STARTS]
        return min(map(self._improved, starts), key=_clue_count)

    def _improved(self, best: Generated) -> Generated:
        """Return an acceptable completion with no more clues than this one."""
        for _ in range(min(_MOST_TRADES, _CELL_BUDGET // self.sketch.size)):
            _fixed, optional = fixed_and_optional(self.sketch, best.answer, self.shape)
            added = [group for group in optional if _first_cell(group) in best.puzzle.clues]
            if not added:
                break
            traded = self._trade(added, best.answer)
            if traded is None or traded == best:
                continue
            if _clue_count(traded) <= _clue_count(best) and self.is_acceptable(traded):
                best = traded
        return best

    def _trade(self, added: list[Group], answer: Answer) -> Generated | None:
        """Make one trade. Return None if too many clues are needed, or none will do."""
        sketch = self.sketch
        centre = _first_cell(self.random.choice(added))
        by_distance = sorted(added, key=lambda group: _distance(sketch, centre, _first_cell(group)))
        dropped = self.random.randint(1, _MOST_DROPPED)
        staying = by_distance[dropped:]
        vary = kind_of(sketch).inventing.vary
        answer = vary(with_groups(sketch, staying), answer, [centre], self.random, self.shape)

        fixed, optional = fixed_and_optional(sketch, answer, self.shape)
        start = start_position(fixed)
        stuck = solved_with(start, staying, answer, self.ceiling)
        offered = [group for group in optional if not is_found(group, stuck)]
        if solved_with(stuck, offered, answer, self.ceiling).unsettled:
            return None

        self.random.shuffle(offered)
        needed = thin(stuck, offered, sketch.columns, answer, self.ceiling)
        if len(needed) > dropped:
            return None
        self.random.shuffle(staying)
        kept = thin(start, staying + needed, sketch.columns, answer, self.ceiling)
        return Generated(with_groups(fixed, kept), answer)


def _clue_count(completion: Generated) -> int:
    """Count a completion's clues."""
    return len(completion.puzzle.clues)


def _first_cell(group: Group) -> int:
    """Return the cell that stands for a group."""
    cell, _value = group[0]
    return cell


def _distance(board: Puzzle, one: int, other: int) -> int:
    """Count the rows and columns from one cell to another."""
    row, column = divmod(one, board.columns)
    other_row, other_column = divmod(other, board.columns)
    return abs(row - other_row) + abs(column - other_column)

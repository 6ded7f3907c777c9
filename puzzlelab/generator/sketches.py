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
from random import Random
from typing import NamedTuple

from puzzlelab.generator.choosing_clues import (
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


class Completion(NamedTuple):
    """A puzzle that was made from a sketch, and its only solution."""

    puzzle: Puzzle
    answer: Answer


def leanest(
    blank: Puzzle,
    shape: Shaping,
    completions: list[Completion],
    ceiling: int,
    is_acceptable: Callable[[Puzzle, Answer], bool],
    random: Random,
) -> Completion:
    """Trade clues in the completions that have the fewest, and return the best result."""
    results = []
    for start in sorted(completions, key=_clue_count)[:_STARTS]:
        results.append(_with_fewer_clues(blank, shape, start, ceiling, is_acceptable, random))
    return min(results, key=_clue_count)


def _clue_count(completion: Completion) -> int:
    """Count a completion's clues."""
    return len(completion.puzzle.clues)


def _with_fewer_clues(
    blank: Puzzle,
    shape: Shaping,
    best: Completion,
    ceiling: int,
    is_acceptable: Callable[[Puzzle, Answer], bool],
    random: Random,
) -> Completion:
    """Return an acceptable completion of `blank` with no more clues than `best`."""
    for _ in range(min(_MOST_TRADES, _CELL_BUDGET // blank.size)):
        _fixed, optional = fixed_and_optional(blank, best.answer, shape)
        added = _groups_in(best.puzzle, optional)
        if not added:
            break
        traded = _trade(blank, shape, added, best.answer, ceiling, random)
        if traded is None or traded == best:
            continue
        is_no_worse = _clue_count(traded) <= _clue_count(best)
        if is_no_worse and is_acceptable(traded.puzzle, traded.answer):
            best = traded
    return best


def _trade(
    blank: Puzzle, shape: Shaping, added: list[Group], answer: Answer, ceiling: int, random: Random
) -> Completion | None:
    """Make one trade. Return None if no clues single out the varied solution."""
    centre = _first_cell(random.choice(added))
    nearest_first = sorted(added, key=lambda group: _distance(blank, centre, _first_cell(group)))
    dropped = random.randint(1, _MOST_DROPPED)
    staying = nearest_first[dropped:]
    answer = kind_of(blank).inventing.vary(
        with_groups(blank, staying), answer, [centre], random, shape
    )

    fixed, optional = fixed_and_optional(blank, answer, shape)
    start = start_position(fixed)
    stuck = solved_with(start, staying, answer, ceiling)
    offered = [group for group in optional if not is_found(group, stuck)]
    if solved_with(stuck, offered, answer, ceiling).unsettled:
        return None

    random.shuffle(offered)
    needed = thin(stuck, offered, blank.columns, answer, ceiling)
    if len(needed) <= dropped:  # or else the trade is too poor to be worth more work
        random.shuffle(staying)
        kept = thin(start, staying + needed, blank.columns, answer, ceiling)
        return Completion(with_groups(fixed, kept), answer)
    return None


def _groups_in(puzzle: Puzzle, groups: list[Group]) -> list[Group]:
    """Return those of the groups that the puzzle shows."""
    return [group for group in groups if _first_cell(group) in puzzle.clues]


def _first_cell(group: Group) -> int:
    """Return the cell that stands for a group."""
    cell, _value = group[0]
    return cell


def _distance(board: Puzzle, one: int, other: int) -> int:
    """Count the rows and columns from one cell to another."""
    row, column = divmod(one, board.columns)
    other_row, other_column = divmod(other, board.columns)
    return abs(row - other_row) + abs(column - other_column)

"""Every hint rests on what the player can see, and its premises alone force its conclusions."""

from dataclasses import replace
from random import Random

import fit_checker
import pytest
from argument_checker import Checker, follow, hints_of, opposite
from support import DOM1, EXAMPLES, MASYU02

import puzzlelab as lab


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("kind", "columns", "rows"), [("hourmaze", 6, 4), ("masyu", 6, 6)])
def test_generated_puzzles(kind, columns, rows, level):
    faults, techniques = follow(lab.generate(kind, columns, rows, level=level, seed=1))
    assert techniques
    assert faults == []


@pytest.mark.parametrize("pattern", ["hourmaze/course/dom*", "masyu/janko/*_10x10.txt"])
def test_published_puzzles(corpus, pattern):
    faults, techniques = follow(lab.load(min(corpus.glob(pattern))))
    assert techniques
    assert faults == []


def test_a_published_maze_that_begins_with_a_supposition(corpus):
    puzzle = lab.load(corpus / "hourmaze/course/dom08.txt")
    hint = lab.hint(puzzle)
    assert hint.chain
    assert Checker(puzzle).faults(hint) == []


def test_without_crosses_the_hint_is_a_line():
    puzzle = lab.load(EXAMPLES / "masyu04.txt")
    solution = lab.solve(puzzle).segments
    for seed in range(12):
        progress = lab.start(puzzle)
        for segment in Random(seed).sample(solution, len(solution) * seed // 14):
            progress = progress.write(*segment)
        hint = lab.hint(puzzle, progress)
        assert set(progress.segments) < set(hint.progress.segments) <= set(solution)
        used = {premise.claim for argument in hint.arguments for premise in argument.premises}
        for argument in hint.arguments:
            assert argument.technique != "Passed"  # the board shows that
            if argument.technique == "Dead end":  # told only as far as it is needed
                assert set(argument.conclusions) <= used


def written(puzzle, pairs):
    """The progress of a player who wrote these hours, or drew these segments."""

    def cell(number):
        return number // puzzle.columns + 1, number % puzzle.columns + 1

    progress = lab.start(puzzle)
    for first, second in pairs:
        if puzzle.kind == "masyu":
            progress = progress.write(cell(first), cell(second))
        elif cell(first) not in progress.hours:
            progress = progress.write(cell(first), second)
    return progress


@pytest.mark.parametrize(("kind", "columns", "rows"), [("hourmaze", 6, 4), ("masyu", 8, 8)])
def test_in_any_order_of_work_a_hint_fits_the_board(kind, columns, rows):
    puzzle = lab.generate(kind, columns, rows, level="hard", seed=13)
    answer = lab.solve(puzzle).answer
    random = Random(1)
    for count in range(0, len(answer) - len(puzzle.clues), 2):
        chosen = frozenset(random.sample(sorted(answer), count))
        board = fit_checker.Board(puzzle, [(*pair, True) for pair in chosen])
        hint = lab.hint(puzzle, written(puzzle, chosen))
        assert fit_checker.faults(board, answer, fit_checker.parts_of(hint, board)) == []


def with_last_argument(hint, **changes):
    return replace(hint, arguments=(*hint.arguments[:-1], replace(hint.arguments[-1], **changes)))


@pytest.mark.parametrize("path", [DOM1, MASYU02])
def test_a_hint_with_a_premise_removed_is_rejected(path):
    puzzle = lab.load(path)
    checker = Checker(puzzle)
    hint = lab.hint(puzzle)
    assert checker.faults(hint) == []
    premises = hint.arguments[-1].premises
    assert premises
    for removed in premises:
        rest = tuple(premise for premise in premises if premise != removed)
        assert checker.faults(with_last_argument(hint, premises=rest))


@pytest.mark.parametrize("source", ["clue", "board", "struck", "sentence", "supposition", "link"])
def test_a_premise_out_of_the_blue_is_rejected(source):
    puzzle = lab.load(DOM1)
    hint = lab.hint(puzzle)
    argument = hint.arguments[-1]
    begged = replace(argument.premises[0], claim=argument.conclusions[0], source=source)
    assert Checker(puzzle).faults(with_last_argument(hint, premises=(begged,)))


def test_an_hour_that_no_hint_concluded_is_rejected():
    puzzle = lab.load(DOM1)
    assert Checker(puzzle).board_faults(lab.start(puzzle)) == []
    assert Checker(puzzle).board_faults(lab.start(puzzle).write((1, 2), 2))


def test_a_damaged_chain_is_rejected():
    puzzle = lab.generate("masyu", 6, 6, level="hard", seed=1)
    checker = Checker(puzzle)
    for hint in hints_of(puzzle):
        if hint.chain:
            break
        checker.accept(hint)
    assert hint.chain
    while not hint.arguments[-1].chain:
        hint = replace(hint, arguments=hint.arguments[:-1])
    assert checker.faults(hint) == []
    assert checker.faults(with_last_argument(hint, chain=hint.chain[1:]))
    assert checker.faults(with_last_argument(hint, chain=hint.chain[:-1]))
    assert checker.faults(with_last_argument(hint, supposed=opposite(hint.arguments[-1].supposed)))

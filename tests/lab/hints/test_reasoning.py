"""hint and rate."""

import json
import re
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import brute_force
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import small_puzzles
from support import DOM1, EXAMPLES, MASYU02, SOL1, SOLUTION02, run

import puzzlelab as lab
from puzzlecore import grid
from puzzlecore.text import lines
from puzzlelab.hints import sentences
from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.steps import SEARCH, Scene
from puzzlelab.kind import kind_of, start_position
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.hints import techniques
from puzzlelab.kinds.masyu.hints.phrases import PHRASES
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Marks


def assert_sound(puzzle, answers, position):
    """With no solution to look at, every fact holds in every answer, and can be put into words."""
    guessable = set(map(position.fact, answers[0])) if answers else set()
    used = set()
    for move in Reasoner(position, guessable, SEARCH - 1).from_the_start().moves():
        assert move.facts or not answers
        for fact in move.facts:
            assert all((position.pair(fact) in answer) == (fact > 0) for answer in answers)
        told = sentences.sentence(position, move, Scene()).text
        assert "rule" in told and told.endswith(".") and not re.search(r"  | [,.]|[{}]", told), told
        assert len(told.split()) <= 90, told
        used.add(told.partition(":")[0])
    if answers and not position.unsettled:
        assert len(answers) == 1
    return used


@settings(max_examples=150)
@given(small_puzzles(), st.integers(0, 4))
def test_every_deduction_holds_in_every_solution(puzzle, progress):
    answers = sorted(brute_force.answers(puzzle, 1000), key=sorted)
    assume(len(answers) < 1000)
    written = sorted(answers[-1] if answers else ())[::2][:progress]
    position = start_position(puzzle)
    position.apply(map(position.fact, written))
    assert_sound(puzzle, [answer for answer in answers if answer >= set(written)], position)


def test_on_boards_with_room_for_every_technique():
    used = set()
    for seed in range(25):
        random = Random(seed)
        blank, loop = kind_of(Masyu(9, 8)).inventing.invent(Masyu(9, 8), random)
        circles = sorted(kind_of(blank).inventing.possible_clues(blank, loop).items())
        puzzle = blank.with_clues(random.sample(circles, len(circles) * 2 // 5))
        if len(answers := puzzle.answers(400)) < 400:
            used |= assert_sound(puzzle, answers, start_position(puzzle))
    assert {"Inside and outside", "An even number of crossings", "Closing too early"} <= used


@pytest.mark.parametrize(
    ("circles", "technique"),
    [
        ({(4, 3): 0, (4, 4): 0, (4, 5): 0}, techniques.THREE_WHITES),
        ({(0, 3): 0, (0, 4): 0}, techniques.EDGE_WHITES),
        ({(4, 3): 1, (4, 4): 1}, techniques.TWO_BLACKS),
        ({(4, 4): 1, (3, 5): 0, (5, 5): 0}, techniques.DIAGONAL_WHITES),
        ({(4, 3): 1, (4, 5): 0, (4, 6): 0}, techniques.BLACK_AND_WHITES),
    ],
)
def test_each_pattern_is_named(circles, technique):
    puzzle = Masyu(9, 9).with_clues({9 * r + c: colour for (r, c), colour in circles.items()})
    position = start_position(puzzle)
    moves = Reasoner(position, (), ceiling=0).from_the_start().moves()
    told = [sentences.sentence(position, move, Scene()).text for move in moves]
    assert any(sentence.startswith(PHRASES[technique].name) for sentence in told)


def test_each_technique_of_masyu_has_a_phrase():
    assert sorted(known.rank for known in PHRASES) == list(range(32))


def test_the_techniques_of_a_maze_are_named():
    used = set()
    for seed in range(60, 100):
        random = Random(seed)
        blank, answer = kind_of(HourMaze(6, 6)).inventing.invent(HourMaze(6, 6), random)
        maze = replace(blank, walls=blank.walls | set(random.sample(blank.maze.passages, 3)))
        maze = maze.with_clues(random.sample(sorted(answer), 8))
        if len(answers := maze.answers(200)) < 200:
            used |= assert_sound(maze, answers, start_position(maze))
    assert {"Distance", "Odd and even", "Used up", "Last places", "A corridor's supply"} <= used


@pytest.mark.parametrize("name", ["dom3.txt", "dom4.txt", "masyu04.txt", "masyu05.txt"])
def test_feeding_hints_back_reaches_the_solution(name, monkeypatch):
    puzzle = lab.load(EXAMPLES / name)
    answers = puzzle.answers(2)
    monkeypatch.setattr(type(puzzle), "answers", lambda *_: answers)  # solved once, for speed
    hint, lengths = lab.hint(puzzle), []
    while hint.verdict != "solved":
        assert hint.verdict == "step" and not re.search(r"row \d", hint.sentence)
        words, _, board = str(hint).partition("\n\n")
        assert hint.places and all(place.letter in words for place in hint.places)
        assert all(re.search(rf"[.\dA-C]{place.letter}", board) for place in hint.places)
        lengths.append(len(hint.sentence.split()))
        before, hint = hint, lab.hint(puzzle, str(hint))
        assert hint.progress != before.progress or hint.verdict == "solved"
    assert max(lengths) <= 100 and sorted(lengths)[len(lengths) // 2] < 40


def test_without_crosses_the_hint_is_a_line():
    puzzle = lab.load(EXAMPLES / "masyu04.txt")
    (answer,) = puzzle.answers(2)
    for seed in range(12):
        drawn = frozenset(Random(seed).sample(sorted(answer), len(answer) * seed // 14))
        hint = lab.hint(puzzle, lab.Progress(puzzle, Marks(drawn)))
        assert drawn < hint.progress.marks.chosen <= answer
        used = {premise.claim for argument in hint.arguments for premise in argument.premises}
        for argument in hint.arguments:
            if argument.technique in ("Dead end", "Passed"):  # told only as far as it is needed
                assert set(argument.conclusions) <= used


def test_a_count_names_the_hours_that_it_comes_from():
    output = run("lab", "hint", DOM1, "-", stdin="123xxx\nxx45xx\nxx7xxx\nxxxx89\n").stdout
    assert output.startswith(
        "Last places: 2 is needed once more and, as worked out below, fits only at P, "
        "so it goes there (rule 1).\n"
        "   - At first sight, by the steps from the 7 at Q and the 9 at R, 2 could go at P and S.\n"
        "   - T is 4 steps from the 7 at Q and 4 steps from the 9 at R, hence 5, 7, 9 or 11, "
        "so S (next to T) cannot be 2.\n"
    )
    assert "candidates" not in output


@pytest.mark.parametrize(
    ("puzzle", "progress", "status", "words"),
    [
        (MASYU02, MASYU02.read_text(), 0, "against the"),
        (MASYU02, SOLUTION02, 0, "is solved"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-. .-"), 0, "One way on"),
        (MASYU02, SOLUTION02.replace(". . . .-0", ". .-. .-0"), 1, "the line between P and Q"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-.x.-"), 1, "the cross between"),
        (DOM1, SOL1, 0, "is solved"),
        (DOM1, SOL1.replace("36789A", "3x789A"), 0, "so P is 6"),
        (DOM1, "1Cxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", 1, "the 12 at P"),
        ("3x3:i", ". . .\n\n. . .\n\n. . .\n", 0, "only search"),
        (DOM1, DOM1.read_text().replace("1 x", "1 2"), 0, "Distance"),
        ("3x3:i", ".-.-.\n  |\n. . .\n\n. . .\n", 1, "no solution has all of these"),
        ("2x2:d", "pzprv3\nmashu\n2\n2\n. .\n. .\n1\n0\n0 0\n", 0, "One way on"),
    ],
)
def test_hint(puzzle, progress, status, words):
    result = run("lab", "hint", puzzle, "-", stdin=progress)
    assert result.returncode == status, result.stderr
    assert words in result.stdout


def test_hint_draws_the_step(tmp_path):
    sentence = run("lab", "hint", MASYU02, "-o", tmp_path / "h.svg").stdout.partition("\n")[0]
    texts = [e.text for e in ElementTree.parse(tmp_path / "h.svg").iter() if e.tag.endswith("text")]
    assert " ".join(texts) == f"P {sentence}"


def test_hint_all_ends_with_the_solution():
    output = run("lab", "hint", EXAMPLES / "masyu05.txt", "--all").stdout
    assert output.endswith((EXAMPLES / "solution05.txt").read_text())
    assert "Suppose" in output and "which breaks rule" in output and "search" not in output


def test_rate_goes_on_after_trouble():
    result = run("lab", "rate", "2x2:Bc", "none.txt", DOM1, "--json")
    levels = [json.loads(line)["level"] for line in result.stdout.splitlines()]
    assert (levels, result.returncode) == ([None, None, "easy"], 2)


@pytest.mark.parametrize("size", [(1, 4), (9, 3), (12, 11), (120, 3), (3, 120)])
def test_a_printed_board_reads_back(size):
    puzzle = Masyu(*size).with_clues({0: 1, 2: 0})
    pairs = grid.adjacent_pairs(*size)
    progress = lab.Progress(
        puzzle, Marks(frozenset(pairs[::3]), frozenset(pairs[1::5]) - {*pairs[::3]})
    )
    assert kind_of(puzzle).formats.read_marks(puzzle, lines.split(str(progress))) == progress.marks

"""The page's hints, in Chromium, against the arguments and the solutions that Python finds."""

import json
from pathlib import Path
from random import Random

import pytest

import puzzlelab
from puzzlelab.hints.hints import every_step
from puzzlelab.page import hint_data
from puzzlelab.puzzle import Marks
from puzzlelab.results import Progress

EXAMPLES = Path(__file__).parents[3] / "examples"
MAZE = EXAMPLES / "dom3.txt"  # 8x6, with suppositions
MASYU = EXAMPLES / "masyu04.txt"  # 10x10, with suppositions and paths of crossings
FINISH = "#finish:not([hidden])"
BOTH = pytest.mark.parametrize("path", [MAZE, MASYU], ids=["maze", "masyu"])

# For each board, what its hint tells and does. A step is given by its number.
HINTS_FOR = """boards => {
    const [puzzle] = JSON.parse(document.getElementById("data").textContent).puzzles;
    const hints = JSON.parse(boards).map(({chosen, crossed}) => {
        const marks = {...noMarks(), chosen: new Set(chosen), crossed: new Set(crossed)};
        const {stages, edits} = hintFor(puzzle, KINDS[puzzle.kind].rules, marks);
        const steps = stages.filter((stage) => stage.step).map((stage) => stage.step);
        const told = steps.map((step) => puzzle.hints.steps.indexOf(step));
        return {heading: stages[0].heading, told, edits};
    });
    return JSON.stringify(hints);
}"""
# Press the hint's button until the page has such an element, and say whether it came to that.
PRESS_UNTIL = """selector => {
    for (let presses = 0; presses < 3000 && !document.querySelector(selector); presses++) {
        document.getElementById("hint-next").click();
    }
    return document.querySelector(selector) !== null;
}"""


def key(pair):
    return f"{pair[0]},{pair[1]}"


def pair_in(puzzle, claim):
    cells = [(row - 1) * puzzle.columns + column - 1 for row, column in claim.cells]
    return tuple(cells) if claim.value is None else (cells[0], claim.value)


def all_pairs(puzzle):
    """List what a player can mark, which leaves out the cells of a maze's clues."""
    pairs = hint_data._all_pairs(puzzle)
    return [pair for pair in pairs if puzzle.has_segments or pair[0] not in puzzle.clues]


def hints_for(player, boards):
    keys = [{"chosen": [*map(key, b.chosen)], "crossed": [*map(key, b.crossed)]} for b in boards]
    # As JSON, since Playwright is slow to pass many small values.
    return json.loads(player.page.evaluate(HINTS_FOR, json.dumps(keys)))


def shows(puzzle, marks, claim):
    pair = pair_in(puzzle, claim)
    if claim.holds:
        return pair in marks.chosen
    is_filled = claim.value is not None and pair[0] in dict(marks.chosen)
    return pair in marks.crossed or is_filled


def load(player, puzzle, marks):
    player.page.fill("#progress-text", str(Progress(puzzle, marks)))
    player.page.dispatch_event("#paste", "click")


def press(player, times=1):
    for _ in range(times):
        player.page.dispatch_event("#hint-next", "click")
    return player.page.inner_text("#hint-words")


def with_fewer_clues(path, fewest_solutions):
    """Take away a puzzle's clues, from the last, until it has so many solutions."""
    puzzle = puzzlelab.load(path)
    while puzzle.count(fewest_solutions) < fewest_solutions:
        puzzle = puzzle.with_clues(list(puzzle.clues.items())[:-1])
    return puzzle


def test_hints_alone_solve_a_maze(play):
    player = play(EXAMPLES / "dom1.txt")
    assert player.page.evaluate(PRESS_UNTIL, FINISH)
    assert "nothing left" in press(player)


@BOTH
def test_in_any_order_of_work_a_hint_rests_on_the_board_and_adds_to_it(play, path):
    puzzle = puzzlelab.load(path)
    (answer,) = puzzle.answers(2)
    steps = list(every_step(puzzle, Marks(), [answer]))
    random = Random(1)
    boards = []
    for _ in range(80):
        written = random.random()
        struck = random.choice([0, random.random()])
        chosen = {p for p in all_pairs(puzzle) if p in answer and random.random() < written}
        crossed = {p for p in all_pairs(puzzle) if p not in answer and random.random() < struck}
        if puzzle.violations(frozenset(chosen) | (answer - set(all_pairs(puzzle)))):
            boards.append(Marks(frozenset(chosen), frozenset(crossed)))

    hints = hints_for(play(path), boards)
    openings = [steps[hint["told"][0]] for hint in hints]
    assert any(not step.conclusions[0].holds for step in openings)  # an elimination was needed
    for marks, hint in zip(boards, hints, strict=True):
        told = [steps[number] for number in hint["told"]]
        added = set()
        for index, step in enumerate(told):
            for premise in step.premises:
                assert premise.source == "clue" or shows(puzzle, marks, premise.claim)
            news = {claim for claim in step.conclusions if not shows(puzzle, marks, claim)}
            assert news
            if step is not told[-1]:
                used = {premise.claim for later in told[index + 1 :] for premise in later.premises}
                assert news & used
            chosen = {pair_in(puzzle, claim) for claim in news if claim.holds}
            crossed = {pair_in(puzzle, claim) for claim in news if not claim.holds}
            marks = Marks(marks.chosen | chosen, marks.crossed | crossed)
            added |= {("chosen", key(p)) for p in chosen} | {("crossed", key(p)) for p in crossed}
        assert {(edit["layer"], edit["key"]) for edit in hint["edits"] if edit["on"]} == added


def test_a_hint_comes_in_stages_and_is_applied_as_one_move(play):
    player = play(MASYU)
    page = player.page
    first = puzzlelab.hint(puzzlelab.load(MASYU))

    assert first.technique not in press(player)
    assert page.locator(".hint-shade").count() > 0
    assert page.locator(".hint-letter").count() == 0
    assert first.technique in press(player)
    assert first.sentence in press(player)
    assert page.locator(".hint-letter").all_text_contents() == [p.letter for p in first.places]
    page.dispatch_event("#hint-back", "click")
    assert page.inner_text("#hint-heading") == "The technique"
    assert press(player, 2) == ""
    assert page.is_enabled("#undo")

    press(player)
    page.click("#undo")  # any change of the board ends a hint
    assert page.inner_text("#hint-words") == ""
    assert page.is_disabled("#undo")
    assert first.sentence in press(player, 3)


def test_hints_alone_solve_a_masyu_with_paths_and_chains_drawn(play):
    player = play(MASYU)
    page = player.page
    puzzle = puzzlelab.load(MASYU)
    steps = list(every_step(puzzle, Marks(), puzzle.answers(2)))

    assert page.evaluate(PRESS_UNTIL, ".hint-path")
    crossing = next(step for step in steps if step._overlay.path)
    assert page.locator(".hint-path").count() == len(crossing._overlay.path)

    assert page.evaluate(PRESS_UNTIL, "#hint-chain")
    chains = [[link.text for link in step.chain] for step in steps if step.chain]
    assert page.locator("#hint-chain li").all_text_contents() in chains
    assert page.locator(".hint-broken").count() > 0

    player.board.press("Escape")
    assert page.locator(".hint-drawing *").count() == 0
    player.board.press("h")
    assert page.inner_text("#hint-heading") == "Where to look"
    assert page.evaluate(PRESS_UNTIL, FINISH)


@pytest.mark.parametrize("name", ["dom1.txt", "masyu02.txt"])
def test_mistakes_come_first_and_only_they_are_removed(play, name):
    path = EXAMPLES / name
    puzzle = puzzlelab.load(path)
    (answer,) = puzzle.answers(2)
    right = [pair for pair in all_pairs(puzzle) if pair in answer]
    wrong = [pair for pair in all_pairs(puzzle) if pair not in answer]
    marks = Marks(frozenset({right[0], wrong[-1]}), frozenset({right[1], wrong[0]}))
    player = play(path)
    (hint,) = hints_for(player, [marks])
    assert hint["edits"] == [
        {"layer": "chosen", "key": key(wrong[-1]), "on": False},
        {"layer": "crossed", "key": key(right[1]), "on": False},
    ]

    load(player, puzzle, Marks(marks.chosen))
    assert "One of your marks is in no solution" in press(player)
    assert "row" in press(player)
    assert "Where to look" in press(player, 2)


@pytest.mark.parametrize(
    ("name", "solutions"), [("masyu02.txt", 2), ("masyu02.txt", 60), ("dom1.txt", 60)]
)
def test_of_several_solutions_none_is_a_mistake_and_none_is_forced(play, name, solutions):
    puzzle = with_fewer_clues(EXAMPLES / name, solutions)
    pairs = all_pairs(puzzle)
    answers = puzzle.answers(100)
    possible = frozenset().union(*answers)
    avoidable = set(pairs) - possible.intersection(*answers)
    player = play(str(puzzle))

    boards = [Marks(chosen=frozenset({pair})) for pair in pairs]
    boards += [Marks(crossed=frozenset({pair})) for pair in pairs]
    for marks, hint in zip(boards, hints_for(player, boards), strict=True):
        is_possible = marks.chosen <= possible and marks.crossed <= avoidable
        if is_possible:
            assert hint["heading"] != "Mistake"
        elif solutions == 2:
            assert hint["heading"] == "Mistake"

    for step in hint_data.steps_for(puzzle, puzzle.answers(2))["steps"]:
        for claim in step["gives"]:
            assert claim not in map(key, avoidable)
            assert claim not in [f"-{key(pair)}" for pair in possible]

    load(player, puzzle, Marks(answers[-1]))
    assert "nothing left" in press(player)


def test_the_page_says_when_it_has_no_step_and_names_a_broken_rule(play):
    puzzle = puzzlelab.load(EXAMPLES / "masyu02.txt").with_clues({})
    player = play(str(puzzle))
    assert "no further step" in press(player)
    load(player, puzzle, Marks(frozenset({(6, 7), (7, 8), (1, 7)})))  # each is in some solution
    assert press(player).startswith("Mistake")


def test_a_page_with_both_puzzles_is_small(make_page):
    assert make_page(MAZE, MASYU).stat().st_size < 500_000

"""The page's hints, in Chromium, against the arguments and the solutions that Python finds."""

import re
from random import Random

import pytest
from page_marks import (
    all_pairs,
    ask,
    ask_each,
    cell_number,
    load_each,
    pairs,
    progress_with,
    puzzles_in,
    written,
)
from support import EXAMPLES

import puzzlelab
from puzzlelab import cli

MAZE = EXAMPLES / "dom3.txt"  # 8x6, with suppositions
MASYU = EXAMPLES / "masyu04.txt"  # 10x10, with suppositions and paths of crossings
FINISH = "#finish:not([hidden])"
BOTH = pytest.mark.parametrize("path", [MAZE, MASYU], ids=["maze", "masyu"])


def press(player, times=1):
    for _ in range(times):
        player.page.dispatch_event("#hint-next", "click")
    return player.page.inner_text("#hint-words")


def press_until(player, selector):
    assert ask(player, "pressUntil", selector)


def texts(player, selector):
    return player.page.locator(selector).all_text_contents()


def hints_for(player, boards):
    script = "(text) => load(text).refusal ?? takeHint()"
    return ask_each(player, script, boards)


def claims_on(chosen, crossed):
    """Write marks as the tests read a hint's: each a pair, and whether it holds."""
    return {(*pair, True) for pair in chosen} | {(*pair, False) for pair in crossed}


def shows(puzzle, on_board, claim):
    """Tell whether a claim can be read off a board. An hour rules out all others in its cell."""
    cell, _, holds = claim
    is_filled = any(first == cell and is_chosen for first, _, is_chosen in on_board)
    return claim in on_board or (puzzle.kind == "hourmaze" and is_filled and not holds)


def with_fewer_clues(path, fewest_solutions):
    """Take away a puzzle's clues, from the last, until it has so many solutions."""
    puzzle = puzzlelab.load(path)
    empty = "x" if puzzle.kind == "hourmaze" else "."
    while puzzlelab.count(puzzle, fewest_solutions) < fewest_solutions:
        puzzle = puzzlelab.parse(re.sub(r"[\dABC](?=[^\dABC]*$)", empty, str(puzzle)))
    return puzzle


def test_hints_alone_solve_a_maze(play):
    player = play(EXAMPLES / "dom1.txt")
    press_until(player, FINISH)
    assert "nothing left" in press(player)


@BOTH
def test_in_any_order_of_work_a_hint_rests_on_the_board_and_adds_to_it(play, path):
    puzzle = puzzlelab.load(path)
    answer = written(puzzlelab.solve(puzzle))
    wrong = [pair for pair in all_pairs(puzzle) if pair not in answer]
    random = Random(1)
    boards = []
    for _ in range(80):
        chosen = random.sample(sorted(answer), random.randrange(len(answer)))
        struck = random.choice([0, random.randrange(len(wrong))])
        boards.append((chosen, random.sample(wrong, struck)))

    hints = hints_for(play(path), [progress_with(puzzle, *board) for board in boards])
    openings = [hint["stages"][2] for hint in hints]  # after the place and the technique
    assert any(stage["supposed"] or "part 1" in stage["heading"] for stage in openings)
    for board, hint in zip(boards, hints, strict=True):
        on_board = claims_on(*board)
        parts = [stage for stage in hint["stages"] if stage["heading"].startswith("Why")]
        assert parts
        for index, part in enumerate(parts):
            assert all(shows(puzzle, on_board, claim) for claim in pairs(part["premises"]))
            concluded = pairs(part["conclusions"])
            concluded |= {(first, second, not holds) for first, second, holds in part["supposed"]}
            news = {claim for claim in concluded if not shows(puzzle, on_board, claim)}
            assert news
            assert all(((first, second) in answer) == holds for first, second, holds in news)
            if part is not parts[-1]:  # what a later part uses stays drawn as a conclusion
                assert any(news & pairs(later["conclusions"]) for later in parts[index + 1 :])
            on_board |= news
        after = claims_on(hint["chosen"], hint["crossed"])
        assert after <= on_board
        assert all(shows(puzzle, after, claim) for claim in on_board)


def test_a_step_is_drawn_with_the_premises_and_conclusions_that_the_library_gives(play):
    puzzle = puzzlelab.load(MASYU)

    def as_drawn(claim):
        return (*sorted(cell_number(puzzle, *cell) for cell in claim.cells), claim.holds)

    board = progress_with(puzzle)
    premises_seen = set()
    for taken in ask(play(MASYU), "count => Array.from({length: count}, takeHint)", 25):
        hint = puzzlelab.hint(puzzle, board)
        board = progress_with(puzzle, taken["chosen"], taken["crossed"])
        stage = taken["stages"][-1]
        if str(hint.progress) != str(board) or stage["text"] != hint.sentence:
            continue  # the library looks for the easiest step, and the page does not
        needs = {as_drawn(premise.claim) for premise in hint.premises if premise.source != "clue"}
        drawn = pairs(stage["premises"] + stage["conclusions"])
        assert drawn == needs | set(map(as_drawn, hint.conclusions))
        assert needs <= pairs(stage["premises"])
        premises_seen |= needs
    assert premises_seen


def test_a_hint_comes_in_stages_and_is_applied_as_one_move(play):
    player = play(MASYU)
    page = player.page
    first = puzzlelab.hint(puzzlelab.load(MASYU))

    assert first.technique not in press(player)
    assert page.locator(".hint-shade").count() > 0
    assert texts(player, ".hint-letter") == []
    assert first.technique in press(player)
    assert first.sentence in press(player)
    assert texts(player, ".hint-letter") == [place.letter for place in first.places]
    page.dispatch_event("#hint-back", "click")
    assert page.inner_text("#hint-heading") == "The technique"
    assert press(player, 2) == ""
    assert page.is_enabled("#undo")

    press(player)
    player.click("#undo")  # any change of the board ends a hint
    assert page.inner_text("#hint-words") == ""
    assert page.is_disabled("#undo")
    assert first.sentence in press(player, 3)


def test_hints_alone_solve_a_masyu_with_paths_and_chains_drawn(play, make_page, capsys):
    player = play(MASYU)
    page = player.page
    (puzzle,) = puzzles_in(make_page(MASYU))
    with pytest.raises(SystemExit):
        cli.main(["hint", str(MASYU), "--all"])
    every_step = " ".join(capsys.readouterr().out.split())

    press_until(player, ".hint-path")
    path = next(step["path"] for step in puzzle["hints"]["steps"] if "path" in step)
    assert page.locator(".hint-path").count() == len(path)

    press_until(player, "#hint-chain li + li")
    links = [f"{number}. {text}" for number, text in enumerate(texts(player, "#hint-chain li"), 1)]
    assert " ".join([page.inner_text("#hint-text"), *links]) in every_step
    assert page.locator(".hint-broken").count() > 0
    signs = texts(player, ".loop-hint text")
    assert signs[:2] == ["?", "1"]
    assert signs.count("?") == 1

    player.board.press("Escape")
    assert page.locator(".hint-drawing *, .loop-hint *").count() == 0
    player.board.press("h")
    assert page.inner_text("#hint-heading") == "Where to look"
    press_until(player, FINISH)


def test_the_roles_of_a_maze_hint_differ_in_more_than_colour(play):
    player = play(MAZE)

    def outline(role):
        frame = player.page.locator(f".maze-frame.maze-{role}").first
        style = "frame => ['strokeWidth', 'strokeDasharray'].map((n) => getComputedStyle(frame)[n])"
        return frame.evaluate(style)

    def words_in(role):
        cell = player.page.locator(f".maze-pointed:has(.maze-frame.maze-{role})").first
        number = cell.get_attribute("data-cell")
        assert texts(player, f'.maze-marks [data-cell="{number}"]:visible') == []  # no overlap
        return " ".join(cell.locator("text").all_text_contents())

    press_until(player, ".maze-hint:has(.maze-frame.maze-premise) .maze-frame.maze-conclusion")
    assert outline("premise") != outline("conclusion")  # these two have no badge
    assert re.fullmatch(r"\d+", words_in("premise"))
    press_until(player, ".maze-frame.maze-supposed")
    assert re.fullmatch(r"\d+ \?", words_in("supposed"))
    assert player.page.locator(".maze-frame.maze-supposed").count() == 1
    press_until(player, ".maze-frame.maze-forced")
    assert re.fullmatch(r"(\d+ )+[\d,…]+", words_in("forced"))

    puzzle = puzzlelab.load(MAZE)
    answer = written(puzzlelab.solve(puzzle))
    cell, hour = next(pair for pair in all_pairs(puzzle) if pair not in answer)
    load_each(player, [progress_with(puzzle, [(cell, hour)])])
    press(player, 2)
    assert words_in("mistake") == f"{hour} ✕"


@pytest.mark.parametrize("name", ["dom1.txt", "masyu02.txt"])
def test_mistakes_come_first_and_only_they_are_removed(play, name):
    puzzle = puzzlelab.load(EXAMPLES / name)
    answer = written(puzzlelab.solve(puzzle))
    right = sorted(answer)
    wrong = [pair for pair in all_pairs(puzzle) if pair not in answer]
    player = play(EXAMPLES / name)
    board = progress_with(puzzle, [right[-2], wrong[-1]], [right[1], wrong[0]])
    (hint,) = hints_for(player, [board])
    assert pairs(hint["stages"][-1]["mistakes"]) == claims_on([wrong[-1]], [right[1]])
    assert (pairs(hint["chosen"]), pairs(hint["crossed"])) == ({right[-2]}, {wrong[0]})

    load_each(player, [progress_with(puzzle, [right[0], wrong[-1]])])
    assert "One of your marks is in no solution" in press(player)
    assert "row" in press(player)
    assert "Where to look" in press(player, 2)


@pytest.mark.parametrize(
    ("name", "solutions"), [("masyu02.txt", 2), ("masyu02.txt", 60), ("dom1.txt", 60)]
)
def test_of_several_solutions_none_is_a_mistake_and_none_is_forced(
    play, make_page, name, solutions
):
    puzzle = with_fewer_clues(EXAMPLES / name, solutions)
    answers = [written(solution) for solution in puzzlelab.solutions(puzzle, 100)]
    possible = set.union(*answers)
    avoidable = set(all_pairs(puzzle)) - set.intersection(*answers)
    player = play(str(puzzle))

    def headings(chosen, crossed):
        """Return how a hint begins on each board that has one of these marks alone."""
        boards = [progress_with(puzzle, chosen=[pair]) for pair in chosen]
        boards += [progress_with(puzzle, crossed=[pair]) for pair in crossed]
        script = "(text) => load(text).refusal ?? glanceAtHint()"
        return set(ask_each(player, script, boards))

    assert headings(possible, avoidable) <= {"Where to look", "No step to show"}
    if solutions == 2:
        assert headings(set(all_pairs(puzzle)) - possible, set.intersection(*answers)) == {
            "Mistake"
        }

    (in_page,) = puzzles_in(make_page(str(puzzle)))
    given = {claim for step in in_page["hints"]["steps"] for claim in step["gives"]}
    assert not given & {f"{first},{second}" for first, second in avoidable}
    assert not given & {f"-{first},{second}" for first, second in possible}

    load_each(player, [progress_with(puzzle, answers[-1])])
    assert "nothing left" in press(player)


def test_the_page_says_when_it_has_no_step_and_names_a_broken_rule(play):
    no_circles = ". . . . . .\n" * 6
    player = play(no_circles)
    assert "no further step" in press(player)
    branch = [(6, 7), (7, 8), (1, 7)]  # each is in some solution
    load_each(player, [progress_with(puzzlelab.parse(no_circles), branch)])
    assert press(player).startswith("Mistake")


def test_a_page_with_both_kinds_is_small(make_page):
    assert make_page(MAZE, MASYU).stat().st_size < 500_000

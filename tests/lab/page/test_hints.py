"""The page's hints, in Chromium, against the arguments and the solutions that Python finds."""

import re
from functools import cache
from random import Random

import fit_checker
import pytest
from page_marks import (
    all_pairs,
    ask,
    ask_many,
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


@cache
def hard(kind):
    """Return a puzzle whose later steps need what suppositions have ruled out long before."""
    size = (6, 4) if kind == "hourmaze" else (8, 8)
    return puzzlelab.generate(kind, *size, level="hard", seed=13)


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
    return ask_many(player, script, boards)


def claims_on(chosen, crossed):
    """Write marks as the tests read a hint's: each a pair, and whether it holds."""
    return {(*pair, True) for pair in chosen} | {(*pair, False) for pair in crossed}


def parts_of(hint):
    """Return the arguments of a hint, as the fit checker takes them."""
    parts = []
    told = set()  # what an earlier part concludes stays drawn as a conclusion
    for stage in hint["stages"]:
        drawn = pairs(stage["conclusions"])
        if drawn or stage["supposed"]:
            parts.append({**stage, "conclusions": drawn - told})
            told |= drawn
    return parts


def assert_fits(puzzle, answer, marks, hint):
    """Check a hint's words and drawing, and that Apply adds all its conclusions and no more."""
    board = fit_checker.Board(puzzle, claims_on(*marks))
    parts = parts_of(hint)
    assert fit_checker.faults(board, answer, parts) == []
    concluded = {claim for part in parts for claim in part["conclusions"]}
    concluded |= {fit_checker.opposite(claim) for part in parts for claim in part["supposed"]}
    after = fit_checker.Board(puzzle, claims_on(hint["chosen"], hint["crossed"]))
    assert after.claims <= board.claims | concluded
    assert all(map(after.shows, board.claims | concluded))
    for index, part in enumerate(parts[:-1]):
        assert any(
            part["conclusions"] & pairs(later["conclusions"])
            for later in hint["stages"][index + 3 :]
        )


def boards_with_a_link_decided(answer, boards, hints):
    """Yield the boards of suppositions, each with a right mark where its chain draws something."""
    for (chosen, crossed), hint in zip(boards, hints, strict=True):
        for link in hint["stages"][-1]["links"]:
            for first, second, _ in link["conclusions"]:
                if (first, second) in answer:
                    yield [*chosen, (first, second)], crossed
                else:
                    yield chosen, [*crossed, (first, second)]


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


@pytest.mark.parametrize("kind", ["hourmaze", "masyu"])
def test_in_any_order_of_work_a_hint_fits_the_board(play, kind):
    puzzle = hard(kind)
    answer = written(puzzlelab.solve(puzzle))
    others = [pair for pair in all_pairs(puzzle) if pair not in answer]
    player = play(str(puzzle))

    hints = ask(player, "takeAllHints")
    boards = [([], [])] + [(hint["chosen"], hint["crossed"]) for hint in hints[:-1]]
    for marks, hint in zip(boards, hints, strict=True):
        assert_fits(puzzle, answer, marks, hint)
        looking, naming, *_ = hint["stages"]
        assert looking["heading"] == "Where to look"  # so the page has an argument for each
        new = pairs(hint["chosen"]) - pairs(marks[0])
        answer_cells = {cell for pair in new for cell in pair[: 1 + (puzzle.kind == "masyu")]}
        assert looking["shaded"] and set(looking["shaded"]) != answer_cells
        assert re.match(r"[A-Z][^.]+\. (\S+ ){6}", naming["text"])

    ahead = list(boards_with_a_link_decided(answer, boards, hints))
    random = Random(1)
    boards = random.sample(ahead, min(len(ahead), 25))
    boards += [fit_checker.random_marks(puzzle, answer, others, random) for _ in range(30)]
    hints = hints_for(player, [progress_with(puzzle, *marks) for marks in boards])
    for marks, hint in zip(boards, hints, strict=True):
        assert_fits(puzzle, answer, marks, hint)
    if puzzle.kind == "masyu":
        assert any(
            "\nBut " in link["text"] for hint in hints for link in hint["stages"][-1]["links"]
        )
    else:
        assert any(hint["stages"][0]["heading"] == "From the solution" for hint in hints)


def test_a_cell_that_the_player_has_filled_is_not_said_to_have_no_hour(play):
    maze = puzzlelab.generate("hourmaze", 6, 4, level="hard", seed=83)
    (hint,) = hints_for(play(str(maze)), ["5xxxxA\nxx2xx9\nxxxC18\n89xx67"])
    assert all(8 not in stage["framed"] for stage in hint["stages"])


def test_off_the_pages_way_a_cell_with_one_hour_left_gets_its_reason(play):
    maze = puzzlelab.generate("hourmaze", 6, 4, level="hard", seed=71)
    (hint,) = hints_for(play(str(maze)), ["232165\nx89Cxx\nC7AB45\nxA987x"])
    words = "P is next to the 2 at Q and the 12 at R, so P is 1."
    assert (hint["stages"][-1]["text"], hint["stages"][-1]["conclusions"]) == (
        words,
        [[6, 1, True]],
    )


def test_hints_alone_never_leave_the_page_without_an_argument(play):
    maze = puzzlelab.generate("hourmaze", 8, 6, level="hard", seed=3)
    hints = ask(play(str(maze)), "takeAllHints")
    assert {hint["stages"][0]["heading"] for hint in hints} == {"Where to look"}


def test_a_hint_scrolls_and_zooms_to_its_place(play):
    player = play(EXAMPLES / "masyu05.txt", phone=True)  # 15x15
    cell_before = player.place(1, 0)[0] - player.place(0, 0)[0]
    player.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    press(player)
    player.next_frame()
    board = player.board.bounding_box()
    shade = player.page.locator(".hint-shade").first.bounding_box()
    assert shade["width"] > 1.2 * cell_before
    assert 0 <= board["y"] < shade["y"] < board["y"] + board["height"]
    assert board["x"] < shade["x"] < board["x"] + board["width"]


def test_a_hint_counts_once_and_is_not_printed(play):
    path = EXAMPLES / "dom1.txt"
    player = play(path)
    page = player.page
    press(player)
    page.dispatch_event("#hint-close", "click")
    press(player)
    page.reload()
    press(player, 3)
    page.emulate_media(media="print")
    assert page.locator(".maze-hint text:visible, .hint-drawing :visible").count() == 0
    assert page.locator("text.maze-clue:visible").count() == len(puzzlelab.load(path).clues)
    page.emulate_media(media="screen")
    press(player, 2)  # apply it, and open the next
    load_each(player, [puzzlelab.solve(puzzlelab.load(path))])
    assert "with 2 hints" in page.inner_text("#finish")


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
        premises = pairs(stage["premises"])
        stood_for = set()
        # Where the library cites the two lines at a point, the page crosses out a third.
        for cross in premises - needs - set(map(as_drawn, hint.conclusions)):
            at_ends = [{line for line in needs if line[2] and end in line[:2]} for end in cross[:2]]
            assert not cross[2] and 2 in map(len, at_ends)
            stood_for |= max(at_ends, key=len) - premises
            needs.add(cross)
        needs -= stood_for
        assert premises | pairs(stage["conclusions"]) == needs | set(
            map(as_drawn, hint.conclusions)
        )
        assert needs <= premises
        premises_seen |= needs
    assert premises_seen


def test_a_hint_comes_in_stages_and_is_applied_as_one_move(play):
    player = play(MASYU, phone=True)
    page = player.page
    first = puzzlelab.hint(puzzlelab.load(MASYU))

    whole_board = player.board.get_attribute("viewBox")
    assert first.technique not in press(player)
    assert player.board.get_attribute("viewBox") == whole_board  # its cells are large enough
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
    page.keyboard.press("Control+z")  # any change of the board ends a hint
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
    supposed, _, proved = page.inner_text("#hint-text").split(". ")
    links = [rf"\d+\. {re.escape(text)}" for text in texts(player, "#hint-chain li")]
    assert re.search(rf"{supposed}\. [^.]+\. {proved} " + ".*".join(links), every_step)
    assert page.locator(".hint-broken").count() > 0
    signs = texts(player, ".loop-hint text")
    assert signs[:2] == ["?", "1"]
    assert signs.count("?") == 1
    assert ask(player, "signsUnderLetters") == []

    player.board.press("Escape")
    assert page.locator(".hint-drawing *, .loop-hint *").count() == 0
    player.board.press("h")
    assert page.inner_text("#hint-heading") == "Where to look"
    press_until(player, FINISH)


def test_the_roles_of_a_maze_hint_differ_in_more_than_colour(play):
    puzzle = hard("hourmaze")
    player = play(str(puzzle))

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
    assert ask(player, "signsUnderLetters") == []
    assert player.page.locator(".maze-frame.maze-supposed").count() == 1
    press_until(player, ".maze-frame.maze-forced")
    assert re.fullmatch(r"(\d+ )+[\d,…]+", words_in("forced"))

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
        return set(ask_many(player, script, boards))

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

"""A Masyu in the browser: drawing on it, its rules, and its progress as text."""

import json
import textwrap
from random import Random

import pytest

from puzzlecore import grid
from puzzlelab import cli, loading
from puzzlelab.kinds.masyu.formats import progress
from puzzlelab.kinds.masyu.puzzle import Masyu, violations_so_far
from puzzlelab.puzzle import Clues, Marks

# Five columns, so the cell in row r and column c is 5 r + c. The board's rim is a solution.
BOARD = "1 . . 0 .\n. . . . .\n0 . . . .\n. . . . 1\n"
PUZZLE = loading.parse(BOARD)
RIM = [(0, 0), (0, 4), (3, 4), (3, 0), (0, 0)]


def keys(pairs):
    return sorted(f"{one},{other}" for one, other in pairs)


def shown(player, selector):
    """Return the segments of the marks that are in the picture."""
    shapes = player.page.locator(f".loop-marks {selector}")
    return sorted(shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.segment)"))


def lines(player):
    return shown(player, ".loop-line")


def crosses(player):
    return shown(player, ".loop-cross")


def drag(player, *cells, **options):
    player.drag(*(player.centre(*cell) for cell in cells), **options)


def press(player, *names):
    for name in names:
        player.page.keyboard.press(name)


def for_page(puzzle):
    return {"columns": puzzle.columns, "rows": puzzle.rows, "clues": dict(puzzle.clues.items())}


def random_position(random):
    """Draw rectangles and stray marks on a small board, so that every kind of fault occurs."""
    columns = random.randint(2, 11)
    rows = random.randint(2, 11)
    segments = list(grid.adjacent_pairs(columns, rows))
    chosen = set()
    for _ in range(random.randint(0, 2)):
        left, right = sorted(random.sample(range(columns), 2))
        top, bottom = sorted(random.sample(range(rows), 2))
        for row in (top, bottom):
            chosen ^= {(row * columns + x, row * columns + x + 1) for x in range(left, right)}
        for x in (left, right):
            chosen ^= {(y * columns + x, (y + 1) * columns + x) for y in range(top, bottom)}
    chosen ^= set(random.sample(segments, random.choice([0, 0, 1, 4])))
    crossed = set(random.sample(segments, len(segments) // random.choice([2, 9]))) - chosen
    cells = random.sample(range(columns * rows), random.randint(1, 3))
    puzzle = Masyu(columns, rows, Clues({cell: random.randint(0, 1) for cell in cells}))
    return puzzle, Marks(frozenset(chosen), frozenset(crossed))


def read_in_page(player, texts):
    """Return for each text its lines and crosses, or else the words that refuse it."""
    script = """([puzzle, texts]) => texts.map((text) => {
        try {
            const marks = KINDS.masyu.rules.read(puzzle, text);
            return [[...marks.chosen].sort(), [...marks.crossed].sort()];
        } catch (error) {
            return error.message;
        }
    })"""
    return player.page.evaluate(script, [for_page(PUZZLE), texts])


def read_in_python(puzzle, text):
    marks = progress.read(puzzle, loading.text_of(text))
    assert not marks.faults
    return [keys(marks.chosen), keys(marks.crossed)]


def test_the_mouse_draws_erases_crosses_and_solves(play):
    player = play(BOARD)
    drag(player, (1, 0), (1, 4))  # one jump
    assert lines(player) == ["5,6", "6,7", "7,8", "8,9"]
    drag(player, (1, 1), (1, 2), (1, 3), (2, 3))  # an eraser draws nothing
    assert lines(player) == ["5,6", "8,9"]
    player.page.click("#undo")
    assert lines(player) == ["5,6", "6,7", "7,8", "8,9"]
    player.page.click("#undo")
    assert lines(player) == []

    edge = player.place(1.5, 2.05)
    player.drag(edge)
    player.drag(player.centre(2, 2))  # on no edge
    assert lines(player) == ["6,11"]
    player.drag(edge, button="right")
    assert (lines(player), crosses(player)) == ([], ["6,11"])

    drag(player, *RIM[:-1])
    assert player.page.inner_text("#status") == ""
    assert player.page.is_hidden("#finish")
    drag(player, *RIM[-2:])
    assert player.page.is_visible("#finish")


def test_a_finger_draws_taps_and_crosses(play):
    player = play(BOARD, phone=True)
    player.touch_drag(player.centre(3, 1), player.centre(1, 1))
    assert lines(player) == ["11,16", "6,11"]
    assert player.page.evaluate("scrollY") == 0
    player.touch_drag(player.place(1.5, 3))
    player.long_press(player.place(3, 1.5))
    assert (lines(player), crosses(player)) == (["6,11"], ["7,8"])
    # The shape under the finger goes away, and the drag must outlive it.
    player.touch_drag(player.centre(1, 2), player.centre(2, 2), player.centre(2, 1))
    player.touch_drag(player.centre(1, 1), player.centre(2, 1), player.centre(2, 2))
    assert lines(player) == ["7,12"]


def test_the_keys_play_and_a_broken_rule_is_named_and_marked(play):
    player = play(BOARD)
    press(player, "Shift+ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter")
    press(player, "x", "ArrowRight")
    assert (lines(player), crosses(player)) == (["0,1", "1,2", "2,3"], ["3,4"])
    spoken = player.page.text_content("#spoken")
    assert "row 1, column 4, white circle, cross right, line left" in spoken

    press(player, "Shift+ArrowDown")
    fault = "White circle: the line turns at the circle at row 1, column 4."
    assert fault in player.page.inner_text("#status")
    assert player.page.locator(".loop-faults text").all_text_contents() == ["!"]
    press(player, "Shift+ArrowUp")
    assert player.page.locator(".loop-faults text").count() == 0


def test_pieces_keep_their_colours_and_trials_and_hints_stand_out(play):
    player = play(BOARD)

    def look(segment, feature="stroke"):
        shape = player.page.locator(f'.loop-marks [data-segment="{segment}"]')
        return shape.evaluate("(shape, name) => getComputedStyle(shape)[name]", feature)

    player.page.get_by_label("Colour each piece").check()
    drag(player, (1, 1), (1, 2))
    drag(player, (2, 1), (2, 2))
    upper = look("6,7")
    lower = look("11,12")
    drag(player, (2, 2), (2, 4))  # now the longer
    assert (look("6,7"), look("13,14")) == (upper, lower)
    assert upper != lower

    player.page.click("#trial")
    drag(player, (1, 1), (2, 1))
    assert look("6,7") == lower
    assert look("6,11", "strokeDasharray") != look("6,7", "strokeDasharray")
    player.page.click("#trial-reject")
    assert (look("6,7"), look("13,14")) == (upper, lower)

    pointed = [
        {"key": "0,1", "holds": True, "role": "supposed"},
        {"key": "0,5", "holds": False, "role": "forced", "label": "1"},
    ]
    for _ in range(2):  # the second replaces the first
        player.page.evaluate("pointed => current.board.point(pointed)", pointed)
    assert player.page.locator(".loop-hint text").all_text_contents() == ["?", "1"]


def test_the_page_judges_and_writes_random_boards_as_python_does(play):
    random = Random(24)
    positions = [random_position(random) for _ in range(400)]
    # One string of JSON passes to the browser and back much faster than many small values.
    script = """(given) => JSON.stringify(JSON.parse(given).map(([puzzle, lines, crosses]) => {
        const rules = KINDS.masyu.rules;
        const marks = { ...noMarks(), chosen: new Set(lines), crossed: new Set(crosses) };
        const text = rules.write(puzzle, marks);
        const back = rules.read(puzzle, text);
        return {
            broken: rules.broken(puzzle, marks),
            isSolved: rules.isSolved(puzzle, marks),
            text,
            back: [[...back.chosen].sort(), [...back.crossed].sort()],
        };
    }))"""
    given = [[for_page(p), keys(marks.chosen), keys(marks.crossed)] for p, marks in positions]
    results = json.loads(play(BOARD).page.evaluate(script, json.dumps(given)))

    for (puzzle, marks), result in zip(positions, results, strict=True):
        expected = [(v.rule, sorted(v.cells)) for v in violations_so_far(puzzle, marks)]
        assert [(b["rule"], sorted(b["cells"])) for b in result["broken"]] == expected
        assert result["isSolved"] == (not puzzle.violations(marks.chosen))
        written = [keys(marks.chosen), keys(marks.crossed)]
        assert read_in_python(puzzle, result["text"]) == result["back"] == written
    assert {fault["rule"] for result in results for fault in result["broken"]} == {1, 2, 3, 4}
    assert any(result["isSolved"] for result in results)


def test_the_page_reads_what_hint_writes_and_never_guesses(play, tmp_path, capsys):
    player = play(BOARD)
    board = tmp_path / "board.txt"
    board.write_text(BOARD)
    saved = tmp_path / "progress.txt"
    texts = []
    for _ in range(3):
        with pytest.raises(SystemExit):
            cli.main(["hint", str(board), str(saved), "--save"])
        texts += [capsys.readouterr().out, saved.read_text()]
    last = texts[-1]
    supposition = "? suppose:\n?      1   2\n?   1  1~~~.\n\nso:\n"
    texts.append(supposition + last[last.index("     1   2") :])
    texts.append(textwrap.indent(last, "\t").replace(" ", "\xa0").replace("\n", "\r\n"))
    assert read_in_page(player, texts) == [read_in_python(PUZZLE, text) for text in texts]

    # After any one slip, the page refuses the text or reads what Python reads.
    slips = []
    for at in range(last.index("1   2"), len(last)):
        slips.append(last[:at] + last[at + 1 :])
        slips += [last[:at] + sign + last[at + 1 :] for sign in "x|-0"]
    for slip, result in zip(slips, read_in_page(player, slips), strict=True):
        if not isinstance(result, str):
            assert result == read_in_python(PUZZLE, slip), slip

    heading = "     1   2   3   4   5\n"
    other_circle = heading + "  1  0   .   .   0   .\n"
    early_cross = heading + "  1  1x  .   .   0   .\n"
    assert read_in_page(player, [other_circle, early_cross, heading]) == [
        'line 2, column 6: found "0"; expected "1", which this puzzle has at row 1, column 1',
        'line 2, column 7: found "x"; expected a blank, '
        "as a segment or an x stands midway between two cells",
        "the text ends before row 1; this puzzle has 4 rows",
    ]

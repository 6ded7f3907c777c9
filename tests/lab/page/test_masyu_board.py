"""A Masyu in the browser: drawing on it, its rules, and its progress as text."""

import textwrap
from random import Random

import pytest
from page_marks import all_pairs, ask_many, load_each, pairs, progress_with, shown

import puzzlelab
from puzzlelab import cli

# Five columns, so the cell in row r and column c is 5 r + c. The board's rim is a solution.
BOARD = "1 . . 0 .\n. . . . .\n0 . . . .\n. . . . 1\n"
PUZZLE = puzzlelab.parse(BOARD)
RIM = [(0, 0), (0, 4), (3, 4), (3, 0), (0, 0)]
WIDE = ". 0" + " ." * 9 + "\n" + ". " * 11 + "\n"
TALL = "1 . .\n" + ". . .\n" * 4 + ". 0 .\n" + ". . .\n" * 5
SQUARE = ". . . . . .\n. 1 . . 0 .\n" + ". . . . . .\n" * 2 + ". . 0 . . .\n. . . . . .\n"
RULE_NAMES = {1: "Single loop", 2: "Every circle", 3: "White circle", 4: "Black circle"}


def lines(player):
    return sorted(f"{one},{other}" for one, other in shown(player))


def crosses(player):
    return sorted(f"{one},{other}" for one, other in shown(player, "crossed"))


def drag(player, *cells, **options):
    player.drag(*(player.centre(*cell) for cell in cells), **options)


def press(player, *names):
    for name in names:
        player.page.keyboard.press(name)


def random_marks(puzzle, random):
    """Draw rectangles and stray marks on a small board, so that every kind of fault occurs."""
    columns = puzzle.columns
    rows = puzzle.rows
    segments = all_pairs(puzzle)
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
    return chosen, crossed


def lasting_faults(puzzle, chosen, crossed):
    """Return those of the checker's complaints that no further line can mend."""
    columns = puzzle.columns
    uncrossed = set(all_pairs(puzzle)) - crossed
    pieces = []
    for segment in sorted(chosen):
        touched = [piece for piece in pieces if piece & set(segment)]
        pieces = [piece for piece in pieces if piece not in touched] + [
            set(segment).union(*touched)
        ]

    def count_at(cell, segments):
        return sum(cell in segment for segment in segments)

    def is_closed(piece):
        return all(count_at(cell, chosen) == 2 for cell in piece)

    # A loop that passes most circles is judged as a solution. Any other is a fault in itself.
    circles = {cell for cell, sign in enumerate(str(puzzle).split()) if sign != "."}
    loops = [piece for piece in pieces if is_closed(piece)]
    main = [loop for loop in loops if len(loop & circles) > len(circles - loop)]
    if main:
        faults = [("Single loop", piece) for piece in pieces if piece not in main]
    else:
        faults = [("Every circle", loop) for loop in loops]
    for broken in puzzlelab.check(puzzle, progress_with(puzzle, chosen)):
        cells = [(place.row - 1) * columns + place.column - 1 for place in broken.places]
        if not cells:
            continue  # there is no line yet
        is_shut_in = count_at(cells[0], uncrossed) < 2
        if broken.rule == 2:
            lasts = is_shut_in or bool(main)
        elif broken.rule == 1 and len(cells) > 1:  # a second piece, which is listed above
            lasts = False
        elif broken.rule == 1:  # a branch, or an end
            lasts = is_shut_in or count_at(cells[0], chosen) > 2
        else:
            lasts = True
        if lasts:
            faults.append((RULE_NAMES[broken.rule], cells))
    return faults


def assert_read_as_in_python(text, board):
    in_page = progress_with(PUZZLE, board["chosen"], board["crossed"])
    assert str(in_page) == str(puzzlelab.start(PUZZLE, text)), text


def test_the_mouse_draws_erases_crosses_and_solves(play):
    player = play(BOARD)
    drag(player, (1, 0), (1, 4))  # one jump
    assert lines(player) == ["5,6", "6,7", "7,8", "8,9"]
    drag(player, (1, 1), (1, 2), (1, 3), (2, 3))  # an eraser draws nothing
    assert lines(player) == ["5,6", "8,9"]
    player.click("#undo")
    assert lines(player) == ["5,6", "6,7", "7,8", "8,9"]
    player.click("#undo")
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

    # A finger that rests on an edge and then drags leaves no cross. One that trembles does.
    player.long_press(player.place(2.9, 0.5), player.centre(0, 4))
    assert (lines(player), crosses(player)) == (["2,3", "3,4", "7,12"], ["7,8"])
    player.long_press(player.place(0.99, 3.5), player.place(1.11, 3.5))
    assert crosses(player) == ["15,16", "7,8"]


def test_dragging_back_takes_the_steps_back(play):
    player = play(BOARD)
    player.drag(player.place(3, 1.5), button="right")
    drag(player, (1, 0), (1, 4), (1, 1), (2, 1))
    assert (lines(player), crosses(player)) == (["5,6", "6,11"], ["7,8"])


def test_a_small_loop_is_marked_and_not_the_rest_of_the_board(play):
    player = play(BOARD)
    drag(player, (0, 0), (0, 4), (1, 4))
    drag(player, (1, 1), (1, 3), (3, 3), (3, 1), (1, 1))
    marked = player.page.locator(".loop-faults > g").evaluate_all(
        "shapes => shapes.map((shape) => Number(shape.dataset.cell))"
    )
    assert sorted(marked) == [6, 7, 8, 11, 13, 16, 17, 18]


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


def test_pieces_keep_their_colours_and_trials_stand_out(play):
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

    player.click("#trial")
    drag(player, (1, 1), (2, 1))
    assert look("6,7") == lower
    assert look("6,11", "strokeDasharray") != look("6,7", "strokeDasharray")
    player.click("#trial-reject")
    assert (look("6,7"), look("13,14")) == (upper, lower)


def test_the_page_judges_and_writes_random_boards_as_python_does(play):
    random = Random(24)
    puzzles = [BOARD, WIDE, TALL, SQUARE]
    player = play(*puzzles)
    named = set()
    verdicts = set()
    for number, puzzle in enumerate(map(puzzlelab.parse, puzzles), start=1):
        player.click(f"#list li:nth-child({number}) button")
        positions = [random_marks(puzzle, random) for _ in range(100)]
        progresses = [progress_with(puzzle, *marks) for marks in positions]
        script = "(text) => ({...load(text), copied: copy()})"
        boards = ask_many(player, script, progresses)
        for marks, progress, board in zip(positions, progresses, boards, strict=True):
            assert (pairs(board["chosen"]), pairs(board["crossed"])) == marks
            assert board["copied"] == str(progress)
            faults = lasting_faults(puzzle, *marks)
            names = {message.split(":")[0] for message in board["messages"]}
            assert names == {name for name, _ in faults}
            assert set(board["cellsAtFault"]) == {cell for _, cells in faults for cell in cells}
            assert board["isSolved"] == (not puzzlelab.check(puzzle, progress))
            named |= names
            verdicts.add(board["isSolved"])
    assert named == set(RULE_NAMES.values())
    assert verdicts == {True, False}


def test_a_solution_is_loaded_and_a_slip_in_it_is_never_guessed(play):
    player = play(BOARD)
    solution = str(puzzlelab.solve(PUZZLE))
    untidy = "Friday's loop\r\n" + textwrap.indent(solution, "  ").replace("\n", "\r\n")
    assert all(board["isSolved"] for board in load_each(player, [solution, untidy]))
    slips = [
        solution[:at] + sign + solution[at + 1 :]
        for at in range(len(solution))
        for sign in ("", "x", "|", "0")
    ]
    for slip, loaded in zip(slips, load_each(player, slips), strict=True):
        if "refusal" not in loaded:
            assert_read_as_in_python(slip, loaded)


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
    for text, loaded in zip(texts, load_each(player, texts), strict=True):
        assert_read_as_in_python(text, loaded)

    # After any one slip, the page refuses the text or reads what Python reads.
    slips = []
    for at in range(last.index("1   2"), len(last)):
        slips.append(last[:at] + last[at + 1 :])
        slips += [last[:at] + sign + last[at + 1 :] for sign in "x|-0"]
    for slip, loaded in zip(slips, load_each(player, slips), strict=True):
        if "refusal" not in loaded:
            assert_read_as_in_python(slip, loaded)

    empty = str(puzzlelab.start(PUZZLE))
    refusals = {
        empty.replace("1  1 ", "1  0 "): "line 2, column 6: 0 is not the 1 that this puzzle has",
        empty.replace("1  1 ", "1  1x"): "line 2, column 7: x is out of place",
        empty[: empty.index("  3  0")]: "line 4, column 1: row 3 of 4 is missing",
        empty.replace("\n\n", "\n   |\n", 1): "line 3, column 4: this is out of line with row 1",
        empty.replace("1   2", "1 2"): "line 1, column 6: the columns' numbers must stand",
        empty + empty: "line 9, column 6: a second board",
        empty.splitlines()[0]: "no board found",
    }
    for expected, loaded in zip(refusals.values(), load_each(player, refusals), strict=True):
        assert loaded.get("refusal", "accepted").startswith(expected)

"""The Hour Maze in a browser: its board, its pad, its rules and its progress as text."""

import random

import pytest
from page_marks import ask_many, cell_number, load_each, pairs, progress_with, written
from support import EXAMPLES

import puzzlelab
from puzzlelab import cli

SMALL = EXAMPLES / "dom1.txt"  # 6x4, with the clues 1, 5, 7 and 9
TINY = "4\n3\nB x x 2\n- - -\n6 5 x x\n  - - -\n7 x 9 x\n"
WIDE = "12\n2\n1 x x x x x x x x x x C\n- - - - - - - - - - - -\n1 2 x x x x x x x x x x\n"
NARROW = "1\n12\n1\n\n2\n" + "\nx\n" * 10
FINGER = 44  # pixels
# However busy the machine is, the page finds a tenth of a second between two keys.
STEADY_TYPING = """() => {
    window.keyTime = 0;
    addEventListener("keyup", () => (keyTime += 100));
    Object.defineProperty(KeyboardEvent.prototype, "timeStamp", {get: () => keyTime});
}"""
RULE_NAMES = {1: "Equal use", 2: "Consecutive hours"}


def hours_in(player, cell, look=""):
    texts = player.page.locator(f'.maze-marks [data-cell="{cell}"] text{look}')
    return sorted(texts.all_text_contents(), key=int)


def pad(player, hour):
    return player.page.locator(f'.maze-pad [data-hour="{hour}"]')


def tool(player, name):
    return player.page.locator(".maze-modes").get_by_role("button", name=name)


def press(player, names):
    """Press keys. With STEADY_TYPING, `...` is a pause of a quarter of a second."""
    for name in names.split():
        if name == "...":
            player.page.evaluate("keyTime += 250")
        else:
            player.page.keyboard.press(name)


def spoken(player):
    return player.page.locator("#spoken").text_content()


def saved_hint(path, capsys):
    """Run `hint --save`, and return what it printed."""
    with pytest.raises(SystemExit) as ending:
        cli.main(["hint", str(SMALL), str(path), "--save"])
    assert not ending.value.code
    return capsys.readouterr().out


def test_typing_two_digits_notes_and_erasing(play):
    player = play(SMALL)
    player.page.evaluate(STEADY_TYPING)
    press(player, "5")
    assert (hours_in(player, 0), spoken(player)) == (["1"], "The 1 is a clue, and stays.")
    assert player.page.inner_text("#messages") == "The 1 is a clue, and stays."
    press(player, "ArrowRight ArrowRight")
    assert player.page.inner_text("#messages") == ""
    assert spoken(player) == "row 1, column 3: empty. Walls above, right."

    for typed, hour in [("1", 1), ("0", 10), ("1 1", 11), ("1 Space 2", 2), ("a", 10), ("B", 11)]:
        press(player, typed)
        assert hours_in(player, 2) == [str(hour)], typed
    press(player, "1 2")
    assert hours_in(player, 2) == ["12"]
    press(player, "1 2 Control+y")  # the same hour again leaves no lone 1 to redo
    assert hours_in(player, 2) == ["12"]
    press(player, "Control+z")  # both digits were one move
    assert hours_in(player, 2) == ["11"]

    press(player, "Delete p 3 1 2 1 x 7 c")
    assert hours_in(player, 2, ".maze-pencil") == ["1", "3"]
    assert hours_in(player, 2, ".maze-crossed") == ["7", "12"]
    assert spoken(player) == "empty. Pencil marks 1, 3. Ruled out 7, 12."
    press(player, "7 w 3")
    assert hours_in(player, 2) == ["3"]
    for left in [["1", "3", "12"], ["12"], []]:
        press(player, "Backspace")
        assert hours_in(player, 2) == left

    press(player, "p 1 ... 2 ... 3")
    assert hours_in(player, 2, ".maze-pencil") == ["1", "2", "3"]


def test_keys_work_wherever_the_focus_is_and_on_a_russian_layout(play):
    player = play(SMALL)
    player.page.mouse.click(*player.centre(0, 2))
    for hour, place in enumerate(["#theme", "#rules h2", "#zoom button"], start=3):
        player.click(place)
        press(player, str(hour))
        assert hours_in(player, 2) == [str(hour)], place
    player.click("#progress-text")
    press(player, "7")
    assert (hours_in(player, 2), player.page.input_value("#progress-text")) == (["5"], "7")

    player.click("#heading")
    player.press_letter("ф", place="A")
    assert hours_in(player, 2) == ["10"]
    player.press_letter("я", place="Z", with_ctrl=True)
    assert hours_in(player, 2) == ["5"]


def test_a_pinch_zooms_to_legible_notes_and_the_chosen_cell_stays_in_view(play):
    player = play(SMALL, phone=True)
    player.touch_drag(player.centre(3, 0))
    player.page.keyboard.type("p34")
    height = "text => text.getScreenCTM().d * text.getAttribute('font-size')"
    assert player.page.locator(".maze-pencil").first.evaluate(height) > 16

    def is_in_view():
        box = player.board.bounding_box()
        x, y = player.centre(3, 0)
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    player.page.keyboard.type("++")
    assert is_in_view()
    player.page.keyboard.press("*")
    first = player.centre(1, 4)
    player.touch("touchStart", first)
    player.touch("touchStart", first, player.centre(1, 3))
    player.touch("touchMove", first, player.centre(1, 1))
    player.touch("touchEnd")
    player.next_frame()
    assert not is_in_view()
    player.click('[data-hour="5"]')
    assert is_in_view()
    assert hours_in(player, 18) == ["3", "4", "5"]


def test_a_large_maze_zooms_in_for_notes(play):
    player = play(str(puzzlelab.generate("hourmaze", 12, 8, level="easy", seed=5)), phone=True)
    width = player.place(1, 0)[0] - player.place(0, 0)[0]
    press(player, "p")
    assert player.place(1, 0)[0] - player.place(0, 0)[0] > 1.2 * width


def test_a_move_in_another_tab_leaves_the_cursor_and_the_mode(play):
    player = play(SMALL)
    press(player, "ArrowRight 2 ArrowDown p")
    other = player.page.context.new_page()
    other.goto(player.page.url)
    for key in ["ArrowDown", "6"]:
        other.keyboard.press(key)
    player.page.wait_for_selector('.maze-marks [data-cell="6"]')
    press(player, "4")
    assert [hours_in(player, cell) for cell in (1, 6)] == [["2"], ["6"]]
    assert hours_in(player, 7, ".maze-pencil") == ["4"]


def test_the_mouse_breaks_rules_and_tries_an_hour(play):
    player = play(SMALL)
    page = player.page
    clue = page.locator('[data-cell="0"] text').element_handle()
    for column in (1, 2):
        page.mouse.click(*player.centre(0, column))
        player.click('[data-hour="5"]')
    assert pad(player, 5).get_attribute("aria-label") == "5, used 3 of 2, too often"
    assert page.locator(".maze-too-many").count() == 3
    assert page.locator(".maze-jump").count() == 2
    assert "Equal use" in page.locator("#status").text_content()
    assert "not 2: row 1, column 2; row 1, column 3; row " in page.text_content("#spoken")

    player.click('[data-hour="5"]')  # a second press erases
    assert pad(player, 5).locator(".maze-tally").text_content() == "2/2 ✓"
    assert page.locator(".maze-too-many, .maze-jump").count() == 1
    assert clue.evaluate("text => text.isConnected"), "a cell that did not change was drawn anew"

    player.click("#trial")
    player.click('[data-hour="4"]')
    assert (hours_in(player, 1, ".maze-trial"), hours_in(player, 2, ".maze-trial")) == ([], ["4"])
    player.click("#trial-accept")
    assert hours_in(player, 2, ".maze-written") == ["4"]


def test_a_whole_maze_by_touch(play):
    player = play(TINY, phone=True)
    boxes = player.page.locator(".maze-tools button").evaluate_all(
        "buttons => buttons.map((button) => button.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 16
    for box in boxes:
        assert min(box["width"], box["height"]) >= FINGER
        assert 0 <= box["left"] < box["right"] <= 360

    player.page.touchscreen.tap(*player.centre(0, 1))
    tool(player, "Rule out").tap()
    pad(player, 12).tap()
    assert hours_in(player, 1, ".maze-crossed") == ["12"]
    tool(player, "Erase").tap()
    assert hours_in(player, 1) == []
    tool(player, "Write").tap()

    maze = puzzlelab.parse(TINY)
    for cell, hour in sorted(written(puzzlelab.solve(maze))):
        box = boxes[hour - 1]
        player.page.touchscreen.tap(*player.centre(*divmod(cell, maze.columns)))
        player.page.touchscreen.tap(box["x"] + FINGER / 2, box["y"] + FINGER / 2)
    player.page.locator("#finish").wait_for()
    assert player.page.locator(".maze-tally").all_text_contents() == ["1/1 ✓"] * 12


def random_marks(answer, chance):
    """Spoil a solution by emptying some cells and changing some others."""
    emptied = chance.choice([0, 0, 0.3, 0.8])
    changed = chance.choice([0, 0.05, 0.5, 1])
    marks = {"chosen": set(), "crossed": set(), "pencil": set()}
    for cell, hour in sorted(answer):
        if chance.random() < emptied:
            marks["crossed"].add((cell, chance.randint(1, 12)))
            marks["pencil"].add((cell, chance.randint(1, 12)))
        elif chance.random() < changed:
            marks["chosen"].add((cell, chance.choice([1, 12, chance.randint(1, 12)])))
        else:
            marks["chosen"].add((cell, hour))
    return marks


def text_with(maze, marks):
    """Write marks as Copy does, with the pencil marks above the board."""
    notes = ""
    for cell in sorted({cell for cell, _ in marks["pencil"]}):
        hours = " ".join(str(hour) for at, hour in sorted(marks["pencil"]) if at == cell)
        row, column = divmod(cell, maze.columns)
        notes += f"pencil marks at row {row + 1}, column {column + 1}: {hours}\n"
    board = str(progress_with(maze, marks["chosen"], marks["crossed"]))
    return f"{notes}\n{board}" if notes else board


def cells_of(maze, fault):
    return [cell_number(maze, place.row, place.column) for place in fault.places]


def test_random_boards_are_judged_and_written_as_in_python(play):
    texts = [SMALL.read_text(), (EXAMPLES / "dom2.txt").read_text(), WIDE, NARROW]
    player = play(*texts)
    chance = random.Random(1)
    verdicts = set()
    for number, text in enumerate(texts, start=1):
        player.click(f"#list li:nth-child({number}) button")
        maze = puzzlelab.parse(text)
        clues = {cell_number(maze, *at): hour for at, hour in puzzlelab.start(maze).hours.items()}
        answer = written(puzzlelab.solve(maze))
        positions = [random_marks(answer, chance) for _ in range(25)]
        script = "(text) => ({...load(text), copied: copy()})"
        boards = ask_many(player, script, [text_with(maze, marks) for marks in positions])
        for marks, board in zip(positions, boards, strict=True):
            assert {layer: pairs(board[layer]) for layer in marks} == marks
            assert board["copied"] == text_with(maze, marks)

            hours = clues | dict(marks["chosen"])
            broken = puzzlelab.check(maze, progress_with(maze, marks["chosen"], []))
            faults = [fault for fault in broken if fault.rule != 0]  # that is for the empty cells
            # The page rings the cells of an hour that is used too often, and does not list them.
            first_of_rule = {each.rule: each.message.split(": ")[0] for each in reversed(faults)}
            messages = [f"{RULE_NAMES[rule]}: {first_of_rule[rule]}" for rule in first_of_rule]
            assert sorted(board["messages"]) == sorted(messages)
            overused = [
                cell for fault in faults if fault.rule == 1 for cell in cells_of(maze, fault)
            ]
            assert sorted(board["cellsAtFault"]) == sorted(overused)
            jumps = [max(cells_of(maze, fault)) for fault in faults if fault.rule == 2]
            assert sorted(board["jumps"]) == sorted(jumps)
            assert board["isSolved"] == (len(hours) == maze.columns * maze.rows and not faults)
            verdicts.add(board["isSolved"])
    assert verdicts == {True, False}


def test_progress_is_read_from_hint_and_from_rows_or_refused(play, write, capsys):
    player = play(SMALL)
    maze = puzzlelab.load(SMALL)
    board = "pencil marks at row 1, column 5: 1 12\n\n" + str(progress_with(maze, [], [(22, 3)]))
    path = write("progress.txt", board)
    texts = ["123xxx\nxx45xx\nxx7xxx\nxxxx89\n", "My maze\r\n1 2 3 . . c\r\n" + "......\r\n" * 3]
    texts.append("123xxxxx45xxxx7xxxxxxx89")
    for _ in range(12):
        texts += [saved_hint(path, capsys), path.read_text()]
    texts.append(texts[-1].replace("\n\n", "\n").replace(" ", "\N{NO-BREAK SPACE}"))
    results = load_each(player, texts)
    for text, result in zip(texts, results, strict=True):
        assert "refusal" not in result, text
        in_page = puzzlelab.start(maze, text_with(maze, result))
        in_python = str(puzzlelab.start(maze, text))  # its lines of pencil marks stay as typed
        assert str(in_page) == in_python.replace("\N{NO-BREAK SPACE}", " ")
    assert pairs(results[-1]["pencil"]) == {(4, 1), (4, 12)}

    empty_row = "xxxxxx\n"
    refusals = {
        "My maze": "no hours found",
        "12?xxx\n" + empty_row * 3: "line 1, column 3: ? is no hour",
        "2xxxxx\n" + empty_row * 3: "line 1, column 1: the 2 at row 1, column 1 changes the clue 1",
        "1 12 x x x x\n" + empty_row * 3: "line 1, column 1: expected a row of 6 cells",
        empty_row * 3: "line 3, column 1: expected 4 rows, and found 3",
        empty_row * 5: "line 5, column 1: the maze ends with row 4",
        board.replace(" 7 ", "7  "): "line 8, column 13: '7  ' is no cell",
        board.replace("|", " ", 1): "line 4, column 16: the maze has a wall here",
        board.replace("---  ", "---\t ", 1): "line 5, column 8: a tab stands under no column",
        board.replace("   9", "  -9"): "line 10, column 25: '-9 ' is no cell",
        board.replace("  4  .", "   4  ."): "line 10, column 4: this is out of line with row 1",
        board.replace("5: 3", "5: 13"): "line 12, column 31: 13 is no hour",
        board.replace("row 4", "row 5"): "line 12, column 1: the maze has no row 5, column 5",
        board.replace("ruled out", "ruld out"): "line 12, column 1: expected: ruled out at",
        board + "ruled out at row 1, column 1: 1": "line 13, column 31: 1 is ruled out here",
        board + board: "line 15, column 6: a second board",
    }
    results = load_each(player, refusals)
    for expected, result in zip(refusals.values(), results, strict=True):
        assert result.get("refusal", "accepted").startswith(expected)

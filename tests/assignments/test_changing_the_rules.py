"""A student edits the assignments' files: the edits take effect, and the lab does not follow."""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from itertools import product
from pathlib import Path
from random import Random

import pytest
from in_process import call
from support import DOM1, KB, MASYU02, ROOT, SOL1, assert_fails, run, shown_by_clingo

import hourmaze
import puzzlelab as lab

PAGE = (ROOT / "docs/changing-the-rules.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## )", PAGE))
LAST_PART = "% -----"
ONE_LOOP = ":- seg(P,P+1), seg(P,P+n), not reached(P)."
BLACK_TURNS = ":- black_axis(P,D), seg(P-D,P), seg(P,P+D)."


def copy_sources(folder):
    """Make a student's copy of the project, as far as it is edited or read."""
    for name in ("masyu", "examples/changes"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("hourmaze.py", "hourmaze.lp"):
        shutil.copy(ROOT / name, folder)
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), "utf-8")


def drop_last_part(path):
    path.write_text(path.read_text("utf-8").partition(LAST_PART)[0], "utf-8")


def apply_diff(diff, folder):
    for heading, body in re.findall(r"--- (.*)\n((?:(?!--- ).*\n)*)", diff):
        name, _, remark = heading.partition(", ")
        if remark == "without its last part":
            drop_last_part(folder / name)
        lines = body.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        edit(folder / name, old, new)


def printed_by(command, folder):
    command, _, wanted = command.partition(" | grep ")
    program, *words = shlex.split(command)
    python = [sys.executable, *{"python3": [], "clingo": ["-m", "clingo"]}[program]]
    result = subprocess.run([*python, *words], cwd=folder, capture_output=True, encoding="utf-8")
    lines = (result.stdout + result.stderr).splitlines()
    return [line.rstrip() for line in lines if wanted in line]


@pytest.mark.parametrize("title", SECTIONS)
def test_the_manuals_changes_print_what_it_says(title, tmp_path):
    copy_sources(tmp_path)
    if "masyu/" in SECTIONS[title]:
        shutil.copytree(ROOT / "puzzlecore", tmp_path / "puzzlecore")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", SECTIONS[title])
    assert {language for language, _ in blocks} == {"diff", "text"}
    for language, block in blocks:
        if language == "diff":
            apply_diff(block, tmp_path)
            continue
        for command, output in re.findall(r"> (.*)\n((?:(?!> ).*\n)*)", block):
            assert printed_by(command, tmp_path) == output.splitlines()


def test_the_manual_has_the_four_changes():
    assert len(SECTIONS) == 4


# An oracle for the changed rules: it tries every way to fill the empty cells.


def fillings(maze, last_hour, are_consecutive, has_rule_1):
    hours = range(1, last_hour + 1)
    choices = [[maze.clues[cell]] if cell in maze.clues else hours for cell in range(maze.size)]
    found = []
    for filling in product(*choices):
        steps = [(filling[one] - filling[other]) % last_hour for one, other in maze.passages]
        if any((step in (1, last_hour - 1)) != are_consecutive for step in steps):
            continue
        if not has_rule_1 or len({filling.count(hour) for hour in hours}) == 1:
            found.append(filling)
    return found


def random_mazes(last_hour, are_consecutive, has_rule_1):
    """Yield mazes of twelve cells with three empty ones. Most are built around a solution."""
    chance = Random(last_hour)
    pairs = hourmaze.Maze(4, 3, {}, set()).passages
    for number in range(5):
        hours = list(range(1, last_hour + 1)) * (12 // last_hour)
        hours = chance.sample(hours, 12) if has_rule_1 else chance.choices(hours, k=12)
        walls = set()
        for one, other in pairs:
            is_consecutive = (hours[one] - hours[other]) % last_hour in (1, last_hour - 1)
            if is_consecutive != are_consecutive or chance.random() < 0.2:
                walls.add((one, other))
        clues = dict(chance.sample(list(enumerate(hours)), 9))
        if number == 0:
            cell = min(clues)
            clues[cell] = clues[cell] % last_hour + 1
        yield hourmaze.Maze(4, 3, clues, walls)


def assert_both_encodings_follow(folder, *rules):
    program = {}
    exec((folder / "hourmaze.py").read_text("utf-8"), program)
    program["check"] = lambda *_: None  # it may still hold the old rules
    solved = 0
    for maze in random_mazes(*rules):
        expected = fillings(maze, *rules)
        solved += bool(expected)
        limit = min(len(expected) + 1, 3 if shutil.which("clasp") else 1)
        by_sat = program["solve"](maze, limit)
        assert len(set(by_sat) & set(expected)) == len(by_sat) == min(limit, len(expected))

        atoms = [
            frozenset(f"hour({cell // 4 + 1},{cell % 4 + 1},{hour})" for cell, hour in enumerate(f))
            for f in expected
        ]
        by_asp = shown_by_clingo((folder / "hourmaze.lp").read_text("utf-8") + hourmaze.facts(maze))
        assert len(by_asp) == len(atoms) and set(by_asp) == set(atoms)
    assert solved >= 4


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Hours 1 to 6", (6, True, True)),
        ("Neighbours must not be consecutive", (12, False, True)),
        ("No rule 1", (12, True, False)),
    ],
)
def test_a_changed_maze_rule_gives_exactly_the_new_solutions(title, rules, tmp_path):
    apply_diff(re.search(r"(?s)```diff\n(.*?)```", SECTIONS[title])[1], copy_sources(tmp_path))
    assert_both_encodings_follow(tmp_path, *rules)


@pytest.mark.parametrize("last_hour", [3, 4])
def test_the_speed_ups_hold_for_other_numbers_of_hours(last_hour, tmp_path):
    edit(copy_sources(tmp_path) / "hourmaze.py", "LAST_HOUR = 12", f"LAST_HOUR = {last_hour}")
    edit(tmp_path / "hourmaze.lp", "hours = 12", f"hours = {last_hour}")
    assert_both_encodings_follow(tmp_path, last_hour, True, True)


def test_the_number_of_hours_stands_once_in_the_encoding():
    code = re.sub("%.*", "", (ROOT / "hourmaze.lp").read_text("utf-8"))
    assert re.findall(r"\b1[0-3]\b", code) == ["12"]


@pytest.mark.parametrize(("n", "cycles"), [(3, 0), (4, 6), (6, 1072)])  # OEIS A003763
def test_loops_through_every_point(n, cycles):
    rules = KB.read_text().partition(LAST_PART)[0]
    assert len(shown_by_clingo(f"#const n={n}. {rules} :- point(P), not reached(P).")) == cycles


def test_the_last_part_of_the_knowledge_base_must_go_before_a_rule_does():
    several_loops = "#const n=4." + KB.read_text().replace(ONE_LOOP, "")
    assert len(shown_by_clingo(several_loops)) == 214
    rules, _, last_part = several_loops.partition(LAST_PART)
    assert len(shown_by_clingo(rules)) == 322
    assert "Delete it before you change a rule" in last_part


# The lab's truth. `run` starts a command as pip's script does, with its own copy of the project.


@pytest.fixture
def edited(tmp_path):
    """A folder whose files are all broken, and whose program tells when it is imported."""
    folder = copy_sources(tmp_path / "práctica")
    (folder / "hourmaze.py").write_text("open('was run', 'w').close()\nprint('123')\n")
    edit(folder / "hourmaze.lp", "} != K.", "} = K.")
    edit(folder / "masyu/board.py", "if not neighbours:", "if False:")
    drop_last_part(folder / "masyu/masyuKB.lp")
    edit(folder / "masyu/masyuKB.lp", BLACK_TURNS, ":- black(_).")
    return folder


@pytest.mark.parametrize("flags", [[], ["--time-limit=60"]], ids=["itself", "in a worker"])
def test_the_installed_commands_keep_the_rules(edited, flags):
    assert run("hourmaze", DOM1, "--asp", *flags, cwd=edited).stdout == SOL1
    solved = run("puzzlelab", "solve", DOM1, MASYU02, *flags, cwd=edited)
    assert (solved.returncode, solved.stdout.count("unique")) == (0, 2)
    assert not (edited / "was run").exists()


def test_the_edited_files_are_judged_like_anyones(edited):
    for puzzle, program in ((MASYU02, "masyu/masyuKB.lp"), (DOM1, "hourmaze.lp")):
        report = run("puzzlelab", "why", puzzle, "--program", program, cwd=edited).stdout
        assert "No fault" not in report and f"{program}:" in report
    graded = run("puzzlelab", "grade", "hourmaze", "--", sys.executable, "hourmaze.py", cwd=edited)
    assert graded.returncode == 1 and "unreadable" in graded.stdout


@pytest.mark.parametrize(
    "name", ["hourmaze.py", "hourmaze.lp", "masyu/masyuKB.lp", "masyu/board.py"]
)
def test_the_lab_refuses_to_take_the_rules_from_an_edited_file(name, edited, tmp_path):
    folder = copy_sources(tmp_path / "one edit")
    shutil.copy(edited / name, folder / name)
    as_module = run("lab", "why", MASYU02, "--program", "masyu/masyuKB.lp", cwd=folder)
    assert_fails(as_module, 2, str(folder / name), "not the original")
    assert not (folder / "was run").exists()


def test_the_library_refuses_too(edited):
    script = f"import sys; sys.path.insert(1, {str(ROOT)!r}); import puzzlelab; puzzlelab.solve"
    result = subprocess.run([sys.executable, "-c", script], cwd=edited, capture_output=True)
    assert b"PuzzleError" in result.stderr and b"not the original" in result.stderr


def test_the_line_ends_of_windows_are_no_edit(tmp_path):
    for path in (copy_sources(tmp_path) / "hourmaze.py", tmp_path / "masyu/masyuKB.lp"):
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode())
    assert run("lab", "solve", DOM1, cwd=tmp_path).stdout == SOL1


def test_the_tests_run_the_checkout_and_not_an_installed_copy():
    assert ROOT in Path(lab.__file__).parents and ROOT in Path(hourmaze.__file__).parents


@pytest.mark.parametrize(
    ("kind", "inside", "name"),
    [
        ("hourmaze", ".", "hourmaze.py"),
        ("masyu", ".", "masyu/masyuKB.lp"),
        ("masyu", "masyu", "masyuKB.lp"),
    ],
)
def test_pack_takes_the_students_files(kind, inside, name, edited, monkeypatch):
    monkeypatch.chdir(edited / inside)
    own = Path(name)
    own.write_bytes(own.read_bytes() + "% año\n".encode("cp1252"))
    words = ["pack", kind, "--plain", "--authors", "A", "-o", "p.zip"]
    assert_fails(call("lab", *words), 0, f"packed your {name}")
    packed = zipfile.ZipFile("p.zip").read(own.name)
    assert packed.endswith(own.read_bytes().replace(b"\r\n", b"\n"))


def test_pack_says_when_it_takes_the_originals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "hourmaze.py", tmp_path)
    packed = call("lab", "pack", "hourmaze", "--authors", "A", "-o", "p.zip")
    assert_fails(packed, 0, "packed your hourmaze.py; packed the unedited hourmaze.lp")

"""The steps that decide a verdict, each called directly."""

import csv
import io
import stat
import tarfile
import time
import zipfile

import pytest
from support import LESSON, changed, posix_only

from masyu.board import BLACK, WHITE
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes.workers import Worker, WorkerDied
from puzzlelab.classroom import archive_formats, archives, marks
from puzzlelab.classroom.grade import LAX, OK, STRICT, Grade, Mark, Run
from puzzlelab.classroom.processes import Ending
from puzzlelab.classroom.settings import DEFAULT_LIMITS, Settings
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.kinds.hourmaze.assignment import answers, encodings, mazes, programs
from puzzlelab.kinds.hourmaze.assignment.runs import grade_of, judged
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.assignment import boards, faults, judge, knowledge
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

ROW = HourMaze(12, 1, Clues({0: 1, 1: 2}))
UNSOLVABLE = HourMaze(12, 1, Clues({0: 1, 1: 5}))
RIGHT = b"123456789ABC\n"


# Hour Maze.


@pytest.mark.parametrize(
    ("output", "is_exact"),
    [
        (b"123456\nCBA987", True),
        (b"111111\n111111\nor\n222222\n222222\nor\n123456\nCBA987\ndone\n333333\n", True),
        (b"123456\n\n- -\ncba987\n", False),
        (b"1 2 3 4 5 6\n12 11 10 9 8 7\n1 2 3\n1 2 3 4 5 6 7\n", False),
    ],
)
def test_the_hours_in_an_output(output, is_exact):
    printed = answers.find(HourMaze(6, 2), output)
    assert printed.answer == frozenset(enumerate([1, 2, 3, 4, 5, 6, 12, 11, 10, 9, 8, 7]))
    assert (printed.note == "") == is_exact


@pytest.mark.parametrize(
    "rest", ["", "CBA98", "CBA9876", "CBA980", "CBA98D", "1 2 3 4 5 6 7", "and\nCBA987"]
)
def test_an_output_without_a_whole_grid(rest):
    assert answers.find(HourMaze(6, 2), f"123456\n{rest}\n".encode()) is None


@pytest.mark.parametrize(
    ("maze", "trouble", "status", "output", "errors", "verdict"),
    [
        (ROW, None, 0, RIGHT, b"", "correct"),
        (ROW, None, 10, RIGHT, b"", "correct"),
        (ROW, None, 0, b"123456789ACB", b"", "wrong"),
        (ROW, "timeout", 0, RIGHT, b"", "timeout"),
        (ROW, "output", 0, RIGHT, b"", "output"),
        (ROW, None, 0, b"no solution", b"", "unreadable"),
        (ROW, None, 1, b"", b"", "crash"),
        (UNSOLVABLE, None, 0, RIGHT, b"", "wrong"),
        (UNSOLVABLE, None, 0, b"no solution", b"", "correct"),
        (UNSOLVABLE, None, 125, b"no solution", b"", "correct"),
        (UNSOLVABLE, None, 126, b"", b"", "crash"),
        (UNSOLVABLE, None, 139, b"", b"", "crash"),
        (UNSOLVABLE, None, -1, b"", b"", "crash"),
        (UNSOLVABLE, None, 1, b"", b"Traceback (most recent call last):", "crash"),
    ],
)
def test_the_verdict_on_one_run(maze, trouble, status, output, errors, verdict):
    run = programs._run_of(
        "a", maze, Ending(trouble, status, output, errors, 0.1234), DEFAULT_LIMITS
    )
    assert run.verdict == verdict
    assert run.seconds == (0.123 if verdict == "correct" else None)
    assert programs._has_grid(run) == (verdict in ("correct", "wrong"))
    if verdict == "output":
        assert run.reason == "more than 1 MB of output"


def runs_with(verdicts):
    return [Run(f"maze {n}", ROW, verdict, reason="why") for n, verdict in enumerate(verdicts)]


@pytest.mark.parametrize(
    ("built_in", "own", "verdict", "reason"),
    [
        (["correct"], ["correct", "timeout"], "correct", None),
        (["correct"], ["wrong"], "wrong", "maze 0: why"),
        (["correct"], ["crash"], "crash", "maze 0: why"),
        (["correct", "timeout", "crash"], [], "timeout", "maze 1: why"),
        (["crash", "wrong", "wrong"], [], "wrong", "maze 1: why"),
    ],
)
def test_the_verdict_on_all_runs(built_in, own, verdict, reason):
    grade = grade_of("a", runs_with(built_in), runs_with(own))
    assert (grade.verdict, grade.reason) == (verdict, reason)


def test_the_reason_is_the_first_broken_rule():
    run = judged("a", ROW, answers.find(ROW, b"121111111111").answer, 0)
    assert (run.rules, run.reason[:7]) == ({1, 2}, "rule 1:")


def test_without_an_answer_nothing_is_said_of_the_rules():
    grade = grade_of("a", runs_with(["crash", "timeout"]), [])
    assert (grade.rules, grade.notes) == ({}, ())


def test_a_rule_that_is_broken_only_on_the_teachers_maze():
    right = judged("a", ROW, answers.find(ROW, RIGHT).answer, 0, "untidy")
    wrong = judged("b", ROW, answers.find(ROW, b"123456789ACB").answer, 0)
    grade = grade_of("a", [right, right], [wrong], "copied")
    assert (grade.rules, grade.notes) == ({1: OK, 2: LAX}, ("copied", "untidy"))
    assert grade.reason.startswith("b: rule 2: ")


@pytest.fixture
def saved(write, tmp_path, monkeypatch):
    """Save an ASP program, and have it run in this process in place of a worker."""
    monkeypatch.chdir(tmp_path)  # reading the program changes the folder
    monkeypatch.setattr(limits, "call", lambda _worker, _limits, function, *rest: function(*rest))
    return lambda program: AspFile.of(str(write("kb.lp", program)))


@pytest.mark.parametrize(
    ("program", "maze", "verdict"),
    [
        ("hour(1,C,C) :- C = 1..12.", ROW, "correct"),
        ("hour(1,C,13-C) :- C = 1..12.", ROW, "wrong"),
        ("hour(1,1,1). :- hour(1,1,1).", ROW, "wrong"),
        ("hour(1,1,1). :- hour(1,1,1).", UNSOLVABLE, "correct"),
        ("hour(", ROW, "error"),
    ],
)
def test_the_verdict_on_an_encoding(program, maze, verdict, saved, monkeypatch):
    monkeypatch.setattr(mazes, "built_in", lambda _seed: {"row.txt": maze})
    with Worker() as worker:
        grade = encodings.grade_encoding(worker, saved(program), Settings())
    assert grade.verdict == verdict


# Masyu.

EMPTY = Masyu(3, 3)
ONE_WHITE = Masyu(3, 3, Clues({1: WHITE}))
ONE_BLACK = Masyu(3, 3, Clues({0: BLACK}))
MIXED = Masyu(3, 3, Clues({0: BLACK, 1: WHITE}))
TIMED = Masyu(4, 4, Clues({0: BLACK, 15: BLACK}))
ALL_OK = {1: OK, 2: OK, 3: OK, 4: OK}


@pytest.fixture
def grade_masyu(saved, monkeypatch):
    """Grade a knowledge base on a few tiny boards."""
    small = [boards.solved(puzzle) for puzzle in (EMPTY, ONE_WHITE, ONE_BLACK, MIXED)]
    monkeypatch.setattr(boards, "small", lambda _seed: small)
    timed = [boards.solved(puzzle) for puzzle in (MIXED, MIXED, TIMED, MIXED)]
    monkeypatch.setattr(boards, "timed", lambda _seed: timed)
    monkeypatch.setattr(boards, "large", list)

    def grade_masyu(program, **own):
        with Worker() as worker:
            return knowledge.grade(worker, saved(program), Settings(puzzles=own))

    return grade_masyu


def fail_on(side, error, monkeypatch):
    """Make the solver fail on the boards of one size."""
    compare = judge.compare

    def compare_or_fail(file, case):
        if case.puzzle.columns == side:
            raise error
        return compare(file, case)

    monkeypatch.setattr(judge, "compare", compare_or_fail)


@pytest.mark.parametrize(
    ("old", "new", "kind", "rules", "own"),
    [
        ("#show seg/2.", "", None, ALL_OK, "correct"),
        ("#show seg/2.", "{ spare } :- black(_).", "repeated", ALL_OK, "correct"),
        ("#show seg/2.", ":- black(_).", "missing", ALL_OK | {4: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_).", "missing", ALL_OK | {3: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_). :- black(_).", "missing", {3: STRICT, 4: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_), black(_).", "missing", {}, "wrong"),
        ("#show seg/2.", ":- seg(0,1).", "missing", {1: STRICT}, "wrong"),
        (":- black(P), not on(P).", "", "wrong", ALL_OK | {2: LAX}, "correct"),
    ],
)
def test_the_verdict_on_a_knowledge_base(old, new, kind, rules, own, grade_masyu):
    program, _ = changed(old, new)
    grade = grade_masyu(program, own=MIXED)
    assert grade.verdict == ("faulty" if kind else "correct")
    assert {fault.kind for fault in grade.faults} == ({kind} if kind else set())
    assert (grade.rules, grade.stopped, grade.reason, grade.notes) == (rules, None, None, ())
    assert [run.verdict for run in grade.own_runs] == [own]
    assert len(grade.sections) == len(grade.faults) + len(grade.own_runs) - grade.solved


@pytest.mark.parametrize(
    ("side", "error", "verdict", "stopped", "rules", "solved"),
    [
        (4, OutOfTime("slow"), "correct", "timeout", ALL_OK, 1),
        (4, MemoryError(), "correct", "memory", ALL_OK, 1),
        (4, WorkerDied(1), "crash", "crash", ALL_OK, 1),
        (4, PuzzleError("unsafe"), "error", "error", ALL_OK, 0),
        (3, OutOfTime("slow"), "timeout", None, {}, 1),
        (3, MemoryError(), "crash", None, {}, 1),
        (3, PuzzleError("unsafe"), "error", None, {}, 0),
    ],
)
def test_a_solver_that_fails(
    side, error, verdict, stopped, rules, solved, grade_masyu, monkeypatch
):
    fail_on(side, error, monkeypatch)
    grade = grade_masyu(LESSON.read_text(), own=MIXED)
    assert (grade.verdict, grade.stopped, grade.rules) == (verdict, stopped, rules)
    assert (grade.solved, len(grade.sections), grade.notes) == (solved, 1, ())


@pytest.mark.parametrize("finishes", [True, False])
def test_only_without_circles_is_said_if_every_board_was_tried(finishes, grade_masyu, monkeypatch):
    if not finishes:
        fail_on(TIMED.columns, OutOfTime("slow"), monkeypatch)
    grade = grade_masyu(LESSON.read_text() + ":- not black(_), not white(_), seg(0,1).")
    (fault,) = grade.faults
    assert fault.only_without_circles == finishes
    assert len(grade.notes) == (0 if finishes else 1)


def test_a_counterexample_with_circles_is_preferred(grade_masyu):
    (fault,) = grade_masyu(LESSON.read_text() + ":- seg(0,1).").faults
    assert fault.puzzle.clues


def test_no_answer_set_is_right_on_a_board_without_a_loop(grade_masyu):
    grade = grade_masyu(LESSON.read_text(), own=Masyu(3, 3, Clues({0: WHITE})))
    assert (grade.verdict, grade.solved) == ("correct", 1)


@pytest.mark.parametrize(
    ("program", "compared", "attempted"),
    [
        ("seg(0,1;0,2;1,3;2,3) :- a. { a }.", [], []),
        ("seg(0,1;0,2;1,3;2,3).", ["missing"], []),
        ("seg(0,1;0,2;1,3;2,3). { a }.", ["repeated", "missing"], ["repeated"]),
        ("seg(0,1) :- a. { a }.", ["wrong", "missing"], ["wrong"]),
        ("seg(0,1). { a }.", ["wrong", "missing"], ["wrong"]),
    ],
)
def test_the_loops_are_compared_with_the_true_ones(program, compared, attempted, saved):
    file = saved(program)
    square = Masyu(2, 2)
    assert [fault.kind for fault in judge.compare(file, boards.solved(square)).faults] == compared
    assert [fault.kind for fault in judge.attempt(file, square).faults] == attempted


def test_a_repeated_loop_is_a_fault_though_none_is_missing(saved):
    file = saved("seg(0,1;0,2;1,3;2,3) :- a. { a }. { b } :- a.")
    (fault,) = judge.compare(file, boards.solved(Masyu(2, 2))).faults
    assert fault.kind == "repeated"


def test_a_search_that_was_cut_short_calls_no_loop_missing(saved):
    file = saved(r"{ seg(P,P+1) } :- P = 0..8, P \ 3 < 2. { seg(P,P+3) } :- P = 0..5.")
    outcome = judge.compare(file, boards.solved(EMPTY))
    assert [fault.kind for fault in outcome.faults] == ["wrong"]


def test_a_wrong_loop_on_the_teachers_board(grade_masyu):
    program, _ = changed(":- black(P), not on(P).", "")
    grade = grade_masyu(program, own=Masyu(2, 2, Clues({0: BLACK})))
    (run,) = grade.own_runs
    assert run.verdict == "wrong"
    assert "rule 2" in run.reason


@pytest.mark.parametrize("side", [0, 1, 2])
def test_undefined_operations_are_told_from_a_side_of_2(side, saved):
    file = saved(LESSON.read_text() + "spare(1/0).")
    outcome = judge.compare(file, boards.solved(Masyu(side, side)))
    assert list(outcome.warnings) == (["undefined operation"] if side == 2 else [])


def test_a_warning_becomes_a_note(grade_masyu):
    grade = grade_masyu(LESSON.read_text() + "spare(1/0).")
    assert (grade.verdict, len(grade.notes)) == ("correct", 1)


def test_the_simplest_loop_is_the_counterexample(saved):
    file = saved(LESSON.read_text() + ":- seg(0,1).")
    (fault,) = judge.compare(file, boards.solved(EMPTY)).faults
    assert fault.loop == {(0, 1), (0, 3), (1, 4), (3, 4)}


def test_only_the_time_of_the_run_is_counted(saved):
    file = saved(LESSON.read_text())
    started = time.process_time()
    seconds = judge.compare(file, boards.solved(EMPTY)).seconds + judge.attempt(file, EMPTY).seconds
    assert 0 <= seconds <= time.process_time() - started


# marks.csv.


def test_each_page_has_a_name_of_its_own():
    names = ["a", "A", "a-4", "a", "b/c", "..", "x" * 99]
    pages = ["a", "A-2", "a-4", "a-4_", "b_c", "submission", "x" * 60]
    assert marks.page_names(names) == [f"{page}.html" for page in pages]


def test_the_rows_of_the_table():
    own_runs = (Run("p", ROW, "correct", 0.5), Run("q", ROW, "timeout"))
    fault = faults.repeated(EMPTY, frozenset())
    grade = Grade("f", "faulty", "why", (fault,), own_runs=own_runs, rules={2: LAX}, notes=("n",))
    same = frozenset(range(9))
    by_page = {
        "a.html": Mark("=a", grade, "7", True, False, same),
        "b.html": Mark("b\tc", Grade("g", "correct"), fingerprint=same),
    }
    text = marks.table(by_page, marks.Layout([1, 2], ["p", "q"])).decode("utf-8-sig")
    assert [",".join(row) for row in csv.reader(io.StringIO(text))] == [
        "submission,verdict,file,rule 1,rule 2,solved,p,q,"
        "README.txt,ASP in own files,similar to,id,feedback,notes",
        f"'=a,faulty,f,,too lax,1,0.500,,yes,no,b c,7,a.html,{fault.reason} | why | n",
        "b c,correct,g,,,0,,,,,'=a,,b.html,",
    ]


# Archives.

FILE = stat.S_IFREG | 0o600
PROGRAM = stat.S_IFREG | 0o700
LINK = stat.S_IFLNK | 0o777
FOLDER = stat.S_IFDIR | 0o755


def as_zip(*members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, mode, content in members:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            archive.writestr(entry, content)
    return stream.getvalue()


def as_tar(*members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, mode, content in members:
            entry = tarfile.TarInfo(name)
            entry.mode = stat.S_IMODE(mode)
            if mode == LINK:
                entry.type = tarfile.SYMTYPE
                entry.linkname = content.decode()
            elif mode == FOLDER:
                entry.type = tarfile.DIRTYPE
            else:
                entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


both_formats = pytest.mark.parametrize(("name", "pack"), [("a.zip", as_zip), ("a.tar", as_tar)])


@pytest.fixture
def root(tmp_path):
    return tmp_path / "root"


def unpack(root, name, content):
    """Return the files that were written, and the notes."""
    unpacker = archives.Unpacker(str(root))
    unpacker.add([name], io.BytesIO(content))
    files = [path for path in root.rglob("*") if path.is_file()]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}, unpacker.notes


@both_formats
def test_only_regular_files_are_unpacked(name, pack, root):
    content = pack(
        ("src/", FOLDER, b""),
        ("./src/año.lp", FILE, b"a."),
        ("src/deep/link", LINK, b"../../other"),
        ("venv/python", LINK, b"/outside"),
        ("__MACOSX/x", FILE, b""),
        (".hidden", FILE, b""),
    )
    files, (note,) = unpack(root, name, content)
    assert files == {f"{name}/src/año.lp": b"a."}
    assert note.startswith(f"{name}/src/deep/link is left out")


@posix_only
@both_formats
def test_a_program_stays_executable(name, pack, root):
    unpack(root, name, pack(("run", PROGRAM, b""), ("text", FILE, b"")))
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (root / name).iterdir()}
    assert modes == {"run": 0o755, "text": 0o644}


@both_formats
@pytest.mark.parametrize(
    "member", [("../x", FILE, b""), ("C:/x", FILE, b""), ("src/link", LINK, b"../../x")]
)
def test_nothing_points_outside(name, pack, member, root):
    files, (note,) = unpack(root, name, pack(member))
    assert files == {} and "left out" in note
    assert {path.name for path in root.parent.iterdir()} == {"root", "root.0"}


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.rar"])
def test_an_archive_that_cannot_be_unpacked_is_noted(name, root):
    _, (note,) = unpack(root, name, b"no archive")
    assert note.startswith(f"{name} ")


def test_archives_are_unpacked_four_deep(root):
    content = b"innermost"
    for _ in range(4):
        content = as_zip(("a.zip", FILE, content))
    files, (note,) = unpack(root, "a.zip", content)
    assert files == {"a.zip/a.zip/a.zip/a.zip/a.zip": b"innermost"}
    assert note.endswith("at most 4 deep")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_FILES"])
def test_the_limits_are_exact(limit, root, monkeypatch):
    monkeypatch.setattr(archives, limit, 2)
    unpacker = archives.Unpacker(str(root))
    unpacker.add(["a"], io.BytesIO(b"1"))
    unpacker.add(["b"], io.BytesIO(b"2"))
    with pytest.raises(PuzzleError, match="size limit"):
        unpacker.add(["c"], io.BytesIO(b"3"))


def test_the_refusal_names_the_limits(root, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 0)
    with pytest.raises(PuzzleError, match="limit of 200 MB or 0 files"):
        unpack(root, "a", b"")


@posix_only
def test_a_loose_file_is_not_executable(root):
    unpack(root, "a", b"")
    assert stat.S_IMODE((root / "a").stat().st_mode) == 0o644


def test_a_name_in_utf8_that_does_not_say_so():
    entry = zipfile.ZipInfo("año".encode().decode("cp437"))
    assert archive_formats.member_name(entry) == "año"
    assert archive_formats.member_name(zipfile.ZipInfo("año")) == "año"

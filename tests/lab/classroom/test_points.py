"""`grade --points`: what is proposed, what the page says, and what a later run keeps.

The points for Masyu are tested with its class, in test_class.py.
"""

import csv

import pytest
from classes import FOREIGN, grade, put, rows, table, zipped
from support import BRIEF_LIMIT, ROOT, assert_fails, run
from without_workers import lab

REFERENCE = "1 { pick(X) : item(X) } 1.\n#show pick/1.\n"
INSTANCES = {"one.lp": "item(1).", "two.lp": "item(1..2).", "three.lp": "item(1..3)."}
RIGHT = "{ pick(X) : item(X) } = 1."
TWO_OF_THREE = f"{RIGHT}\n:- pick(3)."
ONE_OF_THREE = f"{RIGHT}\n:- pick(2)."


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """Grade these files of a class on the three instances."""
    monkeypatch.chdir(tmp_path)
    put(tmp_path, {"ref.lp": REFERENCE})
    put(tmp_path / "instances", INSTANCES)
    runs = []

    def mark(files, *flags):
        runs.append(f"class{len(runs)}")
        put(tmp_path / runs[-1], files)
        words = ["--reference=ref.lp", "--instances=instances", "--jobs=1", "--no-sandbox"]
        return lab("grade", "asp", *words, "--class", runs[-1], "-o", "out", *flags)

    return mark


def column(folder, heading="points", separator=","):
    return {name: row[heading] for name, row in rows(folder / "out", separator).items()}


def page(folder, name):
    return (folder / "out" / f"{name}.html").read_text("utf-8")


def test_the_share_of_instances_passed(mark, tmp_path):
    files = {"a.lp": RIGHT, "b.lp": TWO_OF_THREE, "c.lp": f"{RIGHT} oops(", "d.pdf": "%PDF"}
    result = mark(files, "--points=10")
    assert column(tmp_path) == {"a.lp": "10", "b.lp": "6.67", "c.lp": "0", "d.pdf": ""}
    assert "enter their points: d.pdf\n" in result.stderr
    assert "2 of 3 equal shares are earned, which gives 6.67 of 10" in page(tmp_path, "b.lp")
    assert "<td>three.lp</td><td>not earned</td>" in page(tmp_path, "b.lp")
    assert "No points are proposed" in page(tmp_path, "d.pdf")


def test_where_the_solutions_are_too_many_a_timeout_is_left_to_the_teacher(mark, tmp_path):
    put(tmp_path, {"ref.lp": "{ pick(X) : item(X) }.", "instances/many.lp": "item(1..30)."})
    slow = "{ pick(X) : item(X) }.\np(1..3000) :- item(30). :- p(A), p(B), p(C), A+B+C < 0."
    put(tmp_path, {"class/a.lp": slow})
    words = ["--reference=ref.lp", "--instances=instances", "--no-sandbox", "--class=class"]
    result = run("lab", "grade", "asp", *words, "--points=10", BRIEF_LIMIT, "-o", "out")
    assert (column(tmp_path, "verdict"), column(tmp_path)) == ({"a.lp": "timeout"}, {"a.lp": ""})
    assert "on many.lp, the solutions are too many to list" in result.stderr


def test_a_late_delivery_that_is_named_by_its_path_gets_its_number(mark, tmp_path):
    mark({"A_1_assignsubmission_file/a.lp": RIGHT})
    put(tmp_path, {"late/B_2_assignsubmission_file/b.lp": RIGHT})
    words = ["--reference=ref.lp", "--instances=instances", "--no-sandbox", "-o", "out"]
    lab("grade", "asp", *words, "late/B_2_assignsubmission_file")
    assert column(tmp_path, "id") == {"A": "1", "B": "2"}


def test_a_namesakes_arrival_leaves_no_old_name_among_the_similar(mark, tmp_path):
    long = RIGHT + "".join(f"\n:- pick(X), item(X+{n}), X > 9." for n in range(30))
    files = {f"{who}_assignsubmission_file/a.lp": long for who in ("A_1", "B_2", "A_3")}
    mark(dict(list(files.items())[:2]))
    assert column(tmp_path, "similar to")["B"] == "A"
    mark(files)
    assert column(tmp_path, "similar to")["B"] == "A (1); A (3)"


def test_a_fault_that_no_share_shows_is_left_to_the_teacher(mark, tmp_path):
    mark({"a.lp": f"{RIGHT}\n:- not item(1)."}, "--points=10", "--drop=item/1")
    assert column(tmp_path, "verdict") == {"a.lp": "faulty"}
    assert column(tmp_path) == {"a.lp": ""}


@pytest.mark.parametrize(("separator", "point"), [(",", "."), (";", ",")])
def test_changed_points_survive_and_the_others_follow(separator, point, mark, tmp_path):
    typed = {"a.lp": "3.330", "b.lp": "9.5", "c.lp": "", "d.lp": "=2*4"}
    typed = {name: cell.replace(".", point) for name, cell in typed.items()}
    mark(dict.fromkeys(typed, ONE_OF_THREE), "--points=10")
    headings, *others = table(tmp_path / "out")
    for row in others:
        row[headings.index("points")] = typed[row[0]]
    with open("out/marks.csv", "w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([headings, *others])

    for flags in (["--points=10"], []):  # without the flag, N is the earlier one
        program, proposed = (RIGHT, "10") if flags else (TWO_OF_THREE, f"6{point}67")
        result = mark(dict.fromkeys(typed, program), *flags)
        assert column(tmp_path, "points", separator) == typed | {"a.lp": proposed}
        assert set(column(tmp_path, "proposed points", separator).values()) == {proposed}
        assert "you changed are kept: b.lp; c.lp; d.lp\n" in result.stderr


def test_other_instances_are_refused_until_their_columns_go(mark, tmp_path):
    put(tmp_path, {"exam/four.lp": "item(1..4)."})
    mark({"a.lp": TWO_OF_THREE}, "--points=10", "--hidden=exam")
    before = table(tmp_path / "out")
    assert_fails(mark({"b.lp": TWO_OF_THREE}), 2, "this run lacks four.lp")
    put(tmp_path, {"instances/five.lp": "item(5)."})
    assert_fails(mark({"b.lp": TWO_OF_THREE}, "--hidden=exam"), 2, "this run adds five.lp")
    assert table(tmp_path / "out") == before

    kept = [place for place, heading in enumerate(before[0]) if not heading.endswith(".lp")]
    with open("out/marks.csv", "w", newline="") as file:
        csv.writer(file).writerows([row[place] for place in kept] for row in before)
    mark({"a.lp": TWO_OF_THREE})
    assert column(tmp_path) == {"a.lp": "7.5"}


def test_another_maximum_is_refused_if_points_would_stay_behind(mark, tmp_path):
    both = {"a.lp": RIGHT, "b.lp": RIGHT}
    mark(both, "--points=10")
    assert_fails(mark({"a.lp": RIGHT}, "--points=20"), 2, "b.lp would keep points out of 10")
    mark(both, "--points=20")
    assert column(tmp_path) == {"a.lp": "20", "b.lp": "20"}
    sheet = tmp_path / "out/marks.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"a.lp,correct,20", b"a.lp,correct,9"))
    assert_fails(mark(both, "--points=10"), 2, "a.lp would keep points out of 20")


def test_a_download_is_not_taken_for_one_delivery(tmp_path):
    download = {f"A_{n}_assignsubmission_file/kb.lp": RIGHT for n in (1, 2)}
    put(tmp_path, {"download.zip": zipped(download)})
    put(tmp_path / "download/course", download)
    for place in ("download.zip", "download"):
        assert_fails(grade(tmp_path, place), 2, f"--class {place}")


def test_any_assignment_demands_no_readme(mark, tmp_path):
    mark({"a/kb.lp": RIGHT})
    alone = lab("grade", "asp", "--reference=ref.lp", "--instances=instances", "class0/a")
    assert "correct" in alone.stdout and "README" not in alone.stdout + page(tmp_path, "a")
    assert column(tmp_path, "README.txt") == {"a": "no"}


def test_an_older_table_keeps_the_teachers_own_column_of_points(mark, tmp_path):
    old = "submission,id,feedback,faults,points\na.lp,,a.lp.html,,4\nb.lp,,b.lp.html,,\n"
    put(tmp_path, {"out/marks.csv": old})
    mark({"a.lp": RIGHT, "b.lp": RIGHT}, "--points=2,5")
    assert column(tmp_path) == {"a.lp": "4", "b.lp": "2.5"}


def test_hour_mazes_halves(tmp_path):
    put(tmp_path / "class", {"asp/a.lp": (ROOT / "hourmaze.lp").read_text(), "own/a.lp": FOREIGN})
    put(tmp_path / "class", {"broken/main.py": "raise SystemExit(1)"})
    grade(tmp_path, "--class=class", "--points=10", "-o", "out")
    assert column(tmp_path) == {"asp": "5", "own": "", "broken": "0"}
    assert "README.txt" in page(tmp_path, "asp") and "author named" not in page(tmp_path, "asp")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--points=1"], "-o DIR"), *(([f"--points={n}"], "above 0") for n in ("0", "-1", "inf"))],
)
def test_points_need_a_table_and_a_number(flags, cause, tmp_path):
    assert_fails(grade(tmp_path, "a.lp", *flags), 2, cause)

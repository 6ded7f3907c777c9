"""`puzzlelab worksheet`: what Moodle would store from the file that it writes."""

import csv
import io
import random
import re

import pytest
from in_process import call
from support import assert_fails

MARKS = ["submission", "verdict", "points", "proposed points", "out of", "id", "feedback"]
ENGLISH = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments"
SPANISH = (
    "Identificador,Nombre completo,Grupo,Calificación,Calificación máxima,"
    "Última modificación (calificación),Comentarios de retroalimentación"
)
GRADE, COMMENT = -4, -1


def marked(name, number, points, proposed=None, out_of="10"):
    return [name, "faulty", points, points if proposed is None else proposed, out_of, number, ""]


def sheet_of(people, headings=ENGLISH):
    """Each has a number and a name, and perhaps a group, a grade and a comment."""
    word, maximum = ("Participant ", "10.00") if headings == ENGLISH else ("Participante", "10,00")
    rows = [headings.split(",")]
    for person in people:
        number, name, group, grade, comment = (*person, None, None, None)[:5]
        rows.append([f"{word}{number}", name, group, grade or "", maximum, "-", comment or ""])
    if rows[1][2] is None:
        return [row[:2] + row[3:] for row in rows]
    return rows


def save(path, rows, separator=",", encoding="utf-8-sig"):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    path.write_bytes(stream.getvalue().encode(encoding, "replace"))


@pytest.fixture
def fill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fill(marks, sheet, *manner, headings=MARKS):
        save(tmp_path / "marks.csv", [headings, *marks], *manner)
        save(tmp_path / "sheet.csv", sheet)
        result = call("lab", "worksheet", "marks.csv", "sheet.csv", "-o", "filled.csv")
        assert (tmp_path / "filled.csv").exists() == (result.returncode == 0)
        if result.returncode == 0:
            with open("filled.csv", encoding="utf-8-sig", newline="") as file:
                result.rows = list(csv.reader(file))
            result.grades = [row[GRADE] for row in result.rows[1:]]
        return result

    return fill


@pytest.mark.parametrize("headings", [ENGLISH, SPANISH], ids=["English", "Spanish"])
@pytest.mark.parametrize("manner", [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_each_gets_their_own_points_and_all_else_stays(headings, manner, fill):
    dice = random.Random(str(manner))
    names = ["Student A", "Student A", "Ł O'Ñ", "李", "B, Student", "Student_C"] * 5
    numbers = dice.sample(range(1, 200), len(names))
    people = [
        (number, name, None, "", dice.choice(["", 'mine, "with"\r\nlines']))
        for number, name in zip(numbers, names, strict=True)
    ]
    points = {number: dice.choice([0, 2.5, 6.67, 10, None]) for number in numbers[4:]}
    marks = []
    for number, name, *_ in dice.sample(people[4:], len(points)):
        cell = "" if points[number] is None else f"{points[number]:.2f}"
        cell = cell.replace(".", ",") if manner[0] == ";" else cell
        downloaded = name.replace("'", "").replace("_", " ")
        marks.append(marked(f"{downloaded} ({number})", number, cell))
    sheet = sheet_of(people, headings)
    result = fill(marks, sheet, *manner)

    assert result.rows[0] == sheet[0]
    for number, old, new in zip(numbers, sheet[1:], result.rows[1:], strict=True):
        if points.get(number) is None:
            assert new == old and f"({old[0]})" in result.stderr
        else:
            assert re.fullmatch(r"\d+(\.\d+)?", new[GRADE]) and float(new[GRADE]) == points[number]
            assert new[COMMENT] == old[COMMENT] or (not old[COMMENT] and "faulty" in new[COMMENT])
            assert new[COMMENT] and new[:GRADE] + new[-3:-1] == old[:GRADE] + old[-3:-1]
    last_line = result.stderr.splitlines()[-1]
    assert re.match('upload filled.csv before feedback.zip, and tick "(Allow|Permitir)', last_line)
    assert "4.1.4" not in result.stderr


def test_groups_are_joined_by_name_and_never_by_number(fill):
    marks = [marked("Team 1", 2, "4"), marked("Ramp;D x", 1, "8"), marked("Gone", 4, "9")]
    marks += [marked("Old-Student E", 5, "1"), marked("Old-Student F", 6, "2")]
    groups = ["Team_1", "R&D: x", "Team_1", "Idle", "Old", "Old", ""]
    people = [(n + 1, f"Student {'ABCDEFG'[n]}", group) for n, group in enumerate(groups)]
    result = fill(marks, sheet_of(people))
    assert result.grades == ["4", "8", "4", "", "1", "2", ""]
    assert "reach nobody: Gone (4)\n" in result.stderr
    assert "Student D (Participant 4); Student G (Participant 7)\n" in result.stderr
    assert "4.1.0 to 4.1.4 or 4.2.0 to 4.2.1" in result.stderr


def test_blind_marking(fill):
    sheet = [row[:1] + row[2:] for row in sheet_of([(1, ""), (2, "")])]
    assert fill([marked("Participant (2)", 2, "3")], sheet).grades == ["", "3"]
    assert fill([marked("Participante", 1, "3")], sheet_of([(1, "A")], SPANISH)).grades == ["3"]


def test_a_second_round_renews_only_our_own_comments(fill):
    people = [(1, "A"), (2, "B"), (3, "C")]
    first = fill(
        [marked("A", 1, "5"), marked("B", 2, "6", "5"), marked("C", 3, "5")], sheet_of(people)
    )
    assert [row[COMMENT] for row in first.rows[1:3]] == [
        "Automatic tests: faulty (5/10).",
        "Automatic tests: faulty. The grade was set by the teacher.",
    ]
    first.rows[3][COMMENT] += " See me."
    second = fill([marked("A", 1, "7"), marked("B", 2, "6"), marked("C", 3, "5")], first.rows)
    assert [row[COMMENT].removeprefix("Automatic tests: faulty ") for row in second.rows[1:]] == [
        *("(7/10).", "(6/10).", "(5/10). See me.")
    ]
    assert "will be replaced: A (Participant 1)\n" in second.stderr


def test_a_comment_stays_text(fill):
    result = fill([["A", "<b>", "1", "1", "10", "1", ""]], sheet_of([(1, "A")]))
    assert result.rows[1][COMMENT] == "Automatic tests: &lt;b&gt; (1/10)."


ONE = sheet_of([(1, "Student A")])
TEAMS = sheet_of([(1, "A", "T_1"), (2, "B", "T 1")])
WITH_SCALE = [[cell.replace("Maximum grade", "Scale") for cell in row] for row in ONE]
REFUSALS = {
    "maximum of 10": ([marked("Student A", 1, "10.01")], ONE),
    "out of 2, but Moodle's maximum is 10": ([marked("Student A", 1, "1", out_of="2")], ONE),
    "has the points absent": ([marked("Student A", 1, "absent")], ONE),
    "has the points -1": ([marked("Student A", 1, "-1")], ONE),
    "has the points nan": ([marked("Student A", 1, "nan")], ONE),
    "more cells than": ([marked("Student A", 1, "1")], [ONE[0], [*ONE[1], "x"]]),
    "on a scale": ([marked("Student A", 1, "1")], WITH_SCALE),
    "but not the name": ([marked("Student B", 1, "1")], ONE),
    "marks.csv:3: both this row and row 2": ([marked("Student A", 1, "1")] * 2, ONE),
    "may be the group T_1 or T 1": ([marked("T 1", 1, "1")], TEAMS),
    "no row has its participant number": ([marked("Student A", 11, "1")], ONE),
    "no row has its Group": ([marked("A", 1, "1")], TEAMS),
    "no grading worksheet": ([marked("A", 1, "1")], [MARKS]),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_doubtful_is_refused(cause, fill):
    assert_fails(fill(*REFUSALS[cause]), 2, cause)


def test_marks_without_points_are_refused(fill):
    result = fill([["A", "1", ""]], ONE, headings=["submission", "id", "feedback"])
    assert_fails(result, 2, "--points N")


@pytest.mark.parametrize("name", ["marks.csv", "sheet.csv", "blank.csv"])
def test_only_a_filled_worksheet_is_overwritten(name, fill, tmp_path):
    fill([marked("Student A", 1, "1")], ONE)
    save(tmp_path / "blank.csv", ONE)
    before = (tmp_path / name).read_bytes()
    assert_fails(call("lab", "worksheet", "marks.csv", "sheet.csv", "-o", name), 2, name)
    assert (tmp_path / name).read_bytes() == before


def test_a_group_whose_name_excel_took_for_a_number_is_found_by_its_page(fill):
    row = [*marked("1.1", 5, "7")[:-1], "1.10.html"]
    assert fill([row], sheet_of([(1, "A", "1.1"), (2, "B", "1.10")])).grades == ["", "7"]

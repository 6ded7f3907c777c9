"""Which files of a delivery are run, and what marks.csv says of them."""

import pytest
from classes import FOREIGN, GRID, grade, put, records, rows
from support import LESSON, ROOT, posix_only, run
from without_workers import graded, lab, on_two_masyu_boards

GUESS = "{ pick(X) : item(X) } = 1.\n#show pick/1.\n"
BANS = ":- pick(X), banned(X).\n"
ODD = ":- pick(X), X \\ 2 = 0.\n"
RIGHT = GUESS + BANS + ODD
LONG = "% a draft, which is longer than the final version\n" * 3
COURSE = {
    "ref.lp": f"% The teacher's.\n{RIGHT}",
    "inst/a.lp": "item(1..4). banned(1).\n",
    "inst/a.txt": "1\n",
}
ASP = ["--reference=ref.lp", "--instances=inst"]


@pytest.fixture
def marked(tmp_path, monkeypatch):
    """Grade some files as one submission, and return what --json prints."""
    monkeypatch.chdir(tmp_path)

    def marked(files, *flags):
        put(tmp_path, COURSE)
        put(tmp_path / "work", files)
        (record,) = graded("asp", *ASP, "work", "-o", "out", *flags)
        return record

    return marked


RIGHT_ONES = {
    "two files": ({"g.lp": GUESS, "t.lp": BANS + ODD}, "took g.lp + t.lp, run together"),
    "three files": ({"g.lp": GUESS, "t.lp": BANS, "u.lp": ODD}, "took g.lp + t.lp + u.lp"),
    "a draft": ({"kb.lp": RIGHT, "old.lp": LONG + GUESS}, "took kb.lp, and not old.lp; also"),
    "a draft of a part": ({"g.lp": GUESS, "t.lp": BANS + ODD, "v.lp": ":- pick(3)."}, "not v.lp"),
    "a broken draft": ({"kb.lp": RIGHT, "old.lp": LONG + "pick(X) :-"}, "old.lp (error)"),
    "facts of its own": ({"g.lp": GUESS + BANS + ":- pick(X), e(X).", "e.lp": "e(2;4)."}, "e.lp"),
    "facts that end like an input": (
        {"g.lp": GUESS + BANS + ":- pick(X), my_item(X).", "e.lp": "my_item(2;4). % no item(X)"},
        "took g.lp + e.lp",
    ),
    "a constant": ({"g.lp": RIGHT.replace("2", "k"), "k.lp": "#const k=2."}, "took g.lp + k.lp"),
    "an instance and a drawing": (
        {
            "g.lp": GUESS,
            "t.lp": BANS + ODD,
            "mine.lp": "item(7). banned(3) :- item(7).",
            "draw.lp": "&display{ circle } :- pick(X).",
        },
        "took g.lp + t.lp, run together, and not mine.lp; also tried g.lp (faulty)",
    ),
}


@pytest.mark.parametrize("case", RIGHT_ONES)
def test_a_right_program_is_found(case, marked):
    files, note = RIGHT_ONES[case]
    record = marked(files)
    assert record["verdict"] == "correct"
    assert note in record["notes"][0]


WRONG_ONES = {
    "two wrong drafts": {"v1.lp": GUESS + BANS, "v2.lp": GUESS + ODD},
    "a stored solution": {"kb.lp": GUESS, "solution.lp": "pick(3).\n#show pick/1."},
    "an instance that helps": {"kb.lp": GUESS + BANS, "b.lp": "banned(2;4)."},
    "the teacher's file": {"kb.lp": LONG + GUESS, "given.lp": COURSE["ref.lp"]},
    "that file included": {"kb.lp": GUESS, "t.lp": '#include "r.lp".', "r.lp": COURSE["ref.lp"]},
}


@pytest.mark.parametrize("case", WRONG_ONES)
def test_no_choice_makes_a_wrong_program_right(case, marked):
    assert marked(WRONG_ONES[case])["verdict"] == "faulty"


def test_a_right_file_is_the_only_one_tried(marked):
    assert marked({"kb.lp": RIGHT, "t.lp": ":- pick(3)."})["notes"] == ["took kb.lp, and not t.lp"]


def test_a_page_runs_both_files_on_an_instance_that_overwrites_neither(marked, tmp_path):
    assert marked({"a.lp": GUESS, "t.lp": BANS})["graded"] == "a.lp + t.lp"
    page = (tmp_path / "out/work.html").read_text("utf-8")
    assert "clingo 0 a.lp t.lp instance-a.lp" in page and 'download="a.lp"' not in page


def test_each_instance_has_a_time_or_a_verdict(marked, tmp_path):
    put(tmp_path, {"inst/b.lp": "item(1;3)."})
    marked({"kb.lp": GUESS})
    row = rows(tmp_path / "out")["work"]
    assert (row["solved"], row["a.lp"], row["ASP in own files"]) == ("1", "wrong", "yes")
    assert float(row["b.lp"]) >= 0


def test_a_knowledge_base_in_two_files(tmp_path):
    first, found, rest = LESSON.read_text().partition("\n{")
    put(tmp_path / "a", {"one.lp": found + rest, "two.lp": first, "n.lp": "#const n=3."})
    with on_two_masyu_boards():
        (record,) = graded("masyu", "--class", tmp_path)
    assert (record["verdict"], record["graded"]) == ("correct", "one.lp + two.lp")


def test_an_include_is_the_students_file_and_not_the_teachers(tmp_path):
    files = {"rules.lp": LESSON.read_text(), "a/masyuKB.lp": '#include "rules.lp".'}
    put(tmp_path, {**files, "a/rules.lp": "p(X)."})
    assert "unsafe" in run("lab", "grade", "masyu", "a/masyuKB.lp", cwd=tmp_path).stdout


def test_the_asp_half_of_a_maze_in_two_files_beside_a_draft(tmp_path):
    rules = (ROOT / "hourmaze.lp").read_text("utf-8") + ":- not finished.\n"
    files = {"hourmaze.lp": rules, "more.lp": "finished :- rows(_).", "old.lp": FOREIGN}
    put(tmp_path / "class/a", files)
    (record,) = records(grade(tmp_path, "--class=class", "--json"))
    assert (record["columns"]["ASP"], record["graded"]) == ("correct", "hourmaze.lp + more.lp")


# encode.py

WITH_OWN_FACTS = "{ pick(1;3) } = 1.\n:- pick(X), no(X).\n"
FACT = "'no(%s).' % {}.read().strip()"
FROM_FILE = FACT.format("open(name)")
SCRIPTS = {
    "": f"_, name, out = sys.argv; open(out, 'w').write({FROM_FILE})",
    "NAME.txt": f"_, name = sys.argv; open(name[:-3] + 'lp', 'w').write({FROM_FILE})",
    "< NAME.txt > NAME.lp": f"print({FACT.format('sys.stdin')})",
    "NAME.txt > NAME.lp": f"_, name = sys.argv; print({FROM_FILE})",
}


@pytest.mark.parametrize("call", SCRIPTS)
def test_the_ways_to_call_encode_py(call, marked):
    files = {"kb.lp": WITH_OWN_FACTS, "encode.py": f"import sys\n{SCRIPTS[call]}", "a.lp": "no(3)."}
    record = marked(files, "--encode")
    assert record["verdict"] == "correct"
    commands = [note.partition(": ")[2] for note in record["notes"]]
    assert commands == ([f"python3 encode.py {call}"] if call else [])


def test_a_failure_shows_what_encode_py_printed(marked):
    files = {"kb.lp": WITH_OWN_FACTS, "encode.py": "print('usage: ask me')", "a.lp": "no(1)."}
    record = marked(files, "--encode")
    assert record["verdict"] == "error" and "usage: ask me" in record["reason"]


def test_an_instance_with_rules_gets_a_note(marked):
    script = "import sys; open(sys.argv[2], 'w').write('no(1) :- not no(2).')"
    record = marked({"kb.lp": WITH_OWN_FACTS, "encode.py": script}, "--encode")
    assert record["verdict"] == "correct" and "has rules" in record["notes"][0]


# The other columns


@posix_only
@pytest.mark.parametrize(
    ("on_plain", "verdict", "rule"), [(f"echo '{GRID}'", "correct", "ok"), ("", "unreadable", "")]
)
def test_the_maze_without_a_solution_neither_earns_nor_costs(on_plain, verdict, rule, tmp_path):
    otherwise = "echo Traceback >&2; exit 1" if on_plain else "echo not yet"
    put(tmp_path, {"class/a/main.sh": f"case $1 in */plain*) {on_plain};; *) {otherwise};; esac"})
    grade(tmp_path, "--class=class", "-o", "out", on=["plain.txt", "no-solution.txt"])
    row = rows(tmp_path / "out")["a"]
    assert (row["verdict"], row["rule 1"], row["rule 2"]) == (verdict, rule, rule)
    assert ("it crashes on no-solution.txt" in row["notes"]) == bool(on_plain)


def test_whether_each_source_file_names_its_author(tmp_path):
    signed = {
        "Íñigo Peña": ("% PENA, Inigo", "yes"),
        "Ana Gomez": ("% Gómez Ana".encode("cp1252"), "yes"),
        "Sean OBrien": ("% Seán O'Brien", "yes"),
        "Łucja Sørensen": ("% Lucja Sorensen", "yes"),
        "Eva Sanz": ("% Evaristo Sanz", "no: kb.lp"),
        "Grupo 3": ("", ""),
    }
    put(tmp_path, COURSE)
    for number, (name, (comment, _)) in enumerate(signed.items()):
        start = comment if isinstance(comment, bytes) else comment.encode()
        files = {"kb.lp": start + f"\n{RIGHT}".encode(), "a.py": f"# {name}", "a.lp": "item(1)."}
        put(tmp_path / f"class/{name}_{number}_assignsubmission_file", files)
    flags = ["--reference", tmp_path / "ref.lp", "--instances", tmp_path / "inst", "--jobs=1"]
    lab("grade", "asp", *flags, "--no-sandbox", "--class", tmp_path / "class", "-o", tmp_path / "o")
    found = {
        name: (row["verdict"], row["author named"]) for name, row in rows(tmp_path / "o").items()
    }
    assert found == {name: ("correct", cell) for name, (_, cell) in signed.items()}

"""Right work is found however it is wrapped, and no student vanishes."""

import csv
import io
import random
import tarfile
import zipfile

import pytest
from support import LESSON, posix_only, run

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import archives, likeness, submissions

RIGHT = LESSON.read_bytes()
NOISE = random.Random(0).randbytes(50_000)
DEFLATE64 = 9


def zipped(files, deflate64=None):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        if deflate64:
            archive.getinfo(deflate64).compress_type = DEFLATE64
    return stream.getvalue()


def tarred(files, mode="w:gz"):
    """Return a tar file, in which text stands for a link to it."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=mode) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, str):
                entry.type = tarfile.SYMTYPE
                entry.linkname = content
                archive.addfile(entry)
            else:
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


def damaged(content):
    middle = len(content) // 2
    return content[:middle] + bytes(20) + content[middle + 20 :]


def unpacked(submission, root):
    notes = submissions.unpack(submission, str(root))
    files = [path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()]
    return sorted(files), notes


@pytest.fixture
def unpack(write, tmp_path):
    def of_file(name, content):
        return unpacked(submissions.single(str(write(name, content))), tmp_path / "root")

    return of_file


@pytest.mark.parametrize("name", ["a.zip", "a.rar", "a.tar.gz", "a", "a.pdf"])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_known_by_its_content(name, pack, unpack):
    assert unpack(name, pack({"kb.lp": RIGHT})) == ([f"{name}/kb.lp"], [])


def test_documents_and_libraries_stay_whole(unpack):
    files = {"a.docx": zipped({"[Content_Types].xml": ""}), "b.jar": zipped({"B.class": ""})}
    files["zeros"] = bytes(2000)
    assert unpack("a", tarred(files, "w")) == (["a/a.docx", "a/b.jar", "a/zeros"], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"bad": "x", "kb.lp": RIGHT}, deflate64="bad"), "compression method"),
        (damaged(zipped({"bad": NOISE, "kb.lp": RIGHT})), "CRC"),
        (zipped({"../bad": "", "kb.lp": RIGHT}), "points outside"),
        (zipped({"/bad": "", "kb.lp": RIGHT}), "points outside"),
        (zipped({"bad" * 100: "", "kb.lp": RIGHT}), "badbad"),
        (zipped({"kb.lp": RIGHT, "kb.lp/bad": ""}), "cannot be unpacked"),
        (zipped({"bad": b"Rar!\x1a\7\0", "kb.lp": RIGHT}), "RAR"),
        (tarred({"bad": "/nowhere", "kb.lp": RIGHT}), "a link"),
        (zipped({"bad.tar.xz": damaged(tarred({"x": NOISE}, "w:xz")), "kb.lp": RIGHT}), "cannot"),
        (zipped({"bad.tgz": damaged(tarred({"x": NOISE})), "kb.lp": RIGHT}), "cannot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_member_costs_only_itself(content, cause, unpack):
    files, (note,) = unpack("a", content)
    assert files == ["a/kb.lp"]
    assert "bad" in note and cause in note


def test_a_tar_file_that_is_cut_short_keeps_its_beginning(unpack):
    files, notes = unpack("a", tarred({"kb.lp": RIGHT, "x": NOISE}, "w")[:30_000])
    assert files == ["a/kb.lp"] and notes


@pytest.mark.parametrize("folder", ["env/", "p/any name/", ""])
def test_an_environment_is_no_part_of_the_work(folder, unpack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 2)  # nor does it count
    files = {"bin/python": "/nowhere/python3", "lib/six.py": b"", "pyvenv.cfg": b""}
    files = {folder + name: content for name, content in files.items()}
    assert unpack("a", tarred(files | {"maze.py": b""})) == (["a/maze.py"], [])


@pytest.mark.parametrize(("limit", "most"), [("MAX_FILES", 3), ("MAX_BYTES", 5000)])
def test_the_limits_hold_within_a_disguised_archive(limit, most, unpack, monkeypatch):
    monkeypatch.setattr(archives, limit, most)
    with pytest.raises(PuzzleError, match="size limit"):
        unpack("a", zipped({"b": tarred(dict.fromkeys("xyz", bytes(3000)))}))


@posix_only
def test_a_folder_loses_its_environment_and_its_links(write, tmp_path):
    (tmp_path / "work/env").mkdir(parents=True)
    for name in ("work/env/pyvenv.cfg", "work/env/six.py", "work/maze.py", "elsewhere.py"):
        write(name, "")
    for name in ("work/env/python", "work/link.py"):
        (tmp_path / name).symlink_to(tmp_path / "elsewhere.py")
    files, (note,) = unpacked(submissions.of_folder(str(tmp_path / "work")), tmp_path / "root")
    assert files == ["maze.py"] and note.startswith("link.py is left out")


def test_names_from_spanish_windows(write):
    content = zipped({"Xlvaro PeXa/kb.lp": "", "b/kb.lp": ""})
    download = write("c.zip", content.replace(b"Xlvaro PeXa", "Álvaro Peña".encode("cp850")))
    assert [one.name for one in submissions.of_class(str(download), "kb")] == ["b", "Álvaro Peña"]


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("wrapper", ["", "download/"])
def test_no_student_vanishes(wrapper, is_zipped, write, tmp_path):
    names = [".A_1_assignsubmission_file/kb.lp", "B_2_assignsubmission_file_/", ".c/kb.lp"]
    names += [".d.lp", "E_3_assignsubmission_file_kb.lp", ".DS_Store"]
    place = write("c.zip", zipped({wrapper + name: "" for name in names} | {"stray.txt": ""}))
    if not is_zipped:
        with zipfile.ZipFile(place) as archive:
            archive.extractall(tmp_path / "class")
        place = tmp_path / "class"
    assert {one.name: one.prefix for one in submissions.of_class(str(place), "kb")} == {
        ".A": ".A_1_assignsubmission_file",
        "B": "B_2_assignsubmission_file",
        "E": "E_3_assignsubmission_file",
        ".c": "",
        ".d.lp": "",
        "stray.txt": "",
    }


def test_a_group_is_a_beginning_that_has_the_same_files_throughout():
    names = ["G-1-A", "G-1-B-C", "G-2-D", "G-2-E", "G-3-F", "H-A", "H-B"]
    contents = ["same", "same", "same", "same", "other", "one", "another"]
    assert likeness.groups(names, contents) == ["G-1", "G-1", "G-2", "G-2", "", "", ""]


def test_a_class_in_all_its_wrappings(write, tmp_path):
    lax = RIGHT.replace(b":- black(P), straight(P).", b"")
    download = {
        "/": "",
        "../stray.lp": "",
        "G-A_1_assignsubmission_file_/a.zip": zipped({"/": "", "kb.lp": RIGHT, "README.md": ""}),
        ".C_3_assignsubmission_file_/a.zip": tarred({"kb.lp": lax, "README.txt": b"x"}),
        "D_4_assignsubmission_file_/a.tar.xz": damaged(tarred({"kb.lp": NOISE}, "w:xz")),
    }
    download["G-B_2_assignsubmission_file_/a.zip"] = download["G-A_1_assignsubmission_file_/a.zip"]
    run("lab", "grade", "masyu", "--class", write("c.zip", zipped(download)), "-o", tmp_path / "o")
    with open(tmp_path / "o/marks.csv", encoding="utf-8-sig", newline="") as table:
        rows = {row["submission"]: row for row in csv.DictReader(table)}
    assert {name: (row["verdict"], row["README.txt"]) for name, row in rows.items()} == {
        "G-A": ("correct", "README.md"),
        "G-B": ("correct", "README.md"),
        ".C": ("faulty", "yes"),
        "D": ("error", "no"),
        "../stray.lp": ("error", "no"),
    }
    assert [rows[name]["similar to"] for name in ("G-A", "G-B", ".C")] == [".C", ".C", "G-A; G-B"]
    assert "points outside" in rows["../stray.lp"]["notes"]


@pytest.mark.parametrize(("kind", "name"), [("masyu", "work"), ("hourmaze", "work.rar")])
def test_an_archive_as_an_argument(kind, name, write):
    result = run("lab", "grade", kind, write(name, zipped({"essay.pdf": "%PDF"})), "--json")
    assert "it holds no" in result.stdout

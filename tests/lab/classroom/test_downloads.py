"""Right work is found however it is wrapped, and no student vanishes."""

import io
import random
import shlex
import stat
import sys
import tarfile
import zipfile

import pytest
from classes import FOREIGN, PYTHON, grade, put, records, rows, zipped
from support import assert_fails, posix_only

from puzzlelab.classroom import archives

RIGHT = FOREIGN.encode()
NOISE = random.Random(0).randbytes(50_000)
DEFLATE64 = 9
FILE = stat.S_IFREG | 0o600
PROGRAM = stat.S_IFREG | 0o700
LINK = stat.S_IFLNK | 0o777
FOLDER = stat.S_IFDIR | 0o755


def as_zip(files, modes={}, deflate64=None):  # noqa: B006
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = modes.get(name, FILE) << 16
            archive.writestr(entry, content)
        if deflate64:
            archive.getinfo(deflate64).compress_type = DEFLATE64
    return stream.getvalue()


def as_tar(files, modes={}, compression="gz"):  # noqa: B006
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            mode = modes.get(name, FILE)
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


def damaged(content):
    middle = len(content) // 2
    return content[:middle] + bytes(20) + content[middle + 20 :]


both_formats = pytest.mark.parametrize("pack", [as_zip, as_tar])


@pytest.fixture
def unpack(tmp_path):
    """Grade some files, and return those that a build finds, and the notes on unpacking them."""

    def unpack(files):
        put(tmp_path / "work", {**files, "Makefile": ""})
        seen = tmp_path / "seen"
        copy = "import shutil, sys; shutil.copytree('.', sys.argv[1]); sys.exit(1)"
        build = shlex.join([*PYTHON, "-c", copy, str(seen)])
        (record,) = records(grade(tmp_path, "work", "--build", build, "--json"))
        found = [path.relative_to(seen).as_posix() for path in seen.rglob("*") if path.is_file()]
        notes = [note for note in record["notes"] if " half" not in note]
        return sorted(set(found) - {"Makefile"}), notes

    return unpack


# Archives.


def test_an_archive_is_known_by_its_content(unpack):
    work = {"kb.lp": RIGHT}
    packed = [as_zip(work), *(as_tar(work, compression=one) for one in ("", "gz", "xz", "bz2"))]
    files = {}
    for number, content in enumerate(packed):
        for suffix in (".zip", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.xz", "", ".pdf"):
            files[f"{number}{suffix}"] = content
    assert unpack(files) == (sorted(f"{name}/kb.lp" for name in files), [])


def test_documents_and_libraries_stay_whole(unpack):
    files = {"a.docx": zipped({"[Content_Types].xml": ""}), "b.jar": zipped({"B.class": ""})}
    files["zeros"] = bytes(2000)
    packed = as_tar(files, compression="")
    assert unpack({"a": packed}) == (["a/a.docx", "a/b.jar", "a/zeros"], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_zip({"bad": "x", "kb.lp": RIGHT}, deflate64="bad"), "compression method"),
        (damaged(zipped({"bad": NOISE, "kb.lp": RIGHT})), "CRC"),
        (zipped({"bad" * 100: "", "kb.lp": RIGHT}), "badbad"),
        (zipped({"kb.lp": RIGHT, "kb.lp/bad": ""}), "cannot be unpacked"),
        (zipped({"bad": b"Rar!\x1a\7\0", "kb.lp": RIGHT}), "RAR"),
        (zipped({"bad.zip": b"no archive", "kb.lp": RIGHT}), "is no zip or tar"),
        (zipped({"bad.tar": b"no archive", "kb.lp": RIGHT}), "is no zip or tar"),
        (zipped({"bad.rar": b"no archive", "kb.lp": RIGHT}), "is no zip or tar"),
        (zipped({"bad.tar.xz": damaged(as_tar({"x": NOISE}, {}, "xz")), "kb.lp": RIGHT}), "cannot"),
        (zipped({"bad.tgz": damaged(as_tar({"x": NOISE})), "kb.lp": RIGHT}), "cannot"),
    ],
    ids=range(10),
)
def test_a_bad_member_costs_only_itself(content, cause, unpack):
    files, (note,) = unpack({"a": content})
    assert files == ["a/kb.lp"]
    assert "bad" in note and cause in note


@both_formats
def test_only_regular_files_are_unpacked_and_none_outside(pack, unpack):
    files = {"src/": b"", "./src/año.lp": b"a.", "__MACOSX/x": b"", ".hidden": b""}
    files |= {"../x": b"", "/y": b"", "C:/z": b"", "src/link": b"../../x", "venv/python": b"/x"}
    modes = {"src/": FOLDER, "src/link": LINK, "venv/python": LINK}
    found, notes = unpack({"a": pack(files, modes)})
    assert found == ["a/src/año.lp"]
    assert ["points outside" in note for note in notes] == [True, True, True, False]
    assert notes[-1].startswith("a/src/link is left out, as it is a link")


@posix_only
@both_formats
def test_only_a_program_is_executable(pack, unpack, tmp_path):
    unpack({"a": pack({"run": b"", "text": b""}, {"run": PROGRAM}), "loose": b""})
    paths = [tmp_path / "seen" / name for name in ("a/run", "a/text", "loose")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o755, 0o644, 0o644]


def test_a_tar_file_that_is_cut_short_keeps_its_beginning(unpack):
    files, notes = unpack({"a": as_tar({"kb.lp": RIGHT, "x": NOISE}, compression="")[:30_000]})
    assert files == ["a/kb.lp"] and notes


def test_archives_are_unpacked_four_deep(unpack):
    content = b"innermost"
    for _ in range(4):
        content = zipped({"a.zip": content})
    files, (note,) = unpack({"a.zip": content})
    assert files == ["a.zip/a.zip/a.zip/a.zip/a.zip"] and note.endswith("at most 4 deep")


@pytest.mark.parametrize("folder", ["env/", "p/any name/", ""])
def test_an_environment_is_no_part_of_the_work(folder, unpack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 3)  # nor does it count
    files = {folder + name: b"/x" for name in ("bin/python", "lib/six.py", "pyvenv.cfg")}
    packed = as_tar(files | {"maze.py": b""}, {folder + "bin/python": LINK})
    assert unpack({"a": packed}) == (["a/maze.py"], [])


@posix_only
def test_a_folder_loses_its_environment_and_its_links(unpack, tmp_path):
    put(tmp_path, {"work/env/pyvenv.cfg": "", "work/env/six.py": "", "elsewhere.py": ""})
    for name in ("work/env/python", "work/link.py"):
        (tmp_path / name).symlink_to(tmp_path / "elsewhere.py")
    files, (note,) = unpack({"maze.py": ""})
    assert files == ["maze.py"] and note.startswith("link.py is left out")


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
def test_the_limits_are_exact_and_hold_within_a_disguised_archive(limit, tmp_path, monkeypatch):
    inner = as_tar({"x": bytes(3000), "y": bytes(3000)})
    outer = zipped({"b": inner})
    put(tmp_path, {"a": outer})
    total = 4 if limit == "MAX_FILES" else len(outer) + len(inner) + 6000
    monkeypatch.setattr(archives, limit, total)
    assert "it holds no program" in grade(tmp_path, "a", "--json").stdout
    monkeypatch.setattr(archives, limit, total - 1)
    words = "200 MB or 3 files" if limit == "MAX_FILES" else "0 MB or 10,000 files"
    assert f"size limit of {words}" in grade(tmp_path, "a", "--json").stdout


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_no_name_costs_a_file(platform, unpack, monkeypatch):
    on_windows = {"why?.txt": "why_.txt", "C:a\r": "C_a_", "end.": "end_", "CON": "_CON"}
    on_windows |= {"aux.tar.lp": "_aux.tar.lp", "com1 .lp": "_com1 .lp", "12:30/a": "12_30/a"}
    on_windows |= {"old./b": "old_/b", "console año.lp": "console año.lp"}
    content = zipped(dict.fromkeys([*on_windows, "Icon\r"], ""))
    monkeypatch.setattr(archives, "sys", type("System", (), {"platform": platform}))
    files, notes = unpack({"a": content})
    names = on_windows.values() if platform == "win32" else on_windows
    assert files == sorted(f"a/{name}" for name in names)
    assert len(notes) == (6 if platform == "win32" else 0)


def test_a_file_that_replaces_another_is_noted(unpack):
    twin = "KB.lp" if sys.platform == "win32" else "./kb.lp"
    _, (note,) = unpack({"a": zipped({"kb.lp": "a.", twin: "b."})})
    assert "replaced an earlier file" in note


def with_names_in(encoding, files, is_flagged):
    """A zip file whose names are in this encoding, with or without the flag that says UTF-8."""
    written = {name: name.encode(encoding) for name in files}
    dummies = {}
    for letter, name in zip("QRSTU", files, strict=False):
        start = "é" if is_flagged else "ee"
        dummies[name] = start + letter * (len(written[name]) - 2)
    content = zipped({dummies[name]: text for name, text in files.items()})
    for name in files:
        content = content.replace(dummies[name].encode(), written[name])
    return content


@pytest.mark.parametrize("is_flagged", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_are_read_whatever_the_flag_says(encoding, is_flagged, tmp_path):
    inner = with_names_in(encoding, {"año.lp": FOREIGN, "léeme.pdf": "", "x.pdf": ""}, is_flagged)
    students = {"Álvaro Peña/práctica": inner, "Óscar/a.lp": FOREIGN, "Bea/a.lp": FOREIGN}
    put(tmp_path, {"c.zip": with_names_in(encoding, students, is_flagged)})
    found = records(grade(tmp_path, "--class=c.zip", "--json"))
    assert [record["file"] for record in found] == ["Bea", "Álvaro Peña", "Óscar"]
    assert {record["verdict"] for record in found} == {"unchecked"}
    assert "práctica/año.lp" in found[1]["notes"][-1]


# Downloads.


def as_download(files, is_zipped):
    if is_zipped:
        return {"class": zipped(files)}
    return {f"class/{name}": content for name, content in files.items()}


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("wrapper", ["", "download/"])
def test_every_moodle_naming_and_no_student_vanishes(wrapper, is_zipped, tmp_path):
    names = {  # with the name in marks.csv, the number, and the file that is found
        "Peña, Á_11_assignsubmission_file_kb.lp": ("Peña, Á", "11", "kb.lp"),
        "B_x_12_assignsubmission_file_/src/kb.lp": ("B_x", "12", "src/kb.lp"),
        "C_13_assignsubmission_file/kb.lp": ("C (13)", "13", "kb.lp"),
        "C_14_assignsubmission_file/kb.lp": ("C (14)", "14", "kb.lp"),
        "Default group_assignsubmission_file/kb.lp": ("Default group", "", "kb.lp"),
        ".A_1_assignsubmission_file/kb.lp": (".A", "1", "kb.lp"),
        "Empty_2_assignsubmission_file_/": ("Empty", "2", ""),
        ".c/kb.lp": (".c", "", "kb.lp"),
        ".d.lp": (".d.lp", "", "_.d.lp"),
    }
    others = ["Peña, Á_11_assignsubmission_file_README.txt", "__MACOSX/._x", ".DS_Store"]
    files = {wrapper + name: FOREIGN if name in names else "" for name in [*names, *others]}
    files["stray.pdf"] = ""
    put(tmp_path, as_download(files, is_zipped))
    grade(tmp_path, "--class=class", "-o", "out")
    found = rows(tmp_path / "out")
    assert found.keys() == {name for name, _, _ in names.values()} | {"stray.pdf"}
    for name, number, file in names.values():
        assert found[name]["id"] == number
        assert (f"gives a maze to {file};" if file else "it holds no") in found[name]["notes"]
    assert found["Peña, Á"]["README.txt"] == "yes"


@pytest.mark.parametrize("is_zipped", [True, False])
def test_a_group_is_a_beginning_that_has_the_same_files_throughout(is_zipped, tmp_path):
    names = ["G-1-A", "G-1-B-C", "G-2-D", "G-2-E", "G-3-F", "H-A", "H-B"]
    texts = ["same", "same", "same", "same", "other", "one", "another"]
    files = {}
    for number, (name, text) in enumerate(zip(names, texts, strict=True)):
        files[f"{name}_{number}_assignsubmission_file_a.pdf"] = text
    put(tmp_path, as_download(files, is_zipped))
    notes = [" ".join(one["notes"]) for one in records(grade(tmp_path, "--class=class", "--json"))]
    groups = [note.partition("work of group ")[2].partition(",")[0] for note in notes]
    assert groups == ["G-1", "G-1", "G-2", "G-2", "", "", ""]


def test_a_download_that_points_outside_is_refused(tmp_path):
    put(tmp_path, {"c.zip": zipped({"../a.lp": RIGHT})})
    assert_fails(grade(tmp_path, "--class=c.zip", "-o", "out"), 2, "outside")

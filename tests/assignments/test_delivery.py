"""The packs, unzipped anywhere, and scripts that were moved or copied."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from in_process import call
from support import DOM1, EXAMPLES, FACTS02, MASYU02, ROOT, SOL1, SOLUTION02, assert_fails
from without_workers import on_two_masyu_boards

NAMES = 'Begoña O\'Neil *% """ {x} coding: none,\n:- #true. B\\'
ONE_LINE = " ".join(NAMES.split())


def alone(folder, *words):
    """With clingo importable and nothing else: -S keeps an installed project out of sight."""
    import _cffi_backend
    import clingo

    library = folder.parent / "library"
    if not library.exists():
        library.mkdir()
        shutil.copy(_cffi_backend.__file__, library)
        shutil.copytree(clingo.__path__[0], library / "clingo")
        for dlls in Path(clingo.__path__[0]).parent.glob("clingo.libs"):  # Windows' wheel has them
            shutil.copytree(dlls, library / dlls.name)
    command = [sys.executable, "-S", *map(str, words)]
    env = {"PYTHONPATH": str(library)}
    if sys.platform == "win32":  # Python needs this to start there
        env["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def unpacked(kind, tmp_path, *flags):
    packed = call("lab", "pack", kind, *flags, "--authors", NAMES, "-o", tmp_path / "p.zip")
    assert packed.returncode == 0
    folder = tmp_path / "Práctica 1.2"
    zipfile.ZipFile(tmp_path / "p.zip").extractall(folder)
    for path in [*folder.rglob("*.py"), *folder.rglob("*.lp"), folder / "README.txt"]:
        assert any(ONE_LINE in line for line in path.read_text("utf-8").splitlines()[:4]), path
    return folder


def test_the_hour_maze_pack(tmp_path):
    folder = unpacked("hourmaze", tmp_path)
    for words in ("hourmaze", "hourmaze.py", "hourmaze --asp", "hourmaze --time-limit=60"):
        result = alone(folder, *words.split(), "dom1.txt")
        assert (result.returncode, result.stdout, result.stderr) == (0, SOL1, ""), words
    assert "hour(4,1,4)" in alone(folder, "-m", "clingo", "hourmaze.lp", "inst.lp").stdout
    assert (folder / "dom1.txt").read_text() == DOM1.read_text()
    assert (folder / "inst.lp").read_text().endswith((EXAMPLES / "inst.lp").read_text())
    assert not (folder / "puzzlecore/picture").exists()


def test_the_masyu_pack(tmp_path):
    folder = unpacked("masyu", tmp_path)
    assert alone(folder, "encode.py", "masyu02.txt", "masyu02.lp").returncode == 0
    assert (folder / "masyu02.lp").read_text() == FACTS02
    for flags in ([], ["--time-limit=60"]):
        result = alone(folder, "decode.py", "masyuKB.lp", "masyu02.lp", *flags)
        assert (result.returncode, result.stdout, result.stderr) == (0, SOLUTION02, "")
    assert alone(folder, "display.py", "masyuKB.lp", "masyu02.lp", "drawmasyu.lp").returncode == 0
    assert (folder / "drawmasyu.svg").read_text().count("<circle") == 18
    assert not (folder / "puzzlecore/sat").exists()


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("hourmaze", {"hourmaze.py", "hourmaze.lp", "dom1.txt", "inst.lp", "README.txt"}),
        ("masyu", {"masyuKB.lp", "masyu02.txt", "masyu02.lp", "README.txt"}),
    ],
)
def test_a_plain_pack_is_a_few_files_and_names_no_other(kind, names, tmp_path):
    folder = unpacked(kind, tmp_path, "--plain")
    assert {path.name for path in folder.iterdir()} == names
    for path in folder.iterdir():
        text = path.read_text("utf-8")
        assert set(re.findall(r"\w+\.(?:py|lp|txt|md|cnf)\b", text)) <= names, path
        assert not re.search("puzzlelab|puzzlecore|hourmaze-masyu", text), path


def test_the_plain_maze_pack_does_what_its_readme_says(tmp_path):
    folder = unpacked("hourmaze", tmp_path, "--plain")
    assert alone(folder, "hourmaze.py", "dom1.txt").stdout == SOL1
    (folder / "inst.lp").write_text(alone(folder, "hourmaze.py", "dom1.txt", "--facts").stdout)
    assert "hour(4,1,4)" in alone(folder, "-m", "clingo", "hourmaze.lp", "inst.lp").stdout


def test_the_plain_masyu_pack_does_what_its_readme_says_and_is_marked_correct(tmp_path):
    folder = unpacked("masyu", tmp_path, "--plain")
    assert (folder / "masyu02.lp").read_text("utf-8").endswith(FACTS02)
    assert "seg(0,1)" in alone(folder, "-m", "clingo", "0", "masyuKB.lp", "masyu02.lp").stdout
    with on_two_masyu_boards():
        graded = call("lab", "grade", "masyu", tmp_path / "p.zip", "-o", tmp_path / "marks")
    assert graded.returncode == 0, graded.stdout
    assert ",correct," in (tmp_path / "marks/marks.csv").read_text("utf-8")


def test_the_assignments_work_without_the_lab_and_under_any_folder_name(tmp_path):
    folder = tmp_path / "project"
    shutil.copytree(ROOT / "puzzlecore", folder / "puzzlecore")
    shutil.copytree(ROOT / "masyu", folder / "mi práctica.2")
    for name in ("hourmaze.py", "hourmaze.lp"):
        shutil.copy(ROOT / name, folder)
    assert alone(folder, "-c", "import puzzlelab").returncode == 1
    assert alone(folder, "-m", "puzzlecore.hourmaze", DOM1, "--asp").stdout == SOL1
    scripts = folder / "mi práctica.2"
    assert (
        alone(folder, scripts / "decode.py", scripts / "masyuKB.lp", MASYU02).stdout == SOLUTION02
    )


@pytest.mark.parametrize("script", ["masyu/encode.py", "masyu/display.py", "masyu"])
def test_a_script_copied_away_says_what_it_needs(script, tmp_path):
    folder = tmp_path / "copy"
    if script == "masyu":
        shutil.copytree(ROOT / script, folder)
    else:
        folder.mkdir()
        shutil.copy(ROOT / script, folder)
    name = "decode.py" if script == "masyu" else script.split("/")[-1]
    assert_fails(alone(folder, name, "x"), 3, name, "folder")


def test_names_are_required(tmp_path):
    assert_fails(
        call("lab", "pack", "masyu", "--authors", " ", "-o", tmp_path / "a.zip"), 2, "empty"
    )
    assert_fails(call("lab", "pack", "masyu", "--authors", "A", "-o", tmp_path / "a.lp"), 2, ".zip")

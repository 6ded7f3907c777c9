"""What Windows needs: paths outside ASCII, wildcards, and UTF-8 whatever the code page."""

import os
import subprocess
import sys

import pytest
from in_process import call
from support import COMMANDS, DOM1, KB, MASYU02, ROOT, SOLUTION02, assert_fails, run
from without_workers import on_two_masyu_boards


@pytest.fixture(params=["práctica 1", "課題 1"])
def folder(request, tmp_path):
    """A folder that holds a knowledge base in two files, and the temporary folder."""
    folder = tmp_path / request.param
    (folder / "temp").mkdir(parents=True)
    (folder / "kb.lp").write_text('#include "rules.lp".')
    (folder / "rules.lp").write_bytes(KB.read_bytes())
    return folder


def test_decode_includes(folder):
    for program in ("kb.lp", folder / "kb.lp"):
        result = run("decode", program, MASYU02, cwd=folder, env={"TMPDIR": folder / "temp"})
        assert (result.stdout, result.stderr) == (SOLUTION02, "")


def test_a_message_names_the_included_file(folder):
    (folder / "rules.lp").write_text("a.\np(X).")
    result = run("decode", folder / "kb.lp", MASYU02, env={"TMPDIR": folder / "temp"})
    assert_fails(result, 2, f"{folder / 'rules.lp'}:2:1: unsafe variables X")


@pytest.mark.parametrize("folder", ["práctica 1"], indirect=True)
def test_display_why_and_grade_include(folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TMPDIR", str(folder / "temp"))  # for the workers
    monkeypatch.setattr("tempfile.tempdir", str(folder / "temp"))
    program = folder / "kb.lp"
    for words in (
        ["display", program, MASYU02, ROOT / "masyu/drawmasyu.lp", "-o", "loop.svg"],
        ["lab", "why", MASYU02, "--program", program],
        ["lab", "grade", "masyu", program],
    ):
        with on_two_masyu_boards():
            result = call(*words)
        assert result.returncode == 0, result.stdout + result.stderr
    assert "<svg" in (folder / "loop.svg").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands wildcards")
def test_commands_expand_wildcards(write, tmp_path):
    write("dom1.txt", DOM1.read_bytes())
    write("dom2.txt", DOM1.read_bytes())
    write("kb.lp", KB.read_bytes())
    for verb in ("solve", "rate"):
        result = run("lab", verb, "dom?.txt", "--json", cwd=tmp_path)
        assert (result.returncode, len(result.stdout.splitlines())) == (0, 2), result.stdout
    assert run("lab", "draw", "dom*", "-o", "all.html", cwd=tmp_path).returncode == 0
    assert run("lab", "why", MASYU02, "--program", "*.lp", cwd=tmp_path).returncode == 0
    assert run("decode", "*.lp", MASYU02, cwd=tmp_path).stdout == SOLUTION02
    assert_fails(run("lab", "solve", "none*.txt", cwd=tmp_path), 2, "No such file")


@pytest.mark.parametrize("name", ["hourmaze", "decode"])
def test_notes_are_utf8_with_line_feeds(name):
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    errors = subprocess.run([*COMMANDS[name], "ñ→.txt"], env=env, capture_output=True).stderr
    assert errors.startswith("ñ→.txt: ".encode()) and b"\r" not in errors

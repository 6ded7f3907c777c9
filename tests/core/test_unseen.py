"""What no command shows cheaply: spared work, a table, and what only Windows would notice."""

import os

import pytest
from in_process import call
from support import EXAMPLES, FACTS02, KB, ROOT

import puzzlelab as lab
from puzzlecore.asp import slips, sources
from puzzlecore.command.arguments import expand_wildcards
from puzzlecore.picture import shapes

LINK = "https://puzz.link/p?masyu/3/3/000"


def test_a_clean_instance_needs_no_syntax_tree(write, monkeypatch):
    monkeypatch.delattr(slips, "survey")
    masyu = KB, write("i.lp", FACTS02 + "board_rows(6).")
    maze = ROOT / "hourmaze.lp", EXAMPLES / "inst.lp"
    for words in (
        ["decode", *masyu],
        ["display", *masyu, ROOT / "masyu/drawmasyu.lp"],
        ["display", *maze, EXAMPLES / "drawing/drawmaze.lp"],
    ):
        result = call(*words, "-o", "-")
        assert (result.returncode, result.stderr) == (0, "")
    assert str(lab.parse(FACTS02)).startswith("1 . .")
    assert str(lab.parse("columns(6). rows(4). clue(1,1,1). wall_right(1,3).")).split()[2] == "1"


def test_colours_are_pygames():
    pygame = pytest.importorskip("pygame", reason="the extra 'window' is not installed")
    for name, (red, green, blue, _) in pygame.colordict.THECOLORS.items():
        assert shapes.color(name) == f"#{red:02x}{green:02x}{blue:02x}"


@pytest.mark.parametrize("name", ["práctica 1", "課題 1"])
def test_clingo_is_handed_no_path_outside_ascii(name, write, tmp_path, monkeypatch):
    temporary = tmp_path / name / "temp"
    temporary.mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    main = write(f"{name}/kb.lp", '#include "rules.lp".')
    write(f"{name}/rules.lp", KB.read_bytes())
    before = os.getcwd()
    with sources.staged([sources.read(str(main))]) as stage:
        assert "".join(stage.texts).isascii()
    assert os.getcwd() == before
    assert not list(temporary.iterdir())


def test_wildcards(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b2.txt", "b1.txt", "b10.txt", "[b]1.lp", "b1.lp"):
        write(name, "")
    assert expand_wildcards(["b?.txt", "[b]*.lp"]) == ["b1.txt", "b2.txt", "[b]1.lp"]
    kept = ["-", LINK, "none*.txt", "[b]1.lp"]
    assert expand_wildcards(kept) == kept

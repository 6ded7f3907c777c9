"""Published puzzles, and the files of `inputs` and `formats` beside them. Needs PUZZLE_CORPUS."""

import csv
import json
from itertools import product

import pytest
from in_process import call
from support import (
    KB,
    ROOT,
    SOL1,
    SOLUTION02,
    answer_sets,
    assert_fails,
    needs,
    run,
    shown_by_clingo,
)

import puzzlelab as lab


def found(folder, pattern):
    paths = sorted(folder.glob(pattern))
    assert paths, f"nothing at {folder / pattern}"
    return paths


def facts(path):
    return call("lab", "convert", path, "--to=facts").stdout


def trimmed(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.mark.parametrize("route", [[], ["--asp"]])
def test_mazes(corpus, route):
    for path in found(corpus, "hourmaze/course/dom*") + found(corpus, "hourmaze/unique/*.txt"):
        result = call("hourmaze", path, *route)
        if path.name == "dom04.txt":
            assert (result.returncode, "more than one" in result.stderr) == (0, True)
        else:
            is_course = path.name.startswith("dom")
            known = (
                path.with_name(path.name.replace("dom", "sol"))
                if is_course
                else path.with_suffix(".sol")
            )
            assert (result.stdout, result.stderr) == (known.read_text(), "")


@pytest.mark.parametrize("route", [[], ["--asp"]])
def test_traps_and_ladder(corpus, route):
    for path in found(corpus, "hourmaze/traps/*") + found(corpus, "hourmaze/ladder/0[1-3]*"):
        assert call("hourmaze", path, *route).returncode == ("unsolvable" in path.name), path


@pytest.mark.parametrize("clingo", [pytest.param("binary", marks=needs("clingo")), "package"])
def test_plain_clingo_counts(corpus, clingo, write):
    def count(rules, puzzle):
        if clingo == "package":
            return len(shown_by_clingo(rules.read_text() + facts(puzzle)))
        return len(answer_sets(["clingo"], rules, write("i.lp", facts(puzzle))))

    for path in found(corpus, "hourmaze/course/dom*") + found(corpus, "hourmaze/unique/*.txt"):
        assert count(ROOT / "hourmaze.lp", path) == 1 + ("dom04" in path.name)
    for path in found(corpus, "masyu/course/masyu*"):
        assert count(KB, path) == (14 if path.stem == "masyu00" else 1)


def test_course_masyu_byte_for_byte(corpus):
    for known in found(corpus, "masyu/course/sol*"):
        result = run("decode", KB, known.with_name(known.name.replace("sol", "masyu")))
        assert (result.stdout.encode(), result.stderr) == (known.read_bytes(), "")


@pytest.mark.parametrize("folder", ["janko", "puzzle-masyu"])
def test_published_masyu(corpus, folder):
    lines = run("lab", "solve", corpus / "masyu" / folder, "--json").stdout.splitlines()
    assert len(lines) == len(found(corpus / "masyu" / folder, "*.sol"))
    for record in map(json.loads, lines):
        known = (corpus / record["file"]).with_suffix(".sol").read_text()
        assert (record["verdict"], trimmed(record["solution"])) == ("unique", trimmed(known))


@pytest.mark.parametrize("size", ["8x8", "10x10", "15x15"])
def test_the_score_puts_hard_above_easy(corpus, size):
    def scores(level):
        paths = found(corpus, f"masyu/puzzle-masyu/{size}_{level}_*.txt")
        return [lab.rate(lab.load(path)).score for path in paths]

    pairs = list(product(scores("hard"), scores("easy")))
    assert sum(hard > easy for hard, easy in pairs) >= 0.95 * len(pairs)


def test_published_puzzles_seldom_need_search(corpus):
    boards = [lab.rate(lab.load(path)) for path in found(corpus, "masyu/janko/*_1[02]x1[02].txt")]
    assert sum(rating.searches > 0 for rating in boards) <= 0.015 * len(boards)
    for maze in map(lab.load, found(corpus, "hourmaze/course/dom*")):
        assert bool(lab.rate(maze).searches) == (lab.count(maze) > 1)


def test_files_that_other_people_wrote(corpus):
    if not (folder := corpus.parent / "inputs/found").is_dir():
        pytest.skip("no folder `inputs` beside the corpus")
    lines = (folder / "expected.tsv").read_text("utf-8").splitlines()[1:]
    for name, result, _ in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if result == "refused":
            with pytest.raises(lab.PuzzleError, match=name):
                lab.load(folder / name)
        elif result == "warned":
            assert "blanks may be lost" in lab.why(lab.load(folder / name)).text
        else:
            assert lab.load(folder / name) == lab.load(folder / result), name


@pytest.mark.parametrize(
    ("kind", "solve", "read", "expected"),
    [
        ("hourmaze", ["hourmaze"], ["hourmaze"], SOL1),
        ("masyu", ["decode", KB], ["encode"], SOLUTION02),
    ],
    ids=["hourmaze", "masyu"],
)
def test_saved_files(corpus, kind, solve, read, expected):
    folder = corpus.parent / "inputs" / kind
    if not folder.is_dir():
        pytest.skip("no folder `inputs` beside the corpus")
    for path in found(folder, "same/*"):
        assert call(*solve, path).stdout == expected, path
        assert lab.load(path).kind == kind
    for path in found(folder, "refused/*"):
        assert_fails(call(*read, path, *["-"] * (kind == "masyu")), 2, path.name)


def test_other_tools_files(corpus):
    folder = corpus.parent / "formats"
    if not folder.is_dir():
        pytest.skip("no folder `formats` beside the corpus")
    for suffix, name in ((".url", "puzzlink"), (".id", "pearl"), (".pzprv3", "pzprv3")):
        for path in found(folder, f"*/*{suffix}"):
            puzzle = lab.load(path)
            assert puzzle == lab.load(path.with_suffix(".txt"))
            written = call("lab", "convert", path, "--to", name).stdout
            assert written.split("/")[-3:] == path.read_text().split("/")[-3:]


@pytest.mark.parametrize(
    ("name", "verb", "words"),
    [
        ("never-fires", ["why", ROOT / "masyu/masyu02.txt", "--program"], "never-fires.lp:13 "),
        ("wraps-around", ["why", ROOT / "masyu/masyu02.txt", "--program"], "wraps-around.lp:3 "),
        ("needs-a-circle", ["grade", "masyu"], "needs-a-circle.lp:13 "),
    ],
)
def test_a_beginners_lax_line_is_named(name, verb, words, corpus):
    if not (path := corpus.parent / f"inputs/beginners/masyu/{name}.lp").is_file():
        pytest.skip(f"there is no {path}")
    assert words in run("lab", *verb, path).stdout

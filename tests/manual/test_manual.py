import re
import shutil
import subprocess
import sys

import pytest
from support import DOM1, KB, MASYU02, ROOT, SOL1, SOLUTION02, posix_only, run
from transcripts import PAGES, rerun


def steady(page):
    """Without the times, and without which clasp this machine has."""
    return re.sub(r" *\d+\.\d+|solver: .*", "", page)


@posix_only
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_transcripts(page, tmp_path):
    assert steady(rerun(page, tmp_path)) == steady(page.read_text("utf-8"))


@pytest.mark.parametrize(
    ("page", "rules"), [("hourmaze.md", ROOT / "hourmaze.lp"), ("masyu.md", KB)]
)
def test_quoted_rules_are_the_real_ones(page, rules):
    quoted = re.findall(r"(?m)^.*:- .*\.$", (ROOT / "docs" / page).read_text("utf-8"))
    assert quoted and set(quoted) <= set(rules.read_text().splitlines())


@pytest.mark.parametrize(
    ("picture", "puzzle"), [("hourmaze.svg", "dom3.txt"), ("masyu.svg", "masyu03.txt")]
)
def test_pictures_are_current(picture, puzzle):
    drawn = run("lab", "draw", ROOT / "examples" / puzzle, "--solved", "-o", "-").stdout
    assert sorted(drawn.splitlines()) == sorted((ROOT / "docs" / picture).read_text().splitlines())


def test_the_assignments_work_without_the_lab(tmp_path):
    for name in ("masyu", "puzzlecore"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("hourmaze.py", "hourmaze.lp"):
        shutil.copy(ROOT / name, tmp_path)

    def output(script, *arguments):
        command = [sys.executable, "-E", tmp_path / script, *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path.parent).stdout

    assert output("hourmaze.py", DOM1) == output("hourmaze.py", DOM1, "--asp") == SOL1
    assert output("masyu/decode.py", tmp_path / "masyu/masyuKB.lp", MASYU02) == SOLUTION02

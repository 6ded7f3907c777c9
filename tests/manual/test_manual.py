import doctest
import re

import pytest
from support import KB, LESSON, ROOT, posix_only
from transcripts import PAGES, rerun


def steady(page):
    """Without times, and without which clasp this machine has. Scores stay."""
    times = r"(?m)\d+\.\d+ ?s\b|(?<=\"seconds\": )[\d.]+|^(\S+ +\d+x\d+ +\w+) +\d+\.\d+$"
    return re.sub(times + "|solver: .*", r"\1", page)


def test_only_times_are_left_out_of_a_comparison():
    assert steady("a.txt  6x4  unique   0.03") == steady("a.txt  6x4  unique  10.25")
    assert steady("a.txt  easy  0.29  29  0  0") != steady("a.txt  easy  0.31  29  0  0")


@posix_only
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_transcripts_and_pictures(page, tmp_path):
    for path, text in rerun(page, tmp_path).items():
        assert steady(text) == steady(path.read_text("utf-8"))


def test_the_librarys_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/library.md").read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(page, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize(
    ("page", "files"),
    [
        ("hourmaze.md", [ROOT / "hourmaze.lp"]),
        ("masyu.md", [KB]),
        ("lesson.md", [KB, LESSON, LESSON.with_name("all_pairs.lp")]),
    ],
)
def test_quoted_rules_are_the_real_ones(page, files):
    quoted = re.findall(
        r"(?m)^[^ $].*:- .*\.$|^:- .*\.$", (ROOT / "docs" / page).read_text("utf-8")
    )
    assert quoted and set(quoted) <= {line for f in files for line in f.read_text().splitlines()}


def test_every_page_is_listed_and_every_link_leads_somewhere():
    for page in PAGES[1:]:
        assert f"docs/{page.name}" in PAGES[0].read_text("utf-8")
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), target

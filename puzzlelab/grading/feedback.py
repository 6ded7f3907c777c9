"""What a grade has to tell its author: as text, as JSON, and as a page."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from puzzlelab.debugging.finding import Finding
from puzzlelab.grading.grade import Fault, Grade, Run
from puzzlelab.grading.marking import Mark
from puzzlelab.puzzle import Marks, Puzzle
from puzzlelab.rendering import pictures, text
from puzzlelab.rendering.overlay import Overlay, pointing_at

_STYLE = """
body { font: 16px/1.45 Arial, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.1em; margin-top: 1.8em }
pre { background: #f4f5f7; padding: 0.7em; white-space: pre-wrap; overflow-wrap: anywhere }
svg { max-width: 100%; height: auto }
td, th { padding: 0.15em 1.2em 0.15em 0; text-align: left; vertical-align: top }
"""


class Section(NamedTuple):
    heading: str
    puzzle: Puzzle | None = None
    findings: tuple[Finding, ...] = ()


def _overlay(fault: Fault) -> Overlay:
    return pointing_at(fault.places, Marks(fault.loop))


def _of_fault(fault: Fault) -> Section:
    title = "Smallest counterexample" if fault.shrunk else "Counterexample"
    words = f"{title}, {fault.puzzle.columns}x{fault.puzzle.rows}"
    words += " (it shows only on boards without circles)" * fault.only_without_circles + ":"
    words += "\n(the board with no points)" * (not fault.puzzle.size)
    # The diagnosis is of the same loop, so one board shows both.
    overlay = next((f.overlay for f in fault.diagnosis if f.overlay), _overlay(fault))
    told = (finding._replace(overlay=None) for finding in fault.diagnosis)
    return Section(fault.reason, fault.puzzle, (Finding(words, overlay), *told))


def _of_run(run: Run) -> Section:
    findings = run.diagnosis or (Finding("The maze:", Overlay()),)
    if run.verdict != "error":
        ending = f"The end of its output:\n{run.output}" if run.output else "It printed nothing."
        findings += (Finding(ending),) * (bool(run.output) or not run.diagnosis)
    return Section(f"{run.name} is {run.verdict}: {run.reason}", run.puzzle, findings)


def sections(grade: Grade) -> Iterator[Section]:
    yield from map(_of_fault, grade.faults)
    runs = [run for run in (*grade.runs, *grade.own_runs) if run.verdict != "correct"]
    failed = [run for run in runs if run.puzzle.kind == "hourmaze"]
    seen = set()
    for run in failed:  # a failure that is like an earlier one would only repeat it
        if (
            key := (run.verdict, run.rules, run.verdict == "crash" and run.reason[:20])
        ) not in seen:
            seen.add(key)
            yield _of_run(run)
        elif run.output:
            yield Section(f"{run.name} is {run.verdict}", None, (Finding(run.output),))
    reasons = [grade.reason] if grade.reason and not failed else []
    reasons += [f"{r.name}: {r.reason}" for r in grade.own_runs if r in runs and r not in failed]
    for words in (*reasons, *grade.notes):
        heading, _, rest = words.partition("\n")
        yield Section(heading, None, (Finding(rest),) * bool(rest))


def as_text(name: str, grade: Grade) -> str:
    parts = []
    for heading, puzzle, findings in sections(grade):
        parts.append(f"\n{'' if heading.startswith(name) else f'{name}: '}{heading}\n")
        parts += [finding.told(puzzle) if puzzle else f"{finding.words}\n" for finding in findings]
    return "".join(parts)


def fault_record(fault: Fault) -> dict[str, object]:
    puzzle = fault.puzzle
    return {
        "fault": fault.kind,
        "rule": fault.rule,
        "reason": fault.reason,
        "size": f"{puzzle.columns}x{puzzle.rows}",
        "puzzle": str(puzzle),
        "loop": puzzle.format_answer(fault.loop),
        "drawing": text.board(puzzle, _overlay(fault))
        if puzzle.size
        else "(the board with no points)\n",
        "shrunk": fault.shrunk,
        "only_without_circles": fault.only_without_circles,
        "diagnosis": "\n".join(finding.told(puzzle) for finding in fault.diagnosis),
    }


def page(mark: Mark) -> str:
    """For the student. It says nothing of other submissions."""
    grade = mark.grade
    facts = {"Verdict": grade.verdict, "File graded": grade.file or "none"}
    facts |= {f"Rule {rule}": state for rule, state in sorted(grade.rules.items())}
    demands = {"README.txt": mark.has_readme, "ASP in files of its own": mark.asp_stands_alone}
    facts |= {demand: "yes" if met else "no" for demand, met in demands.items() if met is not None}
    body = [f"<h1>{escape(mark.submission)}</h1>", _table([[k, v] for k, v in facts.items()])]
    for heading, puzzle, findings in sections(grade):
        body.append(f"<h2>{escape(heading)}</h2>")
        for words, overlay, _ in findings:
            tag = "pre" if "\n" in words or words.startswith(" ") else "p"
            body.append(f"<{tag}>{escape(words)}</{tag}>")
            body += [pictures.svg(puzzle, overlay)] if puzzle and overlay and puzzle.size else []
    if runs := [*grade.runs, *grade.own_runs]:
        rows = [["Puzzle", "Size", "Verdict", "CPU seconds"]]
        for run in runs:
            name = "built in" if run in grade.runs else run.name
            seconds = "" if run.seconds is None else f"{run.seconds:.2f}"
            rows.append([name, f"{run.puzzle.columns}×{run.puzzle.rows}", run.verdict, seconds])
        body += ["<h2>Times</h2>", _table(rows)]
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(mark.submission)}</title><style>{_STYLE}</style></head><body>\n"
        + "\n".join(body)
        + "\n</body></html>\n"
    )


def _table(rows: list[list[str]]) -> str:
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"

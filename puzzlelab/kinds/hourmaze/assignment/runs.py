"""From a program's answers to its grade. The rules judge them, and no stored solution does."""

from collections.abc import Sequence
from pathlib import PurePath

from puzzlelab.classroom.grade import LAX, OK, Grade, Paragraph, Run, Section, TextFile
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.puzzle import Answer, Marks, Puzzle

RULES = (1, 2)


def judged(name: str, maze: Puzzle, answer: Answer, seconds: float, note: str = "") -> Run:
    """Check an answer. The note is kept for a right one."""
    violations = maze.violations(answer)
    if not violations:
        return Run(name, maze, "correct", round(seconds, 3), note)
    first = violations[0]
    picture = Paragraph("Its answer:", pointing_at(first.cells, Marks(answer)))
    rules = frozenset(violation.rule for violation in violations)
    return Run(name, maze, "wrong", reason=str(first), diagnosis=(picture,), rules=rules)


def grade_of(file: str, runs: Sequence[Run], own_runs: Sequence[Run], note: str = "") -> Grade:
    """Sum up the runs on the built-in mazes and on the teacher's own."""
    failed = [run for run in runs if run.verdict != "correct"]
    # To be slow on the teacher's mazes, which may be large, is no fault.
    failed += [run for run in own_runs if run.verdict not in ("correct", "timeout")]
    verdict = "correct"
    reason = None
    if failed:
        wrong = [run for run in failed if run.verdict == "wrong"]
        worst = wrong[0] if wrong else failed[0]
        verdict = worst.verdict
        reason = f"{worst.name}: {worst.reason}"

    every_run = [*runs, *own_runs]
    notes = [note] if note else []
    for run in every_run:
        if run.verdict == "correct" and run.reason and run.reason not in notes:
            notes.append(run.reason)
    return Grade(
        file,
        verdict,
        reason,
        runs=tuple(runs),
        own_runs=tuple(own_runs),
        rules=_rule_states(every_run),
        notes=tuple(notes),
        sections=tuple(_sections(every_run)),
    )


def _rule_states(runs: Sequence[Run]) -> dict[int, str]:
    """Tell for each rule whether an answer broke it. Without any answer, nothing is known."""
    answered = [run for run in runs if run.verdict == "correct" or run.rules]
    if not answered:
        return {}
    broken = {rule for run in answered for rule in run.rules}
    return {rule: LAX if rule in broken else OK for rule in RULES}


def _sections(runs: Sequence[Run]) -> list[Section]:
    """Show each failure with its maze. Of one like an earlier one, show only the output."""
    sections = []
    shown: list[Run] = []
    for run in runs:
        if run.verdict == "correct":
            continue
        if not any(_fail_alike(run, earlier) for earlier in shown):
            shown.append(run)
            sections.append(_section_with_maze(run))
        elif run.output:
            heading = f"{run.name} is {run.verdict}"
            sections.append(Section(heading, None, (Paragraph(run.output),), (_file_of(run),)))
    return sections


def _file_of(run: Run) -> TextFile:
    """Return the maze as the program got it."""
    return TextFile(f"{PurePath(run.name).stem}.txt", str(run.puzzle))


def _fail_alike(one: Run, other: Run) -> bool:
    return (
        one.verdict == other.verdict
        and one.rules == other.rules
        and one.exit_status == other.exit_status
    )


def _section_with_maze(run: Run) -> Section:
    paragraphs = list(run.diagnosis) or [Paragraph("The maze:", Overlay())]
    if run.output:
        paragraphs.append(Paragraph(f"The end of its output:\n{run.output}"))
    elif not run.diagnosis and run.verdict != "error":
        paragraphs.append(Paragraph("It printed nothing."))
    heading = f"{run.name} is {run.verdict}: {run.reason}"
    return Section(heading, run.puzzle, tuple(paragraphs), (_file_of(run),))

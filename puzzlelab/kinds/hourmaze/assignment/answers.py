"""From what a program prints to its grade. The rules judge an answer; no stored solution does."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

from puzzlecore.errors import counted
from puzzlelab.classroom.grade import LAX, OK, Grade, Run, Section, TextFile
from puzzlelab.classroom.launching import MAX_OUTPUT, Ending
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.judge.assignment import Paragraph
from puzzlelab.puzzle import Answer, Marks, Puzzle

RULES = (1, 2)
LONGEST_LINE = 200  # of a program's output, as the feedback shows it

_CANNOT_RUN = 126  # from this exit status on, a shell says that it could not run the program
_STACK_TRACES = (b"Traceback", b"Exception in thread", b"\n    at ")  # Python, Java and Node
# A terminal's escape sequences, as for colours, and the control characters up to backspace.
_CONTROL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()].|.)|[\0-\b]")
_WORD = re.compile(r"[^\W_]+")
_DECIMAL_HOUR = re.compile("0?[1-9]|1[012]")
_FORMAT_NOTE = (
    "the hours are not in the assignment's format: one line a row, as 123CBC, and no more"
)


def run_of(
    name: str,
    maze: Puzzle,
    ending: Ending,
    time_limit: float,
    has_solution: Callable[[Puzzle], bool | None],
) -> Run:
    """Judge how a program ended on one maze, and what it printed.

    `has_solution` is asked only if there is no grid. It returns None if it cannot tell in time.
    """
    if ending.trouble == "timeout":
        return Run(name, maze, "timeout", reason=f"no answer within {time_limit:g} s")
    if ending.trouble == "output":
        reason = f"more than {MAX_OUTPUT // 2**20} MB of output"
        return Run(name, maze, "output", reason=reason)
    answer = _last_grid(maze, ending.output)
    if answer:
        lines = [line.rstrip() for line in ending.output.decode(errors="replace").splitlines()]
        is_exact = "\n" + maze.format_answer(answer) in "\n" + "\n".join(lines) + "\n"
        return _judged(name, maze, answer, ending.seconds, "" if is_exact else _FORMAT_NOTE)
    is_solvable = has_solution(maze)
    if is_solvable is None and _ended_on_purpose(ending):
        reason = "it printed no hours, and whether there is a solution was not found in time"
        return Run(name, maze, "timeout", reason=reason)
    run = Run(name, maze, "correct", round(ending.seconds, 3), is_unsolvable=is_solvable is False)
    run = replace(run, exit_status=ending.status)
    if run.is_unsolvable and _ended_on_purpose(ending):
        return run  # there are no hours to print
    if ending.status != 0:  # its time is kept until `_settled` has decided
        return replace(run, verdict="crash", reason=_how_it_died(ending))
    reason = f"the output has no {counted(maze.rows, 'line')} of {counted(maze.columns, 'hour')}"
    return Run(name, maze, "unreadable", reason=reason, exit_status=0)


def _ended_on_purpose(ending: Ending) -> bool:
    """Tell a program that reports 'no solution', with any ordinary status, from one that died."""
    # An uncaught exception gives the status 1 too. Only its stack trace shows the difference.
    has_trace = any(trace in ending.errors for trace in _STACK_TRACES)
    return 0 <= ending.status < _CANNOT_RUN and not has_trace


def _how_it_died(ending: Ending) -> str:
    words = f"killed by signal {-ending.status}" if ending.status < 0 else f"exit {ending.status}"
    errors = plain(ending.errors).strip().splitlines()
    if errors:
        words += f": {errors[-1]}"
    return words[:LONGEST_LINE]


def plain(output: bytes) -> str:
    """Decode a program's output, and remove its control codes."""
    return _CONTROL_CODE.sub("", output.decode("utf-8-sig", "replace"))


def _last_grid(maze: Puzzle, output: bytes) -> Answer | None:
    """Read the last grid of the maze's size. A program may print drafts before its answer."""
    grids = [block for block in _blocks(plain(output), maze.columns) if len(block) >= maze.rows]
    if not grids:
        return None
    rows = grids[-1][-maze.rows :]
    hours = [hour for row in rows for hour in row]
    return frozenset(enumerate(hours))


def _blocks(text: str, columns: int) -> list[list[list[int]]]:
    """Collect the runs of lines that are rows of hours."""
    blocks: list[list[list[int]]] = [[]]
    for line in text.splitlines():
        words = _WORD.findall(line)
        if not words:
            continue  # a blank line, or one of walls alone, does not end a block
        row = _row(words, columns)
        if row:
            blocks[-1].append(row)
        elif blocks[-1]:
            blocks.append([])
    return blocks


def _row(words: list[str], columns: int) -> list[int] | None:
    """Read a line's words as a row, written either as '9 10 11' or as '9AB'."""
    if len(words) == columns and all(_DECIMAL_HOUR.fullmatch(word) for word in words):
        return [int(word) for word in words]
    digits = "".join(words)
    if len(digits) == columns and re.fullmatch("[1-9A-Ca-c]+", digits):
        return [int(digit, 16) for digit in digits]
    return None


def _judged(name: str, maze: Puzzle, answer: Answer, seconds: float, note: str) -> Run:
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
    has_answered = any(map(has_grid, runs))
    refusals = [run for run in runs if run.is_unsolvable and run.verdict == "correct"]
    runs = [_settled(run, has_answered, refusals) for run in runs]
    own_runs = [_settled(run, has_answered, refusals) for run in own_runs]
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


def has_grid(run: Run) -> bool:
    """Tell whether the program printed hours."""
    return run.verdict in ("correct", "wrong") and not run.is_unsolvable


def _settled(run: Run, has_answered: bool, refusals: Sequence[Run]) -> Run:
    """Judge a run without a grid anew, if the program has answered on other mazes.

    The `refusals` show how it says that there is no solution. To say just that of a maze that has
    one is wrong. A crash on a maze that has none is passed.
    """
    if run.verdict == "correct":
        return replace(run, output="")
    for refusal in refusals:
        is_alike = (run.exit_status, run.output) == (refusal.exit_status, refusal.output)
        if is_alike and run.output and has_answered and not run.is_unsolvable:
            reason = f"this maze has a solution, but it answers as on {refusal.name}"
            return replace(run, verdict="wrong", seconds=None, reason=reason)
    if run.verdict != "crash":
        return run
    if not run.is_unsolvable or not has_answered:
        return replace(run, seconds=None)
    note = f"it crashes on {run.name} ({run.reason}); the statement has no maze without a solution"
    return replace(run, verdict="correct", reason=note, output="")


def _rule_states(runs: Sequence[Run]) -> dict[int, str]:
    """Tell for each rule whether an answer broke it. Without any answer, nothing is known."""
    answered = list(filter(has_grid, runs))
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
    elif not run.diagnosis:
        paragraphs.append(Paragraph("It printed nothing."))
    heading = f"{run.name} is {run.verdict}: {run.reason}"
    return Section(heading, run.puzzle, tuple(paragraphs), (_file_of(run),))

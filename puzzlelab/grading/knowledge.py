"""Grading Masyu knowledge bases: a verdict, the smallest counterexamples, and times."""

import glob
import json
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

from puzzlecore.aspsource import Source
from puzzlecore.files import emit, note, printable, progress

from masyu.board import Board
from puzzlecore import aspsource, text
from puzzlecore.errors import BAD_INPUT, DONE, NO, BadInput
from puzzlelab import helper
from puzzlelab.grading import confine, suite
from puzzlelab.grading.confine import Limits
from puzzlelab.table import Table

Record = dict[str, Any]

_small_boards, _timed_boards = cache(suite.small_boards), cache(suite.timed_boards)


def _files_in(argument: str) -> list[str]:
    pattern = os.path.join(glob.escape(argument), "**", "*.lp")
    return sorted(glob.glob(pattern, recursive=True)) or [argument]


def grade(arguments: Sequence[str], limits: Limits, seed: int, as_json: bool) -> int:
    paths = [path for argument in arguments for path in _files_in(argument)]
    columns = {"verdict": 7} | {f"{n}x{n}": 7 for n in suite.TIMED_SIDES}
    table, details, worst = Table(paths, columns, as_json), [], DONE
    for path in paths:
        progress(f"grading {path}")
        try:
            record = _grade(path, text.read_bytes(path), limits, seed)
        except BadInput as error:  # the file is not there: our user's mistake, not its author's
            record, worst = _record(path, "error", str(error)), BAD_INPUT
            note(str(error))
        else:
            details.append(_details(record))
        cells = [f"{seconds:.2f}s" for seconds in record["seconds"].values()]
        cells += [record["stopped"] or "-", *"-" * len(suite.TIMED_SIDES)]
        table.add(record, [record["verdict"], *cells[: len(suite.TIMED_SIDES)]])
        worst = max(worst, DONE if record["verdict"] == "correct" else NO)
    if not as_json:
        emit("".join(details))
    return worst


def _record(path: str, verdict: str, reason: str | None) -> Record:
    return {
        "file": path,
        "verdict": verdict,
        "reason": reason,
        "faults": [],
        "seconds": {},
        "stopped": None,
    }


def _grade(path: str, data: bytes, limits: Limits, seed: int) -> Record:
    try:
        sources = aspsource.load(path, text.decode(data, path))
    except BadInput as error:
        return _record(path, "error", str(error))
    faults, _, trouble = _judge(sources, _small_boards(seed), limits, timed=False)
    record = _record(path, "correct", None)
    if trouble:
        record.update(verdict=trouble["trouble"], reason=trouble["reason"])
    else:
        late, record["seconds"], trouble = _judge(sources, _timed_boards(seed), limits, timed=True)
        faults = faults or late
        if trouble:  # to be slow or large on big boards is no fault, but to die there is
            record.update(stopped=trouble["trouble"], reason=trouble["reason"])
            if trouble["trouble"] not in ("timeout", "memory"):
                record["verdict"] = trouble["trouble"]
    return record | ({"verdict": "faulty", "faults": faults} if faults else {})


def _judge(
    sources: list[Source], boards: list[Board], limits: Limits, timed: bool
) -> tuple[list[Record], dict[str, float], Record | None]:
    """The faults, the times, and what stopped the judge early."""
    job = {
        "sources": sources,
        "boards": [(board.columns, list(board.clues.items())) for board in boards],
        "time_limit": limits.seconds,
        "timed": timed,
    }
    # The judge keeps the limit for each board. This one is for a program that is slow on them all.
    overall = limits._replace(seconds=60 + 12 * limits.seconds)
    ending = confine.run(
        helper.command_for("puzzlelab.grading.judge"), {"job.json": json.dumps(job)}, overall
    )
    records = [json.loads(line) for line in ending.output.splitlines() if line.endswith(b"}")]
    if ending.trouble:
        records.append({"trouble": ending.trouble, "reason": "the tests together passed the limit"})
    elif ending.status:
        records.append({"trouble": "crash", "reason": ending.last_words()})
    return (
        [record for record in records if "fault" in record],
        {str(record["side"]): record["seconds"] for record in records if "side" in record},
        next((record for record in records if "trouble" in record), None),
    )


def _details(record: Record) -> str:
    name, parts = printable(record["file"]), []
    for fault in record["faults"]:
        title = "Smallest counterexample" if fault["shrunk"] else "Seen on a large board only"
        heading = f"{name}: {fault['reason']}\n{title}, {fault['size']}:"
        parts.append(f"\n{heading}\n{fault['drawing']}")
    if reason := record["reason"]:
        parts.append(
            f"\n{'' if reason.startswith(record['file']) else f'{name}: '}{printable(reason)}\n"
        )
    return "".join(parts)

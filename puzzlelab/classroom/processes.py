"""Running someone's command under limits on CPU time, memory and output.

The limits guard against accidents. Only a sandbox keeps the program from the user's files.
"""

import errno
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Literal, NamedTuple

from puzzlecore.errors import Failure
from puzzlecore.processes import leftovers, subprocesses
from puzzlecore.processes.subprocesses import Watchdog
from puzzlelab.classroom import launching
from puzzlelab.classroom.sandbox import NO_SANDBOX, Sandbox
from puzzlelab.judge.limits import Limits, command_prefix

MAX_OUTPUT = 2**20  # bytes, on each of the two streams
_ERRORS_KEPT = 4000  # the last bytes of standard error
_INTERVAL = 0.004  # seconds between two looks at the size of the output
_JAVA_HEAP_PERCENT = 75  # of the limit on memory; the rest is for the virtual machine itself

Trouble = Literal["timeout", "memory", "output"]


class Ending(NamedTuple):
    """How a run ended, and what it printed."""

    trouble: Trouble | None  # the limit that it passed
    status: int
    output: bytes
    errors: bytes
    seconds: float  # of CPU time where that can be counted


def run(
    command: Sequence[str],
    folder: str,
    limits: Limits,
    is_called_off: Callable[[], bool],
    prefix: Sequence[str] = (),
    *,
    sandbox: Sandbox = NO_SANDBOX,
    variables: Mapping[str, str] = {},
) -> Ending:
    """Run `command` in `folder`, or raise OSError if there is no such program.

    `prefix` is a command that `command` is given to, such as ("nice",).
    `sandbox` must show the folder, and every file that the command needs.
    `variables` are added to the environment, inside the sandbox too.
    """
    name, *arguments = command
    program = _require_program(name, folder)
    with (
        leftovers.new_folder() as scratch,
        # Files and not pipes: a full pipe would stall the program, or be held open by its children.
        open(os.path.join(scratch, ".out"), "w+b") as out,
        open(os.path.join(scratch, ".err"), "w+b") as err,
    ):
        temporary = os.path.join(scratch, "tmp")
        os.mkdir(temporary)
        added = {**_variables(folder, temporary, limits), **variables}
        confinement = [*sandbox.prefix(folder, temporary, added), *command_prefix()]
        with (
            subprocesses.start(
                [*confinement, *prefix, program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                folder=folder,
                variables=added,
                may_stray=True,
            ) as child,
            Watchdog(
                child, limits.seconds, counts_cpu=True, most_bytes=limits.memory_bytes
            ) as watchdog,
        ):
            while not child.ends_within(_INTERVAL) and not _is_flooded(out, err):
                if is_called_off():
                    raise Failure("the work was called off")
        watchdog.settle(child.final_cpu_seconds)

        trouble: Trouble | None = None
        if _is_flooded(out, err):
            trouble = "output"
        elif watchdog.is_out_of_memory:
            trouble = "memory"
        elif watchdog.has_expired:
            trouble = "timeout"
        out.seek(0)
        err.seek(max(0, _size(err) - _ERRORS_KEPT))
        output = out.read(MAX_OUTPUT)
        errors = err.read(_ERRORS_KEPT)
        # Java announces the options that it was given here, which is no error of the program's.
        announcement = f"Picked up JAVA_TOOL_OPTIONS: {added['JAVA_TOOL_OPTIONS']}{os.linesep}"
        errors = errors.replace(os.fsencode(announcement), b"")
        if trouble == "memory":
            errors += f"\nout of memory: the limit is {limits.megabytes} MB\n".encode()
        status = (
            subprocesses.status_behind_shell(child.wait()) if sandbox.bubblewrap else child.wait()
        )
        return Ending(trouble, status, output, errors, watchdog.seconds)


def _variables(folder: str, scratch: str, limits: Limits) -> dict[str, str]:
    # Java would size its heap by the machine's memory, and fill it before it collects garbage.
    java_share = f"-XX:MaxRAM={limits.megabytes}m -XX:MaxRAMPercentage={_JAVA_HEAP_PERCENT}"
    return {
        "JAVA_TOOL_OPTIONS": f"{os.environ.get('JAVA_TOOL_OPTIONS', '')} {java_share}".strip(),
        "PWD": folder,
        "TMPDIR": scratch,
        "TEMP": scratch,
        "TMP": scratch,
        "PYTHONIOENCODING": "utf-8",  # or on Windows a redirected Python dies on printing an arrow
    }


def _require_program(name: str, folder: str) -> str:
    """Find the program first: a shell would only print its failure, and Windows looks elsewhere."""
    program = launching.find_program(name, folder)
    if program is None:
        is_there = os.path.dirname(name) and os.path.exists(os.path.join(folder, name))
        cause = errno.EACCES if is_there else errno.ENOENT
        raise OSError(cause, os.strerror(cause))
    return os.path.abspath(program)


def _is_flooded(out: IO[bytes], err: IO[bytes]) -> bool:
    return _size(out) > MAX_OUTPUT or _size(err) > MAX_OUTPUT


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size

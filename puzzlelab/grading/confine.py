"""Running someone's program in a scratch directory, under limits on time, memory and output.

This guards against accidents. It is no sandbox: the program can do whatever its user can.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from puzzlecore import leftovers

MAX_OUTPUT = 2**20
_MAX_FILE = 2**31  # the textbook formula of an 8x6 maze is 0.5 GB


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class Ending(NamedTuple):
    trouble: str | None  # 'timeout' or 'output' when the program was cut off
    status: int
    output: bytes
    errors: bytes
    seconds: float

    def last_words(self) -> str:
        ended = f"killed by signal {-self.status}" if self.status < 0 else f"exit {self.status}"
        lines = self.errors.decode(errors="replace").strip().splitlines()
        return ": ".join([ended, *lines[-1:]])[:200]


def _restrict(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        # Not RLIMIT_AS: Java and others reserve far more addresses than they ever use.
        limits = {
            resource.RLIMIT_DATA: megabytes * 2**20,
            resource.RLIMIT_FSIZE: _MAX_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for which, limit in limits.items():
            with suppress(ValueError, OSError, OverflowError):  # a lower limit is in force
                resource.setrlimit(which, (limit, limit))


def run(command: Sequence[str], files: Mapping[str, str], limits: Limits) -> Ending:
    """Run `command` in a new directory that holds `files`. OSError if it cannot be started."""
    with leftovers.tracked(partial(tempfile.mkdtemp, prefix="puzzlelab-"), _remove) as top:
        scratch = os.path.join(top, "scratch")
        os.mkdir(scratch)
        for name, content in files.items():
            with open(os.path.join(scratch, name), "wb") as stream:
                stream.write(content.encode())
        # Files and not pipes: a full pipe would stall the program, or be held open by its children.
        with (
            open(os.path.join(top, "out"), "w+b") as out,
            open(os.path.join(top, "err"), "w+b") as err,
        ):

            def too_much() -> bool:
                return max(os.fstat(stream.fileno()).st_size for stream in (out, err)) > MAX_OUTPUT

            started = time.perf_counter()
            with leftovers.child(
                command,
                grace=0.3,
                cwd=scratch,
                env=os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP", "PWD"), scratch),
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                preexec_fn=partial(_restrict, limits.megabytes) if os.name == "posix" else None,
            ) as process:
                deadline = started + limits.seconds
                while process.poll() is None and time.perf_counter() < deadline and not too_much():
                    time.sleep(0.005)
                seconds = time.perf_counter() - started
                trouble = "output" if too_much() else "timeout" if process.poll() is None else None
            out.seek(0)
            err.seek(0)
            return Ending(
                trouble, process.returncode, out.read(MAX_OUTPUT), err.read(MAX_OUTPUT), seconds
            )


def _remove(folder: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)

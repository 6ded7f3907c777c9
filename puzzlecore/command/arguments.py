"""What every `main` does: parse its arguments, keep its time limit, and exit with a status."""

import argparse
import glob
import math
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn, TypeVar

from puzzlecore import __version__
from puzzlecore.command import output
from puzzlecore.errors import DONE, INTERRUPTED, PuzzleError, as_failure

T = TypeVar("T")
Options = argparse.Namespace

_HELP_WIDTH = 78  # without one, argparse loads shutil and the archive libraries to ask for it
_MOST_DIGITS = 18  # so that a count fits the 64 bits of a solver


class Parser(argparse.ArgumentParser):
    """An argument parser with --version, an example in its help, and one-line errors."""

    def __init__(self, *, prog: str, description: str | None, example: str) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog="example:\n  " + example.replace("\n", "\n  "),
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH),
            allow_abbrev=False,
        )
        self.add_argument("--version", action="version", version=f"hourmaze-masyu {__version__}")

    def error(self, message: str) -> NoReturn:
        raise PuzzleError(f"{self.prog}: {message}; see --help")

    def parse(self, words: Sequence[str] | None) -> Options:
        """Parse the words, by default the command line. Flags may stand between the files."""
        return self.parse_intermixed_args(words)

    def _print_message(self, message: str, file: object = None) -> None:
        output.emit(message)  # argparse would pass over a failure to write

    def add_output_file(self) -> None:
        """Add the flag -o, for shells whose > changes the encoding, as PowerShell's does."""
        meaning = "write the result to this file, and do not print it"
        self.add_argument("-o", "--output", default="-", metavar="FILE", help=meaning)

    def add_time_limit(self, meaning: str = "give up after this long, with exit 3") -> None:
        """Add the flag --time-limit, which `limited` obeys."""
        self.add_argument("--time-limit", type=_seconds, metavar="SECONDS", help=meaning)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number of seconds above 0")


def expand_wildcards(words: Sequence[str]) -> list[str]:
    """Replace each word that has * or ? by the files that it matches, as a Unix shell does.

    The name of a file stays, and so does a word that matches nothing, such as a link.
    """
    expanded = []
    for word in words:
        matches = []
        if ("*" in word or "?" in word) and not os.path.exists(word):
            matches = glob.glob(word.replace("[", "[[]"))  # on Windows, [ is no wildcard
        expanded += sorted(matches) or [word]
    return expanded


class Files(argparse.Action):
    """Collects the names of several files. On Windows it expands wildcards, as no shell does."""

    def __call__(
        self, parser: object, options: Options, values: object, flag: str | None = None
    ) -> None:
        words = values if isinstance(values, list) else [values]
        if sys.platform == "win32":
            words = expand_wildcards(words)
        earlier = getattr(options, self.dest, None) or []
        setattr(options, self.dest, [*earlier, *words])


def positive(text: str) -> int:
    """Read the value of an option that counts something."""
    if not (text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def limited(work: Callable[[Options], T], options: Options) -> T:
    """Do a command's work under its --time-limit. What it prints is printed by this process."""
    if getattr(options, "time_limit", None) is None:
        return work(options)
    from puzzlecore.processes import workers  # here, as it is slow to load and seldom needed

    result: T = workers.within(
        options.time_limit, _in_worker, work, options, workers.tell, listen=output.write
    )
    return result


def _in_worker(
    work: Callable[[Options], T], options: Options, tell: Callable[[output.Channel, str], None]
) -> T:
    output.forward = tell
    return work(options)


def exit_with(body: Callable[[], int]) -> NoReturn:
    """Raise SystemExit with the body's status, or with a failure's after its one line."""
    try:
        status = body()
    except BrokenPipeError:
        status = DONE
    except KeyboardInterrupt:
        output.note("interrupted")
        status = INTERRUPTED
    except Exception as error:
        failure = as_failure(error)
        output.note(str(failure))
        status = failure.status
    output.progress("")
    sys.exit(status)


def run(parser: Parser, work: Callable[[Options], int], words: Sequence[str] | None) -> NoReturn:
    """Be a command's `main`: parse the words, do the work, and raise SystemExit."""
    exit_with(lambda: limited(work, parser.parse(words)))

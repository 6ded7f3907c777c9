"""The exit statuses, and the failures that lead to them. A failure's text is one line."""

DONE = 0
NO = 1
BAD_INPUT = 2
NO_ANSWER = 3
INTERRUPTED = 130


class Failure(Exception):
    """Ends a command with one line on standard error."""

    status = NO_ANSWER


class PuzzleError(Failure):
    """A file, a puzzle or an argument cannot be used."""

    status = BAD_INPUT


class TooLarge(PuzzleError):
    """The input is past a size limit, whatever else may be wrong with it."""


class AnswerIsNo(PuzzleError):
    """What was asked for needs a solution, and there is none."""

    status = NO


class OutputFailed(Failure):
    """A result cannot be written."""

    status = BAD_INPUT


class SolverError(Failure):
    """The solver is missing, died or gave an answer that cannot be trusted."""


class OutOfTime(Failure, TimeoutError):
    """The time limit passed first."""


def as_failure(error: BaseException) -> Failure:
    """Turn any exception into a failure, so that no user meets a traceback."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, MemoryError):
        return Failure("out of memory")
    if isinstance(error, ModuleNotFoundError) and error.name == "clingo":
        return SolverError("the clingo package is missing; install it with: pip install clingo")
    return Failure(f"unexpected {type(error).__name__}: {error}")


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: '1 row', '2 rows'."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"

"""What the teacher has asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlelab.classroom.sandbox import NO_SANDBOX, Sandbox
from puzzlelab.judge.limits import Limits
from puzzlelab.puzzle import Puzzle

DEFAULT_LIMITS = Limits(seconds=10, megabytes=2048)


class Settings(NamedTuple):
    limits: Limits = DEFAULT_LIMITS
    seed: int = 0  # 0 takes the fixed test puzzles
    puzzles: Mapping[str, Puzzle] = {}  # the teacher's own, by name
    build: Sequence[str] = ()  # a command to run before a program
    sandbox: Sandbox = NO_SANDBOX  # it shows nothing of any submission yet

"""The kinds that come with the lab. To import a kind's package is to register it."""

from puzzlelab.kind import REGISTERED
from puzzlelab.kinds import hourmaze, masyu  # noqa: F401

KINDS = REGISTERED

"""Setting a list of answers against the known solutions, whatever an answer is made of."""

from collections import Counter
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Tally(Generic[T]):
    """How the answers that were found differ from the solutions."""

    unseen: set[T]  # solutions; they are missing if the search found all that there is
    extra: set[T]
    repeated: set[T]  # solutions that were found more than once

    @property
    def is_right(self) -> bool:
        return not (self.unseen or self.extra or self.repeated)


def enough(solutions: Set[T]) -> int:
    """Return how many answer sets to ask for: among so many, one must be extra or repeated."""
    return len(solutions) + 1


def tally(solutions: Set[T], found: Sequence[T]) -> Tally[T]:
    """Compare the solutions with a list that has one answer for each answer set."""
    times = Counter(found)
    repeated = {answer for answer, count in times.items() if count > 1 and answer in solutions}
    return Tally(set(solutions - times.keys()), times.keys() - solutions, repeated)

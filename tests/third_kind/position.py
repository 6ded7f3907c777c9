"""A partly filled square, and its two techniques. A site is a cell."""

from collections.abc import Iterable
from copy import copy

from puzzlelab.kinds.latin.puzzle import Latin

from puzzlecore.grid import Pair
from puzzlelab.hints.steps import Description, Position, Scene, Step, technique

_BASE = 10  # the fact 72 says that cell 7 holds 2


class LatinPosition(Position):
    """The facts that are known so far."""

    def __init__(self, puzzle: Latin) -> None:
        self._numbers = range(1, puzzle.columns + 1)
        self._lines = puzzle.lines()
        self._cells = range(puzzle.size)
        self._written: dict[int, int] = {}
        self._denied: set[int] = set()
        self.unsettled = puzzle.size
        self.add_clues(puzzle.clues.items())

    def copy(self, is_trial: bool = False) -> "LatinPosition":
        other = copy(self)
        other._written = dict(self._written)
        other._denied = set(self._denied)
        return other

    def fact(self, pair: Pair) -> int:
        cell, number = pair
        return cell * _BASE + number

    def pair(self, fact: int) -> Pair:
        return divmod(abs(fact), _BASE)

    def is_open(self, fact: int) -> bool:
        cell, _number = self.pair(fact)
        return not self.is_settled(cell) and abs(fact) not in self._denied

    def is_settled(self, cell: int) -> bool:
        return cell in self._written

    def apply(self, facts: Iterable[int]) -> list[int]:
        woken = []
        for fact in facts:
            cell, number = self.pair(fact)
            if fact > 0:
                self._written[cell] = number
            else:
                self._denied.add(-fact)
            woken += [cell, *self._peers(cell)]
        self.unsettled = len(self._cells) - len(self._written)
        return woken

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        return self.apply(map(self.fact, clues))

    def sites(self) -> Iterable[int]:
        return self._cells

    def state_fact(self, fact: int, scene: Scene) -> str:
        cell, number = self.pair(fact)
        verb = "is" if fact > 0 else "is not"
        return f"{scene.letter(cell)} {verb} {number}"

    def examine(self, site: int) -> Step | None:
        """Only number: the cell's row and column hold all the others."""
        fitting = self._fitting(site)
        if not fitting:
            return Step(no_number, site)
        if len(fitting) == 1 and not self.is_settled(site):
            return Step(only_number, site, (self.fact((site, fitting[0])),))
        return None

    def insight(self) -> Step | None:
        """Only place: a row or a column needs a number, which fits in just one of its cells."""
        for line in self._lines:
            for number in self._numbers:
                cells = [cell for cell in line if number in self._fitting(cell)]
                if len(cells) == 1 and not self.is_settled(cells[0]):
                    return Step(only_place, cells[0], (self.fact((cells[0], number)),))
        return None

    def _peers(self, cell: int) -> list[int]:
        """List the other cells of a cell's row and column."""
        peers: list[int] = []
        for line in self._lines:
            if cell in line:
                peers += [other for other in line if other != cell]
        return peers

    def _fitting(self, cell: int) -> list[int]:
        """List the numbers that a cell may still hold."""
        taken = {self._written.get(peer) for peer in self._peers(cell)}
        numbers = [self._written[cell]] if self.is_settled(cell) else self._numbers
        return [n for n in numbers if n not in taken and self.fact((cell, n)) not in self._denied]


@technique(rule=1)
def no_number(position: LatinPosition, step: Step, scene: Scene) -> Description:
    return Description(f"{scene.letter(step.site)} must repeat a number")


@technique("Only number", rule=1)
def only_number(position: LatinPosition, step: Step, scene: Scene) -> Description:
    found = position.state_fact(step.facts[0], scene)
    return Description(f"{found}, as its row and column hold the rest")


@technique("Only place", rule=1)
def only_place(position: LatinPosition, step: Step, scene: Scene) -> Description:
    found = position.state_fact(step.facts[0], scene)
    return Description(f"{found}, as its row or its column has no other place for that")

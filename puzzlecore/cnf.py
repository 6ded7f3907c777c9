"""Propositional formulas and their DIMACS text. A literal is a variable or its negation."""

from collections.abc import Iterable, Sequence


class Formula:
    """A conjunction of clauses, kept as DIMACS lines because it is only ever written out."""

    def __init__(self) -> None:
        self.variables = 0
        self._has_bounds = False
        self._comments: list[str] = []
        self._lines: list[str] = []

    @property
    def clauses(self) -> int:
        return len(self._lines)

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def comment(self, text: str) -> None:
        self._comments.append(f"c {text}")

    def add(self, clause: Iterable[int]) -> None:
        """At least one of these literals is true."""
        self._lines.append(" ".join([*map(str, clause), "0"]))

    def add_written(self, clauses: Iterable[Iterable[str]]) -> None:
        """Many clauses whose literals are text already: converting is most of the cost of `add`."""
        self._lines += [" ".join(clause) + " 0" for clause in clauses]

    def add_bound(self, literals: Sequence[int], relation: str, bound: int) -> None:
        """A cardinality line of clasp's format CNF+; `relation` is '<=' or '>='."""
        self._has_bounds = True
        self._lines.append(f"{' '.join(map(str, literals))} {relation} {bound}")

    def dimacs(self) -> str:
        # Strict readers allow comments only before the header.
        header = f"p {'cnf+' if self._has_bounds else 'cnf'} {self.variables} {self.clauses}"
        return "\n".join([*self._comments, header, *self._lines, ""])

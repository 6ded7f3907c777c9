"""A propositional formula. A literal is a variable or its negation, and a clause some literals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

Clause = Sequence[int]
Cell = Mapping[int, int]  # for each value that a cell may hold, the variable that says it does
Rule = Callable[..., Iterable[Clause]]  # takes one or more cells, and gives clauses over them

_GROUPS_IN_A_PIECE = 1000  # many short strings take far more memory than their text


class Formula:
    """A conjunction of clauses, kept as DIMACS text because it is only ever written out."""

    def __init__(self, variables: int = 0) -> None:
        self.variables = variables
        self.clauses = 0
        self.format = "cnf"
        self._pieces: list[str] = []  # each holds whole lines

    def dimacs(self, advice: str = "") -> list[str]:
        """Return the text in pieces. clasp reads `advice` only right after the header."""
        return [f"p {self.format} {self.variables} {self.clauses}\n", advice, *self._pieces]

    def new_variable(self) -> int:
        """Return a variable that no clause has yet."""
        self.variables += 1
        return self.variables

    def add(self, clauses: Sequence[Clause]) -> None:
        """Add these clauses."""
        lines = [_line_of_length(len(clause)) % tuple(clause) for clause in clauses]
        self.clauses += len(clauses)
        self._pieces.append("".join(lines))

    def add_bound(self, literals: Sequence[int], relation: str, bound: int) -> None:
        """Add a cardinality line of clasp's format CNF+. `relation` is '<=' or '>='."""
        self.format = "cnf+"
        self.clauses += 1
        self._pieces.append(f"{' '.join(map(str, literals))} {relation} {bound}\n")

    def add_for_each(
        self, rule: Rule, cells: Sequence[Cell], groups: Iterable[Sequence[int]]
    ) -> None:
        """Add the clauses of `rule(cells[a], cells[b], ...)` for each group (a, b, ...).

        Cells that may hold the same values get the same clauses, but for the numbers of their
        variables. So the rule is asked only once for each such case, and its clauses are kept as
        a template. That saves a third of the time on a board of 60x60.
        """
        values = [tuple(cell) for cell in cells]
        # One string for each cell takes less memory than one for each variable.
        variables = [" ".join(map(str, cell.values())) for cell in cells]
        templates: dict[tuple[tuple[int, ...], ...], _Template] = {}
        lines = []
        for group in groups:
            case = tuple([values[place] for place in group])
            template = templates.get(case)
            if template is None:
                template = templates[case] = _template(rule, case)
            words = " ".join([variables[place] for place in group]).split()
            lines.append(template.text.format(*words))
            self.clauses += template.clauses
            if len(lines) == _GROUPS_IN_A_PIECE:
                self._pieces.append("".join(lines))
                lines.clear()
        self._pieces.append("".join(lines))


@cache
def _line_of_length(length: int) -> str:
    """Return a DIMACS line with a gap for each literal, such as "%d %d 0"."""
    return "%d " * length + "0\n"


class _Template(NamedTuple):
    """DIMACS lines with gaps: "-{0} {2} 0" is "not the first variable, or the third"."""

    text: str
    clauses: int


def _template(rule: Rule, values_of_cells: Sequence[Sequence[int]]) -> _Template:
    """Ask the rule about cells whose variables are 1, 2, 3, ..., and turn those into gaps."""
    cells = []
    last_variable = 0
    for values in values_of_cells:
        cell = {}
        for value in values:
            last_variable += 1
            cell[value] = last_variable
        cells.append(cell)

    gaps = {}
    for variable in range(1, last_variable + 1):
        gap = "{" + str(variable - 1) + "} "
        gaps[variable] = gap
        gaps[-variable] = "-" + gap
    lines = ["".join([gaps[literal] for literal in clause]) + "0\n" for clause in rule(*cells)]
    return _Template("".join(lines), len(lines))

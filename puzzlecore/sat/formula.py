"""A propositional formula. A literal is a variable or its negation, and a clause some literals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

Clause = Sequence[int]


class Formula:
    """A conjunction of clauses, kept as DIMACS lines because it is only ever written out."""

    def __init__(self, variables: int = 0) -> None:
        self.variables = variables
        self.clauses = 0
        self.format = "cnf"
        self.lines: list[str] = []  # each holds whole lines

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, clauses: Iterable[Clause]) -> None:
        clauses = list(clauses)
        if len(clauses) > 4 * self.variables:  # then it pays to turn each literal into text once
            literals = range(-self.variables, self.variables + 1)
            name = {literal: f"{literal} " for literal in literals}.__getitem__
            written = ["".join(map(name, clause)) + "0\n" for clause in clauses]
        else:
            written = [_line(len(clause)) % tuple(clause) for clause in clauses]
        self.clauses += len(written)
        self.lines.append("".join(written))

    def add_for_each(
        self,
        rule: Callable[..., Iterable[Clause]],
        cells: Sequence[Mapping[int, int]],
        groups: Iterable[Sequence[int]],
    ) -> None:
        """Add `rule(cells[a], cells[b], ...)` for each group (a, b, ...).

        A cell maps its values to variables. Cells with the same values give the same clauses but
        for the variables' numbers, so the rule is asked once for each such shape.
        """
        shapes: dict[tuple[int, ...], int] = {}
        shape = [shapes.setdefault(tuple(cell), len(shapes)) for cell in cells].__getitem__
        names = [" ".join(map(str, cell.values())) for cell in cells].__getitem__
        templates: dict[tuple[int, ...], tuple[Callable[..., str], int]] = {}
        written = []
        for group in groups:
            key = tuple(map(shape, group))
            if key not in templates:
                templates[key] = _template(rule, [cells[place] for place in group])
            fill, clauses = templates[key]
            written.append(fill(*" ".join(map(names, group)).split()))
            self.clauses += clauses
            if len(written) == 1000:  # many short strings take more memory than their text
                self.lines.append("".join(written))
                written.clear()
        self.lines.append("".join(written))

    def add_bound(self, literals: Sequence[int], relation: str, bound: int) -> None:
        """A cardinality line of clasp's format CNF+; `relation` is '<=' or '>='."""
        self.format = "cnf+"
        self.clauses += 1
        self.lines.append(f"{' '.join(map(str, literals))} {relation} {bound}\n")


@cache
def _line(length: int) -> str:
    return "%d " * length + "0\n"


def _template(
    rule: Callable[..., Iterable[Clause]], cells: Sequence[Mapping[int, int]]
) -> tuple[Callable[..., str], int]:
    numbers = iter(range(1, 1 + sum(map(len, cells))))
    stand_ins = [{value: next(numbers) for value in cell} for cell in cells]
    lines = [
        "".join(f"{'-' * (literal < 0)}{{{abs(literal) - 1}}} " for literal in clause) + "0\n"
        for clause in rule(*stand_ins)
    ]
    return "".join(lines).format, len(lines)

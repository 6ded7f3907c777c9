"""A ground program in which each constraint and each bound can be switched off or made to fail."""

from collections.abc import Sequence

from clingo.ast import ASTType

from puzzlecore.asp.syntax import Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.trial import Trial


class Switchboard:
    """The ground program with its switches. A switch is the solver's literal of an __on atom.

    Constraints and bounds always get one. Of the definitions, only those in `loosened` do.
    """

    def __init__(
        self, trial: Trial, loosened: Sequence[Statement] = (), options: Sequence[str] | None = None
    ) -> None:
        nodes = []
        switched_numbers = []
        for number, statement in enumerate(trial.statements):
            rewritten = rewriting.switchable(statement.node, number, statement in loosened)
            if rewritten:
                nodes += rewritten
                switched_numbers.append(number)
            elif statement.node.ast_type != ASTType.Minimize:
                nodes.append(statement.node)
        self.program = trial.with_statements(nodes, options)

        self.number_of: dict[int, int] = {}  # switch: the number of its statement
        for number in switched_numbers:
            self.number_of[self.program.literal(f"{rewriting.ON}({number})")] = number

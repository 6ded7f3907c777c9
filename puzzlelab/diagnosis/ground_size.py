"""How many ground instances each rule has."""

from typing import NamedTuple

import clingo
from clingo.ast import ASTType

from puzzlecore.asp.program import Program
from puzzlecore.asp.syntax import Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.trial import Trial


class RuleSize(NamedTuple):
    rule: Statement
    instances: int


def measure(trial: Trial) -> list[RuleSize]:
    """Count the ground instances of each rule that has a body. The largest comes first.

    Each rule gets a program part that derives one new atom for each of its instances. The parts are
    ground one by one, and the growth in the number of atoms is the rule's size.
    """
    program = Program([*trial.own, *trial.given], trial.options)
    program.control.register_observer(clingo.Observer(), replace=True)  # nothing is solved

    rules: list[Statement] = []
    for statement in trial.statements:
        if statement.node.ast_type != ASTType.Rule:
            continue
        node = rewriting.as_ground(statement.node)
        if node.body:
            rewriting.add_to(program.control, rewriting.counter(node, len(rules)))
            rules.append(statement)

    atoms = program.ground().control.symbolic_atoms
    sizes = []
    for number, rule in enumerate(rules):
        before = len(atoms)
        program.ground([rewriting.counter_part(number)])
        sizes.append(RuleSize(rule, len(atoms) - before))
    return sorted(sizes, key=lambda size: size.instances, reverse=True)

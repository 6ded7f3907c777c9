"""What may explain a fault but is none: only the answer sets tell whether a program is right.

Call the public functions in the student's worker.
"""

from itertools import pairwise
from typing import NamedTuple

import clingo
from clingo.ast import AST, ASTType

from puzzlecore.asp import slips, syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.too_strict import cited, near_misses
from puzzlelab.judge import dialects
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import Assignment, Case
from puzzlelab.judge.on_boards import BoardAssignment
from puzzlelab.judge.runner import Runner, Setup
from puzzlelab.puzzle import Puzzle

_MOST_ON_TEXT = 8
_MOST_UNDEFINED = 3
_MOST_SIZES = 3
_LOCAL_RULE = 100  # instances for each cell: a rule that looks only around a cell stays below this


def on_text(program: Subject, assignment: Assignment, case: Case) -> list[str]:
    """Find parts and predicates that have no effect. This needs no grounding."""
    setup = assignment.setup(program, case)
    return _first(_unused_parts(setup) + _underived(setup), _MOST_ON_TEXT)


def on_grounding(program: Subject, assignment: Assignment, case: Case) -> list[str]:
    """Find arithmetic that silently dropped a rule, doubtful tuples, and unused own facts."""
    setup = assignment.setup(program, case)
    ground = Runner(setup).program
    found = _first([f"{warning}." for warning in ground.undefined_operations()], _MOST_UNDEFINED)
    found += [f"{warning}." for warning in ground.global_variables_in_tuples()]
    if setup.instance is not None:
        found += slips.notes(ground, setup.own, slips.InstanceTerms(always_read=["size/1"]))
    return found


def _first(remarks: list[str], most: int) -> list[str]:
    if len(remarks) <= most:
        return remarks
    return [*remarks[:most], f"And {len(remarks) - most} more like these."]


def _underived(setup: Setup) -> list[str]:
    """Return a message for each predicate that is used and never derived, with its first use."""
    derived = set(setup.vocabulary.inputs)
    if setup.is_incremental:
        derived.add(("query", 1))
    for statement in [*setup.statements, *setup.never_ground, *syntax.statements(setup.given)]:
        derived |= syntax.derived(statement.node)

    names = [slips.predicate(*predicate) for predicate in derived]
    messages = []
    nodes = [statement.node for statement in setup.statements]
    reported = {_named_by(node) for node in nodes if node.ast_type == ASTType.Defined}
    for statement in setup.statements:
        used = syntax.signatures(statement.node)
        if statement.node.ast_type == ASTType.ShowSignature and statement.node.name:
            used = {_named_by(statement.node)}
        for name, arity in sorted(used - derived - reported):
            reported.add((name, arity))
            words = f"No rule derives {name}/{arity}, so it is always false"
            nearest = slips.lookalike(f"{name}/{arity}", names)
            if name.startswith("-") and syntax.complement((name, arity)) in derived:
                positive = name.removeprefix("-")
                words += f"; to say that {positive} does not hold, write 'not {positive}'"
            elif nearest:
                words += f"; the nearest name that is derived is {nearest}"
            heads = near_misses(setup, [(name, arity)])
            messages.append("\n".join([f"{words}:", cited(statement), *heads]))
    return messages


def _named_by(directive: AST) -> Signature:
    """Return the predicate of a `#show p/1.`, or of a `#defined p/1.`, which may have no rule."""
    predicate = directive.name, directive.arity
    return predicate if directive.positive else syntax.complement(predicate)


def _unused_parts(setup: Setup) -> list[str]:
    """Return a message for each #program part with statements that clingo passes over."""
    messages = []
    for opening, following in pairwise(setup.never_ground):
        is_opening = opening.node.ast_type == ASTType.Program
        if is_opening and following.node.ast_type != ASTType.Program:
            advice = "It lasts until the file ends or '#program base.' follows"
            if opening.node.name in ("step", "check") and not setup.is_incremental:
                advice = f"To plan in steps, begin the program with '{dialects.INCMODE}'"
            words = f"The part {opening.part} is never grounded, so its rules have no effect."
            messages.append(f"{words} {advice}:\n{cited(opening)}")
    return messages


# Sizes


class LargestRules(NamedTuple):
    words: str
    is_large: bool  # the largest rule grows faster than the board


class _RuleSize(NamedTuple):
    rule: Statement
    instances: int


def largest_rules(program: Subject, assignment: BoardAssignment, board: Puzzle) -> LargestRules:
    """List the rules with the most ground instances on a board."""
    largest = _sizes(assignment.setup(program, assignment.unsolved(board)))[:_MOST_SIZES]
    lines = [f"The rules with the most ground instances, on a {board.columns}x{board.rows} board:"]
    lines += [f"{size.instances:>11,}{cited(size.rule)}" for size in largest]
    most = max((size.instances for size in largest), default=0)
    is_large = board.size > 0 and most > _LOCAL_RULE * board.size
    if is_large and assignment.large_rule_advice:
        lines.append(assignment.large_rule_advice)
    return LargestRules("\n".join(lines), is_large)


def _sizes(setup: Setup) -> list[_RuleSize]:
    """Count the ground instances of each rule that has a body. The largest comes first.

    Each rule gets a program part that derives one new atom for each of its instances. The parts are
    ground one by one, and the growth in the number of atoms is the rule's size.
    """
    program = Program([*setup.own, *setup.given], setup.options)
    program.control.register_observer(clingo.Observer(), replace=True)  # nothing is solved

    rules: list[Statement] = []
    for statement in setup.statements:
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
        sizes.append(_RuleSize(rule, len(atoms) - before))
    return sorted(sizes, key=lambda size: size.instances, reverse=True)

"""What a program and its instance tell by themselves, with no right answer to compare with.

Call the public functions in the student's worker.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from clingo import Symbol
from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.program import GaveUp
from puzzlecore.asp.syntax import Signature, Statement
from puzzlecore.errors import PuzzleError, counted
from puzzlelab.diagnosis import rewriting, too_strict, traps
from puzzlelab.diagnosis.rewriting import Switchboard
from puzzlelab.diagnosis.too_strict import Blame
from puzzlelab.judge import shown
from puzzlelab.judge.runner import Runner, Setup, Unfinished, Vocabulary, as_answer
from puzzlelab.judge.shown import Answer

_MOST_COUNTED = 1000  # answer sets
_MOST_INSTANCES = 4  # that are shown of one statement
_MOST_FACTS = 40  # that are shown
_BRIEF_CONFLICTS = 5_000  # in each search, once the statements are known


class Census(NamedTuple):
    """The answer sets that a program was found to have."""

    words: str  # how many
    example: Answer | None  # what one of them shows
    horizon: int | None  # the step at which a program that plans has stopped


def census(setup: Setup, show: Sequence[Signature]) -> Census:
    """Count the answer sets, or the different answers on `show`. It may raise Unfinished."""
    assert setup.instance
    predicates = show or shown.compared(setup.files, setup.instance, setup.constants)
    runner = Runner(replace(setup, vocabulary=Vocabulary(predicates, has_terms=True)))
    for predicate in show:
        if runner.lacks(predicate):
            raise PuzzleError(f"--show: {setup.files[0].name} has no {shown.written(predicate)}")
    runner.keep_optimal()
    found = runner.listing(_MOST_COUNTED, each_once=bool(show))
    horizon = runner.horizon if setup.is_incremental else None
    when = "" if horizon is None else f" at step {horizon}"
    if not found.numbers:
        if found.gave_up:
            raise Unfinished
        return Census(f"It has no answer set{when}", None, horizon)

    noun = "answer" if show else "answer set"
    if any(one.node.ast_type == ASTType.Minimize for one in setup.statements):
        noun = f"optimal {noun}"
    amount = counted(len(found.numbers), noun) + ("" if found.is_all else " or more")
    example = as_answer(runner.parts, max(found.numbers, key=int.bit_count))
    return Census(f"It has {amount}{when}", example, horizon)


def remarks(setup: Setup) -> list[str]:
    """Describe the constraints that can never apply, and the traps that show by themselves.

    Right programs have idle constraints too, so these are passed over: one that has ground
    instances is merely redundant, one that reads only facts checks the instance, and one that
    reads a predicate without atoms is meant for other instances, or is `inspecting`'s to tell.
    """
    runner = Switchboard(setup).runner
    broken = runner.ground_atoms((rewriting.BROKEN, 2))
    with_instances = {setup.statements[atom.arguments[0].number] for atom in broken}
    facts = {atom.symbol for atom in runner.control.symbolic_atoms if atom.is_fact}
    idle = []
    for constraint in rewriting.never_applying(setup):
        read = [runner.ground_atoms(predicate) for predicate in syntax.read(constraint.node)]
        if all(read) and not all(map(facts.issuperset, read)):
            idle.append(constraint)
    said = traps.unaided(setup, idle)
    void = too_strict.all_cited([one for one in idle if one not in with_instances])
    if void:
        opening = "Whatever is chosen, these never apply. Are they meant for other instances?"
        said.append("\n".join([opening, *void]))
    return said


def conflict(setup: Setup, with_facts: bool) -> str:
    """Say which statements leave no answer set, and which of their instances and of the facts.

    Each of the three is made minimal in turn. A fact or a definition that is left out may hold or
    not, so that leaving it out never makes a conflict. That costs a larger grounding. Without
    `with_facts` they all hold, and only constraints are named.
    """
    bounds = _ending_a_recursion(setup) if with_facts else set()
    loosened = set(setup.statements) - bounds if with_facts else set()
    stated = {one for one in loosened if _is_given(setup, one)}
    board = Switchboard(setup, loosened, free=stated)
    program = board.runner.program
    facts = {program.literal(str(atom)): atom for atom in _atoms_of(setup, stated)}
    switches = list(board.number_of)
    try:
        core = program.minimal_conflict(switches, lambda on: board.setting(on) + list(facts))
    except GaveUp:
        raise Unfinished from None
    core = sorted(core or (), key=board.number_of.__getitem__)

    unfinished = "" if with_facts else "the facts and definitions behind that"
    needed: list[int] = []
    instances: list[Symbol] = []
    program.give_up_after(_BRIEF_CONFLICTS)
    try:
        instances, holding = _instances(board, core, list(facts))
        needed = program.minimal_conflict(list(facts), lambda part: holding + part) or []
    except GaveUp:
        unfinished = "the fewest facts and ground instances"

    lines = []
    statements = [board.statement(switch) for switch in core]
    for switch, statement in zip(core, statements, strict=True):
        own = [one for one in instances if one.arguments[0].number == board.number_of[switch]]
        lines += [too_strict.cited(statement), *_ground(board, statement, own)]
    atoms = sorted([*(facts[literal] for literal in needed), *_atoms_of(setup, bounds)])
    if atoms and setup.instance:
        listed = [f"{atom}." for atom in atoms]
        more = f" and {len(listed) - _MOST_FACTS} more" if listed[_MOST_FACTS:] else ""
        lines.append(f"  {setup.instance.name}  {' '.join(listed[:_MOST_FACTS])}{more}")
    if not lines:
        return "No statement was found that is to blame."
    rules = replace(setup, instance=None)
    read = too_strict.read_by(rules, statements)
    lines += too_strict.other_suspects(rules, statements, read)
    if unfinished:
        opening = "With all the facts and definitions, these cannot hold together:"
        return "\n".join([opening, *lines, f"The search for {unfinished} did not finish."])
    this = "Given the rules that it reads, this" if read else "This"
    return "\n".join([f"{this} much cannot hold together, and no part of it is needless:", *lines])


def _ending_a_recursion(setup: Setup) -> set[Statement]:
    """Find facts like last(9) in 'at(T+1) :- at(T), not last(T).' Without one, it never ends."""
    negated: set[Signature] = set()
    for rule in setup.statements:
        if not rewriting.is_definition(rule.node):
            continue
        head, body = rule.node.head, rule.node.body
        counts = any(node.ast_type == ASTType.BinaryOperation for node in syntax.walk(head))
        if counts and not syntax.derived(rule.node).isdisjoint(syntax.read(rule.node)):
            negated.update(*map(syntax.signatures, filter(syntax.is_negated, body)))
    return {one for one in setup.deriving(negated) if _is_given(setup, one)}


def _is_given(setup: Setup, statement: Statement) -> bool:
    return statement.source == setup.instance and rewriting.is_fact(statement.node)


def _atoms_of(setup: Setup, facts: set[Statement]) -> list[Symbol]:
    """Write out the pools and intervals of some facts."""
    constants = [one for one in setup.statements if one.node.ast_type == ASTType.Definition]
    nodes = [one.node for one in [*constants, *facts]]
    runner = rewriting.run_instead(setup, nodes)
    atoms = sorted(atom.symbol for atom in runner.control.symbolic_atoms)
    return [atom for atom in atoms if not (setup.is_incremental and atom.match("query", 1))]


def _instances(
    board: Switchboard, core: Sequence[int], facts: list[int]
) -> tuple[list[Symbol], list[int]]:
    """Switch the statements off, and return the __broken atoms that cannot all be false.

    With them come the assumptions under which just those instances hold.
    A disjunction and an #edge say more than their instances, so they stay on.
    """
    kept = []
    numbers = set()
    for switch in core:
        node = board.statement(switch).node
        if node.ast_type == ASTType.Edge or rewriting.is_disjunction(node):
            kept.append(switch)
        else:
            numbers.add(board.number_of[switch])
    unbroken = {}
    for atom, literal in board.runner.ground_atoms((rewriting.BROKEN, 2)).items():
        if atom.arguments[0].number in numbers:
            unbroken[-literal] = atom
    setting = board.setting(kept)
    program = board.runner.program
    needed = program.minimal_conflict(list(unbroken), lambda part: setting + facts + part) or []
    return sorted(unbroken[literal] for literal in needed), setting + needed


def _ground(board: Switchboard, statement: Statement, broken: Sequence[Symbol]) -> list[str]:
    """Return a line for each of the first few instances of a statement, if it has variables."""
    node = statement.node
    if not broken or not rewriting.variables(node):
        return []
    lines = []
    constants = rewriting.constants(node, board.runner.control)
    names = rewriting.global_variables(node)
    for atom in broken[:_MOST_INSTANCES]:
        values = dict(zip(names, atom.arguments[1].arguments, strict=True))
        blame = Blame(statement, rewriting.instantiated(node, values | constants), values)
        lines += too_strict.ground_instance(board.runner.setup, blame)
    if broken[_MOST_INSTANCES:]:
        lines.append(f"    and {counted(len(broken) - _MOST_INSTANCES, 'more instance')}")
    return lines

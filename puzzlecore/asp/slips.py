"""Slips in a typed instance: facts that nothing reads, and the place of a faulty one.

Here a predicate is a text such as white/1, or -white/1 for its classical negation.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

import clingo

from puzzlecore.asp import messages
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source, with_includes
from puzzlecore.errors import Failure, TooLarge
from puzzlecore.grid import MAX_SIDE

if TYPE_CHECKING:
    from puzzlecore.asp.syntax import ProgramSurvey

DISJUNCTION = "a comma or ; between facts makes them a disjunction; end each fact with a full stop"
_MOST_FACTS = 4 * MAX_SIDE**2  # for each cell a clue, two walls, and one to spare
_LEAST_LIKENESS = 0.75  # by difflib, whyte and white have 0.8; black_axis and black have 0.67


class InstanceTerms(NamedTuple):
    """What a command knows of its instances."""

    facts: tuple[str, ...] = ()  # the predicates that describe a puzzle
    always_read: Collection[str] = ()  # by the command itself, whatever the programs read
    pooled: str = ""  # what a fact such as white(1;5) lists
    output: str = ""  # the predicate that only a program derives
    constant: str = ""  # the #const that only an instance defines


class _File(NamedTuple):
    """What clingo finds in one file, when it grounds that alone."""

    source: Source
    predicates: set[str]  # all that occur in it
    is_only_facts: bool
    has_constant: bool


class _NotOnlyFacts(Failure):
    """Stops the grounding of a file that has turned out to be a program."""


class _FactWatcher:
    """An observer, which clingo tells of each ground rule. It lets only facts pass."""

    def __init__(self, most: int) -> None:
        self._left = most  # without its instance, a program may derive facts for ever

    def rule(self, is_choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._left -= 1
        if is_choice or body or len(head) != 1 or self._left < 0:
            raise _NotOnlyFacts("not only facts")


class _RuleCounter:
    """An observer that stops the grounding of an instance when it is past the size limit."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._count = 0

    def rule(self, *_statement: object) -> None:
        self._count += 1
        if self._count > _MOST_FACTS:
            raise TooLarge(
                f"{self._name}: this grounds to over {_MOST_FACTS:,} facts, which is past the size "
                f"limit: no board of up to {MAX_SIDE} columns and rows needs so many"
            )

    external = output_term = rule  # #external and #show make statements too


def require_small(instance: Source) -> None:
    """Refuse an instance such as `black(0..1000000000).` before it fills the memory."""
    try:
        program = Program([instance])
        counter = _RuleCounter(instance.name)
        program.control.register_observer(counter, replace=True)  # type: ignore[arg-type]
        program.ground()
    except TooLarge:
        raise
    except Failure:
        pass  # whoever grounds it in earnest tells of its other faults


def require_small_instances(given: Sequence[Source]) -> None:
    """Do so for each instance among some programs: a file without rules, or with n and no seg.

    The rules of a knowledge base may rightly ground to far more.
    """
    for source in with_includes(given):
        code = messages.blanked(source.text)
        if "#include" in code:
            continue  # what it includes may be a knowledge base, and is looked at by itself
        has_n = re.search(r"#const\s+n\b", code)
        if ":-" not in code or (has_n and not re.search(r"\bseg\b", code)):
            require_small(source)


def survey(sources: Sequence[Source]) -> ProgramSurvey:
    """Find what the sources state and read. This is slow, so call it only on a suspicion."""
    from puzzlecore.asp import syntax  # here, as clingo.ast is slow to load and seldom needed

    return syntax.survey(sources)


def predicate(name: str, arity: int, is_positive: bool = True) -> str:
    """Write one of clingo's signatures."""
    sign = "" if is_positive else "-"
    return f"{sign}{name}/{arity}"


def where_stated(program: Program, atom: clingo.Symbol) -> str:
    """Locate an atom: where it is written out, or else a fact or a rule that could give it."""
    wanted = predicate(atom.name, len(atom.arguments), atom.positive)
    heads = [head for head in survey(program.sources).heads if head.predicate == wanted]
    heads.sort(key=lambda head: (head.atom != str(atom), head.has_body))
    return heads[0].where if heads else program.name


def where_defined(program: Program, constant: str) -> str:
    """Locate a #const, or else name the first file."""
    return survey(program.sources).constants.get(constant, program.name)


def lookalike(stray: str, known: Collection[str]) -> str | None:
    """Return the known predicate that a stray one is spelled like, if there is one."""
    name = _name(stray)
    names = sorted({_name(each) for each in known})
    closest = get_close_matches(name, names, n=1, cutoff=_LEAST_LIKENESS)
    candidates = sorted(each for each in known if _name(each) in closest)
    for candidate in candidates:
        if _arity(candidate) == _arity(stray):
            return candidate
    return candidates[0] if candidates else None


def _name(predicate: str) -> str:
    name, _, _arity = predicate.removeprefix("-").partition("/")
    return name


def _arity(predicate: str) -> int:
    _, _, arity = predicate.partition("/")
    return int(arity)


def notes(
    program: Program, given: Sequence[Source], expected: InstanceTerms, added: Sequence[Source] = ()
) -> list[str]:
    """Describe the facts of an instance that go unused. `program` is all of `given`, ground.

    Each file is first ground alone, with what must be `added` to parse it. That tells the instances
    from the programs, and the syntax tree is needed only if it leaves a suspicion.
    """
    first, *others = given
    most_facts = 2 * len(program.control.symbolic_atoms) + 1
    files = [_alone(source, added, expected, most_facts) for source in others]
    # The usual call is a knowledge base, and then a clean instance.
    is_usual = bool(files) and all(_is_plain_instance(file, expected) for file in files)
    if not is_usual:
        files.insert(0, _alone(first, added, expected, most_facts))

    found = []
    for file in files:
        if file.has_constant or file.is_only_facts:
            found += misplaced(program, file.source, expected.facts)
        if is_usual:
            continue
        in_programs: set[str] = set()
        for other in files:
            if other is not file and not other.is_only_facts:
                in_programs |= other.predicates
        found += _notes_on(file, in_programs, program, expected)
    return list(dict.fromkeys(found))


def misplaced(program: Program, instance: Source, facts: Collection[str]) -> list[str]:
    """Describe facts that are written as a #const, or under a #program that nothing grounds."""
    found = []
    for fact in facts:
        name = _name(fact)
        if program.constant(name) is not None:
            advice = f"{name} is a constant here; expected a fact of {fact}"
            found.append(f"{where_defined(program, name)}: {advice}")
    if "#program" in instance.text:  # spares the syntax tree
        for head in survey([instance]).heads:
            if head.predicate in facts and head.part not in ("base", "display"):
                cause = f"stands under #program {head.part}, which is never grounded"
                found.append(f"{head.where}: {head.predicate} {cause}")
                break
    return found


def _is_plain_instance(file: _File, expected: InstanceTerms) -> bool:
    usual = set(expected.facts).intersection(expected.always_read)
    return file.is_only_facts and file.predicates <= usual


def _alone(
    source: Source, added: Sequence[Source], expected: InstanceTerms, most_facts: int
) -> _File:
    program = Program([source, *added])
    control = program.control
    control.register_observer(_FactWatcher(most_facts), replace=True)  # type: ignore[arg-type]
    try:
        program.ground(["base", "display"])
        is_only_facts = not list(control.theory_atoms)
    except Failure:
        is_only_facts = False

    predicates = set()
    for signature in control.symbolic_atoms.signatures:
        predicates.add(predicate(*signature))
        if not any(control.symbolic_atoms.by_signature(*signature)):
            is_only_facts = False  # a rule waits for what another file gives
    if expected.output in predicates:
        is_only_facts = False  # a knowledge base, even if it only lists its answer
    has_constant = bool(expected.constant) and program.constant(expected.constant) is not None
    return _File(source, predicates, is_only_facts, has_constant)


def _notes_on(
    file: _File, in_programs: set[str], program: Program, expected: InstanceTerms
) -> list[str]:
    """Describe the slips in one file. `in_programs` are the predicates of the other programs."""
    unknown = file.predicates - in_programs - set(expected.always_read)
    if file.is_only_facts:
        suspects = unknown - _excluding(program)
    elif file.has_constant:  # rules and instance in one file: its own facts are its own affair
        strays = unknown - set(expected.facts)
        suspects = {stray for stray in strays if lookalike(stray, expected.facts)}
    else:
        suspects = set()
    # A comma makes an instance look like a program. It gives itself away by having no predicate
    # of its own, or by having the constant while another file has the output.
    is_apart = file.has_constant and expected.output in in_programs - file.predicates
    may_have_comma = not file.is_only_facts and (is_apart or not unknown)
    if not suspects and not may_have_comma:
        return []

    stated = survey([file.source])
    known = in_programs.union(expected.facts)
    found: dict[str, str] = {}  # one note for each cause
    for head in stated.heads:
        if head.is_alternative and not head.has_body and may_have_comma:
            if head.predicate != expected.output:
                found.setdefault(DISJUNCTION, f"{head.where}: {DISJUNCTION}")
        elif head.predicate in suspects and head.predicate not in stated.read:
            if head.has_body and not file.is_only_facts:
                continue
            advice = _advice(head.predicate, known, expected)
            found.setdefault(
                head.predicate, f"{head.where}: no rule reads {head.predicate}{advice}"
            )
    if found and DISJUNCTION not in found:
        # Another file of facts may have a rule for them, and any file may show them.
        for read in survey(program.sources).read:
            found.pop(read, None)
    return list(found.values())


def _excluding(program: Program) -> set[str]:
    """Find the negations that have an effect unread, as -p(1) forbids the solver to choose p(1)."""
    atoms = program.control.symbolic_atoms
    found = set()
    for name, arity, is_positive in atoms.signatures:
        if not is_positive and not all(atom.is_fact for atom in atoms.by_signature(name, arity)):
            found.add(predicate(name, arity, is_positive))
    return found


def _advice(stray: str, known: set[str], expected: InstanceTerms) -> str:
    """Suggest what was meant, in words to add to a note."""
    meant = lookalike(stray, expected.facts) or lookalike(stray, known)
    if meant is None or meant == stray:
        return ""
    is_list = meant == predicate(_name(stray), 1) and _arity(stray) > 1
    if is_list and expected.pooled:
        return f"; did you mean {meant}? Write ; between {expected.pooled}"
    return f"; did you mean {meant}?"

"""What the readers of ASP instances and of clingo's output share."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from puzzlecore import other_files
from puzzlecore.asp import slips
from puzzlecore.asp.lazy import clingo
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text

_COURSE_SIZE = "size/1"  # the course's scripts state it, so it is no slip
_NUMBER_ARGUMENT = r"[(,]\d+[,)]"
_BEFORE_ANSWER = r"(?m)^Answer: *\d+.*$|\"Value\":"  # in clingo's text, and in its JSON
_UNSATISFIABLE = r"(?m)^UNSATISFIABLE|\"UNSATISFIABLE\""
_SATISFIABLE = r"(?m)^SATISFIABLE"
_ANY_ATOM = r"\w\("


class Vocabulary(NamedTuple):
    """The predicates of one kind's instances."""

    noun: str  # as in 'wall/2 is no fact of a maze'
    facts: tuple[str, ...]  # those that describe a puzzle, such as wall_right/2
    output: str  # that of a solution
    added: tuple[str, ...] = ()  # those of which the reader itself adds one fact
    pooled: str = ""  # what a fact such as white(1;5) lists, if this kind writes its facts so


def source(text: Text) -> Source:
    """Return the text as a program for clingo, with its path if it has one, for #include."""
    path = text.name if os.path.isfile(text.name) else None
    return Source(text.name, text.content, path)


def require_known(text: Text, program: Program, vocabulary: Vocabulary, is_whole: bool) -> None:
    """Refuse facts that seem to speak of the board in words that no encoding would read.

    They do if they hold a number, and either are spelled like the right ones, or the board is not
    whole without them. Other facts are passed over with a note.
    """
    strays = {}  # an example of each
    for signature in program.control.symbolic_atoms.signatures:
        predicate = slips.predicate(*signature)
        atoms = program.control.symbolic_atoms.by_signature(*signature)
        if predicate in vocabulary.facts:
            _require_facts(program, atoms)
            continue
        examples = [atom.symbol for atom in atoms]
        if len(examples) > vocabulary.added.count(predicate):
            strays[predicate] = examples[0]

    used = slips.survey(program.sources[:1]).read if strays else set()
    for predicate, example in strays.items():
        if predicate in used:
            continue
        if predicate == vocabulary.output:
            text.notes.append(f"passed over {predicate}, which is the output and no clue")
            continue
        meant = slips.lookalike(predicate, vocabulary.facts)
        has_number = re.search(_NUMBER_ARGUMENT, str(example))
        if not has_number or predicate == _COURSE_SIZE or (is_whole and meant is None):
            text.notes.append(f"passed over {predicate}")
            continue
        if vocabulary.pooled and meant == f"{example.name}/1" and example.positive:
            remedy = f"write ; between {vocabulary.pooled}"  # white(1,5) for white(1;5)
        else:
            remedy = f"expected {', '.join(vocabulary.facts)}"
        where = slips.where_stated(program, example)
        raise PuzzleError(f"{where}: {predicate} is no fact of a {vocabulary.noun}; {remedy}")
    if program.control.is_conflicting:
        raise text.error("these statements contradict each other; expected plain facts")


def _require_facts(program: Program, atoms: Iterable[clingo.SymbolicAtom]) -> None:
    """Refuse an atom that only may hold, since the puzzle would be read without it."""
    for atom in atoms:
        if atom.is_fact:
            continue
        for head in slips.survey(program.sources[:1]).heads:
            if head.is_alternative and not head.has_body:
                raise PuzzleError(f"{head.where}: {slips.DISJUNCTION}")
        where = slips.where_stated(program, atom.symbol)
        raise PuzzleError(f"{where}: {atom.symbol} may hold or not; expected a fact")


def answer_atoms(text: Text, name: str, arity: int) -> list[tuple[int, ...]] | None:
    """Return the arguments of a predicate's atoms in clingo's output, or in a list of facts.

    Return None if the text is neither.
    """
    content = text.content
    opening = rf"(?<![\w-]){name}\("
    answers = re.split(_BEFORE_ANSWER, content)[1:]
    is_satisfiable = re.search(_SATISFIABLE, content)
    if not answers:
        if re.search(_UNSATISFIABLE, content):
            raise text.error("clingo found no answer set, so there is no solution to check")
        if not is_satisfiable and not re.search(opening, content):
            return None
    if f"{name}(" not in content and other_files.has_drawn_solution(text):
        return None  # a drawing stands under clingo's heading, in place of atoms
    if not answers and is_satisfiable:  # with -V0, clingo prints only a line for each answer
        answers = [line for line in content.split("\n") if f"{name}(" in line]
    if len(answers) > 1:
        text.notes.append(f"clingo found {len(answers)} answer sets; this is about the first")

    first = answers[0] if answers else content
    arguments = ",".join(r"\s*(-?\d{1,9})\s*" for _ in range(arity))
    found = [
        tuple(map(int, atom.groups())) for atom in re.finditer(rf"{opening}{arguments}\)", first)
    ]
    shown, _, _statistics = first.partition("SATISFIABLE")
    if not found and re.search(_ANY_ATOM, shown):
        cause = f"the answer set shows no {name}/{arity} over numbers; add #show {name}/{arity}."
        raise text.error(cause)
    return found

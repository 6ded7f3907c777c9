"""What the readers of ASP instances and of clingo's output share."""

import os
import re
from difflib import get_close_matches
from typing import NamedTuple

from puzzlecore import other_files
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text

Signature = tuple[str, int]  # a predicate's name and arity

_NUMBER_ARGUMENT = r"[(,]\d+[,)]"
_BEFORE_ANSWER = r"(?m)^Answer: *\d+.*$|\"Value\":"  # in clingo's text, and in its JSON
_UNSATISFIABLE = r"(?m)^UNSATISFIABLE|\"UNSATISFIABLE\""
_SATISFIABLE = r"(?m)^SATISFIABLE"
_ANY_ATOM = r"\w\("


class Vocabulary(NamedTuple):
    """The predicates of one kind's instances."""

    noun: str  # as in 'wall/2 is no fact of a maze'
    facts: tuple[Signature, ...]  # those that describe a puzzle
    tolerated: tuple[Signature, ...] = ()  # those that may stand beside them, such as a solution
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
    known = vocabulary.facts + vocabulary.tolerated
    atoms = program.control.symbolic_atoms
    strays = [
        (name, arity, sign) for name, arity, sign in atoms.signatures if (name, arity) not in known
    ]
    if not strays:
        return
    used = _read_by_rules(program)
    for name, arity, is_positive in strays:
        example = next(iter(atoms.by_signature(name, arity, is_positive)), None)
        if example is None or (name, arity) in used:
            continue
        is_misspelled = bool(get_close_matches(name, [word for word, _ in vocabulary.facts]))
        has_number = re.search(_NUMBER_ARGUMENT, str(example.symbol))
        if not has_number or (is_whole and not is_misspelled):
            text.notes.append(f"passed over {name}/{arity}")
            continue
        if vocabulary.pooled and (name, 1) in known:  # white(1,5) for white(1;5)
            remedy = f"write ; between {vocabulary.pooled}"
        else:
            remedy = "expected " + ", ".join(f"{word}/{count}" for word, count in vocabulary.facts)
        where = program.find(rf"\b{re.escape(name)}\(")
        raise PuzzleError(f"{where}: {name}/{arity} is no fact of a {vocabulary.noun}; {remedy}")


def _read_by_rules(program: Program) -> set[Signature]:
    """Find the predicates from which the instance's own rules derive something."""
    # Here, as it loads clingo (some 70 ms), which reading a drawn board does not need.
    from puzzlecore.asp import syntax

    used: set[Signature] = set()
    for statement in syntax.statements(program.sources[:1]):
        used |= syntax.signatures(statement.node) - syntax.derived(statement.node)
    return used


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

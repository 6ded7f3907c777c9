"""What every kind reads of ASP: a puzzle from its facts, and a solution from clingo's output."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

import clingo

from puzzlecore import wrong_files
from puzzlecore.asp import slips
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text, legible, position

_COURSE_SIZE = "size/1"  # the course's scripts state it, so it is no slip
_NUMBER_ARGUMENT = r"[(,]\d+[,)]"


class InstanceWords(NamedTuple):
    """The predicates of one kind's instances."""

    noun: str  # as in 'wall/2 is no fact of a maze'
    facts: tuple[str, ...]  # those that describe a puzzle, such as wall_right/2
    output: str  # that of a solution
    added: tuple[str, ...] = ()  # those of which the reader itself adds one fact
    pooled: str = ""  # what a fact such as white(1;5) lists, if this kind writes its facts so


def source(text: Text) -> Source:
    """Return the text as a program for clingo, unless it grounds to more than any board."""
    path = text.name if os.path.isfile(text.name) else None  # for #include
    instance = Source(text.name, legible(text.content), path)
    slips.require_small(instance)
    return instance


def require_known(text: Text, program: Program, words: InstanceWords, is_whole: bool) -> None:
    """Refuse facts that seem to speak of the board in words that no encoding would read.

    They do if they hold a number, and either are spelled like the right ones, or the board is not
    whole without them. Other facts are passed over with a note.
    """
    text.notes.extend(slips.misplaced(program, program.sources[0], words.facts))
    strays = {}  # an example of each
    for signature in program.control.symbolic_atoms.signatures:
        predicate = slips.predicate(*signature)
        atoms = program.control.symbolic_atoms.by_signature(*signature)
        if predicate in words.facts:
            _require_facts(program, atoms)
            continue
        examples = [atom.symbol for atom in atoms]
        if len(examples) > words.added.count(predicate):
            strays[predicate] = examples[0]

    used = slips.survey(program.sources[:1]).read if strays else set()
    for predicate, example in strays.items():
        if predicate in used:
            continue
        if predicate == words.output:
            text.notes.append(f"passed over {predicate}, which is the output and no clue")
            continue
        meant = slips.lookalike(predicate, words.facts)
        has_number = re.search(_NUMBER_ARGUMENT, str(example))
        if not has_number or predicate == _COURSE_SIZE or (is_whole and meant is None):
            text.notes.append(f"passed over {predicate}")
            continue
        if words.pooled and meant == f"{example.name}/1" and example.positive:
            remedy = f"write ; between {words.pooled}"  # white(1,5) for white(1;5)
        else:
            remedy = f"expected {', '.join(words.facts)}"
        where = slips.where_stated(program, example)
        raise PuzzleError(f"{where}: {predicate} is no fact of a {words.noun}; {remedy}")
    if program.control.is_conflicting:
        raise text.error("these statements contradict each other; expected plain facts")
    text.notes.extend(program.undefined_operations()[:1])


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


# A solution, from clingo's output or from a list of facts.

_BEFORE_ANSWER = r"(?m)^Answer: *\d+.*$|\"Value\":"  # in clingo's text, and in its JSON
_UNSATISFIABLE = r"(?m)^UNSATISFIABLE|\"UNSATISFIABLE\""
_SATISFIABLE = r"(?m)^SATISFIABLE"
_ANY_ATOM = r"\w\("
_COMMENT = r"%\*(?s:.*?)(\*%|\Z)|%.*"
_WORD = r'[^\s"]+'
_WELL_FORMED = r"-?\w+\(-?\d+(,-?\d+)*\)[.,]?"
_CLOSE = 0.65  # difflib's ratio for one wrong letter in three
_QUOTED_LENGTH = 40


def atoms(text: Text, name: str, arity: int) -> list[tuple[int, ...]] | None:
    """Return the arguments of a predicate's atoms in clingo's output, or in a list of facts.

    Return None if the text is neither.
    """
    content = re.sub(_COMMENT, _blanked, text.content)
    opening = rf"(?<![\w-]){name}\("
    answers = re.split(_BEFORE_ANSWER, content)[1:]
    is_satisfiable = re.search(_SATISFIABLE, content)
    if not answers:
        if re.search(_UNSATISFIABLE, content):
            raise text.error("clingo found no answer set, so there is no solution to check")
        if not is_satisfiable and not re.search(opening, content):
            return None
    if f"{name}(" not in content and wrong_files.has_drawn_solution(text):
        return None  # a drawing stands under clingo's heading, in place of atoms
    if not answers and is_satisfiable:  # with -V0, clingo prints only a line for each answer
        answers = [line for line in content.split("\n") if f"{name}(" in line]
    if len(answers) > 1:
        text.notes.append(f"clingo found {len(answers)} answer sets; this is about the first")

    first = answers[0] if answers else content
    arguments = ",".join(r"\s*(-?\d{1,9})\s*" for _ in range(arity))
    whole_atom = rf"{opening}{arguments}\)"
    found = [tuple(map(int, atom.groups())) for atom in re.finditer(whole_atom, first)]
    shown, _, _statistics = first.partition("SATISFIABLE")
    if not found and re.search(_ANY_ATOM, shown):
        cause = f"the answer set shows no {name}/{arity} over numbers; add #show {name}/{arity}."
        raise text.error(cause)
    _heed_near_misses(text, re.sub(whole_atom, _blanked, shown), content.find(first), name)
    return found


def _blanked(found: re.Match[str]) -> str:
    """Return blanks in place of a match, so that all else keeps its line and column."""
    return re.sub(".", " ", found[0])


def _heed_near_misses(text: Text, rest: str, offset: int, name: str) -> None:
    """Refuse a broken atom of the solution, and note one that a slip may have made another's.

    `rest` is the answer set without its good atoms, and begins at `offset` in the text.
    """
    passed_over = []
    for word in re.finditer(rf"({name}\s(?=\d+,))?{_WORD}", rest):  # a blank may be a lost (
        written = word[0][:_QUOTED_LENGTH].replace("\n", " ")
        if not _resembles_atom(written, name):
            continue
        if not re.fullmatch(_WELL_FORMED, written):
            where = position(text.name, text.content, offset + word.start())
            raise PuzzleError(f"{where}: {written} is no atom; expected {name}(...) over numbers")
        passed_over.append(written)
    if passed_over:
        text.notes.append(f"passed over atoms that are no part of a solution: {passed_over[0]}")


def _resembles_atom(written: str, name: str) -> bool:
    """Tell whether one slip may have made this word of an atom with that name."""
    predicate, bracket, _ = written.partition("(")
    if not bracket:
        return bool(re.match(rf"{name}\D?\d+,", written))
    if written.count("(") != written.count(")") and re.search(r"\(\d+(,\d+)+\)", written):
        return len(written.rpartition("(")[0]) <= len(name) + 1  # a bracket stands in the name
    if name.endswith(predicate) and re.search(r"\(\d+,", written):
        return True  # a blank has cut the name in two
    is_as_long = abs(len(predicate) - len(name)) <= 1
    return is_as_long and bool(get_close_matches(predicate, [name], cutoff=_CLOSE))

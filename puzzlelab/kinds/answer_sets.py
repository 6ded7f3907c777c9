"""Reading a solution from clingo's output, or from a list of facts."""

import re
from difflib import get_close_matches

from puzzlecore import other_files
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text, position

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
    if f"{name}(" not in content and other_files.has_drawn_solution(text):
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

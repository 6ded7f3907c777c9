"""What the readers of ASP instances share."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text


def source(text: Text) -> Source:
    return Source(text.name, text.content, text.name if os.path.isfile(text.name) else None)


def require_known(
    text: Text, program: Program, known: Collection[tuple[str, int]], noun: str, is_whole: bool
) -> None:
    """Refuse facts that seem to speak of the board in words that no encoding would read.

    They do if they are spelled like the right ones, or if the board is not whole without them.
    """
    atoms = program.control.symbolic_atoms
    strays = [
        (name, arity, next(iter(atoms.by_signature(name, arity, positive)), None))
        for name, arity, positive in atoms.signatures
        if (name, arity) not in known
    ]
    used: set[tuple[str, int]] = set()
    if strays and ":-" in text.content:
        from puzzlecore.asp import syntax

        for statement in syntax.statements(program.sources[:1]):
            used |= syntax.signatures(statement.node) - syntax.derived(statement.node)
    for name, arity, atom in strays:
        if atom is None or (name, arity) in used:
            continue
        is_alike = get_close_matches(name, [word for word, _ in list(known)[:-2]])
        if (is_whole and not is_alike) or not re.search(r"[(,]\d+[,)]", str(atom.symbol)):
            text.notes.append(f"passed over {name}/{arity}")
            continue
        remedy = "expected " + ", ".join(f"{n}/{a}" for n, a in list(known)[:-2])
        remedy = "write ; between points" if (name, 1) in known and noun == "Masyu" else remedy
        where = program.find(rf"\b{re.escape(name)}\(")
        raise PuzzleError(f"{where}: {name}/{arity} is no fact of a {noun}; {remedy}")


def answer_atoms(text: Text, name: str, arity: int) -> list[tuple[int, ...]] | None:
    """The atoms of a predicate in clingo's own output, or in facts. None if the text is neither."""
    atom = rf"(?<![\w-]){name}\(" + ",".join([r"\s*(-?\d{1,9})\s*"] * arity) + r"\)"
    answers = re.split(r"(?m)^Answer: *\d+.*$|\"Value\":", text.content)[1:]
    if not answers and re.search(r"(?m)^UNSATISFIABLE|\"UNSATISFIABLE\"", text.content):
        raise text.error("clingo found no answer set, so there is no solution to check")
    if not answers and not re.search(rf"(?<![\w-]){name}\(|(?m:^SATISFIABLE)", text.content):
        return None
    if f"{name}(" not in text.content and re.search(
        r"(?m)^[ \t]*([.01][- xX]|[1-9A-Cx]{3})", text.content
    ):
        return None  # a drawn solution under a heading
    if not answers and re.search(r"(?m)^SATISFIABLE", text.content):  # -V0: a line for each
        answers = [line for line in text.content.split("\n") if f"{name}(" in line]
    if len(answers) > 1:
        text.notes.append(f"clingo found {len(answers)} answer sets; this is about the first")
    first = answers[0] if answers else text.content
    found = [tuple(map(int, match.groups())) for match in re.finditer(atom, first)]
    if not found and re.search(r"\w\(", first.partition("SATISFIABLE")[0]):
        raise text.error(
            f"the answer set shows no {name}/{arity} over numbers; add #show {name}/{arity}."
        )
    return found

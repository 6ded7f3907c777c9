"""A student's program, put together with one instance."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement

LONGEST_QUOTE = 300  # characters of a statement


@dataclass(frozen=True)
class Trial:
    """The sources of one run. They are parsed and ground when that is first needed."""

    files: Sequence[Source]  # the student's rules
    instance: Source | None = None  # the student's own facts, if any
    given: Sequence[Source] = ()  # what we add; it is never blamed
    given_predicates: Collection[Signature] = ()  # those that the student need not derive
    options: Sequence[str] = ()  # for clingo

    @property
    def own(self) -> list[Source]:
        """All that the student wrote."""
        if self.instance is None:
            return list(self.files)
        return [*self.files, self.instance]

    @cached_property
    def program(self) -> Program:
        """The ground program."""
        return Program([*self.own, *self.given], self.options).ground()

    @cached_property
    def statements(self) -> list[Statement]:
        """The student's statements that get ground, in the order of the files."""
        parsed = syntax.statements(self.own)
        return [statement for statement in parsed if statement.part == "base" and statement.source]

    def deriving(self, predicates: Collection[Signature]) -> list[Statement]:
        """Return the student's statements that derive any of these predicates."""
        return [
            statement
            for statement in self.statements
            if not syntax.derived(statement.node).isdisjoint(predicates)
        ]


def cited(statement: Statement) -> str:
    """Return an indented line with a statement's file, line number and text."""
    assert statement.source
    return f"  {statement.source.name}:{statement.line}  {statement.text[:LONGEST_QUOTE]}"

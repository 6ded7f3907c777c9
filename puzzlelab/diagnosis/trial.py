"""A student's program, put together with one instance."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import rewriting

LONGEST_QUOTE = 300  # characters of a statement

# These directives hold whichever #program part they stand in.
_GLOBAL_DIRECTIVES = (
    ASTType.Definition,  # a #const
    ASTType.Defined,
    ASTType.ShowSignature,
    ASTType.Script,
    ASTType.TheoryDefinition,
)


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
    def _parsed(self) -> list[Statement]:
        return [statement for statement in syntax.statements(self.own) if statement.source]

    @cached_property
    def statements(self) -> list[Statement]:
        """The student's statements that take effect, in the order of the files."""
        return [statement for statement in self._parsed if _takes_effect(statement)]

    @cached_property
    def never_ground(self) -> list[Statement]:
        """The other statements: each #program other than base, and what stands below it."""
        return [statement for statement in self._parsed if not _takes_effect(statement)]

    def with_statements(
        self, nodes: Iterable[AST], options: Sequence[str] | None = None
    ) -> Program:
        """Ground these statements in place of the student's own, by default with its options."""
        if options is None:
            options = self.options
        program = Program(self.given or [Source("", "")], options)
        rewriting.add_to(program.control, [rewriting.BASE_PART, *nodes])
        return program.ground()

    def deriving(self, predicates: Collection[Signature]) -> list[Statement]:
        """Return the student's statements that derive any of these predicates."""
        return [
            statement
            for statement in self.statements
            if not syntax.derived(statement.node).isdisjoint(predicates)
        ]


def _takes_effect(statement: Statement) -> bool:
    return statement.part == "base" or statement.node.ast_type in _GLOBAL_DIRECTIVES


def cited(statement: Statement) -> str:
    """Return an indented line with a statement's file, line number and text."""
    assert statement.source
    return f"  {statement.source.name}:{statement.line}  {statement.text[:LONGEST_QUOTE]}"

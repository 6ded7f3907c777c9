"""A program whose answers are what it shows, in the form that debugging works on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from clingo import Function, ast, parse_term
from clingo.ast import ASTType

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis.output import Atoms, Output
from puzzlelab.diagnosis.trial import Trial
from puzzlelab.judge import shown
from puzzlelab.judge.shown import ANY_TERM, Answer

SHOWN = "__shown"  # __shown(T): the term T is shown


@dataclass(frozen=True)
class ShownTrial(Trial):
    """A trial in which '#show T : body.' counts as the rule '__shown(T) :- body.'

    A shown term is no atom, so the solver could not otherwise be asked to make it true.
    """

    compared: Sequence[Signature] = ()

    @cached_property
    def statements(self) -> list[Statement]:
        """The statements that get ground, with rules in place of the compared shown terms."""
        as_written = Trial(self.files, self.instance, self.given).statements
        return [self._as_rule(statement) for statement in as_written]

    def _as_rule(self, statement: Statement) -> Statement:
        node = statement.node
        if node.ast_type != ASTType.ShowTerm:
            return statement
        predicates = shown.signatures(node.term)
        if ANY_TERM not in [*predicates, *self.compared] and predicates.isdisjoint(self.compared):
            return statement
        atom = ast.SymbolicAtom(ast.Function(node.location, SHOWN, [node.term], external=False))
        head = ast.Literal(node.location, ast.Sign.NoSign, atom)
        return statement._replace(node=ast.Rule(node.location, head, node.body))

    def output(self, possible: Iterable[str]) -> Output:
        """Describe the answers, given all that they may hold."""
        atoms = sorted(as_atoms(frozenset(possible)))
        shows = shown.shows(tuple(self.files))
        only_terms = (shows.terms - shows.atoms) | {ANY_TERM}
        predicates = [predicate for predicate in self.compared if predicate not in only_terms]
        if not self.deriving([(SHOWN, 1)]):
            return Output(predicates, atoms)
        aliases = {Function(SHOWN, [atom]): atom for atom in atoms}
        names = ", ".join(map(shown.written, self.compared))
        return Output([*predicates, (SHOWN, 1)], atoms, aliases, names)


def of(files: Sequence[Source], instance: Source, compared: Sequence[Signature]) -> ShownTrial:
    """Put a program together with an instance, which is never blamed."""
    return ShownTrial(files, given=[instance], compared=compared)


def as_atoms(answer: Answer) -> Atoms:
    """Turn an answer's text into clingo's symbols."""
    return frozenset(parse_term(text) for text in answer)

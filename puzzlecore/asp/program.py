"""Grounding and solving with the clingo package."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

import clingo

from puzzlecore.asp import messages
from puzzlecore.asp.sources import Source, staged
from puzzlecore.errors import Failure

# For programs that draw on a grid. Measured on Masyu, and sound for any program.
GRID_OPTIONS = (
    "--heuristic=Vsids,98",
    "--no-init-moms",
    "--strengthen=no",
    "--sign-def=pos",
    "--sat-prepro=1",
    "--eq=0",
    "--save-progress=100",
    "--otfs=1",
)

_MOST_MODELS_AT_ONCE = 5000  # see `shown`
_EFFECTS_OF_WARNINGS = {
    "operation undefined": "is undefined, which drops that instance of its rule",
    "interval undefined": "is undefined, which drops that instance of its rule",
    "tuple ignored": "has no number as its weight, so it is not counted",
}


class Underived(NamedTuple):
    """An atom that a rule uses and no rule derives."""

    where: str
    atom: str


class GaveUp(Exception):
    """A search used up the conflicts that it was allowed."""

    def __init__(self, remaining: list[int]) -> None:
        self.remaining = remaining  # the assumptions not yet found needless


class Program:
    """Some sources, parsed. `control` is clingo's own object, for what this class lacks."""

    def __init__(self, sources: Sequence[Source], options: Sequence[str] = ()) -> None:
        self.name = sources[0].name
        self.sources = sources
        self._messages: list[str] = []
        told = self._messages  # the logger must not hold on to `self`, or nothing would be freed
        self.control = clingo.Control(
            ["--models=0", "--opt-mode=optN", *options],
            logger=lambda _code, message: told.append(message),
            message_limit=10_000,
        )
        with staged(sources) as self._stage:
            try:
                for text in self._stage.texts:
                    self.control.add("base", [], text)
            except RuntimeError as error:
                raise self._failure(error) from None

    def ground(
        self, parts: Sequence[str] = ("base",), context: object = None, parameter: int | None = None
    ) -> Program:
        """Ground these parts, and return the program. `context` supplies the @functions.

        A `parameter` goes to each part but base, as the t of `#program step(t).`
        """
        values = [] if parameter is None else [clingo.Number(parameter)]
        try:
            self.control.ground(
                [(part, [] if part == "base" else values) for part in parts], context
            )
        except RuntimeError as error:
            raise self._failure(error) from None
        except Failure as failure:  # from the context; clingo wraps it in another of its type
            raise type(failure)(str(failure)) from None
        return self

    def models(self, limit: int = 0, assumptions: Sequence[int] = ()) -> Iterator[clingo.Model]:
        """Find up to `limit` answer sets (0: all). Each is valid only until the next one."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        try:
            with self.control.solve(assumptions, yield_=True) as handle:
                for model in handle:
                    if model.optimality_proven or not model.cost:
                        yield model
        except RuntimeError as error:
            raise self._failure(error) from None

    def first_two_models(self, patience: float) -> Generator[clingo.Model, None, None]:
        """Find an answer set, and then a second one if that takes at most `patience` seconds."""
        self.control.configuration.solve.models = 2  # type: ignore[union-attr]
        timeout = None
        try:
            with self.control.solve(yield_=True, async_=True) as handle:
                while handle.wait(timeout):
                    model = handle.model()
                    if model is None:
                        return
                    if model.optimality_proven or not model.cost:
                        yield model
                        timeout = patience
                    handle.resume()
        except RuntimeError as error:
            raise self._failure(error) from None

    def count(self, limit: int = 0) -> int:
        """Count the answer sets, up to `limit`, without the cost of reading any."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        self.control.solve()
        return int(self.control.statistics["summary"]["models"]["enumerated"])

    def literal(self, atom: str) -> int:
        """Return the literal by which to assume a ground atom. An underivable one is false."""
        found = self.control.symbolic_atoms[clingo.parse_term(atom)]
        if found and found.literal:
            return int(found.literal)
        with self.control.backend() as backend:
            return int(backend.add_atom())

    def give_up_after(self, conflicts: int) -> None:
        """From now on, `minimal_conflict` raises GaveUp if one of its searches takes more."""
        self.control.configuration.solve.solve_limit = conflicts  # type: ignore[union-attr]

    def minimal_conflict(
        self, assumptions: Sequence[int], complete: Callable[[list[int]], list[int]] = list
    ) -> list[int] | None:
        """Find assumptions that cannot hold together, but can without any one. None if all can.

        Each suspect is left out in turn. If the conflict vanishes it is needed; if not, clasp's
        new core replaces the suspects. `complete` adds what must be assumed besides those tried.
        """
        self.control.configuration.solve.models = 1  # type: ignore[union-attr]
        remaining = list(assumptions)

        def conflict(tried: list[int]) -> list[int] | None:
            with self.control.solve(complete(tried), yield_=True) as handle:
                result = handle.get()
                if result.satisfiable:
                    return None
                if result.unknown:
                    raise GaveUp(remaining)
                core = set(handle.core())
            return [literal for literal in tried if literal in core]

        suspects = conflict(list(assumptions))
        if suspects is None:
            return None
        guilty: list[int] = []
        while suspects:
            remaining = guilty + suspects
            suspect = suspects.pop()
            smaller = conflict(guilty + suspects)
            if smaller is None:
                guilty.append(suspect)
            else:
                suspects = [literal for literal in smaller if literal not in guilty]
        return guilty

    def constant(self, name: str) -> int | None:
        """Return the value of a #const, if it is defined and is a number."""
        value = self.control.get_const(name)
        return value.number if value is not None and value.type.name == "Number" else None

    def undefined_operations(self) -> list[str]:
        """Describe arithmetic without a value, such as w+1, for which clingo has dropped a rule."""
        found = []
        for kind, effect in _EFFECTS_OF_WARNINGS.items():
            for where, term in messages.warnings(self._stage, self._messages, kind):
                words = f"{_without_brackets(term)} at {where} {effect}"
                name = re.search(r'(?<![\w"#])[a-z]\w*\b(?!\()', term)
                if name and "undefined" in kind and not term.endswith("not found"):
                    words += f" ({name[0]} is no number: is a #const missing?)"
                found.append(words)
        return found

    def global_variables_in_tuples(self) -> list[str]:
        """Describe each X as in ':- q(X), #count{ X : p(X) } > 2.', of which clingo warns."""
        kind = "global variable in tuple of aggregate element"
        effect = "so it has one value at a time; to run through them all, give it another name"
        return [
            f"{name} at {where} is a global variable in an aggregate's tuple, {effect}"
            for where, name in messages.warnings(self._stage, self._messages, kind)
        ]

    def underived(self, expected: Sequence[str] = ()) -> list[Underived]:
        """Find atoms that no rule derives, often typos, except those of `expected` predicates."""
        kind = "atom does not occur in any rule head"
        found = []
        for where, atom in messages.warnings(self._stage, self._messages, kind):
            predicate, _, _ = atom.partition("(")
            if predicate not in expected:
                found.append(Underived(where, atom))
        return found

    def suspicion(self, expected: Sequence[str] = ()) -> str:
        """Return words to add to a failure, if clingo's warnings hint at its cause."""
        causes = []
        undefined = self.undefined_operations()
        if undefined:
            causes.append(undefined[0])
        underived = self.underived(expected)
        if underived:
            causes.append(f"nothing derives {underived[0].atom} at {underived[0].where}")
        return f"; note that {', and '.join(causes)}" if causes else ""

    def _failure(self, error: RuntimeError) -> Failure:
        return messages.failure(self._stage, self._messages, error)


def _without_brackets(term: str) -> str:
    """Turn clingo's (w+1) into w+1."""
    if term.startswith("(") and term.endswith(")") and term.count("(") == 1:
        return term[1:-1]
    return term


def at_once(atoms: Sequence[clingo.Symbol]) -> str:
    """Write atoms that have arguments, each between blanks: ' a(1) b(2,3) '.

    Printing them as one tuple is one call into clingo, and far faster than a call for each.
    """
    as_tuple = str(clingo.Function("", atoms))
    between_commas = as_tuple.removeprefix("(").removesuffix(")")
    return f" {between_commas.replace('),', ') ')} "


def shown(model: clingo.Model) -> str:
    """Write the shown atoms, each between blanks."""
    atoms = model.symbols(shown=True)
    if model.number <= _MOST_MODELS_AT_ONCE:  # no more, as clingo never frees those tuples
        return at_once(atoms)
    return f" {' '.join(map(str, atoms))} "


def numbers(model: clingo.Model, name: str) -> list[tuple[int, ...]]:
    """Return the arguments of a shown predicate over integers, in one of our own programs."""
    found = re.findall(rf" {name}\(([\d,]+)\)", shown(model))
    return [tuple(map(int, arguments.split(","))) for arguments in found]

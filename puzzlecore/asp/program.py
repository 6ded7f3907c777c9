"""Grounding and solving with the clingo package."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from puzzlecore.asp import messages
from puzzlecore.asp.sources import Source, staged
from puzzlecore.errors import Failure
from puzzlecore.text.lines import position

if TYPE_CHECKING:  # imported where it is used, so that its absence is one line and --help is quick
    import clingo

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


class Program:
    """Some sources, parsed. `control` is clingo's own object, for what this class lacks."""

    def __init__(self, sources: Sequence[Source], options: Sequence[str] = ()) -> None:
        import clingo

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

    def ground(self, parts: Sequence[str] = ("base",), context: object = None) -> Program:
        try:
            self.control.ground([(part, []) for part in parts], context)
        except RuntimeError as error:
            raise self._failure(error) from None
        except Failure as failure:  # from the context; clingo wraps it in another of its type
            raise type(failure)(str(failure)) from None
        return self

    def models(self, limit: int = 0, assumptions: Sequence[int] = ()) -> Iterator[clingo.Model]:
        """Up to `limit` answer sets (0: all). Each is valid only until the next is asked for."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        try:
            with self.control.solve(assumptions, yield_=True) as handle:
                for model in handle:
                    if model.optimality_proven or not model.cost:
                        yield model
        except RuntimeError as error:
            raise self._failure(error) from None

    def count(self, limit: int = 0) -> int:
        """The number of answer sets, at most `limit`, without the cost of reading any."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        self.control.solve()
        return int(self.control.statistics["summary"]["models"]["enumerated"])

    def project(self, name: str, arity: int) -> None:
        """From now on, answer sets that agree on this predicate count as one."""
        atoms = self.control.symbolic_atoms.by_signature(name, arity)
        literals = [atom.literal for atom in atoms if atom.literal]
        with self.control.backend() as backend:
            backend.add_project(literals)
        self.control.configuration.solve.project = "project"  # type: ignore[union-attr]

    def literal(self, atom: str) -> int:
        """The literal by which to assume a ground atom. One that nothing derives is false."""
        import clingo

        if (found := self.control.symbolic_atoms[clingo.parse_term(atom)]) and found.literal:
            return int(found.literal)
        with self.control.backend() as backend:
            return int(backend.add_atom())

    def minimal_conflict(
        self, assumptions: Sequence[int], complete: Callable[[list[int]], list[int]] = list
    ) -> list[int] | None:
        """Assumptions that cannot hold together, but can without any one. None if all can.

        `complete` adds what must be assumed besides some of them.
        """
        self.control.configuration.solve.models = 1  # type: ignore[union-attr]

        def conflict(tried: list[int]) -> list[int] | None:
            with self.control.solve(complete(tried), yield_=True) as handle:
                core = None if handle.get().satisfiable else set(handle.core())
            return None if core is None else [literal for literal in tried if literal in core]

        suspects = conflict(list(assumptions))
        if suspects is None:
            return None
        guilty: list[int] = []
        while suspects:
            suspect = suspects.pop()
            smaller = conflict(guilty + suspects)
            if smaller is None:
                guilty.append(suspect)
            else:
                suspects = [literal for literal in smaller if literal not in guilty]
        return guilty

    def constant(self, name: str) -> int | None:
        value = self.control.get_const(name)
        return value.number if value is not None and value.type.name == "Number" else None

    def find(self, pattern: str) -> str:
        """For a message: where `pattern` first stands, or else the first file's name."""
        for source in [*self.sources, *self._stage.by_path.values()]:
            if match := re.search(pattern, source.text):
                return position(source.name, source.text, match.start())
        return self.name

    def undefined_operations(self) -> list[str]:
        """Arithmetic without a value, such as w+1, for which clingo has dropped a rule."""
        effects = {
            "operation undefined": "is undefined, which drops its rule",
            "interval undefined": "is undefined, which drops its rule",
            "tuple ignored": "has no number as its weight, so it is not counted",
        }
        return [
            f"{_bare(term)} at {at} {effect}"
            for kind, effect in effects.items()
            for at, term in messages.warnings(self._stage, self._messages, kind)
        ]

    def underived(self, expected: Sequence[str] = ()) -> list[tuple[str, str]]:
        """The place and the text of atoms that no rule derives, often typos."""
        kind = "atom does not occur in any rule head"
        found = messages.warnings(self._stage, self._messages, kind)
        return [(at, atom) for at, atom in found if atom.partition("(")[0] not in expected]

    def suspicion(self, expected: Sequence[str] = ()) -> str:
        """Words to add to a failure."""
        underived = [f"nothing derives {atom} at {at}" for at, atom in self.underived(expected)]
        found = self.undefined_operations()[:1] + underived[:1]
        return f"; note that {', and '.join(found)}" if found else ""

    def _failure(self, error: RuntimeError) -> Failure:
        return messages.failure(self._stage, self._messages, error)


def _bare(term: str) -> str:
    return term[1:-1] if term[0] == "(" and term[-1] == ")" and "(" not in term[1:] else term


def at_once(atoms: Sequence[clingo.Symbol]) -> str:
    """The atoms between blanks. One call into clingo for all is far faster than one for each."""
    import clingo

    return f" {str(clingo.Function('', atoms))[1:-1].replace('),', ') ')} "


def shown(model: clingo.Model) -> str:
    """The shown atoms between blanks."""
    atoms = model.symbols(shown=True)
    # clingo never frees a term, so the quick way is not for endless models.
    return at_once(atoms) if model.number <= 5000 else f" {' '.join(map(str, atoms))} "


def numbers(model: clingo.Model, name: str) -> list[tuple[int, ...]]:
    """The arguments of the shown atoms of a predicate over integers, in one of our own programs."""
    found = re.findall(rf" {name}\(([\d,]+)\)", shown(model))
    return [tuple(map(int, arguments.split(","))) for arguments in found]

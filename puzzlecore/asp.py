"""Grounding and solving with the clingo package, with its errors turned into one line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlecore.aspsource import Source
from puzzlecore.errors import BadInput, Failure, SolverFailed
from puzzlecore.grid import check_size
from puzzlecore.text import position

if TYPE_CHECKING:  # imported where it is used, so that its absence is one line and --help is quick
    import clingo

# For programs that draw on a grid. Measured on Masyu, and sound for any program.
GRID_OPTIONS = (
    "--heuristic=Vsids,98",
    "--no-init-moms",
    "--strengthen=no",
    "--sign-def=pos",
    "--sat-prepro=1",
)

_BLOCK = r"<block>:(\d+):(\d+)[-:\d]*:"


class Program:
    """Some sources, parsed. `control` is clingo's own object, for what this class lacks."""

    def __init__(self, sources: Sequence[Source], options: Sequence[str] = ()) -> None:
        import clingo

        self.name = sources[0].name
        self._sources = sources
        self._messages: list[str] = []
        self.control = clingo.Control(
            ["--models=0", "--warn=none", "--warn=atom-undefined", "--opt-mode=optN", *options],
            logger=lambda _code, message: self._messages.append(message),
            message_limit=10_000,
        )
        lines_before = 0
        try:
            for source in sources:
                # clingo calls every text <block>; distinct line numbers tell them apart again.
                self.control.add("base", [], "\n" * lines_before + source.text)
                lines_before += source.text.count("\n") + 2
        except RuntimeError as error:
            raise self._failure(error) from None

    def board_size(self) -> tuple[int, int] | None:
        """The course's constant n and any fact board_rows/1, refused if past the size limit."""
        side = self.control.get_const("n")
        if side is None or side.type.name != "Number":
            return None
        size = side.number, side.number
        check_size(*size, self.find(r"#const\s+n\b"))
        heads = r"(?:^|\.)\s*board_rows\(([^()]*)\)\s*(?=\.|:-)"
        stated = [terms for source in self._sources for terms in re.findall(heads, source.text)]
        for terms in stated:
            where = self.find(rf"board_rows\({re.escape(terms)}\)\s*(\.|:-)")
            constant = self.control.get_const(terms.strip())
            rows = terms.strip() if constant is None else str(constant)
            if not re.fullmatch("[0-9]{1,30}", rows) or terms != stated[0]:
                raise BadInput(f"{where}: no clear size; expected one fact such as board_rows(4).")
            size = side.number, int(rows)
            check_size(*size, where)
        return size

    def find(self, pattern: str) -> str:
        """file:line:column of the first match of `pattern`, or else the first file's name."""
        for name, text in self._sources:
            if match := re.search(pattern, text):
                return position(name, text, match.start())
        return self.name

    def ground(self, parts: Sequence[str] = ("base",)) -> Program:
        try:
            self.control.ground([(part, []) for part in parts])
        except RuntimeError as error:
            raise self._failure(error) from None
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

    def core(self, assumptions: Sequence[int]) -> set[int] | None:
        """Some of the assumptions that allow no answer set, or None if all together allow one."""
        self.control.configuration.solve.models = 1  # type: ignore[union-attr]
        with self.control.solve(assumptions, yield_=True) as handle:
            return None if handle.get().satisfiable else set(handle.core())

    def suspicion(self, expected: Sequence[str] = ()) -> str:
        """Words to add to a failure: the first atom that nothing derives, often a typo."""
        for message in self._messages:
            place, found, atom = message.partition(" info: atom does not occur in any rule head:")
            if found and atom.strip().partition("(")[0] not in expected:
                place = re.sub(_BLOCK, self._locate, place).rstrip(":")
                return f"; note that nothing derives {atom.strip()} at {place}"
        return ""

    def _failure(self, error: RuntimeError) -> Failure:
        message = next((text for text in self._messages if ": error: " in text), str(error))
        if "<block>" not in message:
            return SolverFailed(f"clingo failed: {' '.join(message.split())[:200]}")
        lines = re.sub(_BLOCK, self._locate, message).splitlines()
        if "unsafe variables" in lines[0]:  # the rule, as clingo has rewritten it, only confuses
            names = re.findall(r"'([A-Z_]\w*)' is unsafe", message)
            lines = [lines[0].removesuffix(" in:"), ", ".join(names)]
        if "redefinition of constant" in lines[0] and "#const n=" in message:
            first, second = lines[-1].partition(" note")[0], lines[0].partition(": error")[0]
            lines = [first, f"n is defined again at {second}; leave it to the instance alone"]
        if "theory atom" in lines[0] and "display/0" in message:
            lines = [lines[0].partition(" error")[0], "this is a drawing; give it to display.py"]
        return BadInput(" ".join(" ".join(lines).replace(": error:", ":").split())[:400])

    def _locate(self, match: re.Match[str]) -> str:
        line = int(match[1])
        for name, text in self._sources:
            if line <= text.count("\n") + 2:
                return f"{name}:{min(line, text.rstrip().count(chr(10)) + 1)}:{match[2]}:"
            line -= text.count("\n") + 2
        return match[0]


def shown(model: clingo.Model) -> list[str]:
    """The shown atoms as text: several times faster than taking each symbol apart."""
    return [str(symbol) for symbol in model.symbols(shown=True)]


def is_atom_of(atom: str, name: str, arity: int) -> bool:
    import clingo

    return atom.startswith(f"{name}(") and clingo.parse_term(atom).match(name, arity)


def numbers(model: clingo.Model, name: str) -> list[tuple[int, ...]]:
    """The arguments of the shown atoms of a predicate over integers."""
    found = (_arguments(symbol, name) for symbol in model.symbols(shown=True))
    return [arguments for arguments in found if arguments]


@lru_cache(maxsize=2**14)  # the answer sets of one program share most of their atoms
def _arguments(symbol: clingo.Symbol, name: str) -> tuple[int, ...]:
    head, _, rest = str(symbol).partition("(")
    return tuple(map(int, rest[:-1].split(","))) if head == name else ()

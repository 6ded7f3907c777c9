"""What the `clingo` command does beyond its library, and what only other systems run.

With `#include <incmode>.` the command plans in steps. It grounds `base` and `check(0)`, and then
`step(t)` and `check(t)` for t = 1, 2, ..., with `query(t)` true for the latest t alone, until there
is an answer set. That last t is the *horizon*. runner.py applies all this.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import clingo
from clingo import ast
from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source, from_text, parses, staged, with_includes
from puzzlecore.asp.syntax import Statement
from puzzlecore.errors import PuzzleError
from puzzlelab.judge.limits import NotForClingo

INCMODE = "#include <incmode>."
HORIZON = "__horizon"  # a constant, which `unrolled` statements need

_STEPPED_PART = re.compile(r"(?P<name>step|check)\((?P<parameter>[^,]+)\)")
_TELINGO_PARTS = ("initial", "dynamic", "always", "final")
_SYSTEM_OF_THEORY_ATOM = {
    **dict.fromkeys(["tel", "del", "initial", "final"], "telingo"),
    **dict.fromkeys(["sum", "dom", "distinct"], "clingcon"),
    "diff": "clingo-dl",
    "k": "eclingo",
}
# Parsing is slow, so it waits for a sign that may as well stand in a comment.
_MAY_BE_FOREIGN = re.compile(
    rf"#script|&\s*({'|'.join(_SYSTEM_OF_THEORY_ATOM)})\b|#program\s+({'|'.join(_TELINGO_PARTS)})"
)


def checked_constants(texts: Sequence[str]) -> tuple[str, ...]:
    """Return what was typed after each -c, or raise PuzzleError if clingo would refuse it."""
    names = []
    for text in texts:
        name = text.partition("=")[0].strip()
        definition = [from_text("-c", f"#const {text}\n.")]
        if not parses(definition) or len(syntax.statements(definition)) != 2:  # with #program base
            raise PuzzleError(f"-c {text}: expected NAME=VALUE, such as horizon=3")
        if name in names:
            raise PuzzleError(f"-c {text}: {name} has a value already")
        names.append(name)
    return tuple(texts)


def as_options(constants: Sequence[str]) -> list[str]:
    """Write each NAME=VALUE as one word of clingo's command line."""
    return [f"--const={text}" for text in constants]


def require_clingo(sources: Sequence[Source]) -> None:
    """Raise NotForClingo if a program is written for another system, or needs its #script run."""
    if not any(_MAY_BE_FOREIGN.search(source.text) for source in with_includes(sources)):
        return
    statements = syntax.statements(sources)
    has_theory = any(one.node.ast_type == ASTType.TheoryDefinition for one in statements)
    for statement in statements:
        system = "telingo" if statement.part in _TELINGO_PARTS else None
        if statement.node.ast_type == ASTType.Script:
            system = "clingo with #script"
        for node in () if has_theory else syntax.walk(statement.node):
            if node.ast_type == ASTType.TheoryAtom:
                system = _SYSTEM_OF_THEORY_ATOM.get(str(node.term), system)
        if system and statement.source:
            where = f"{statement.source.name}:{statement.line}"
            raise NotForClingo(f"{where}: this is a program for {system}, which is not run")


def is_incremental(sources: Sequence[Source]) -> bool:
    """Tell whether a program includes <incmode>."""
    naming_it = tuple(source for source in with_includes(sources) if "incmode" in source.text)
    return bool(naming_it) and _includes_incmode(tuple(sources), naming_it)


@lru_cache(maxsize=16)
def _includes_incmode(sources: tuple[Source, ...], _naming_it: tuple[Source, ...]) -> bool:
    """The parser has no node for it. But it warns of a file that is included a second time.

    `_naming_it` is passed so that the cache notices a change in an included file.
    """
    said: list[str] = []
    control = clingo.Control(logger=lambda _code, message: said.append(message))
    with staged(sources) as stage:
        try:
            for text in [*stage.texts, INCMODE]:
                control.add("base", [], text)
        except RuntimeError:
            return False  # whoever runs it tells of the error
    return any("<incmode>" in message for message in said)


def take_steps(program: Program, horizon: int | None) -> int:
    """Ground up to a horizon or, without one, as far as the command would. Return the horizon."""
    control = program.control
    control.add("check", ["t"], "#external query(t).")
    control.configuration.solve.opt_mode = "ignore"  # type: ignore[union-attr]
    step = 0
    while True:
        program.ground(["step" if step else "base", "check"], parameter=step)
        query = clingo.Function("query", [clingo.Number(step)])
        control.assign_external(query, True)
        is_last = _stops(program, step) if horizon is None else step == horizon
        if is_last:
            return step
        control.release_external(query)
        step += 1


def _stops(program: Program, step: int) -> bool:
    """Solve, and tell by the constants imin, imax and istop whether this step is the last."""
    most_steps = program.constant("imax")
    if most_steps is not None and most_steps < 1:
        raise PuzzleError(f"{program.name}: imax is {most_steps}, so clingo takes no step at all")
    outcome = "SAT" if list(program.models(1)) else "UNSAT"
    stop = program.control.get_const("istop")
    wanted = stop.string if stop is not None and stop.type == clingo.SymbolType.String else "SAT"
    has_enough = step + 1 >= (program.constant("imin") or 0)
    return step + 1 == most_steps or (has_enough and outcome == wanted)


def is_ground(statement: Statement, in_steps: bool) -> bool:
    """Tell whether a statement's part is ground, in a program that takes steps or in another."""
    return statement.part == "base" or (in_steps and bool(_STEPPED_PART.fullmatch(statement.part)))


def unrolled(statement: Statement) -> Statement:
    """Make a rule of step(t) or check(t) one for all steps, in which t is a variable.

    In step(t), `a(t) :- b(t-1).` becomes `a(t) :- b(t-1), t = 1..__horizon.`
    """
    part = _STEPPED_PART.fullmatch(statement.part)
    if part is None or "body" not in statement.node.child_keys:
        return statement
    place = statement.node.location
    variable = ast.Variable(place, part["parameter"])
    first = ast.SymbolicTerm(place, clingo.Number(1 if part["name"] == "step" else 0))
    steps = ast.Interval(place, first, ast.SymbolicTerm(place, clingo.Function(HORIZON)))
    is_a_step = ast.Comparison(variable, [ast.Guard(ast.ComparisonOperator.Equal, steps)])
    node = _AsVariable(variable)(statement.node)
    body = [*node.body, ast.Literal(place, ast.Sign.NoSign, is_a_step)]
    return statement._replace(node=node.update(body=body))


class _AsVariable(ast.Transformer):
    """Puts a variable in place of the constant of the same name."""

    def __init__(self, variable: AST) -> None:
        self._variable = variable

    def visit_SymbolicTerm(self, node: AST) -> AST:
        return self._variable if node.symbol.match(self._variable.name, 0) else node

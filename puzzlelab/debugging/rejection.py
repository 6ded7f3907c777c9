"""Which of a program's statements reject a right solution.

Each constraint and each bound gets a switch. With the solution assumed, clingo's unsatisfiable
cores then give a set of switches that cannot all be on, though any fewer can.
"""

import re
from collections import Counter
from collections.abc import Sequence

import clingo
from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Statement
from puzzlecore.grid import Pair
from puzzlelab.debugging import rewriting
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.trial import Trial, cited
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks
from puzzlelab.rendering.overlay import pointing_at

_MOST_CITED = 8


class _Switched:
    """The program with its switches, and the solution as assumptions."""

    def __init__(self, trial: Trial, answer: Answer, loosened: Sequence[Statement]) -> None:
        self.trial, self.program = trial, Program(trial.given or [Source("", "")])
        nodes, numbers = [], []
        for number, statement in enumerate(trial.statements):
            changed = rewriting.switchable(statement.node, number, statement in loosened)
            numbers += [number] * bool(changed)
            if statement.node.ast_type != ASTType.Minimize:
                nodes += changed or [statement.node]
        rewriting.add_to(self.program.control, nodes)
        self.program.ground()
        self.switches = {self.program.literal(f"{rewriting.ON}({n})"): n for n in numbers}
        literals = trial.literals(self.program)
        self.underivable = sorted(answer - literals.keys())
        self.solution = {(lit if p in answer else -lit): p for p, lit in sorted(literals.items())}
        self.no_strays = [-literal for literal in trial.strays(self.program)]

    def assuming(self, on: Sequence[int], solution: Sequence[int] | None = None) -> list[int]:
        off = [-switch for switch in self.switches if switch not in on]
        return [*on, *off, *self.no_strays, *(self.solution if solution is None else solution)]

    def broken_instance(self, switch: int, core: list[int]) -> clingo.Symbol | None:
        """The values of an instance that is broken, with as much else in force as can be."""
        for among in (self.switches, core):
            others = [other for other in among if other != switch]
            for model in self.program.models(1, self.assuming(others)):
                atoms = (a for a in model.symbols(atoms=True) if a.match(rewriting.BROKEN, 2))
                number = self.switches[switch]
                return min((a for a in atoms if a.arguments[0].number == number), default=None)
        return None

    def pairs_behind(self, on: list[int], extra: list[int]) -> list[Pair]:
        """As little of the solution as is still rejected."""
        needed = self.program.minimal_conflict(
            list(self.solution), lambda tried: self.assuming(on, tried) + extra
        )
        return [self.solution[literal] for literal in needed or ()]


def explain(trial: Trial, answer: Answer) -> Finding:
    output = trial.deriving({trial.vocabulary[:2]})
    definitions = [s for s in trial.statements if rewriting.is_definition(s.node)]
    # Definitions get a switch only when nothing else is to blame: first those of the output, and
    # those that deny themselves, as in 'bad :- ..., not bad.'
    suspects = [s for s in definitions if s in output or _denies_itself(s)]
    for loosened in ([], suspects, definitions):
        switched = _Switched(trial, answer, loosened)
        if switched.underivable:
            return _underivable(trial, answer, switched.underivable[:1], output)
        core = switched.program.minimal_conflict(list(switched.switches), switched.assuming)
        if core:
            return _blame(switched, answer, sorted(core, key=switched.switches.__getitem__))
        if core is None:
            words = "It rejects a right solution, as its #minimize prefers another."
            return Finding(words, pointing_at((), Marks(answer)))
    return _underivable(trial, answer, switched.pairs_behind([], []), output)


def _denies_itself(statement: Statement) -> bool:
    negated = (literal for literal in statement.node.body if str(literal).startswith("not "))
    return any(syntax.signatures(literal) & syntax.derived(statement.node) for literal in negated)


def _cells(trial: Trial, pairs: Sequence[Pair]) -> list[int]:
    return sorted({cell for pair in pairs for cell in kind_of(trial.puzzle).names.cells_of(pair)})


def _underivable(
    trial: Trial, answer: Answer, pairs: Sequence[Pair], rules: list[Statement]
) -> Finding:
    atoms = {pair: str(symbol) for symbol, pair in trial.vocabulary.pairs.items()}
    needed = ", ".join(("" if pair in answer else "not ") + atoms[pair] for pair in pairs[:6])
    lines = [f"It rejects a right solution: nothing can derive {needed or 'an answer set'}."]
    lines += [f"The rules for {trial.vocabulary.name}/{trial.vocabulary.arity} are:"]
    lines += [*map(cited, rules[:_MOST_CITED]), *_definitions(trial, rules)]
    return Finding("\n".join(lines), pointing_at(_cells(trial, pairs), Marks(answer)))


def _blame(switched: _Switched, answer: Answer, core: list[int]) -> Finding:
    trial, cells = switched.trial, set()
    guilty = [trial.statements[switched.switches[switch]] for switch in core]
    these = "This statement does so" if len(core) == 1 else "These statements together do so"
    lines = [f"It rejects a right solution. {these}:"]
    for switch, statement in zip(core, guilty, strict=True):
        lines.append(cited(statement))
        if (broken := switched.broken_instance(switch, core)) is None:
            continue
        names, symbols = rewriting.global_variables(statement.node), broken.arguments[1].arguments
        values = dict(zip(names, symbols, strict=True))
        constants = {
            n: v for n in ["n"] if (v := switched.program.control.get_const(n)) is not None
        }
        ground = str(rewriting.instantiated(statement.node, values | constants))
        ground = ground.removeprefix("#false ").replace("; ", ", ")
        with_values = ", ".join(f"{name} = {value}" for name, value in values.items())
        lines.append(f"    {f'with {with_values}' if values else 'as'}:  {ground[:300]}")
        others = [other for other in core if other != switch]
        behind = switched.pairs_behind(others, [-switched.program.literal(str(broken))])
        cells |= _place(trial, ground, symbols, behind)
    lines += _definitions(trial, guilty)
    return Finding("\n".join(lines), pointing_at(sorted(cells), Marks(answer)))


def _place(
    trial: Trial, ground: str, values: Sequence[clingo.Symbol], behind: Sequence[Pair]
) -> set[int]:
    """A ground instance is at the circle that it names, else where the solution breaks it."""
    puzzle, cells = trial.puzzle, set(_cells(trial, behind))
    if puzzle.kind != "masyu":
        return cells
    if named := re.findall(r"(?<!not )\b(?:black|white)\((\d+)\)", ground):
        return set(map(int, named))
    numbers = [int(number) for number in re.findall(r"\b\d+", " ".join(map(str, values)))]
    meant = set(numbers)
    if len(numbers) > 1 and max(numbers) <= puzzle.columns and "seg(" not in ground:
        # These are coordinates: in either order, and from 0 or from 1.
        orders = (numbers[:2], numbers[1::-1])
        meant = {(r - base) * puzzle.columns + c - base for r, c in orders for base in (0, 1)}
    touched = Counter(cell for pair in behind for cell in pair)
    best = max((touched[cell] for cell in meant), default=0)
    return {cell for cell in meant if touched[cell] == best > 0} or cells or meant & {*puzzle.clues}


def _definitions(trial: Trial, statements: Sequence[Statement]) -> list[str]:
    """The fault may lie in what a statement reads. The nearest definitions come first."""
    found = list(statements)
    for statement in found:
        read = syntax.signatures(statement.node) - {trial.vocabulary[:2]}
        if rewriting.is_choice(statement.node) or rewriting.is_definition(statement.node):
            read -= syntax.derived(statement.node)
        found += [rule for rule in trial.deriving(read) if rule not in found]
    rules = [rule for rule in found[len(statements) :] if rule.source != trial.subject.instance]
    # The solution reaches a statement through these, so they too can make it look broken.
    output = trial.deriving({trial.vocabulary[:2]})
    output = [rule for rule in output if rewriting.is_definition(rule.node) and rule not in found]
    lines = ["If that is as you meant it, look at what it reads:"] * bool(rules)
    lines += map(cited, rules[:_MOST_CITED])
    lines += ["The output follows from these, which may also be at fault:"] * bool(output)
    return [*lines, *map(cited, output[:_MOST_CITED])]

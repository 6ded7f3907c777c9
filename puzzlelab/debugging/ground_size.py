"""How many ground instances each rule has."""

import clingo
from clingo.ast import ASTType

from puzzlecore.asp.program import Program
from puzzlelab.debugging import rewriting
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.trial import Trial, cited

_LINEAR = 100  # instances for each cell: a rule that looks only around a cell stays below this


def largest_rules(trial: Trial) -> tuple[Finding, bool]:
    """The three largest, and whether the largest grows faster than the board."""
    program = Program([*trial.own, *trial.given])
    program.control.register_observer(clingo.Observer(), replace=True)  # nothing is solved
    rules = [s for s in trial.statements if s.node.ast_type == ASTType.Rule]
    rules = [s._replace(node=node) for s in rules if (node := rewriting.as_ground(s.node)).body]
    for number, rule in enumerate(rules):
        rewriting.add_to(program.control, rewriting.counter(rule.node, number))
    atoms, counts = program.ground().control.symbolic_atoms, []
    for number in range(len(rules)):
        before = len(atoms)
        program.ground([f"{rewriting.INSTANCE}{number}"])
        counts.append(len(atoms) - before)
    top = sorted(zip(counts, rules, strict=True), key=lambda pair: -pair[0])[:3]
    size = f"{trial.puzzle.columns}x{trial.puzzle.rows}"
    lines = [f"The rules with the most ground instances, on a {size} board:"]
    lines += [f"{count:>11,}{cited(rule)}" for count, rule in top]
    is_large = bool(top) and top[0][0] > _LINEAR * trial.puzzle.size > 0
    if is_large and trial.puzzle.kind == "masyu":
        lines.append(
            "A rule over all pairs of points is the usual cause; docs/lesson.md has the cure."
        )
    return Finding("\n".join(lines)), is_large

"""The peer: OR-Tools CP-SAT on one core. Like us, it finds a solution and looks for a second.

python tests/bench/peer.py hourmaze|masyu FILE
"""

import sys
from pathlib import Path

from ortools.sat.python import cp_model

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from puzzlecore import grid
from puzzlecore.hourmaze import untidy_mazes
from puzzlecore.text import lines


def _two_solutions(model, variables, **parameters):
    """Up to two solutions, each as the keys of its true variables."""
    found = []
    while len(found) < 2:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        for name, value in parameters.items():
            setattr(solver.parameters, name, value)
        if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            break
        found.append(frozenset(key for key, v in variables.items() if solver.boolean_value(v)))
        model.add_bool_or([~variables[key] for key in sorted(found[-1])])
    return found


def solve_maze(maze):
    maze = getattr(maze, "maze", maze)  # the lab's puzzle, or the assignment's
    model, hours = cp_model.CpModel(), range(1, 13)
    x = {(cell, h): model.new_bool_var("") for cell in range(maze.size) for h in hours}
    for cell, neighbours in enumerate(maze.neighbours):
        model.add_exactly_one(x[cell, h] for h in hours)
        for other in neighbours:
            for h in hours:
                model.add_bool_or(~x[cell, h], x[other, h % 12 + 1], x[other, (h - 2) % 12 + 1])
    for clue in maze.clues.items():
        model.add_bool_or([x[clue]])
    for h in hours:
        uses = cp_model.LinearExpr.sum([x[cell, h] for cell in range(maze.size)])
        model.add(uses == maze.size // 12)
    return _two_solutions(model, x)


def solve_masyu(board):
    model, n = cp_model.CpModel(), board.columns
    seg = {pair: model.new_bool_var("") for pair in grid.adjacent_pairs(n, board.rows)}
    arcs = [(p, p, model.new_bool_var("")) for p in range(board.size) if p not in board.clues]
    for (p, q), used in seg.items():
        forth, back = model.new_bool_var(""), model.new_bool_var("")
        arcs += [(p, q, forth), (q, p, back)]
        model.add_exactly_one(forth, back, ~used)
    model.add_circuit(arcs)
    never = model.new_constant(0)
    for p, colour in board.clues.items():
        for d in (1, n):
            far, before, after, beyond = (
                seg.get((p + i * d, p + (i + 1) * d), never) for i in (-2, -1, 0, 1)
            )
            if colour:
                model.add_exactly_one(before, after)
                model.add_implication(before, far)
                model.add_implication(after, beyond)
            else:
                model.add(before == after)
                model.add_bool_or(~far, ~after, ~beyond)
    return _two_solutions(model, seg, linearization_level=0)


SOLVERS = {"hourmaze": solve_maze, "masyu": solve_masyu}

if __name__ == "__main__":
    if sys.argv[1] == "masyu":
        from masyu import board

        puzzle = board.parse(lines.read(sys.argv[2]))
        solutions = [board.format_solution(puzzle, loop) for loop in solve_masyu(puzzle)]
    else:
        import hourmaze

        puzzle = untidy_mazes.read(lines.read(sys.argv[2]))
        hours = (tuple(hour for _, hour in sorted(found)) for found in solve_maze(puzzle))
        solutions = [hourmaze.format_solution(puzzle, solution) for solution in hours]
    print("".join(solutions[:1]), end="")
    print("more than one solution" * (len(solutions) > 1), file=sys.stderr)
    sys.exit(0 if solutions else 1)

"""Masyu, described for the verbs."""

import os
from collections.abc import Sequence

from masyu import board, decode
from masyu.board import BLACK, COLOURS, WHITE, Board
from puzzlecore import asp, aspsource, grid
from puzzlecore.aspsource import Source
from puzzlecore.errors import SolverFailed
from puzzlecore.grid import Pair
from puzzlelab.kind import Answer, Glyphs, Kind, Marks
from puzzlelab.loops import formats, layout
from puzzlelab.loops.position import LoopPosition
from puzzlelab.narration import listed

KNOWLEDGE_BASE = os.path.join(decode.HERE, "masyuKB.lp")


def _program(puzzle: Board, optional: Sequence[Pair]) -> asp.Program:
    facts = "".join(f"optional_{COLOURS[colour]}({point})." for point, colour in optional)
    sources = [Source("board", board.facts(puzzle) + facts), *aspsource.load(KNOWLEDGE_BASE)]
    if optional:
        sources += aspsource.load(os.path.join(os.path.dirname(__file__), "optional.lp"))
    # On a small board the search is no trouble, and clasp's defaults count twice as fast.
    return asp.Program(sources, asp.GRID_OPTIONS if puzzle.size > 49 else ()).ground()


def _solve(puzzle: Board, limit: int) -> list[Answer]:
    loops = list(decode.loops(_program(puzzle, ()), puzzle, limit))
    for loop in loops:
        for violation in board.violations(puzzle, loop):
            raise SolverFailed(f"the solver's answer is wrong: {violation}")
    return loops


def _name_segment(puzzle: Board, pair: Pair) -> str:
    way = "down" if pair[1] - pair[0] == puzzle.columns else "right"
    return f"the segment going {way} from {grid.place(pair[0], puzzle.columns)}"


def _blame(puzzle: Board) -> str:
    rules = [f"rule {3 if colour == WHITE else 4}" for colour in sorted(set(puzzle.clues.values()))]
    return f"No single loop (rule 1) passes through them all (rule 2) and keeps {listed(rules)}."


def _glyphs(puzzle: Board, marks: Marks, fresh: Answer) -> Glyphs:
    def stroke(pair: Pair, plain: str) -> str:
        return "*" if pair in fresh else plain if pair in marks.chosen else " "

    def cell(point: int) -> str:
        if puzzle.columns == 1:
            return f" {puzzle.mark(point)} "
        return (
            stroke((point - 1, point), "-") + puzzle.mark(point) + stroke((point, point + 1), "-")
        )

    def link(one: int, other: int) -> str:
        down = other - one == puzzle.columns
        mark = "x" if (one, other) in marks.crossed else stroke((one, other), "|" if down else "-")
        return f" {mark} " if down else mark

    return Glyphs(cell, link)


def _drawing(puzzle: Board, loop: Answer) -> list[Source]:
    facts = board.facts(puzzle) + "".join(f"seg({one},{other})." for one, other in sorted(loop))
    return [Source("board", facts), *aspsource.load(os.path.join(decode.HERE, "drawmasyu.lp"))]


KIND = Kind[Board](
    name="masyu",
    title="Masyu",
    goal="Draw a loop along the grid lines.",
    rules=(
        "It is one single loop, which never crosses or branches.",
        "It passes through every circle.",
        "It goes straight through a white circle, and turns at the point before or after it.",
        "It turns at a black circle, and goes straight through the points before and after it.",
    ),
    clue_noun="circle",
    recognises=formats.recognises,
    read=formats.read,
    writers={
        "course": lambda puzzle, _marks: board.format_puzzle(puzzle),
        "facts": lambda puzzle, _marks: board.facts(puzzle),
        "puzzlink": lambda puzzle, _marks: formats.format_url(puzzle),
        "pzprv3": formats.format_pzprv3,
        "pearl": lambda puzzle, _marks: formats.format_pearl(puzzle),
    },
    read_marks=formats.read_marks,
    format_solution=board.format_solution,
    file_names=("masyu{:02}.txt", "solution{:02}.txt"),
    solve=_solve,
    violations=board.violations,
    program=_program,
    clue_atom=lambda _puzzle, point, colour: (f"{COLOURS[colour]}({point})", True),
    pair_atom=lambda _puzzle, pair: f"seg({pair[0]},{pair[1]})",
    shown="seg",
    answer=lambda _puzzle, atoms: frozenset((one, other) for one, other in atoms),
    position=LoopPosition,
    name_clue=lambda puzzle, point, colour: (
        f"the {COLOURS[colour]} circle at {grid.place(point, puzzle.columns)}"
    ),
    name_pair=_name_segment,
    blame=_blame,
    glyphs=_glyphs,
    drawing=_drawing,
    depths={"easy": 0, "medium": 3, "hard": 8},
    unfit=lambda *sides: "a black circle needs 3 columns and 3 rows" if min(sides) < 3 else None,
    invent=lambda columns, rows, random: (
        Board(columns, rows, {}),
        layout.winding_loop(columns, rows, random),
    ),
    possible_clues=layout.possible_circles,
    vary=layout.vary,
    is_varied=lambda clues: set(clues.values()) == {WHITE, BLACK},
)

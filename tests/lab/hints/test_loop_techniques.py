"""The premises of every Masyu technique are known, and force its step, also after wrong guesses.

Hints reach many of these steps only deep in a supposition, so this drives a `Position` itself.
"""

import random
import re
from collections import Counter
from itertools import pairwise

import clingo
from argument_checker import Checker, place
from random_files import board_with

import puzzlelab as lab
from puzzlelab.hints.steps import Scene, Technique
from puzzlelab.kind import start_position
from puzzlelab.kinds.masyu.hints import at_circle, at_point, inside_outside

SIDE = 6
WHITE, BLACK = 0, 1
EMPTY = lab.parse(board_with(SIDE, SIDE))
CORNER_LOOP = [(0, 1), (0, SIDE), (1, SIDE + 1), (SIDE, SIDE + 1)]
TECHNIQUES = [
    value
    for family in (at_point, at_circle, inside_outside)
    for value in vars(family).values()
    if isinstance(value, Technique)
]


def random_steps(seed):
    """Guess edges on a random board. Yield each step with the position and the facts before it."""
    chance = random.Random(seed)
    points = chance.sample(range(SIDE * SIDE), chance.randint(1, 7))
    circles = {point: chance.choice([WHITE, WHITE, BLACK]) for point in points}
    position = start_position(lab.parse(board_with(SIDE, SIDE, circles))).copy(is_trial=True)
    known = set()
    if chance.random() < 0.05:  # guesses hardly ever close a loop before they draw another line
        known.update(map(position.fact, CORNER_LOOP))
        position.apply(sorted(known))
    while True:
        steps = [step for step in map(position.examine, position.sites()) if step]
        is_broken = not all(step.facts for step in steps)
        if not is_broken and (insight := position.insight()):
            steps.append(insight)
        for step in steps:
            yield position, known, step
        guesses = list(position.guesses(position.sites()))
        if not all(step.facts for step in steps) or not guesses:
            return
        is_guess = not steps or chance.random() < 0.1
        facts = [chance.choice(guesses)] if is_guess else chance.choice(steps).facts
        known.update(filter(position.is_open, facts))
        position.apply(facts)


def is_impossible(control, position, facts, clues):
    """Tell whether the rules forbid these facts together with the circles at these points."""
    atoms = [("global", True)]
    for fact in facts:
        one, other = (place(EMPTY, point) for point in position.pair(fact))
        atoms.append((f"line({one},{other})", fact > 0))
    for point in clues:
        colour = position.circles[position.site(point)]
        assert colour in (WHITE, BLACK)
        atoms.append((f"value({place(EMPTY, point)},{colour})", True))
    return control.solve([(clingo.parse_term(atom), holds) for atom, holds in atoms]).unsatisfiable


def assert_one_path(path):
    """Check that the strides join up, and close or else start and end on the frame."""
    for stride, following in pairwise(path):
        assert stride.end == following.start
    if path[0].start != path[-1].end:
        assert {0, SIDE} & set(path[0].start) and {0, SIDE} & set(path[-1].end)


def test_premises_force_each_step(seeds=400, most_per_technique=25):
    control = Checker(EMPTY).control
    seen = Counter()
    for seed in range(seeds):
        for position, known, step in random_steps(seed):
            seen[step.technique] += 1
            if seen[step.technique] > most_per_technique:
                continue
            scene = Scene()
            told = step.technique.describe(position, step, scene)
            assert set(told.premises) <= known, (seed, told)
            assert not re.search(r"  | [,.]|[{}]", told.clause), told
            denials = [[-fact] for fact in step.facts] or [[]]
            for denial in denials:
                facts = [*told.premises, *denial]
                assert is_impossible(control, position, facts, told.clues), (seed, told)
            if "number of crossings" in told.clause:
                assert_one_path(scene.path)
                is_odd = sum(stride.is_crossing for stride in scene.path) % 2 == 1
                assert is_odd == all(fact > 0 for fact in step.facts)
    assert set(seen) == set(TECHNIQUES)


def test_no_two_cells_share_a_name():
    scene = Scene(columns=10)
    names = [scene.letter(cell) for cell in range(100)]
    assert len(set(names)) == 100
    assert names[-1] == "r10c10"

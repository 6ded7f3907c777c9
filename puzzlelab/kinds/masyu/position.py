"""A partly solved Masyu, and where its techniques apply.

The board gets a margin of two points whose edges are closed, so that no technique needs a bounds
check. A site is a point of that larger board. The fact 2 * site says that the loop leaves it to the
right, and 2 * site + 1 that it leaves it downward.
"""

import re
from array import array
from collections.abc import Container, Iterable, Sequence
from typing import Any

from masyu.board import BLACK, WHITE, Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu import techniques as t
from puzzlelab.kinds.masyu.sides import INSIDE, OUT, Sides
from puzzlelab.kinds.masyu.states import (
    ACROSS,
    BY_DEGREE,
    CLOSED,
    CORNERS,
    DRAWN,
    HAS_OPEN,
    IS_BARE,
    IS_CIRCLE,
    IS_QUIET,
    KNOWN,
    LINE_END,
    PLAIN,
    STRAIGHT,
)
from puzzlelab.reasoning.scene import Scene
from puzzlelab.reasoning.steps import Position, Step, Told


class LoopPosition:
    medium_depth, hard_depth, rounds, surcharge = 3, 8, (3, 8), 0

    def __init__(self, board: Board) -> None:
        columns, rows = self.columns, self.rows = board.columns, board.rows
        width = self.width = columns + 4
        size = width * (rows + 6)
        self.move = (1, width, -1, -width)
        self.edge = (0, 1, -2, 1 - 2 * width)  # added to 2 * site
        self.points = [self.site(point) for point in range(board.size)]
        self.states = bytearray([240]) * size
        for point, site in enumerate(self.points):
            row, column = divmod(point, columns)
            at_edge = column == columns - 1, row == rows - 1, column == 0, row == 0
            self.states[site] = (
                at_edge[0] * 16 + at_edge[1] * 32 + at_edge[2] * 64 + at_edge[3] * 128
            )
        self.unsettled = max(0, 2 * board.size - columns - rows)
        self.circles = bytearray([PLAIN]) * size
        self.wakes: list[tuple[int, ...]] = [(s,) for s in range(size)]  # and circles next to it
        self.ends = array("i", range(size))  # of a line's end: its other end; 0 within a line
        self.lines = 0  # that are not closed
        self.loop = 0  # a site of a closed loop
        self._sides: Sides | None = None  # made when first asked for, and shared until changed
        self._news: Any = None  # a linked list of what `_sides` has yet to hear: facts, and whites
        self._odd: Step | None = None
        self._is_trial = False
        self.add_clues(board.clues.items())

    def site(self, point: int) -> int:
        return (point // self.columns + 2) * self.width + point % self.columns + 2

    def point(self, site: int) -> int:
        return (site // self.width - 2) * self.columns + site % self.width - 2

    def copy(self, is_trial: bool = False) -> "LoopPosition":
        other = object.__new__(LoopPosition)
        other.__dict__ = self.__dict__.copy()
        other.states, other.ends = self.states[:], self.ends[:]
        other._is_trial |= is_trial
        return other

    def sites(self) -> Iterable[int]:
        return self.points

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        circles, wakes = self.circles, self.wakes = self.circles[:], self.wakes[:]
        woken, width = [], self.width
        for point, colour in clues:
            site = self.site(point)
            circles[site] = colour
            woken.append(site)
            for move in self.move:
                wakes[site + move] += (site,)
                diagonal = move + (width if abs(move) == 1 else -1) * (1 if move > 0 else -1)
                around = site + move, site + 2 * move, site + 3 * move, site + diagonal
                woken += [other for other in around if circles[other] != PLAIN]
            if colour == WHITE:
                self._news = (site,), self._news
        return woken

    def apply(self, facts: Iterable[int]) -> list[int]:
        states, wakes = self.states, self.wakes
        woken: list[int] = []
        for fact in facts:
            one = abs(fact) >> 1
            other, here, there = (one + self.width, 2, 8) if fact & 1 else (one + 1, 1, 4)
            if states[one] & here * 17:
                continue
            self.unsettled -= 1
            self._news = fact, self._news
            woken += wakes[one]
            woken += wakes[other]
            if fact < 0:
                states[one] |= here << 4
                states[other] |= there << 4
                continue
            states[one] |= here
            states[other] |= there
            ends = self.ends
            first, second = ends[one], ends[other]
            if self.loop or not first or not second:  # more than a loop, or a branch
                self.lines += 1
                woken += [self.loop] * bool(self.loop)
            elif first == other:
                ends[one] = ends[other] = 0
                self.loop, self.lines = one, self.lines - 1
            else:
                ends[one] = ends[other] = 0
                ends[first], ends[second] = second, first
                self.lines += (first == one) + (second == other) - 1
                woken += first, second
        return woken

    # Steps at one place.

    def examine(self, site: int) -> Step | None:
        state, colour = self.states[site], self.circles[site]
        if colour == PLAIN:
            if IS_QUIET[state] and site != self.loop:
                return None
        elif step := self._black(site, state) if colour else self._white(site, state):
            return step
        if site == self.loop and (state & 15).bit_count() == 2:
            return self._closed_loop(site)
        if not (found := BY_DEGREE[state]):
            return None
        reason, sign, ways = found
        at, edge = 2 * site, self.edge
        if reason == LINE_END:
            if (gap := self.ends[site] - site) not in self.move:
                return None
            way = self.move.index(gap)
            if way in ways and (self.lines > 1 or self.misses_a_circle()):
                return Step(t.TOO_SOON, site, (-at - edge[way],), way)
            return None
        if len(ways) == 1:
            return Step(reason, site, (sign * (at + edge[ways[0]]),), ways[0])
        return Step(reason, site, (-at - edge[ways[0]], -at - edge[ways[1]]) if ways else ())

    def misses_a_circle(self) -> bool:
        circles, bare = self.circles.translate(IS_CIRCLE), self.states.translate(IS_BARE)
        return bool(int.from_bytes(circles, "big") & int.from_bytes(bare, "big"))

    def _closed_loop(self, site: int) -> Step | None:
        if self.lines:
            return Step(t.SECOND_LOOP, site)
        if self.misses_a_circle():
            return Step(t.MISSES, site)
        sites = re.finditer(b"\1", self.states.translate(HAS_OPEN))
        edges = (2 * found.start() + way for found in sites for way in (0, 1))
        rest = tuple(-edge for edge in edges if self.is_open(edge))
        return Step(t.FINISHED, site, rest) if rest else None

    def _white(self, site: int, state: int) -> Step | None:
        if state & 15:
            if state in STRAIGHT:  # by far the commonest case, so it is told apart first
                states, circles, move = self.states, self.circles, self.move[state & 1 ^ 1]
                forth, back = states[site + move], states[site - move]
                ahead, behind = (1, 4) if state & 1 else (2, 8)
                if forth & ahead << 4 and back & behind << 4:
                    return None
                if (
                    not (forth & ahead or back & behind)
                    and circles[site + move]
                    and circles[site - move]
                ):
                    return None
            if state & 5 and state & 10:
                return Step(t.WHITE_TURNS, site)
            return self._white_entered(site, state, 0 if state & 5 else 1)
        if state:
            reason, way = t.WHITE_SIDE, CLOSED.index(state & -state)
        else:
            for way in (0, 1):
                if self._goes_straight(site, way) and self._goes_straight(site, way + 2):
                    break
            else:
                return None
            move, circles = self.move[way], self.circles
            are_white = circles[site + move] == circles[site - move] == WHITE
            reason = t.THREE_WHITES if are_white else t.WHITE_TOO_STRAIGHT
        if state & ACROSS[way] << 4:
            return Step(t.WHITE_NO_WAY, site)
        return Step(
            reason, site, (2 * site + self.edge[way ^ 1], 2 * site + self.edge[way ^ 3]), way
        )

    def _white_entered(self, site: int, state: int, axis: int) -> Step | None:
        for way in (axis, axis + 2):
            if state & CLOSED[way]:
                return Step(t.WHITE_BLOCKED, site, (), way)
            if not state & DRAWN[way]:
                return Step(t.WHITE_ENTERED, site, (2 * site + self.edge[way],), way)
        forth, back = self._goes_straight(site, axis), self._goes_straight(site, axis + 2)
        if forth == back:
            return Step(t.WHITE_NO_TURN, site) if forth else None
        way = axis + 2 * forth
        ahead = site + self.move[way]
        if self.circles[site - self.move[way]] == WHITE:
            for inward in (way ^ 1, way ^ 3):
                is_at_edge = self.steps_to_edge(site, inward ^ 2) == 0
                if is_at_edge and not self.states[ahead] & KNOWN[inward]:
                    return Step(t.EDGE_WHITES, site, (2 * ahead + self.edge[inward],), way)
        if self.states[ahead] & KNOWN[way]:
            return None
        return Step(t.WHITE_MUST_TURN, site, (-2 * ahead - self.edge[way],), way)

    def steps_to_edge(self, site: int, way: int) -> int:
        row, column = divmod(site, self.width)
        return (self.columns + 1 - column, self.rows + 1 - row, column - 2, row - 2)[way]

    def _goes_straight(self, site: int, way: int) -> bool:
        """Whether a line from `site` to its neighbour would have to go straight on there."""
        beside = site + self.move[way]
        return bool(self.states[beside] & DRAWN[way]) or self.circles[beside] == WHITE

    def _black(self, site: int, state: int) -> Step | None:
        states, edge = self.states, self.edge
        if legs := CORNERS.get(state):
            across, along = legs
            if (
                states[site + self.move[across]] & DRAWN[across]
                and states[site + self.move[along]] & DRAWN[along]
            ):
                return None
        for way in (3, 2, 1, 0):
            back = way ^ 2
            if state & DRAWN[way]:
                beside = site + self.move[way]
                if state & DRAWN[back]:
                    return Step(t.BLACK_STRAIGHT, site)
                if states[beside] & CLOSED[way]:
                    return Step(t.BLACK_SHORT, site, (), way)
                if not states[beside] & DRAWN[way]:
                    return Step(t.BLACK_LEG, site, (2 * beside + edge[way],), way)
                if not state & CLOSED[back]:
                    return Step(t.BLACK_TURNS, site, (-2 * site - edge[back],), back)
            elif not state & DRAWN[back] and (reason := self._no_leg(site, way)):
                if self._no_leg(site, back) == t.BLACK_SIDE:
                    if reason == t.BLACK_SIDE:
                        return Step(t.BLACK_NO_WAY, site, (), way % 2)
                    continue  # the other way round is the plainer start
                leg = 2 * site + edge[back], 2 * (site + self.move[back]) + edge[back]
                return Step(reason, site, leg if self.is_open(leg[1]) else leg[:1], way)
        return None

    def _no_leg(self, site: int, way: int) -> int:
        """The technique that shows two straight steps from `site` to be impossible, or 0."""
        move, circles = self.move[way], self.circles
        beside = site + move
        if self.states[site] & CLOSED[way] or self.states[beside] & (CLOSED[way] | ACROSS[way]):
            return t.BLACK_SIDE
        if circles[beside] == BLACK:
            return t.TWO_BLACKS
        if circles[beside + move] == WHITE == circles[beside + 2 * move]:
            return t.BLACK_AND_WHITES
        aside = self.move[way ^ 1]
        return (
            t.DIAGONAL_WHITES if circles[beside + aside] == WHITE == circles[beside - aside] else 0
        )

    # Insights.

    def squares_beside(self, edge: int) -> tuple[int, int]:
        site = abs(edge) >> 1
        return site, site - (1 if edge & 1 else self.width)

    def _current_sides(self) -> Sides:
        if self._sides and not self._news:
            return self._sides
        squares = (site for site in self.points if min(self.steps_to_edge(site, w) for w in (0, 1)))
        sides = self._sides.copy() if self._sides else Sides(len(self.states), self.width, squares)
        news, self._news, self._sides, width = self._news, None, sides, self.width
        while news:
            item, news = news
            if isinstance(item, tuple):  # however the loop passes a white, it parts these squares
                (site,) = item
                fits = sides.relate(site, site - width - 1, True)
                fits &= sides.relate(site - 1, site - width, True)
            else:
                site = abs(item) >> 1
                fits = sides.relate(site, site - (1 if item & 1 else width), item > 0)
            if not fits:
                self._odd = self._odd or Step(t.ODD_CROSSINGS, site)
        sides.linked = list(filter(self.is_open, sides.linked))
        return sides

    def _by_sides(self, edge: int) -> Step | None:
        sides, (one, other) = self._current_sides(), self.squares_beside(edge)
        if sides.group[one] != sides.group[other] or not self.is_open(edge):
            return None
        fact = edge if sides.flipped[one] != sides.flipped[other] else -edge
        return Step(t.INSIDE_OUTSIDE, edge >> 1, (fact,), edge & 1)

    def insight(self) -> Step | None:
        linked = self._current_sides().linked
        steps = list(filter(None, map(self._by_sides, linked[-20:])))
        step = self._odd or max(steps, key=lambda step: step.facts[0] > 0, default=None)
        return step or (self._cut_off() if self._is_trial else None)

    def _cut_off(self) -> Step | None:
        for side in (INSIDE, OUT):
            if pocket := self.pocket(side):
                return Step(t.CUT_OFF, pocket.bit_length() - 1, (), side)
        return None

    def pocket(self, side: int) -> int:
        return self._current_sides().pocket(side, self.states)

    def again(self, step: Step) -> Step | None:
        if step.reason == t.INSIDE_OUTSIDE:
            return step if self._by_sides(abs(step.facts[0])) == step else None
        if step.reason == t.CUT_OFF:
            return self._cut_off()
        if step.reason == t.ODD_CROSSINGS:
            return self._odd if self._current_sides() else None
        fresh = self.examine(step.site)
        while fresh and fresh.reason != step.reason and fresh.facts and not self.work(fresh):
            self.apply(fresh.facts)  # a cross that goes without saying hides the step
            fresh = self.examine(step.site)
        return (
            fresh if fresh and (fresh.reason, fresh.detail) == (step.reason, step.detail) else None
        )

    # What the reasoner needs besides.

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterable[int]:
        """Edges near a circle or a known edge: from the others, nothing follows."""
        for site in sites:
            state = self.states[site]
            if not HAS_OPEN[state] or (only_at and self.point(site) not in only_at):
                continue
            if state or self.circles[site] != PLAIN or len(self.wakes[site]) > 1:
                for way in range(4):
                    if not state & KNOWN[way]:
                        yield 2 * site + self.edge[way]
                        yield -2 * site - self.edge[way]

    def feels_from_afar(self) -> bool:
        return False

    def is_open(self, fact: int) -> bool:
        return not self.states[abs(fact) >> 1] & KNOWN[fact & 1]

    def is_settled(self, cell: int) -> bool:
        site, states = self.site(cell), self.states
        around = [site, *(site + self.move[way] for way in range(4) if states[site] & DRAWN[way])]
        return not any(HAS_OPEN[states[other]] for other in around)

    def fact(self, pair: Pair) -> int:
        return 2 * self.site(pair[0]) + (pair[1] - pair[0] == self.columns)

    def pair(self, fact: int) -> Pair:
        point = self.point(abs(fact) >> 1)
        return point, point + (self.columns if fact & 1 else 1)

    def work(self, step: Step) -> int:
        return t.TECHNIQUES[step.reason].work

    def is_worth_showing(self, step: Step) -> bool:
        return step.reason in (t.DEAD_END, t.BLACK_TURNS)

    def state(self, fact: int, scene: Scene) -> str:
        one, other = map(scene.letter, self.pair(fact))
        return f"the loop {'joins' if fact > 0 else 'does not join'} {one} and {other}"

    def describe(self, step: Step, scene: Scene, before: Position | None = None) -> Told:
        from puzzlelab.kinds.masyu import words

        return words.describe(self, step, scene)

    def summarise(self, steps: Sequence[Step], scene: Scene) -> str:
        from puzzlelab.kinds.masyu import words

        return words.summarise(self, steps, scene)

"""The direct rules of Masyu.

The board gets a margin of two points whose edges are closed, so that no rule needs a bounds check.
A site is a point of that larger board. The fact 2 * point says that the loop leaves it to the
right, and 2 * point + 1 that it leaves it downward. Directions are 0 to 3, clockwise from right.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from masyu.board import BLACK, WHITE, Board
from puzzlecore import grid
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu import reasons
from puzzlelab.kinds.masyu.reasons import Reason
from puzzlelab.reasoning.steps import Position, Step

DRAWN, OPEN, CLOSED = 1, 0, -1
_PLAIN = -1


def _by_degree(edges: tuple[int, ...]) -> tuple[Reason, int, tuple[int, ...]] | None:
    """What rule 1 says of a point with these four edges: the reason, a sign, and the directions."""
    drawn = edges.count(DRAWN)
    free = tuple(way for way in range(4) if edges[way] == OPEN)
    if drawn > 2:
        return Reason.BRANCHES, 0, ()
    if drawn == 1 and len(free) <= 1:
        return Reason.ONE_WAY_ON if free else Reason.STUCK, DRAWN, free
    if drawn == 2 and free:
        return Reason.PASSED, CLOSED, free
    if drawn == 0 and len(free) == 1:
        return Reason.DEAD_END, CLOSED, free
    return None


_BY_DEGREE = {edges: _by_degree(edges) for edges in product((DRAWN, OPEN, CLOSED), repeat=4)}


class LoopPosition:
    def __init__(self, board: Board) -> None:
        self.columns, self.rows = board.columns, board.rows
        width = self.width = board.columns + 4
        size = width * (board.rows + 5)
        self.move = (1, width, -1, -width)
        self.edge = (0, 1, -2, 1 - 2 * width)  # added to 2 * point
        self.points = [self._site(point) for point in range(board.size)]
        self.edges = [CLOSED] * 2 * size
        for pair in grid.adjacent_pairs(board.columns, board.rows):
            self.edges[self.fact(pair)] = OPEN
        self.circles = [_PLAIN] * size
        self.near: list[tuple[int, ...]] = [()] * size  # the circles next to each point
        # For each end of a line, its other end and its length. A bare point is a line of length 0.
        self.ends: list[tuple[int, int] | None] = [(site, 0) for site in range(size)]
        self.drawn = 0
        self.loop: tuple[int, int] | None = None  # a point of a closed loop, and its length
        for point, colour in board.clues.items():
            self.add_clue(point, colour)

    def _site(self, point: int) -> int:
        return (point // self.columns + 2) * self.width + point % self.columns + 2

    def _point(self, site: int) -> int:
        return (site // self.width - 2) * self.columns + site % self.width - 2

    def copy(self) -> "LoopPosition":
        other = object.__new__(LoopPosition)
        other.__dict__.update(self.__dict__)
        other.edges, other.ends = self.edges[:], self.ends[:]
        return other

    def add_clue(self, cell: int, value: int) -> Iterable[int]:
        site = self._site(cell)
        self.circles, self.near = self.circles[:], self.near[:]  # copies share them until now
        self.circles[site] = value
        for move in self.move:
            self.near[site + move] += (site,)
        return [site, *self.near[site]]

    def sites(self) -> Iterable[int]:
        return self.points

    def apply(self, facts: Iterable[int]) -> Iterable[int]:
        woken: list[int] = []
        for fact in facts:
            edge = abs(fact)
            if self.edges[edge] != OPEN:
                continue
            self.edges[edge] = DRAWN if fact > 0 else CLOSED
            one = edge >> 1
            other = one + (self.width if edge & 1 else 1)
            woken += (one, other, *self.near[one], *self.near[other])
            if fact > 0:
                woken += self._join(one, other)
        return woken

    def _join(self, one: int, other: int) -> tuple[int, ...]:
        self.drawn += 1
        first, second = self.ends[one], self.ends[other]
        if self.loop or not first or not second:  # a branch, or more than a loop: soon found out
            return self.loop[:1] if self.loop else ()
        self.ends[one] = self.ends[other] = None
        if first[0] == other:
            self.loop = one, first[1] + 1
            return ()
        length = first[1] + second[1] + 1
        self.ends[first[0]], self.ends[second[0]] = (second[0], length), (first[0], length)
        return first[0], second[0]

    def examine(self, site: int) -> Step | None:
        edges, at = self.edges, 2 * site
        around = edges[at], edges[at + 1], edges[at - 2], edges[at + self.edge[3]]
        colour = self.circles[site]
        if colour != _PLAIN:
            step = self._white(site, around) if colour == WHITE else self._black(site, around)
            if step:
                return step
        if self.loop and self.loop[0] == site and around.count(DRAWN) == 2:
            return self._closed_loop(site, self.loop[1])
        if found := _BY_DEGREE[around]:
            reason, sign, ways = found
            facts = tuple([sign * (at + self.edge[way]) for way in ways])
            return Step(reason, site, facts, ways[0] if len(ways) == 1 else 0)
        end = self.ends[site]
        if end and end[0] - site in self.move:
            way = self.move.index(end[0] - site)
            if around[way] == OPEN and (end[1] < self.drawn or self._misses_a_circle()):
                return Step(Reason.TOO_SOON, site, (-at - self.edge[way],), way)
        return None

    def _misses_a_circle(self) -> bool:
        return any(
            self.circles[site] != _PLAIN and self.ends[site] == (site, 0) for site in self.points
        )

    def _closed_loop(self, site: int, length: int) -> Step | None:
        if length < self.drawn:
            return Step(Reason.SECOND_LOOP, site)
        if self._misses_a_circle():
            return Step(Reason.MISSES, site)
        rest = tuple(-edge for edge, state in enumerate(self.edges) if state == OPEN)
        return Step(Reason.FINISHED, site, rest) if rest else None

    def _white(self, site: int, around: tuple[int, ...]) -> Step | None:
        edges, at, edge = self.edges, 2 * site, self.edge
        for way in range(4):
            back = way ^ 2
            if around[way] == DRAWN:
                if around[way - 1] == DRAWN:
                    return Step(Reason.WHITE_TURNS, site)
                if around[back] != DRAWN:
                    if around[back] == CLOSED:
                        return Step(Reason.WHITE_BLOCKED, site, (), back)
                    return Step(Reason.WHITE_ENTERED, site, (at + edge[back],), back)
                if self._goes_straight(site, way):
                    beyond = at + 2 * self.move[back] + edge[back]
                    if self._goes_straight(site, back):
                        return Step(Reason.WHITE_NO_TURN, site)
                    if edges[beyond] == OPEN:
                        return Step(Reason.WHITE_MUST_TURN, site, (-beyond,), back)
        if DRAWN in around:
            return None
        if CLOSED in around:
            way = around.index(CLOSED)
            reason = Reason.WHITE_SIDE
        else:
            for way in (0, 1):
                if self._goes_straight(site, way) and self._goes_straight(site, way ^ 2):
                    break
            else:
                return None
            reason = Reason.WHITE_TOO_STRAIGHT
        across = way ^ 1, way ^ 3
        if CLOSED in (around[across[0]], around[across[1]]):
            return Step(Reason.WHITE_NO_WAY, site)
        return Step(reason, site, (at + edge[across[0]], at + edge[across[1]]), way)

    def _goes_straight(self, site: int, way: int) -> bool:
        """Whether a line from `site` to its neighbour would have to go straight on there."""
        beside = site + self.move[way]
        return self.edges[2 * beside + self.edge[way]] == DRAWN or self.circles[beside] == WHITE

    def _black(self, site: int, around: tuple[int, ...]) -> Step | None:
        edges, at, edge = self.edges, 2 * site, self.edge
        for way in (3, 2, 1, 0):
            back = way ^ 2
            if around[way] == DRAWN:
                beyond = at + 2 * self.move[way] + edge[way]
                if around[back] == DRAWN:
                    return Step(Reason.BLACK_STRAIGHT, site)
                if edges[beyond] == CLOSED:
                    return Step(Reason.BLACK_SHORT, site, (), way)
                if edges[beyond] == OPEN:
                    return Step(Reason.BLACK_LEG, site, (beyond,), way)
                if around[back] == OPEN:
                    return Step(Reason.BLACK_TURNS, site, (-at - edge[back],), back)
            elif around[back] != DRAWN and self._no_leg(site, way):
                if self._no_leg(site, back):
                    return Step(Reason.BLACK_NO_WAY, site, (), way % 2)
                leg = at + edge[back], at + 2 * self.move[back] + edge[back]
                return Step(Reason.BLACK_SIDE, site, tuple(e for e in leg if edges[e] == OPEN), way)
        return None

    def _no_leg(self, site: int, way: int) -> bool:
        """Whether two straight steps from `site` are impossible."""
        edges, edge, beside = self.edges, self.edge, site + self.move[way]
        return (
            CLOSED in (edges[2 * site + edge[way]], edges[2 * beside + edge[way]])
            or DRAWN in (edges[2 * beside + edge[way ^ 1]], edges[2 * beside + edge[way ^ 3]])
            or self.circles[beside] == BLACK
        )

    def guesses(self, sites: Iterable[int]) -> Iterable[int]:
        """Edges near a circle or a known edge: from the others, nothing follows."""
        found: dict[int, None] = {}
        for site in sites:
            free = [2 * site + edge for edge in self.edge if self.edges[2 * site + edge] == OPEN]
            if len(free) < 4 or self.circles[site] != _PLAIN or self.near[site]:
                found.update(dict.fromkeys(free))
        return [sign * edge for edge in found for sign in (1, -1)]

    def long_shots(self) -> Iterable[int]:
        return ()

    def is_open(self, fact: int) -> bool:
        return self.edges[abs(fact)] == OPEN

    def open_cells(self) -> list[int]:
        return [self._point(edge >> 1) for edge, state in enumerate(self.edges) if state == OPEN]

    def fact(self, pair: Pair) -> int:
        return 2 * self._site(pair[0]) + (pair[1] - pair[0] == self.columns)

    def pair(self, fact: int) -> Pair:
        point = self._point(abs(fact) >> 1)
        return point, point + (self.columns if fact & 1 else 1)

    def cells(self, step: Step) -> Sequence[int]:
        return [self._point(step.site if step.site else abs(step.facts[0]) >> 1)]

    def state(self, fact: int) -> str:
        verb = "runs" if fact > 0 else "does not run"
        place = grid.place(self.pair(fact)[0], self.columns)
        return f"the loop {verb} {reasons.TOWARDS[fact & 1]} from {place}"

    def describe(self, step: Step, _before: Position | None) -> tuple[str, int]:
        point, way = self._point(step.site), step.detail
        row, column = divmod(point, self.columns)
        to_edge = (self.columns - 1 - column, self.rows - 1 - row, column, row)[way]
        beside_black = self.circles[step.site + self.move[way]] == BLACK
        place = grid.place(point, self.columns)
        return reasons.words(Reason(step.reason), place, way, to_edge, beside_black)

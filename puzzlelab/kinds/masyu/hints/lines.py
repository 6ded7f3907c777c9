"""What is known of a partly solved Masyu: its circles, its edges, and the lines that they form.

The board gets a margin whose edges are all closed, so that no technique needs a bounds check. A
site is a point of that larger board, numbered row by row. Each site owns two edges:

    site ---- 2 * site
     |
    2 * site + 1

The number of an edge is also the fact that the loop uses it. A line is a run of drawn edges.

The state of a site is one byte. Each of its edges is drawn (the loop uses it), closed (it does not)
or still open:

    bit     7    6     5     4       3    2     1     0
            up   left  down  right   up   left  down  right
            ------- closed -------   ------- drawn --------
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from masyu.board import WHITE, Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.hints.sides import Sides

# The tuples here are indexed by a way, as in `state & DRAWN[way]`.
WAYS = RIGHT, DOWN, LEFT, UP = range(4)
OPPOSITE = (LEFT, UP, RIGHT, DOWN)
CLOCKWISE = (DOWN, LEFT, UP, RIGHT)
SIDEWAYS = ((DOWN, UP), (RIGHT, LEFT), (UP, DOWN), (LEFT, RIGHT))
AXIS = (RIGHT, DOWN, RIGHT, DOWN)  # RIGHT stands for horizontal, and DOWN for vertical

DRAWN = (0b0000_0001, 0b0000_0010, 0b0000_0100, 0b0000_1000)
CLOSED = (0b0001_0000, 0b0010_0000, 0b0100_0000, 0b1000_0000)
KNOWN = tuple(DRAWN[way] | CLOSED[way] for way in WAYS)
DRAWN_ACROSS = tuple(DRAWN[one] | DRAWN[other] for one, other in SIDEWAYS)
CLOSED_ACROSS = tuple(CLOSED[one] | CLOSED[other] for one, other in SIDEWAYS)
DRAWN_HORIZONTALLY = DRAWN[LEFT] | DRAWN[RIGHT]
DRAWN_VERTICALLY = DRAWN[UP] | DRAWN[DOWN]
_ALL_CLOSED = sum(CLOSED)
ALL_OPEN = 0

# These are indexed by a state.
_STATES = range(256)
DEGREE = [(state & sum(DRAWN)).bit_count() for state in _STATES]  # how many edges are drawn
OPEN_WAYS = [tuple(way for way in WAYS if not state & KNOWN[way]) for state in _STATES]

PLAIN = 2  # the colour of a point without a circle, beside WHITE and BLACK
_NO_SITE = 0  # a corner of the margin, which the loop never reaches
_MARGIN = 2
_SPARE_ROWS = 2  # at the bottom, as a pattern may look further than the margin


def owner_of(fact: int) -> int:
    """Return the site at the left or upper end of a fact's edge."""
    return abs(fact) // 2


def axis_of(fact: int) -> int:
    """Return the way in which a fact's edge leaves its owner."""
    return DOWN if fact % 2 else RIGHT


class _NewWhite(NamedTuple):
    """A white circle that has been added."""

    site: int


class Lines:
    """The state of the board. It records facts, and deduces nothing."""

    # A rating reads these millions of times, and slots are quicker to read and to copy.
    __slots__ = (
        "_edge_offset",
        "board_sites",
        "circles",
        "columns",
        "line_count",
        "loop_site",
        "news",
        "offset",
        "other_end",
        "rows",
        "sides",
        "states",
        "unsettled",
        "wakes",
        "width",
    )

    def __init__(self, board: Board) -> None:
        self.columns = board.columns
        self.rows = board.rows
        self.width = width = board.columns + 2 * _MARGIN
        size = width * (board.rows + 2 * _MARGIN + _SPARE_ROWS)
        self.offset = (1, width, -1, -width)  # for each way, from a site to its neighbour
        self._edge_offset = (0, 1, -2, 1 - 2 * width)  # for each way, from 2 * site to its edge
        self.board_sites = [self.site(point) for point in range(board.size)]

        self.states = bytearray([_ALL_CLOSED]) * size
        for site in self.board_sites:
            self.states[site] = ALL_OPEN
            for way in WAYS:
                if self.steps_to_border(site, way) == 0:
                    self.states[site] |= CLOSED[way]
        self.unsettled = max(0, 2 * board.size - board.columns - board.rows)  # the open edges

        self.circles = bytearray([PLAIN]) * size
        # For each site, what a change there wakes: itself and the circles next to it.
        self.wakes: list[tuple[int, ...]] = [(site,) for site in range(size)]

        # At one end of a line, its other end. A bare site is its own, and within a line: _NO_SITE.
        self.other_end = array("i", range(size))
        # The lines besides a closed loop. Once a rule is broken, this is only an upper bound.
        self.line_count = 0
        self.loop_site = _NO_SITE  # any site of the loop, once one has closed

        # `current_sides` brings these up to date. Until then, copies share `sides`.
        self.sides: Sides | None = None
        self.news: list[int | _NewWhite] = []  # the facts and circles that `sides` still lacks

        self.add_clues(board.clues.items())

    # Geometry.

    def site(self, point: int) -> int:
        """Return the site of a point of the board."""
        row, column = divmod(point, self.columns)
        return (row + _MARGIN) * self.width + column + _MARGIN

    def point(self, site: int) -> int:
        """Return the point of the board at a site."""
        row, column = divmod(site, self.width)
        return (row - _MARGIN) * self.columns + column - _MARGIN

    def edge(self, site: int, way: int) -> int:
        """Return the edge that leaves a site this way."""
        return 2 * site + self._edge_offset[way]

    def fact(self, pair: Pair) -> int:
        """Return the edge between two neighbouring points, the lower number first."""
        one, other = pair
        way = DOWN if other - one == self.columns else RIGHT
        return self.edge(self.site(one), way)

    def pair(self, fact: int) -> Pair:
        """Return the two points at the ends of a fact's edge."""
        point = self.point(owner_of(fact))
        if axis_of(fact) == DOWN:
            return point, point + self.columns
        return point, point + 1

    def steps_to_border(self, site: int, way: int) -> int:
        """Count the steps that the board has room for this way; negative beyond its border."""
        if way == RIGHT:
            return _MARGIN + self.columns - 1 - site % self.width
        if way == DOWN:
            return _MARGIN + self.rows - 1 - site // self.width
        if way == LEFT:
            return site % self.width - _MARGIN
        return site // self.width - _MARGIN

    def is_square(self, site: int) -> bool:
        """Tell whether a site is the top left of four points of the board."""
        return (
            self.steps_to_border(site, RIGHT) > 0
            and self.steps_to_border(site, DOWN) > 0
            and self.steps_to_border(site, LEFT) >= 0
            and self.steps_to_border(site, UP) >= 0
        )

    def squares(self) -> Iterator[int]:
        """Return the squares of the board, by their top left sites."""
        return filter(self.is_square, self.board_sites)

    def squares_beside(self, fact: int) -> Pair:
        """Return the squares on the two sides of a fact's edge, by their top left sites."""
        site = owner_of(fact)
        if axis_of(fact) == DOWN:
            return site, site - 1
        return site, site - self.width

    def corner(self, square: int) -> Pair:
        """Return the row and column of the cells' corner at a square's centre, counted from 0."""
        row, column = divmod(square, self.width)
        return row - _MARGIN + 1, column - _MARGIN + 1

    def edge_between(self, one: int, other: int) -> int:
        """Return the edge that parts two neighbouring squares."""
        axis = DOWN if abs(one - other) == 1 else RIGHT
        return self.edge(max(one, other), axis)

    # What is known.

    def is_open(self, fact: int) -> bool:
        """Tell whether a fact's edge is neither drawn nor closed."""
        return not self.states[abs(fact) // 2] & KNOWN[DOWN if fact % 2 else RIGHT]

    def knows(self, fact: int) -> bool:
        """Tell whether a fact's edge is drawn or, for a negative fact, closed."""
        wanted = DRAWN if fact > 0 else CLOSED
        return bool(self.states[owner_of(fact)] & wanted[axis_of(fact)])

    def open_edges(self) -> list[int]:
        """Return the edges that are neither drawn nor closed."""
        edges = [self.edge(site, way) for site in self.board_sites for way in (RIGHT, DOWN)]
        return [edge for edge in edges if self.is_open(edge)]

    def is_settled(self, cell: int) -> bool:
        """Tell whether all is known at a cell (a point) and at its neighbours along the loop."""
        site = self.site(cell)
        state = self.states[site]
        if OPEN_WAYS[state]:
            return False
        for way in WAYS:
            if state & DRAWN[way] and OPEN_WAYS[self.states[site + self.offset[way]]]:
                return False
        return True

    def misses_a_circle(self) -> bool:
        """Tell whether some circle has no line yet."""
        for site in self.board_sites:
            if self.circles[site] != PLAIN and DEGREE[self.states[site]] == 0:
                return True
        return False

    def current_sides(self) -> Sides:
        """Bring `sides` up to date with the news, and return it."""
        if self.sides is None:
            sides = Sides(len(self.states), self.width, self.squares())
        elif self.news:
            sides = self.sides.copy()  # other positions may share the old one
        else:
            return self.sides

        # The sides come out the same in any order. Newest first decides which step is shown.
        for item in reversed(self.news):
            if isinstance(item, _NewWhite):
                sides.add_white(item.site)
            else:
                sides.add_edge(*self.squares_beside(item), is_drawn=item > 0)
        sides.linked = [edge for edge in sides.linked if self.is_open(edge)]
        self.sides = sides
        self.news = []
        return sides

    # Changes.

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        """Add circles. Wake them, and the circles that could form a pattern with them."""
        self.circles = self.circles[:]  # copies share these two
        self.wakes = self.wakes[:]
        woken = []
        for point, colour in clues:
            site = self.site(point)
            self.circles[site] = colour
            woken.append(site)
            for way in WAYS:
                ahead = self.offset[way]
                diagonal = ahead + self.offset[CLOCKWISE[way]]
                self.wakes[site + ahead] += (site,)
                for other in (site + ahead, site + 2 * ahead, site + 3 * ahead, site + diagonal):
                    if self.circles[other] != PLAIN:
                        woken.append(other)
            if colour == WHITE:
                self.news.append(_NewWhite(site))
        return woken

    def apply(self, facts: Iterable[int]) -> list[int]:
        """Draw or close edges, passing over the known ones. Return the sites that this wakes."""
        states = self.states
        woken: list[int] = []
        for fact in facts:
            # This is the busiest loop of all, so `owner_of` and `axis_of` are written out.
            one = abs(fact) // 2
            way = DOWN if fact % 2 else RIGHT
            if states[one] & KNOWN[way]:
                continue
            other = one + self.offset[way]
            self.unsettled -= 1
            self.news.append(fact)
            woken += self.wakes[one]
            woken += self.wakes[other]
            if fact > 0:
                states[one] |= DRAWN[way]
                states[other] |= DRAWN[OPPOSITE[way]]
                woken += self._join(one, other)
            else:
                states[one] |= CLOSED[way]
                states[other] |= CLOSED[OPPOSITE[way]]
        return woken

    def _join(self, one: int, other: int) -> tuple[int, ...]:
        """Keep track of the lines as an edge is drawn. Return the further sites that this wakes.

        first ..... one -- other ..... second
        """
        other_end = self.other_end
        first = other_end[one]
        second = other_end[other]
        if self.loop_site != _NO_SITE:  # a line besides the loop: a broken rule, to be seen there
            self.line_count += 1
            return (self.loop_site,)
        if first == _NO_SITE or second == _NO_SITE:  # a branch, which its own site will report
            self.line_count += 1
            return ()

        other_end[one] = other_end[other] = _NO_SITE
        if first == other:  # the two ends of one line
            self.loop_site = one
            self.line_count -= 1
            return ()
        other_end[first] = second
        other_end[second] = first
        if first == one and second == other:  # both were bare, so this is a new line
            self.line_count += 1
        elif first != one and second != other:  # two lines become one
            self.line_count -= 1
        return first, second

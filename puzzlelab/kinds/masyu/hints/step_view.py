"""Writing the sentence of a Masyu technique, and citing the edges and circles that it rests on."""

from collections.abc import Callable

from masyu.board import COLOURS
from puzzlelab.hints.steps import Description, Scene, Step, Technique, Title, technique
from puzzlelab.kinds.masyu.hints.lines import CLOSED, DRAWN, OPPOSITE, Lines

# Words for each way.
TOWARDS = ("right", "down", "left", "up")
BORDER = ("right", "bottom", "left", "top")


class StepView:
    """A step, not yet applied, as its sentence sees it. It collects the premises that are cited.

    For a step whose way is to the right, the sites are:

        behind   here   ahead
    """

    def __init__(self, lines: Lines, step: Step, scene: Scene) -> None:
        self.lines = lines
        self.step = step
        self.scene = scene
        self.way = step.way
        self.back = OPPOSITE[step.way]
        self.here = step.site
        self.ahead = step.site + lines.offset[self.way]
        self.behind = step.site + lines.offset[self.back]

        self.premises: list[int] = []  # known edges, as facts
        self.clues: list[int] = []  # the points of circles
        self.title: Title | None = None  # for a case of the technique that has a name of its own

    def letter(self, site: int) -> str:
        """Return the letter of a site. Letters are given in the order in which they are read."""
        return self.scene.letter(self.lines.point(site))

    def circle(self, site: int) -> str:
        """Cite a circle, and return words such as "white P"."""
        self.cite_circles(site)
        return f"{COLOURS[self.lines.circles[site]]} {self.letter(site)}"

    def cite_circles(self, *sites: int) -> None:
        """Cite the circles at these sites."""
        self.clues += map(self.lines.point, sites)

    def cite_drawn(self, site: int, *ways: int) -> None:
        """Cite those edges of a site that go one of these ways and are drawn."""
        for way in ways:
            if self.lines.states[site] & DRAWN[way]:
                self.premises.append(self.lines.edge(site, way))

    def cite_closed(self, site: int, *ways: int) -> None:
        """Cite those that are closed. The border of the board needs no citing."""
        for way in ways:
            if self.lines.states[site] & CLOSED[way] and self.lines.steps_to_border(site, way) > 0:
                self.premises.append(-self.lines.edge(site, way))


def loop_technique(
    name: str = "", *, rule: int, work: int, rank: int = 0
) -> Callable[[Callable[[StepView], str]], Technique]:
    """Make a `Technique` of a function that cites a step's premises and returns its clause."""

    def make(tell: Callable[[StepView], str]) -> Technique:
        def describe(lines: Lines, step: Step, scene: Scene) -> Description:
            at = StepView(lines, step, scene)
            clause = tell(at)
            return Description(clause, tuple(at.premises), tuple(at.clues), title=at.title)

        describe.__doc__ = tell.__doc__
        return technique(name, rule=rule, work=work, rank=rank)(describe)

    return make

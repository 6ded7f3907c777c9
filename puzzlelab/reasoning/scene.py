"""What the board must show for a sentence to be checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlelab.rendering.overlay import PLACE_LETTERS, Stride


@dataclass
class Scene:
    """Filled while sentences are written, and then drawn with them."""

    letters: dict[int, str] = field(default_factory=dict)  # of the cells that are named
    candidates: dict[int, tuple[int, ...]] = field(default_factory=dict)  # pencil marks, by cell
    route: set[int] = field(default_factory=set)  # marked gaps, by the cell at their top left
    path: list[Stride] = field(default_factory=list)  # the way through those gaps

    def letter(self, cell: int) -> str:
        """Return the letter of a cell. One that has none yet gets the next."""
        if cell not in self.letters:
            self.letters[cell] = PLACE_LETTERS[len(self.letters) % len(PLACE_LETTERS)]
        return self.letters[cell]

    def copy(self) -> "Scene":
        """Return an independent copy, for a draft that may be dropped."""
        return Scene(dict(self.letters), dict(self.candidates), set(self.route), list(self.path))

    def adopt(self, draft: "Scene") -> None:
        """Take over all that a copy of this scene has gained."""
        self.letters.update(draft.letters)
        self.candidates.update(draft.candidates)
        self.route.update(draft.route)
        self.path = list(draft.path)


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as in "P, Q and R"."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"

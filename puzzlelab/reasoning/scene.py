"""What the board must show for a sentence to be checked."""

# Not the hours A to C, nor what reads as a mark or a word: I, O, W, X.
_LETTERS = "PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn"


class Scene:
    def __init__(self) -> None:
        self.letters: dict[int, str] = {}
        self.candidates: dict[int, tuple[int, ...]] = {}
        self.route: set[int] = set()  # squares between points, by their top left point

    def letter(self, cell: int) -> str:
        return self.letters.setdefault(cell, _LETTERS[len(self.letters) % len(_LETTERS)])

    def copy(self) -> "Scene":
        other = Scene()
        other.letters, other.candidates = dict(self.letters), dict(self.candidates)
        other.route = set(self.route)
        return other


def listed(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

"""Telling moves: as sentences with the facts that they rest on, and those as a `Hint`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlecore.grid import Pair
from puzzlelab.drawing.overlay import Overlay, Panel, Stride, Trail
from puzzlelab.hints.steps import LOCAL, Move, Position, Scene, Title, is_obvious
from puzzlelab.hints.suppositions import shortest_chain
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle
from puzzlelab.results import Argument, Claim, Hint, Premise, Progress, places

# These stand in place of a technique's title.
SEARCH_TITLE = Title("Search", "The solver's answer is looked up.")
_SUPPOSITION = Title("Supposition", "If a guess leads to a contradiction, its opposite is true.")

# Moves as sentences.


class Sentence(NamedTuple):
    """A move in words. It becomes an `Argument` once the source of each premise is known."""

    text: str
    title: Title
    rule: int
    facts: tuple[int, ...]  # what it concludes
    premises: tuple[int, ...] = ()
    clues: tuple[int, ...] = ()
    is_obvious: bool = False
    is_local: bool = False
    guess: int = 0  # the fact that a supposition begins with
    chain: "tuple[Sentence, ...]" = ()
    text_for_any_chain: str = ""  # of a supposition, for the page, which may shorten the chain
    broken_at: tuple[int, ...] = ()  # the cells at which it finds a rule broken
    route: Collection[int] = ()  # the squares that it marks
    path: Sequence[Stride] = ()  # its way through them
    working: tuple[str, ...] = ()  # further sentences, listed below this one
    named: tuple[int, ...] = ()  # the cells in its words, apart from those of its chain
    unmarked: tuple[int, ...] = ()  # the facts that its words take not to be on the board

    @property
    def whole_text(self) -> str:
        """The text, and then a line for each sentence of its working."""
        return "\n- ".join([self.text, *self.working])

    @property
    def is_reminder(self) -> bool:
        """Whether it only rules out what written marks plainly forbid, as a third line does."""
        is_from_marks = not self.clues and all(fact > 0 for fact in self.premises)
        return self.is_obvious and is_from_marks and all(fact < 0 for fact in self.facts)

    def resting_on(self, shown: Mapping[int, Sequence[int]]) -> "Sentence":
        """Return it with each premise that is in `shown` replaced by the marks that show it."""
        premises = tuple(mark for fact in self.premises for mark in shown.get(fact, [fact]))
        chain = tuple(link.resting_on(shown) for link in self.chain)
        return self._replace(premises=premises, chain=chain)


class _Played(NamedTuple):
    """A move, and the position from which it is made."""

    move: Move
    position: Position


def sentences(
    position: Position,
    moves: Sequence[Move],
    scene: Scene,
    is_unique: bool = True,
    most: int | None = None,
    before_guess: Position | None = None,
) -> list[Sentence]:
    """Tell moves that start from `position`; an obvious one only if a later sentence rests on it.

    With `most`, stop after so many sentences. A reminder of what the board shows is left out. For
    a chain, that board is `before_guess`.
    """
    board = before_guess or position
    kept = []
    cited: set[int] = set()
    shown: dict[int, Sequence[int]] = {}
    for move, at in reversed(_play(position, moves)):
        if move.step and is_obvious(at, move):
            facts = tuple(fact for fact in move.facts if fact in cited)
            if not facts:
                continue
            move = Move.of(move.step._replace(facts=facts))
        # Only a draft: letters are given below, in the order in which they are read.
        draft = sentence(at, move, Scene(), is_unique)
        cited.update(draft.premises)
        if draft.is_reminder and not any(map(board.is_open, draft.premises)):
            shown.update(dict.fromkeys(draft.facts, draft.premises))
        else:
            kept.append(_Played(move, at))
    kept.reverse()
    return [sentence(at, move, scene, is_unique).resting_on(shown) for move, at in kept[:most]]


def sentence(position: Position, move: Move, scene: Scene, is_unique: bool = True) -> Sentence:
    """Tell a move that is not yet applied, and add to the scene what the text refers to."""
    if move.chain:
        return _supposition(position, move, scene)
    if move.step is None:
        source = "Search finds that" if is_unique else "There are several solutions; in one of them"
        found = position.state_fact(move.facts[0], scene)
        text = f"No technique or supposition helps here, only search. {source} {found}."
        return Sentence(text, SEARCH_TITLE, rule=0, facts=move.facts)

    own = Scene(scene.columns, scene.letters)  # shares the letters, but has a route of its own
    technique = move.step.technique
    said = technique.describe(position, move.step, own)
    title = said.title or technique.title
    scene.route.update(own.route)
    scene.path.extend(own.path)
    told = Sentence(
        text=f"{title.name}: {said.clause} (rule {technique.rule}).",
        title=title,
        rule=technique.rule,
        facts=move.facts,
        premises=said.premises,
        clues=said.clues,
        is_obvious=is_obvious(position, move),
        is_local=move.depth == LOCAL,
        route=own.route,
        path=own.path,
        working=tuple(f"{clause}." for clause in said.working),
        named=tuple(own.named),
        unmarked=tuple(position.taken_as_unmarked(move.step, own.named)),
    )
    if not move.breaks_a_rule:
        return told
    text = f"{said.clause[0].upper()}{said.clause[1:]}, which breaks rule {technique.rule}."
    return told._replace(text=text, broken_at=said.broken_at or tuple(own.named[:1]))


def _supposition(position: Position, move: Move, scene: Scene) -> Sentence:
    """Tell a supposition: "Suppose ... That breaks rule 2, by the 3 steps below. So ..."."""
    guess = move.guess
    supposed = position.state_fact(guess, scene)
    trial = position.copy(is_trial=True)
    trial.apply([guess])
    chain = sentences(trial, shortest_chain(position, move), scene, before_guess=position)

    premises: list[int] = []
    clues: list[int] = []
    within = {guess}
    for link in chain:
        premises += [fact for fact in link.premises if fact not in within]
        clues += link.clues
        within.update(link.facts)

    rule = chain[-1].rule
    way = "the step" if len(chain) == 1 else f"the {counted(len(chain), 'step')}"
    proved = position.state_fact(move.facts[0], scene)
    return Sentence(
        text=f"Suppose {supposed}. That breaks rule {rule}, by {way} below. So {proved}.",
        text_for_any_chain=f"Suppose {supposed}. That cannot be, as shown below. So {proved}.",
        title=_SUPPOSITION,
        rule=rule,
        facts=move.facts,
        premises=tuple(premises),
        clues=tuple(clues),
        guess=guess,
        chain=tuple(chain),
    )


def _play(position: Position, moves: Sequence[Move]) -> list[_Played]:
    """Pair each move with its position, and put back the obvious steps that trimming took."""
    position = position.copy()
    played = []
    for move in moves:
        while hidden := _obvious_step_before(position, move):
            played.append(_Played(hidden, position.copy()))
            position.apply(hidden.facts)
        played.append(_Played(move, position.copy()))
        position.apply(move.facts)
    return played


def _obvious_step_before(position: Position, move: Move) -> Move | None:
    """Find an obvious step at a local move's site, which `Position.again` makes silently."""
    if move.step is None or move.depth != LOCAL:
        return None
    step = position.examine(move.step.site)
    if step is None or step.technique is move.step.technique or set(step.facts) & set(move.facts):
        return None
    return Move.of(step) if is_obvious(position, Move.of(step)) else None


# Sentences as a hint: their text, their data, and the boards that go with them.


def as_hint(start: Progress, position: Position, told: Sequence[Sentence], scene: Scene) -> Hint:
    """Make one hint of sentences, of which at most one is a supposition.

    `position` is any of this puzzle: it only turns facts into pairs.
    """
    ledger = _Ledger(start.puzzle, start.marks, position)
    marks = start.marks
    arguments = []
    concluded: dict[int, str] = {}
    supposing = None
    for said in told:
        if said.chain:
            so_far = Overlay(marks, ledger.pairs(concluded), scene.letters)
            so_far = so_far._replace(route=scene.route, path=scene.path)
            supposing = _with_chain(so_far, said, ledger)
        arguments.append(ledger.argument(said, concluded))
        concluded.update(dict.fromkeys(said.facts, "sentence"))
        chosen = ledger.pairs(fact for fact in said.facts if fact > 0)
        crossed = ledger.pairs(fact for fact in said.facts if fact < 0)
        marks = marks._replace(chosen=marks.chosen | chosen, crossed=marks.crossed | crossed)

    overlay = Overlay(marks, ledger.pairs(concluded), scene.letters)
    if supposing:
        overlay = overlay._replace(panels=(Panel("suppose", supposing), Panel("so", overlay)))
    else:
        overlay = overlay._replace(route=scene.route, path=scene.path)
    return Hint(
        "search" if told[-1].title == SEARCH_TITLE else "step",
        "\n".join(said.text for said in told),
        places(scene.letters, start.puzzle.columns),
        Progress(start.puzzle, marks),
        overlay,
        tuple(arguments),
    )


class _Ledger:
    """The board before a hint. It turns facts into the library's claims, each with its source."""

    def __init__(self, puzzle: Puzzle, marks: Marks, position: Position) -> None:
        self.puzzle = puzzle
        self.marks = marks
        self.pair = position.pair
        self.cells_of = kind_of(puzzle).names.cells_of

    def pairs(self, facts: Iterable[int]) -> frozenset[Pair]:
        """Return the pairs that these facts are about."""
        return frozenset(map(self.pair, facts))

    def cells(self, fact: int) -> tuple[int, ...]:
        """Return the cells that a fact is about."""
        return self.cells_of(self.pair(fact))

    def argument(self, said: Sentence, concluded: Mapping[int, str]) -> Argument:
        """Return a sentence as data. `concluded` has the source of each fact new in its hint."""
        premises = [Premise(self._clue(cell), "clue") for cell in said.clues]
        for fact in said.premises:
            premises.append(Premise(self._claim(fact), concluded.get(fact) or self._source(fact)))

        links = []
        within = {said.guess: "supposition"}
        for link in said.chain:
            links.append(self.argument(link, {**concluded, **within}))
            within.update(dict.fromkeys(link.facts, "link"))

        return Argument(
            said.title.name,
            said.whole_text,
            said.rule,
            premises=tuple(dict.fromkeys(premises)),
            conclusions=tuple(map(self._claim, said.facts)),
            supposed=self._claim(said.guess) if said.guess else None,
            chain=tuple(links),
        )

    def _source(self, fact: int) -> str:
        """Say where a fact stood before this hint began."""
        pair = self.pair(fact)
        is_value = len(self.cells_of(pair)) == 1
        if fact > 0 and is_value and pair in self.puzzle.clues.items():
            return "clue"
        if fact > 0 and pair in self.marks.chosen:
            return "board"
        if fact < 0 and pair in self.marks.crossed:
            return "struck"
        return "unfounded"  # a fault in the kind's wording, which the tests look for

    def _claim(self, fact: int) -> Claim:
        """Return a fact in rows and columns."""
        pair = self.pair(fact)
        cells = tuple(map(self._row_and_column, self.cells_of(pair)))
        _cell, value = pair
        return Claim(cells, value if len(cells) == 1 else None, holds=fact > 0)

    def _clue(self, cell: int) -> Claim:
        """Return the clue of a cell in rows and columns."""
        return Claim((self._row_and_column(cell),), self.puzzle.clues[cell])

    def _row_and_column(self, cell: int) -> tuple[int, int]:
        """Return the place of a cell, counted from 1."""
        row, column = divmod(cell, self.puzzle.columns)
        return row + 1, column + 1


def _with_chain(board: Overlay, supposition: Sentence, ledger: _Ledger) -> Overlay:
    """Add to a board the guess, what each link concludes, and where the rule breaks."""
    numbers = {supposition.guess: 0}
    trails = []
    for number, link in enumerate(supposition.chain, start=1):
        for fact in link.facts:
            numbers.setdefault(fact, number)
        if link.route or link.path:
            trails.append(Trail(number, link.route, link.path))

    return board._replace(
        supposed=ledger.pairs(fact for fact in numbers if fact > 0),
        supposed_out=ledger.pairs(fact for fact in numbers if fact < 0),
        numbers={ledger.pair(fact): number for fact, number in numbers.items()},
        broken=cells_at_fault(supposition.chain[-1], ledger.cells),
        trails=tuple(trails),
    )


def cells_at_fault(last: Sentence, cells_of_fact: Callable[[int], Iterable[int]]) -> set[int]:
    """Choose the cells to mark for the link that breaks a rule.

    A count names both the cells that it is about and, as its reasons, cells that are filled.
    """
    filled = set(last.clues)
    for fact in last.premises:
        if fact > 0:
            filled.update(cells_of_fact(fact))
    named = set(last.broken_at)
    if named - filled:
        return named - filled
    return named or filled

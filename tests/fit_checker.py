"""Check that a hint fits the player's own board. This imports nothing of the product.

A claim is two numbers and whether it holds: a cell and an hour, or the two cells of a segment.
A hint is a list of parts. Each is a dict of its `text`, the cell of each of its `letters`, and the
claims that it draws as `premises`, `conclusions` and `supposed`. A supposition also has `links`,
each with a `text` and `conclusions`, and the cells that are `framed` for its contradiction.
"""

import re
from collections import Counter
from copy import copy

TIMES = {"once": 1, "twice": 2}
CELLS = r"(\w(?:(?:, | and )\w)*)\b"  # as in "P, Q and R"


def opposite(claim):
    first, second, holds = claim
    return first, second, not holds


class Board:
    """A puzzle with some claims marked on it."""

    def __init__(self, puzzle, claims):
        self.columns = puzzle.columns
        self.size = puzzle.columns * puzzle.rows
        self.is_maze = puzzle.kind == "hourmaze"
        self.walls = puzzle.walls if self.is_maze else ()
        self.claims = set()
        given = [(*clue, True) for clue in puzzle.clues.items()] if self.is_maze else []
        self._mark([*given, *claims])

    def _mark(self, claims):
        self.claims = self.claims | set(map(tuple, claims))
        chosen = [(first, second) for first, second, holds in self.claims if holds]
        self.hours = dict(chosen) if self.is_maze else {}
        self.uses = Counter(self.hours.values())
        self.lines_at = Counter(cell for segment in chosen for cell in segment)

    def plus(self, claims):
        board = copy(self)
        board._mark(claims)
        return board

    def without(self, cells):
        """Return the board less the mark between two cells, or what is ruled out in one."""
        board = copy(self)
        if self.is_maze:
            board.claims = {claim for claim in self.claims if claim[0] != cells[0] or claim[2]}
        else:
            board.claims = {claim for claim in self.claims if set(claim[:2]) != set(cells)}
        return board.plus([])

    def neighbours(self, cell):
        beside = [
            near for near in (cell - 1, cell + 1) if near // self.columns == cell // self.columns
        ]
        around = [*beside, cell - self.columns, cell + self.columns]
        return [
            near
            for near in around
            if 0 <= near < self.size and (min(cell, near), max(cell, near)) not in self.walls
        ]

    def missing(self, hour):
        return self.size // 12 - self.uses[hour]

    def shows(self, claim):
        """Tell whether a claim is marked, or follows from the marks by one rule at a glance."""
        first, second, holds = claim
        if holds or claim in self.claims or opposite(claim) in self.claims:
            return claim in self.claims
        if not self.is_maze:
            return self.lines_at[first] >= 2 or self.lines_at[second] >= 2
        beside = [self.hours[near] for near in self.neighbours(first) if near in self.hours]
        jumps = any((hour - second) % 12 not in (1, 11) for hour in beside)
        return first in self.hours or self.missing(second) <= 0 or jumps


def false_words(text, letters, board):
    """List the phrases of a sentence that are not true of a board."""

    def cells(words):
        return [letters[letter] for letter in re.findall(r"\b[D-Zd-z]\b", words)]

    def hours(words):
        return [int(hour) for hour in re.findall(r"\d+", words)]

    def are_empty(words):
        return not any(cell in board.hours for cell in cells(words))

    def is_corridor(words):
        around = {near for cell in cells(words) for near in board.neighbours(cell)}
        return are_empty(words) and all(near in board.hours for near in around - set(cells(words)))

    def is_needed(hour, times):
        return board.missing(int(hour)) == (TIMES.get(times) or hours(times)[0])

    def are_ruled_out(struck, where):
        return all(
            board.shows((cell, hour, False)) for hour in hours(struck) for cell in cells(where)
        )

    tests = {
        r"(\d+) is needed (once|twice|\d+ times) more": is_needed,
        r"(\d+) is used more than": lambda hour: board.missing(int(hour)) < 0,
        r"(\d[\d, andor]*?)(?:, which)? (?:is|are) used up": lambda used: all(
            board.missing(hour) <= 0 for hour in hours(used)
        ),
        rf"(\d[\d, and]*) (?:is|are) ruled out at {CELLS}": are_ruled_out,
        r"the (\d+) at (\w)\b": lambda hour, at: board.hours.get(letters[at]) == int(hour),
        rf"(?:fits only at|could go at|empty cells only|around) {CELLS}": are_empty,
        r"(?:the corridor|for) ([D-Zd-z](?:-[D-Zd-z])*)\b": is_corridor,
        r"the line that ends at (\w)\b": lambda at: board.lines_at[letters[at]] == 1,
        r"already passes (\w)\b": lambda at: board.lines_at[letters[at]] == 2,
        r"branches at (\w)\b": lambda at: board.lines_at[letters[at]] > 2,
        r"\b(\w) is a dead end": lambda at: board.lines_at[letters[at]] == 0,
        r"only search": lambda: False,  # these tests' puzzles need none
    }
    return [
        found[0]
        for pattern, is_true in tests.items()
        for found in re.finditer(pattern, text)
        if not is_true(*found.groups())
    ]


def faults(board, answer, parts):
    """List what is wrong with a hint for a board without mistakes. `answer` holds pairs."""
    found = [] if parts else ["no hint"]
    for part in parts:
        supposed = [tuple(claim) for claim in part["supposed"]]
        news = [*map(tuple, part["conclusions"]), *map(opposite, supposed)]
        part_faults = _part_faults(board, part)
        if any(((first, second) in answer) != holds for first, second, holds in news):
            part_faults.append("a conclusion is wrong")
        if not news:
            part_faults.append("nothing is concluded")
        words = " ".join([part["text"], *(link["text"] for link in part["links"])])
        found += [f"{fault}: {words}" for fault in part_faults]
        board = board.plus(news)
    return found


def _is_true_objection(words, framed, board):
    """Tell whether the board is as a link's last words say, at the cells that are framed."""
    cell = framed[0]
    hour = int(found[0]) if (found := re.findall(r"\d+", words)[-1:]) else None
    if "your mark" in words:
        return cell in board.hours or board.without(framed).claims != board.claims
    if "two lines" in words:
        return any(board.lines_at[end] == 2 for end in framed)
    if "next to" in words:
        return any(board.hours.get(near) == hour for near in board.neighbours(cell))
    return board.missing(hour) == 0 if "used up" in words else board.hours.get(cell) == hour


def _part_faults(board, part):
    premises = map(tuple, part["premises"])
    found = [f"the board lacks {claim}" for claim in premises if not board.shows(claim)]
    supposing = board.plus(part["supposed"])
    for step in [part, *part["links"]]:
        # The last link of a chain may be the one that runs into the player's marks.
        words, _, objection = step["text"].partition("\nBut ")
        if objection and not _is_true_objection(objection, part["framed"], board):
            found.append(f"'{objection}' is false")
        # Such a link may well miscount the lines at a point: the player's is the one too many.
        counted = supposing
        if "your mark" in objection and not board.is_maze:
            counted = supposing.without(part["framed"])
        found += [f"'{lie}' is false" for lie in false_words(words, part["letters"], counted)]
        for claim in map(tuple, [*step["conclusions"], *step.get("supposed", ())]):
            if board.shows(opposite(claim)):
                found.append(f"the board is against {claim}")
            elif board.shows(claim):
                found.append(f"the board already shows {claim}")
        supposing = supposing.plus(step["conclusions"])
    return found


def parts_of(hint, board):
    """Return the parts of one of the library's hints, without its reminders.

    The library gives each premise a source, so it points out in a line what is seen at a glance.
    """
    columns = hint.progress.puzzle.columns

    def number(row, column):
        return (row - 1) * columns + column - 1

    def claims(listed):
        return [
            (*sorted(number(*cell) for cell in claim.cells), claim.holds)
            if claim.value is None
            else (number(*claim.cells[0]), claim.value, claim.holds)
            for claim in listed
        ]

    def part(argument):
        used = [each for each in argument.premises if each.source != "clue"]
        return {
            "text": argument.text,
            "letters": {place.letter: number(place.row, place.column) for place in hint.places},
            "premises": claims(premise.claim for premise in used),
            "supposed": claims([argument.supposed] if argument.chain else []),
            "conclusions": claims([] if argument.chain else argument.conclusions),
            "links": [part(link) for link in argument.chain],
        }

    return [part(argument) for argument in hint.arguments]


def random_marks(puzzle, answer, others, random):
    """Return right marks: some of the answer, scattered or round a cell, and maybe crosses."""
    middle = random.randrange(puzzle.columns * puzzle.rows)
    scatter = random.choice([1, 4, 100])

    def turn(pair):
        row, column = divmod(pair[0], puzzle.columns)
        distance = abs(row - middle // puzzle.columns) + abs(column - middle % puzzle.columns)
        return distance + scatter * random.random()

    chosen = sorted(sorted(answer), key=turn)[: random.randrange(len(answer))]
    crosses = random.choice([0, random.randrange(len(others))])
    return chosen, random.sample(others, crosses)

"""What only large or nearly empty mazes need: other ways to count, implied clauses, and search.

Nothing here changes the solutions. The encoding of rule 1 is chosen here, and nowhere else.
"""

from collections.abc import Iterator, Sequence, Sized
from typing import NamedTuple

from puzzlecore import grid
from puzzlecore.grid import Walled
from puzzlecore.sat import counting
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula

Variables = Sequence[dict[int, int]]

# 'auto' counts by combinations up to this many clauses, and then by a totalizer up to this many.
_FEW_COMBINATIONS, _SMALL_TOTALIZER = 30_000, 70_000
_NO_BURDEN = 2_000  # implied clauses that cost under a millisecond
_HALLS = 2.5  # neighbours for each cell, from which a maze is more hall than corridor
_LEFT_OUT = "Its half '{} k' is left out: '{} k' for all 12 hours implies it."


class Wishes(NamedTuple):
    encoding: str = "auto"
    prune: bool = True  # False: the textbook formula
    plain: bool = False  # 'auto' must keep to plain CNF
    clasp: str | None = None


class Plan(NamedTuple):
    encoding: str
    both_halves: bool  # of a count by combinations; else 'at least' alone
    searches: Sequence[Sequence[str]]  # clasp's options, for one attempt after another
    remarks: list[str]  # for the DIMACS comments


def plan(
    formula: Formula,
    x: Variables,
    uses: Sequence[tuple[int, list[int]]],
    maze: Walled,
    wishes: Wishes,
) -> Plan:
    """Decide how rule 1 counts, and add to the formula all of it that is not combinations.

    `uses` holds, for each hour, how many of which variables must be true.
    """
    counts, named = [Count(literals, k, k) for k, literals in uses], formula.variables
    encoding, both_halves = _choose(counts, len(x), wishes)
    remarks = [f"Rule 1 counts by {encoding}."]
    if encoding != "combinations":
        # Where an hour has plenty of places, clasp does much better with 'at most' alone.
        may_halve = wishes.prune and encoding == "native"
        loose = [may_halve and len(literals) > 2 * k + 200 for k, literals in uses]
        for count, is_loose in zip(counts, loose, strict=True):
            counting.add(formula, count._replace(low=0) if is_loose else count, encoding)
        remarks += [_LEFT_OUT.format("at least", "at most")] * any(loose)
    elif not both_halves:
        remarks.append(_LEFT_OUT.format("at most", "at least"))
        formula.add([] for k, _ in uses if k < 0)  # the clues alone use an hour too often
    odd: dict[int, int] = {}
    if wishes.prune:
        if encoding == "combinations" and any(len(cell) == 12 for cell in x):
            remarks.append("A room has no clue, so a totalizer says 'at most k' too, for speed.")
            for count in counts:  # or clasp would meet a pigeonhole problem
                counting.add(formula, count._replace(low=0), "totalizer")
        odd = _add_parity(formula, x, maze, "native" if encoding == "native" else "totalizer")
    if formula.variables > named:
        remarks.append(
            f"The variables above {named} are counters and parities, fixed by the hours."
        )
    searches = [search_options(x, encoding)]
    if encoding != "combinations" and wishes.prune and not wishes.plain and _is_loose(x):
        searches[:0] = _short_attempts(formula, x, maze, odd)
    return Plan(encoding, both_halves, searches, remarks)


def _choose(counts: list[Count], cells: int, wishes: Wishes) -> tuple[str, bool]:
    """The encoding, and whether combinations are to write both halves of each count."""
    needed = [count._replace(high=len(count.literals)) for count in counts]
    needed = needed if wishes.prune else counts
    encoding = wishes.encoding
    if encoding == "auto":
        limit = _FEW_COMBINATIONS if wishes.prune else counting.MAX_CLAUSES
        is_small = max(count.low for count in counts) < 40  # spares some enormous binomials
        if is_small and counting.size(needed, "combinations")[0] <= limit:
            is_few = cells <= 24 or counting.size(counts, "combinations")[0] <= _NO_BURDEN
            return "combinations", is_few or not wishes.prune
        is_small = cells < 2000 and counting.size(counts, "totalizer")[0] <= _SMALL_TOTALIZER
        encoding = "totalizer" if wishes.plain or is_small else "native"
    counting.require_fit(needed if encoding == "combinations" else counts, encoding)
    return encoding, counting.fits(counts, encoding)


def rooms(maze: Walled) -> Iterator[tuple[int, int, int]]:
    """Each room's first cell, and its number of odd hours if that cell's is odd, and if even."""
    for room in grid.components(maze.neighbours):
        colours = [sum(divmod(cell, maze.columns)) % 2 for cell in room]
        yield room[0], colours.count(colours[0]), colours.count(1 - colours[0])


def _add_parity(formula: Formula, x: Variables, maze: Walled, encoding: str) -> dict[int, int]:
    """The odd hours fill half the maze; hourmaze.lp ends with the argument.

    Returns the new variables: for some cells, "its hour is odd".
    """
    missing, extra, variables = len(x) // 2, [], {}
    for first, if_odd, if_even in rooms(maze):
        odd_cells = {if_odd if hour % 2 else if_even for hour in x[first]} or {0}
        missing -= min(odd_cells)
        if len(odd_cells) == 2:  # a room without a clue, and its parity matters
            odd = variables[first] = formula.new_variable()
            formula.add([-v, odd if hour % 2 else -odd] for hour, v in x[first].items())
            extra += [odd if if_odd > if_even else -odd] * abs(if_odd - if_even)
    counting.add(formula, Count(extra, missing, missing), encoding)
    return variables


def _is_loose(options: Sequence[Sized]) -> bool:
    return sum(len(hours) for hours in options if len(hours) > 1) > 1200


def search_options(options: Sequence[Sized], encoding: str = "native") -> Sequence[str]:
    """clasp's defaults suit a tight maze. In a loose one, random signs begin with the hours nearly
    balanced, and saved phases let each restart repair the last attempt."""
    if encoding == "combinations":
        search = "sign-def=rnd save-progress=1 restarts=L,32"
    elif _is_loose(options):
        search = "sign-def=rnd save-progress=1000 restarts=L,16 rand-freq=0.2 heuristic=Vsids "
        search += "init-moms score-res=multiset otfs=2 strengthen=no enum-mode=record"
    else:
        search = ""
    return ["--sat-prepro=no", *(f"--{option}" for option in search.split())]


def _short_attempts(
    formula: Formula, x: Variables, maze: Walled, odd: dict[int, int]
) -> Iterator[Sequence[str]]:
    """From a good first guess, clasp has next to nothing left to search.

    In a maze of halls, any one way to search ends at once or hardly ever, so several get a turn.
    """
    from puzzlecore.sat import first_guess

    has_halls = sum(map(len, maze.neighbours)) > _HALLS * len(x)
    if filling := (first_guess.in_halls if has_halls else first_guess.in_corridors)(x, maze):
        # "Try this variable as true." clasp reads these only right after the header.
        guessed = [cell[hour] for cell, hour in zip(x, filling, strict=True) if len(cell) > 1]
        guessed += [variable for cell, variable in odd.items() if filling[cell] % 2]
        formula.lines.insert(0, "".join(f"c heuristic 1 {v} 1 0 0\n" for v in guessed))
        options = "--sat-prepro=no --parse-ext --heuristic=Domain --no-init-moms "
        options += "--enum-mode=record --solve-limit=1500"
        yield options.split()
        if has_halls:
            yield f"{options} --restarts=L,16 --save-progress=1 --rand-freq=0.02".split()
    ways = ["", *["--heuristic=Berkmin,512 --rand-freq=0.02", "--sign-def=rnd"] * 6]
    for turn, way in enumerate(ways if has_halls else ()):
        budget = f"--solve-limit={int(1500 * 1.2**turn)} --seed={turn + 1}"
        yield f"--sat-prepro=no --configuration=frumpy {way} {budget}".split()

"""The techniques of Hour Maze, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.kinds.hourmaze import position as p
from puzzlelab.kinds.hourmaze.position import ALL, BESIDE, BIT, MazePosition, hours_in
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import Step, Told

_FAR, _MOST_NAMED = 12, 6  # steps that a person counts along a corridor; places in one sentence
_TIMES = {0: "never", 1: "once", 2: "twice"}


class _Limit(NamedTuple):
    """A written hour so many steps away or, with no steps, an empty neighbour."""

    allows: int
    cell: int
    steps: int


def _times(number: int) -> str:
    return _TIMES.get(number, f"{number} times")


def _either(bits: int) -> str:
    return listed([str(hour) for hour in hours_in(bits)], "or")


def _allowed(limits: Sequence[_Limit]) -> int:
    bits = ALL
    for limit in limits:
        bits &= limit.allows
    return bits


def _limits(position: MazePosition, start: int, left: int) -> list[_Limit]:
    """Why only the hours in `left` fit: by distances, else by the neighbours' candidates."""
    unexplained = ALL & ~position.struck[start] & ~left
    steps, queue, limits = {start: 0}, [start], []
    for cell in queue:
        if cell != start and (hour := position.written[cell]):
            bits = BIT[hour]
            for _ in range(steps[cell]):
                bits = BESIDE[bits]
            limits.append(_Limit(bits, cell, steps[cell]))
            if not _allowed(limits) & unexplained:
                break
        elif steps[cell] < _FAR:
            for other in position.neighbours[cell]:
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
    else:
        empty = (other for other in position.neighbours[start] if not position.written[other])
        limits += [_Limit(BESIDE[position.options[other]], other, 0) for other in empty]
    for limit in reversed(limits[:]):
        rest = [other for other in limits if other != limit]
        if not _allowed(rest) & unexplained & ~_allowed(limits):
            limits = rest
    return limits


def work(position: MazePosition, step: Step) -> int:
    if step.reason == p.USED_UP:
        return 0
    if step.reason == p.ONLY_HOUR:
        left = position.options[step.site]
        limits = _limits(position, step.site, left)
        struck = (_allowed(limits) & ~left).bit_count()
        return max(1, sum(limit.steps or 8 for limit in limits) + 2 * struck)
    return 10 + position.unsettled if step.facts else 1


def _why_only(position: MazePosition, cell: int, left: int, scene: Scene) -> tuple[str, str]:
    """The technique's name, and the reasons."""
    name, limits, parts = scene.letter(cell), _limits(position, cell, left), []
    for allows, other, steps in limits:
        there, hour = scene.letter(other), position.written[other]
        if not steps:
            scene.candidates.setdefault(other, hours_in(position.options[other]))
            parts.append(f"next to {there}, which is {_either(position.options[other])}")
        elif allows.bit_count() == 6:
            parity = "odd" if allows & 1 else "even"
            parts.append(f"{steps} steps from the {hour} at {there}, and hence {parity}")
        else:
            parts.append(
                f"{'next to' if steps == 1 else f'{steps} steps from'} the {hour} at {there}"
            )
    clauses = [f"{name} is {listed(parts)}"] if parts else []
    ruled_out = _allowed(limits) & ~left
    spent = sum(BIT[hour] for hour in hours_in(ruled_out) if position.missing(hour) <= 0)
    for bits, state in ((spent, "used up"), (ruled_out & ~spent, f"ruled out at {name}")):
        if hours := [str(hour) for hour in hours_in(bits)]:
            clauses.append(f"{listed(hours)} {'is' if len(hours) == 1 else 'are'} {state}")
    if any(limit.steps and limit.allows.bit_count() == 6 for limit in limits):
        technique = "Odd and even"
    elif any(not limit.steps for limit in limits):
        technique = "A neighbour's candidates"
    else:
        technique = "Used up" if spent else "Last candidate" if ruled_out else "Distance"
    return technique, ", and ".join(clauses)


def _named(cells: Sequence[int], scene: Scene) -> str:
    most = len(cells) if len(cells) <= 2 * _MOST_NAMED else _MOST_NAMED
    more = [f"{len(cells) - most} more cells"] * (len(cells) > most)
    return listed([*map(scene.letter, cells[:most]), *more])


def _show_candidates(position: MazePosition, scene: Scene) -> None:
    left = sum(BIT[hour] for hour in range(1, 13) if position.missing(hour) > 0)
    for cell, bits in enumerate(position.options):
        if not position.written[cell]:
            scene.candidates.setdefault(cell, hours_in(bits & left))


def describe(position: MazePosition, step: Step, scene: Scene, before: MazePosition) -> Told:
    hour = -step.site
    if step.reason == p.ONLY_HOUR:
        left = position.options[step.site]
        technique, why = _why_only(position, step.site, left, scene)
        return Told(technique, f"{why}, so {scene.letter(step.site)} is {_either(left)}", 2)
    if step.reason == p.NO_HOUR:
        if written := position.written[step.site]:
            why = _why_only(position, step.site, ALL & ~BIT[written], scene)[1]
            return Told("", f"{why}, so its {written} does not fit", 2)
        return Told("", f"{_why_only(position, step.site, 0, scene)[1]}, so no hour fits there", 2)
    if step.reason == p.USED_UP:
        return Told("Used up", f"{hour} is used up", 1)
    if step.reason == p.TOO_OFTEN:
        return Told("", f"{hour} is used more than {_times(position.copies)}", 1)

    _show_candidates(before, scene)
    needed = f"{hour} is needed {_times(position.missing(hour))} more"
    if step.reason in (p.SUPPLY, p.CLAIMED):
        return _by_corridors(position, step, scene, needed)
    lost = [cell for cell in before.places(hour) if not position.options[cell] & BIT[hour]]
    needed += f", no longer fits at {_named(lost, scene)}," if lost else ""
    cells = position.places(hour)
    if step.reason == p.TOO_FEW:
        return Told(
            "", f"{needed} and fits {f'only at {_named(cells, scene)}' if cells else 'nowhere'}", 1
        )
    alike = sum(BIT[other] for other in range(2 - hour % 2, 13, 2))
    if not lost and sum(
        bool(bits & alike) for c, bits in enumerate(position.options) if not position.written[c]
    ) == len(cells):
        kind = "odd" if hour % 2 else "even"
        clause = "odd and even hours alternate along a corridor, so of the empty cells only "
        clause += f"{_named(cells, scene)} can be {kind}"
        return Told("Odd and even", f"{clause}. {needed}, so it goes there", 1)
    return Told(
        "Last places", f"{needed} and fits only at {_named(cells, scene)}, so it goes there", 1
    )


def _by_corridors(position: MazePosition, step: Step, scene: Scene, needed: str) -> Told:
    hour, is_most = -step.site, step.reason == p.SUPPLY
    shares = []
    for corridor in position.corridors():
        if share := corridor.supplies[hour][is_most]:
            first = next(cell for cell in corridor.cells if position.options[cell] & BIT[hour])
            shares.append(f"{_times(share)} around {scene.letter(first)}")
    if not is_most:
        clause = f"{needed}. However they are filled, corridors hold it {listed(shares)}"
        return Told("Claimed by corridors", f"{clause}, so no other corridor does", 1)
    cell, held = position.pair(step.facts[0])
    clause = (
        f"{needed}. Corridors can supply it at most {listed(shares)}. Each must give all it can"
    )
    return Told("A corridor's supply", f"{clause}, so {scene.letter(cell)} is {held}", 1)


def summarise(position: MazePosition, steps: Sequence[Step], scene: Scene) -> str:
    _show_candidates(position, scene)
    kinds = {
        p.USED_UP: "{} is used up",
        p.LAST_PLACES: "{} takes its last places",
        p.SUPPLY: "the corridors can only just supply {}",
        p.CLAIMED: "corridors claim every {}",
    }
    counts = [kinds[step.reason].format(-step.site) for step in steps if step.reason in kinds]
    counts[4:] = [counted(len(counts) - 4, "more count") + " follow"] * (len(counts) > 4)
    is_written = any(fact > 0 for step in steps for fact in step.facts)
    clauses = ["the hours marked ? follow"] * is_written + [listed(counts)] * bool(counts)
    return ", as ".join(clauses)

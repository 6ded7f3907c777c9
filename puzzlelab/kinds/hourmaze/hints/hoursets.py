"""Sets of hours, and counts for all twelve hours, each packed into one number for speed.

A set has bit 0 for the hour 1, up to bit 11 for the hour 12.

A tally has a field of 20 bits for each hour, so that one addition updates twelve counts:

    | count of 12 | ... | count of 2 | count of 1 |

The top bit of each field stays free, which lets one subtraction compare all twelve with a number.
"""

from functools import cache

from hourmaze import HOURS

# Sets.

BIT = {hour: 1 << (hour - 1) for hour in HOURS}  # the set of one hour
NO_HOURS = 0
ALL_HOURS = sum(BIT.values())
ODD_HOURS = sum(BIT[hour] for hour in HOURS if hour % 2)
EVEN_HOURS = ALL_HOURS - ODD_HOURS


@cache
def hours_in(hours: int) -> tuple[int, ...]:
    """Return the hours of a set, in order."""
    return tuple(hour for hour in HOURS if hours & BIT[hour])


def _beside(hours: int) -> int:
    """Return the set of the hours next to any of these on the clock."""
    wrap = len(HOURS) - 1  # from the bit of hour 1 to that of hour 12
    later = hours << 1 | hours >> wrap  # 12 wraps round to 1
    earlier = hours >> 1 | hours << wrap
    return (later | earlier) & ALL_HOURS


BESIDE = [_beside(hours) for hours in range(ALL_HOURS + 1)]

# Tallies.

_FIELD_BITS = 20
_FIELD_MASK = (1 << _FIELD_BITS) - 1
_SHIFT = {hour: _FIELD_BITS * (hour - 1) for hour in HOURS}
_TOP_BIT = {hour: 1 << (_SHIFT[hour] + _FIELD_BITS - 1) for hour in HOURS}
_TOP_BITS = sum(_TOP_BIT.values())


def _tallies() -> list[int]:
    """Return, for each set, the tally that counts each of its hours once."""
    tallies = [0]
    for hour in HOURS:  # the sets with this hour follow those that have only earlier ones
        tallies += [tally + (1 << _SHIFT[hour]) for tally in tallies]
    return tallies


TALLY = _tallies()


def count_of(tally: int, hour: int) -> int:
    """Return the count of one hour."""
    return (tally >> _SHIFT[hour]) & _FIELD_MASK


def at_least(tally: int, number: int) -> int:
    """Return the set of the hours whose count is at least this number."""
    # Where a count is smaller, the subtraction borrows the top bit of its field.
    remainders = tally + _TOP_BITS - number * TALLY[ALL_HOURS]
    return _set_of_top_bits(remainders & _TOP_BITS)


@cache
def _set_of_top_bits(top_bits: int) -> int:
    """Return the set of the hours whose fields have their top bit set."""
    return sum(BIT[hour] for hour in HOURS if top_bits & _TOP_BIT[hour])

"""Puzzles as text, most of them random, made with none of the product's code."""

from random import Random

MAZE_SIZES = ((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 2), (6, 6))


def seeded(count):
    """Return so many sources of chance, always the same ones."""
    return map(Random, range(count))


def maze_text(random, sizes=MAZE_SIZES):
    """Write any walls and clues, from none to many. There need be no solution."""
    columns, rows = random.choice(sizes)
    cells = "123456789ABC" * random.choice([0, 1, 1]) + "x" * random.choice([1, 12, 60])
    share_of_walls = random.choice([0, 0.2, 0.6, 1])

    def wall(sign):
        return sign if random.random() < share_of_walls else " "

    lines = [columns, rows]
    for row in range(rows):
        if row > 0:
            lines.append(" ".join(wall("-") for _ in range(columns)))
        lines.append("".join(random.choice(cells) + wall("|") for _ in range(columns))[:-1])
    return "".join(f"{line}\n" for line in lines)


def board_text(random, least=2, most=9, plain=0):
    """Write any circles, from none to many, and at least `plain` plain points."""
    columns, rows = random.randint(least, most), random.randint(least, most)
    marks = random.choice([".", "01", ".01", "....01", "..........01"])
    points = ["."] * plain + random.choices(marks, k=columns * rows - plain)
    random.shuffle(points)
    return "".join(
        " ".join(points[at : at + columns]) + "\n" for at in range(0, len(points), columns)
    )


def maze_with(columns, rows, clues=None, walls=()):
    """Write a maze. Cells count from 0, row by row, and a wall is two cells, the lower first."""
    lines = [columns, rows]
    for first in range(0, columns * rows, columns):
        cells = range(first, first + columns)
        if first > 0:
            lines.append(" ".join("-" if (one - columns, one) in walls else " " for one in cells))
        marks = ["x123456789ABC"[(clues or {}).get(one, 0)] for one in cells]
        gaps = ["|" if (one, one + 1) in walls else " " for one in cells]
        lines.append("".join(mark + gap for mark, gap in zip(marks, gaps, strict=True))[:-1])
    return "".join(f"{line}\n" for line in lines)


def board_with(columns, rows, circles=None):
    """Write a Masyu as a Pearl game ID. A circle is 0 for white, and 1 for black."""
    points = ["WBa"[(circles or {}).get(point, 2)] for point in range(columns * rows)]
    return f"{columns}x{rows}:{''.join(points)}"


def slipped(random, text, typed):
    """Change one character to one of `typed`, or insert, double or drop one."""
    at = random.randrange(len(text))
    new = random.choice(typed)
    return text[:at] + random.choice([new, new, new + text[at], text[at] * 2, ""]) + text[at + 1 :]


def noise(random, characters):
    """Write up to 60 of these characters."""
    return "".join(random.choices(characters, k=random.randint(0, random.choice([6, 20, 60]))))

"""Write a village as facts for wells.lp: python3 encode.py NAME.txt OUT.lp"""

import sys
from pathlib import Path


def facts(text: str) -> list[str]:
    """Return a fact for each cell and each count."""
    *rows, column_counts = [line.split() for line in text.splitlines()]
    found = []
    for y, (cells, count) in enumerate(rows):
        found.append(f"wanted(row({y}),{count}).")
        for x, cell in enumerate(cells):
            predicate = "home" if cell == "H" else "empty"
            found.append(f"{predicate}({y},{x}).")
    for x, count in enumerate(column_counts):
        found.append(f"wanted(column({x}),{count}).")
    return found


if __name__ == "__main__":
    village, output = map(Path, sys.argv[1:])
    output.write_text("\n".join(facts(village.read_text())) + "\n")

"""Coverage-guided fuzzing of every reader. Needs `pip install atheris`.

mkdir /tmp/seeds; python tests/fuzz.py /tmp/seeds examples -max_total_time=180 -max_len=400
"""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

with atheris.instrument_imports(include=["hourmaze", "masyu", "puzzlecore", "puzzlelab"]):
    from puzzlecore import text
    from puzzlecore.errors import BadInput
    from puzzlelab import inputs
    from puzzlelab.kind import Marks

SAMPLES = [
    inputs.load(str(Path(__file__).parents[1] / "examples" / name))
    for name in ("dom1.txt", "masyu02.txt")
]


def read_back(data):
    """Whatever is read as a puzzle must survive being written and read again."""
    if b"(" in data or b"#const" in data:  # ASP may ground for ever, and clingo is not under test
        return
    for _, kind, sample, _ in SAMPLES:
        with suppress(BadInput):
            kind.read_marks(sample, text.split(text.decode(data, "f")))
        try:
            puzzle, _ = kind.read(text.split(text.decode(data, "f")))
        except BadInput:
            continue
        assert kind.read(text.split(kind.writers["course"](puzzle, Marks())))[0] == puzzle


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_back)
    atheris.Fuzz()

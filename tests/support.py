"""Running the commands, and the samples."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import clingo as clingo_package
import pytest

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
DOM1, MASYU02, KB = EXAMPLES / "dom1.txt", ROOT / "masyu/masyu02.txt", ROOT / "masyu/masyuKB.lp"
SOL1, SOLUTION02 = (EXAMPLES / "sol1.txt").read_text(), (EXAMPLES / "solution02.txt").read_text()
FACTS02 = "#const n=6.\nblack(0;12;26).\nwhite(10;13;22;23;31;34).\n"


def as_installed(name):
    """The script that pip writes for a command. It imports nothing from the current folder."""
    entry = re.search(rf'(?m)^{name} = "(.+):(.+)"$', (ROOT / "pyproject.toml").read_text())
    module, function = entry.groups()
    script = f"import sys; del sys.path[0]; from {module} import {function}; sys.exit({function}())"
    return [sys.executable, "-c", script]


COMMANDS = {
    "hourmaze": as_installed("hourmaze"),
    "encode": [sys.executable, ROOT / "masyu/encode.py"],
    "decode": [sys.executable, ROOT / "masyu/decode.py"],
    "display": [sys.executable, ROOT / "masyu/display.py"],
    "lab": [sys.executable, "-m", "puzzlelab"],
}
OTHER_STARTS = {
    "hourmaze.py": [sys.executable, ROOT / "hourmaze.py"],  # the file alone, with its own few flags
    "puzzlelab": as_installed("puzzlelab"),  # unlike "lab", it ignores the current folder's modules
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a POSIX shell")


# A time limit that an ordinary board meets. On Windows the clock counts, and so does any load.
BRIEF_LIMIT = "--time-limit=5" if os.name == "nt" else "--time-limit=1"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on PATH")


# The binary (5.4.1 on Debian 12) and the one in the Python package.
CLINGOS = [
    pytest.param(["clingo"], marks=needs("clingo"), id="binary"),
    pytest.param([sys.executable, "-m", "clingo"], id="package"),
]


def start(name, *arguments, env=(), **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    environment |= {key: str(value) for key, value in dict(env).items()}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*map(str, [*(COMMANDS | OTHER_STARTS)[name], *arguments])]
    return subprocess.Popen(command, env=environment, encoding="utf-8", **streams | options)


def run(name, *arguments, stdin="", **options):
    process = start(name, *arguments, **options)
    try:
        output, errors = process.communicate(stdin, timeout=120)
    finally:
        process.terminate()
    assert "Traceback" not in errors and not re.search(r"unexpected \w+Error", errors), errors
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def assert_fails(result, status, *words):
    """No result, and one line that holds all the words."""
    assert (result.returncode, result.stdout or "") == (status, ""), result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    for word in words:
        assert word in result.stderr


def plain_clingo(clingo, *arguments, **options):
    """Run clingo on copies of the paths, by bare names: on Windows it opens only ASCII paths."""
    with tempfile.TemporaryDirectory() as folder:
        words = []
        for argument in arguments:
            if isinstance(argument, Path):
                name = f"{len(words)}-{argument.name}"
                shutil.copy(argument, Path(folder, name))
                words.append(name)
            else:
                words.append(str(argument))
        return subprocess.run(
            [*clingo, *words], cwd=folder, capture_output=True, text=True, **options
        )


def answer_sets(clingo, *arguments):
    """What plain clingo finds, which must be without a warning."""
    result = plain_clingo(clingo, "0", "-V0", *arguments)
    assert result.stderr == ""
    return [frozenset(line.split()) for line in result.stdout.splitlines()[:-1]]


def shown_by_clingo(program, limit=0):
    """The same for a program's text, without starting a process."""
    control = clingo_package.Control([str(limit)], logger=lambda _, message: pytest.fail(message))
    control.add("base", [], program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return [frozenset(str(model).split()) for model in models]


def fillings_of(dimacs):
    """Each model of a maze's formula, as the hours that its comments give the true variables."""
    clasp = ["clasp"] if shutil.which("clasp") else [sys.executable, "-m", "clingo", "--mode=clasp"]
    output = subprocess.run([*clasp, "0"], input=dimacs, capture_output=True, text=True).stdout
    assert re.search("(?m)^s (UN)?SATISFIABLE$", output), output
    hours = dict(re.findall(r"c variable (\d+) = hour\(\d+,\d+,(\d+)\)", dimacs))
    models = re.split(r"\b0\b", " ".join(re.findall("(?m)^v (.*)", output)))[:-1]
    return sorted(tuple(int(hours[v]) for v in model.split() if v in hours) for model in models)


LESSON = EXAMPLES / "lesson/one_root.lp"


def changed(old, new, path=LESSON):
    """A right program with one seeded fault, and the line of that fault."""
    text = path.read_text()
    assert text.count(old) == 1, old
    return text.replace(old, new), text[: text.index(old)].count("\n") + 1


def changed_maze_rules(old, new):
    """The same for hourmaze.lp, without the last part, which would make up for the fault."""
    text, line = changed(old, new, ROOT / "hourmaze.lp")
    return text.partition("% For speed only.")[0], line


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")

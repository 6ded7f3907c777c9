"""The table of mutants: spoil one line of a right program, and see whether `why` names that line.

The programs have one statement on a line. The slips are made in their text, and the outcome is read
from what `why` prints, so nothing here knows how the diagnosis works.
"""

import re
import time
from collections import defaultdict
from itertools import chain, islice, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import clingo
import without_workers

import puzzlelab as lab

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(__file__).with_name("programs")
EXAMPLES = ROOT / "examples/assignments"

ATOM = r"\b[a-z]\w*\([^()]*\)"
VARIABLE = r"\b[A-Z]\w*\b"
COMPARISONS = ["<", "<=", ">", ">=", "=", "!="]
MISSING = "a constraint is (probably )?missing|probably lacks a #minimize"
DOUBT = "No rule derives|Nothing can derive|If that is as you meant it"
MOST_RULES = 50_000  # a mutant with more is taken to ground for ever


class Task(NamedTuple):
    """An assignment: an instance or a puzzle, and right programs for it."""

    instance: Path
    programs: list[Path]
    reference: Path | None = None


def _own(name):
    folder = PROGRAMS / name
    programs = [folder / "reference.lp", *sorted(folder.glob("by_*.lp"))]
    return Task(folder / "instance.lp", programs, programs[0])


def _example(name, instance):
    folder = EXAMPLES / name
    programs = [folder / "reference.lp", *sorted(folder.glob("submissions/right_*.lp"))]
    return Task(folder / "instances" / instance, programs, programs[0])


# The diagnosis is tuned on the first group only, so the second gives the figure to report.
DEVELOPMENT = {
    "masyu": Task(
        ROOT / "masyu/masyu02.txt",
        [ROOT / "examples/lesson/one_root.lp", PROGRAMS / "masyu/by_directions.lp"],
    ),
    "wells": _example("wells", "village01.lp"),
    "colouring": _own("colouring"),
    "tour": _own("tour"),
}
HELD_OUT = {
    "maze": Task(ROOT / "examples/dom1.txt", [PROGRAMS / "maze/by_steps.lp"]),
    "exams": _example("exams", "term2.lp"),
    "queens": _own("queens"),
    "packing": _own("packing"),
    "futoshiki": _own("futoshiki"),
}


# The slips. Each lists the ways to make it in one line of a program.


def _replaced(line, pattern, replacements):
    for found in re.finditer(pattern, line):
        for new in replacements(found[0]):
            yield line[: found.start()] + new + line[found.end() :]


def dropped_literal(line, _text):
    literal = rf"(not )?{ATOM}|[^\s,]+ [<>=!]+ [^\s,]*[^\s,.]"
    yield from _replaced(line, rf", ({literal})", lambda _: [""])
    yield from _replaced(line, rf"((?<=:- )|(?<=: ))({literal}), ", lambda _: [""])


def added_literal(line, text):
    variables = sorted(set(re.findall(VARIABLE, line)))
    if not variables or ":-" not in line:
        return
    random = Random(line)
    for atom in sorted(set(re.findall(ATOM, text))):
        arguments = ",".join(random.choices(variables, k=atom.count(",") + 1))
        literal = f"{random.choice(['', 'not '])}{atom.partition('(')[0]}({arguments})"
        yield line.replace(":-", f":- {literal},")
    for one, other in pairwise(variables):
        yield line.replace(":-", f":- {one} {random.choice(COMPARISONS)} {other},")


def wrong_comparison(line, _text):
    return _replaced(line, r"(?<= )[<>=!]+(?= )", lambda _: COMPARISONS)


def wrong_offset(line, _text):
    yield from _replaced(line, r"\b\d+\b", lambda old: [str(int(old) + 1), str(int(old) - 1)])
    yield from _replaced(line, r"[+-]1\b", lambda old: ["", f"{-int(old):+}"])
    yield from _replaced(line, r"(?<=[<>=] )[A-Z]\w*\b", lambda old: [f"{old}+1", f"{old}-1"])


def wrong_variable(line, _text):
    return _replaced(line, VARIABLE, lambda _: sorted(set(re.findall(VARIABLE, line))))


def wrong_arity(line, _text):
    yield from _replaced(line, r",[^,()]+(?=\))", lambda _: [""])
    yield from _replaced(line, ATOM, lambda old: [f"{old[:-1]},_)"])


def short_tuple(line, _text):
    return _replaced(line, r",\w+(?=(,\w+)*( :|\]))", lambda _: [""])


def deleted_rule(_line, _text):
    return [""]


SLIPS = [
    dropped_literal,
    added_literal,
    wrong_comparison,
    wrong_offset,
    wrong_variable,
    wrong_arity,
    short_tuple,
    deleted_rule,
]


class Mutant(NamedTuple):
    slip: str
    line: int
    text: str


def mutants(task, random):
    """Yield all mutants in a random order, in which the slips and the programs take turns."""
    heaps = defaultdict(list)
    for program in task.programs:
        lines = program.read_text().splitlines()
        code = "\n".join(line for line in lines if not line.startswith("%"))
        for index, line in enumerate(lines):
            if not line or line.startswith(("%", "#show", "#defined", "#const")):
                continue
            for slip in SLIPS:
                for spoiled in sorted(set(slip(line, code)) - {line}):
                    text = "\n".join([*lines[:index], spoiled, *lines[index + 1 :], ""])
                    heaps[program, slip].append(Mutant(slip.__name__, index + 1, text))
    while any(heaps.values()):
        for heap in random.sample(list(heaps.values()), len(heaps)):
            if heap:
                yield heap.pop(random.randrange(len(heap)))


class _Endless(clingo.Observer):
    rules = 0

    def rule(self, _choice, _head, _body):
        self.rules += 1
        if self.rules > MOST_RULES:
            raise RuntimeError


def _grounds(text, task):
    facts = task.instance.read_text() if task.reference else lab.load(task.instance).facts()
    control = clingo.Control(logger=lambda _code, _message: None)
    control.register_observer(_Endless())
    try:
        control.add("base", [], f"{text}\n{facts}")
        control.ground([("base", [])])
    except RuntimeError:
        return False
    return True


class Outcome(NamedTuple):
    """What `why` has said of a mutant that changes the answers."""

    mutant: Mutant
    words: str
    seconds: float

    @property
    def group(self):
        """It is strict if it loses a solution, and lax if it only accepts wrong answers."""
        effect = "strict" if "It rejects a right" in self.words else "lax"
        return f"deleted, {effect}" if self.mutant.slip == "deleted_rule" else effect

    @property
    def named(self):
        """The program's lines, in the order in which they are first named."""
        return list(dict.fromkeys(map(int, re.findall(r"mutant\.lp:(\d+)", self.words))))

    @property
    def is_found(self):
        return self.mutant.line in self.named[:3]


def outcomes(task, seed, folder):
    """Run `why` on one mutant after another, and yield those that change the answers."""
    path = folder / "mutant.lp"
    reference = ["--reference", task.reference] if task.reference else []
    for mutant in mutants(task, Random(seed)):
        if not _grounds(mutant.text, task):
            continue
        path.write_text(mutant.text)
        started = time.process_time()
        words = without_workers.lab("why", task.instance, "--program", path, *reference).stdout
        if re.search("It rejects a right|It accepts a wrong", words):
            yield Outcome(mutant, words, time.process_time() - started)


def _row(name, results):
    def share(group, is_good):
        among = [result for result in results if result.group == group]
        return f"{sum(map(is_good, among))} of {len(among)}"

    cells = [
        share("lax", lambda result: result.is_found),
        share("strict", lambda result: result.is_found),
        share("deleted, lax", lambda result: not result.named),
        share("deleted, lax", lambda result: bool(re.search(MISSING, result.words))),
        share("deleted, strict", lambda result: bool(re.search(DOUBT, result.words))),
        f"{max(result.seconds for result in results):.2f} s",
    ]
    print(f"| {name} |", " | ".join(cells), "|", flush=True)


def table(options, folder):
    """The seconds are the CPU time of `why`, without starting Python and its workers."""
    headings = ["Lax: found", "Strict: found", "Deleted, lax: no line named"]
    headings += ["Deleted, lax: called missing", "Deleted, strict: points beyond", "Slowest"]
    print("| Assignment |", " | ".join(headings), "|\n" + "|---" * 7 + "|")
    each = 1 if options.tiny else 60
    for title, tasks in (("held out", HELD_OUT), ("development", DEVELOPMENT)):
        rows = []
        for name, task in tasks.items():
            if options.only in f"{title} {name}":
                rows.append(list(islice(outcomes(task, options.seed, folder), each)))
                _row(name, rows[-1])
        if rows:
            _row(f"all, {title}", list(chain(*rows)))

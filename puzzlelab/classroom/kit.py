"""`pack asp`: the kit by which students test themselves. It has answers, and no reference."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import PurePath

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines
from puzzlelab.classroom import packing
from puzzlelab.classroom.preparing import AspRequest, prepare
from puzzlelab.judge import EACH_ONCE, shown
from puzzlelab.judge.assignment import Case
from puzzlelab.judge.limits import Limits
from puzzlelab.judge.reference import Reference
from puzzlelab.judge.reference_solutions import RightEncoding
from puzzlelab.judge.runner import Runner, as_answer
from puzzlelab.puzzle import Note

SOLUTIONS = "solutions"  # the kit's two folders
_INSTANCES = "instances"
_README = """\
Put your program into this folder as program.lp, and test it there:

    {command}

The verdict is "correct" if it has the expected answers on every instance.
Otherwise you are shown an answer that is missing, wrong or repeated.

instances/NAME.lp     an instance
solutions/NAME.json   its answers, as clingo --outf=2 writes them

Passing is evidence, not proof: your work may be marked on other instances too.
"""


def archive(request: AspRequest, allowed: Limits, note: Note) -> bytes:
    """Solve the instances with the reference, and build the zip file."""
    reference = prepare(request, allowed, 0, note)
    assert isinstance(reference, Reference)
    texts = {}
    with reference.worker:
        for case in sorted(reference.given, key=lambda case: case.name):
            right = reference.right
            if reference.require(f"read {case.name}", _has_a_rule_of, right, case.facts):
                note(f"{case.name} is left out, as it holds a rule of the reference")
                continue
            cost = reference.require(f"solve {case.name}", _least_cost, right, case)
            answers = _as_clingo_writes(case, cost)
            if not case.solutions.is_all or len(answers) > lines.MAX_BYTES:
                note(f"{case.name} is left out, as it has too many answers to list")
                continue
            stem = PurePath(case.name).stem
            texts[f"{_INSTANCES}/{case.name}"] = case.facts.text
            texts[f"{SOLUTIONS}/{stem}.json"] = answers
            if case.text is not None:
                texts[f"{_INSTANCES}/{stem}.txt"] = case.text
    if not texts:
        raise PuzzleError(f"{request.instances}: no instance is left for the kit")
    readme = _README.format(command=_command(request, reference.given))
    return packing.undated_zip({"README.txt": readme, **texts})


def _command(request: AspRequest, cases: Sequence[Case]) -> str:
    """Return the line for a shell that tests a program as the teacher will."""
    words = ["puzzlelab", "grade", "asp", "--expected", SOLUTIONS, "--instances", _INSTANCES]
    # A predicate that is in no answer must be compared too. But --show cannot name a tuple.
    predicates = sorted({one for case in cases for one in case.vocabulary.predicates})
    if all(name for name, _arity in predicates):
        words += [f"--show={shown.written(predicate)}" for predicate in predicates]
    for constant in request.constants:
        words += ["-c", constant]
    if request.requirement != EACH_ONCE:
        words += ["--require", request.requirement]
    if request.encode:
        words.append("--encode")
    return shlex.join([*words, "program.lp"])


def _as_clingo_writes(case: Case, cost: Sequence[int]) -> str:
    """Write the solutions as `clingo 0 --opt-mode=optN --outf=2` does, but for times and versions.

    One that may have several answer sets is written twice.
    """
    witnesses: list[dict[str, object]] = []
    for number in sorted([*case.solutions.numbers, *case.solutions.repeated]):
        witnesses.append({"Value": sorted(as_answer(case.vocabulary.atoms, number))})
    result = "SATISFIABLE" if witnesses else "UNSATISFIABLE"
    optimum = {}
    if cost:
        result = "OPTIMUM FOUND"
        optimum = {"Optimum": "yes", "Optimal": len(witnesses), "Costs": cost}
        # clingo prints an optimum as it finds it, and then again among them all.
        witnesses = [{**witness, "Costs": cost} for witness in [witnesses[0], *witnesses]]
    call = {"Witnesses": witnesses} if witnesses else {}
    models = {"Number": len(witnesses), "More": "no", **optimum}
    return json.dumps({"Call": [call], "Result": result, "Models": models, "Calls": 1}) + "\n"


# In the teacher's worker


def _least_cost(right: RightEncoding, case: Case) -> list[int]:
    return Runner(right.setup(case.facts, case.vocabulary)).least_cost()


def _has_a_rule_of(right: RightEncoding, instance: Source) -> bool:
    """Tell an instance that is a copy of the reference, or that includes a part of it."""
    written = {str(statement.node) for statement in syntax.statements([instance])}
    common = written.intersection(str(one.node) for one in syntax.statements(right.files))
    return any(re.search(r":[-~]|\{", rule) for rule in common)

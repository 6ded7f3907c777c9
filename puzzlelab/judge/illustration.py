"""An answer as a picture, by the teacher's drawing program."""

from clingo import parse_term

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.picture import language
from puzzlecore.picture.shapes import Picture
from puzzlecore.processes.workers import ignore
from puzzlelab.judge import shown
from puzzlelab.judge.shown import Answer


def draw(drawing: Source, instance: Source, answer: Answer) -> Picture:
    """Run the drawing on an instance and an answer's atoms. A number or a tuple is no atom."""
    facts = []
    for text in sorted(answer):
        name, _arity = shown.signature_of(parse_term(text))
        if name:
            facts.append(f"{text}.\n")
    given = [drawing, instance, Source("the answer", "".join(facts))]
    program = Program([*given, language.theory()]).ground(["base", "display"])
    return language.picture_of(program, given, ignore, optional=())

"""Check the arguments of hints, with no help from the reasoner or the project's encodings.

    python tests/argument_checker.py PUZZLE...

Each premise must come from where it says. Then clingo gets the rules in argument_rules/, a board
with nothing but its walls, and the premises, and must find no way to deny a conclusion.
A step that admits to search has no argument: it is counted, and its conclusion is taken as given.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import clingo

import puzzlelab as lab

RULES = Path(__file__).with_name("argument_rules")
MOST_CONFLICTS = 50_000  # an argument for a person needs far fewer


def opposite(claim):
    return replace(claim, holds=not claim.holds)


def atom(claim):
    """Return the atom that a claim asserts or denies."""
    cells = [f"({row},{column})" for row, column in sorted(claim.cells)]
    if claim.value is None:
        return f"line({cells[0]},{cells[1]})"
    return f"value({cells[0]},{claim.value})"


def spelled(claim):
    """Return one spelling for a claim, whichever end of a line it names first."""
    return atom(claim) if claim.holds else f"not {atom(claim)}"


def spellings(claims):
    return {spelled(claim) for claim in claims}


def place(puzzle, cell):
    return f"({cell // puzzle.columns + 1},{cell % puzzle.columns + 1})"


def bare_board(puzzle):
    """Return the facts of the board without its clues."""
    walls = getattr(puzzle, "walls", ())
    cells = range(puzzle.columns * puzzle.rows)
    facts = []
    for cell in cells:
        here = place(puzzle, cell)
        facts.append(f"cell({here}).")
        later = [cell + puzzle.columns]
        if (cell + 1) % puzzle.columns:
            later.append(cell + 1)
        for other in later:
            if other in cells and (cell, other) not in walls:
                there = place(puzzle, other)
                facts.append(f"next({here},{there}). next({there},{here}).")
    return "\n".join(facts)


class Checker:
    """Follows the hints of one puzzle, and remembers what they have concluded."""

    def __init__(self, puzzle):
        self.control = clingo.Control([f"--solve-limit={MOST_CONFLICTS}", "--warn=none"])
        # As text, since clingo on Windows cannot open a path that is not ASCII.
        self.control.add("base", [], (RULES / f"{puzzle.kind}.lp").read_text("utf-8"))
        self.control.add("base", [], bare_board(puzzle))
        self.control.ground([("base", [])])
        clues = {f"value({place(puzzle, cell)},{value})" for cell, value in puzzle.clues.items()}
        self.known = {"clue": clues, "board": set(), "struck": set()}

    def accept(self, hint):
        """Write a hint's conclusions on the board, for later hints to use."""
        for claim in hint.conclusions:
            self.known["board" if claim.holds else "struck"].add(spelled(claim))

    def board_faults(self, progress):
        """List where the player's board differs from the conclusions that were accepted."""
        shown = [lab.Claim((cell,), hour) for cell, hour in progress.hours.items()]
        shown += [lab.Claim(segment, None) for segment in progress.segments]
        written = spellings(shown) - self.known["clue"]
        differences = sorted(written ^ self.known["board"])
        return [f"{claim} is concluded or on the board, but not both" for claim in differences]

    def faults(self, hint):
        """List what is wrong with a hint's arguments."""
        if not hint.conclusions:
            return ["the hint concludes nothing"]
        found = []
        concluded = set()
        for argument in hint.arguments:
            known = {**self.known, "sentence": concluded}
            is_admitted_search = hint.verdict == "search" and argument.rule == 0
            if argument.supposed is not None:
                found += self._supposition_faults(argument, known)
            elif not is_admitted_search:
                found += self._step_faults(argument, known)
            if not argument.conclusions:
                found.append(f"nothing is concluded: {argument.text}")
            concluded = concluded | spellings(argument.conclusions)
        return found

    def _step_faults(self, argument, known):
        """Check a sentence or a link. One without conclusions must be a contradiction."""
        found = source_faults(argument, known)
        premises = [premise.claim for premise in argument.premises]
        if not argument.conclusions:
            found += self._unless_impossible(premises, "a contradiction", argument)
        for claim in argument.conclusions:
            denial = [*premises, opposite(claim)]
            found += self._unless_impossible(denial, spelled(claim), argument)
        return found

    def _supposition_faults(self, argument, known):
        """Check a chain link by link, from the supposition and the sentence's own premises."""
        known = {**known, "supposition": {spelled(argument.supposed)}}
        found = source_faults(argument, known)
        if not argument.chain or argument.chain[-1].conclusions:
            found.append(f"no chain ends in a contradiction: {argument.text}")

        premises = [premise.claim for premise in argument.premises]
        listed = {source: claims & spellings(premises) for source, claims in known.items()}
        listed["supposition"] = known["supposition"]
        listed["link"] = set()
        for link in argument.chain:
            found += self._step_faults(link, listed)
            listed["link"] |= spellings(link.conclusions)

        # The chain refutes what was supposed. Any other conclusion must follow from that.
        refuted = opposite(argument.supposed)
        outside = [claim for claim in premises if spelled(claim) != spelled(argument.supposed)]
        for claim in argument.conclusions:
            denial = [*outside, refuted, opposite(claim)]
            found += self._unless_impossible(denial, spelled(claim), argument)
        return found

    def _unless_impossible(self, claims, goal, argument):
        """Return a fault, unless the rules forbid that all these claims hold."""
        assumptions = []
        for claim in claims:
            symbol = clingo.parse_term(atom(claim))
            if self.control.symbolic_atoms[symbol] is None:
                return [f"{atom(claim)} is not on this board: {argument.text}"]
            assumptions.append((symbol, claim.holds))
        # Most arguments need only the local rules, which are far quicker to search.
        for is_global in (False, True):
            result = self.control.solve([*assumptions, (clingo.Function("global"), is_global)])
            if result.unsatisfiable:
                return []
        verdict = "do not force" if result.satisfiable else "were not shown to force"
        premises = ", ".join(spelled(premise.claim) for premise in argument.premises)
        return [f"the premises [{premises}] {verdict} {goal}: {argument.text}"]


def source_faults(argument, known):
    """List the premises that do not come from where they say."""
    found = []
    for premise in argument.premises:
        claim = spelled(premise.claim)
        if claim not in known.get(premise.source, ()):
            found.append(f"{claim} is not given by '{premise.source}': {argument.text}")
    return found


def hints_of(puzzle):
    """Yield the hints that lead from the start to the solution."""
    hint = lab.hint(puzzle)
    while hint.verdict in ("step", "search"):
        yield hint
        hint = lab.hint(puzzle, hint.progress)
    assert hint.verdict == "solved", hint.sentence


def follow(puzzle):
    """Check every hint of a puzzle. Return the faults, and how often each technique was used."""
    checker = Checker(puzzle)
    faults = []
    techniques = Counter()
    for number, hint in enumerate(hints_of(puzzle), start=1):
        found = checker.faults(hint)
        techniques.update(argument.technique for argument in hint.arguments)
        checker.accept(hint)
        found += checker.board_faults(hint.progress)
        faults += [f"hint {number}: {fault}" for fault in found]
    return faults, techniques


def main(paths):
    status = 0
    for path in paths:
        faults, techniques = follow(lab.load(path))
        print(f"{path}: {len(faults)} faults in {dict(techniques)}")
        for fault in faults:
            print(f"  {fault}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

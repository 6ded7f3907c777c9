"""Which line is to blame for a fault that the judge has found, and why.

These work on statements and atoms, and know no puzzle:

    explaining           `explain`, the one way in; why a solution is repeated or too costly
    misnaming            answers that are right but for a predicate's name or order of arguments
    too_strict           the statements that reject an answer
    too_lax              the statements that may let a wrong answer through
    small_changes        the changes of a statement that would undo a slip
    reference_comments   a reference's rules, named by their comments and never by their code
    unaided              with nothing to compare with: the answer sets, or why there is none
    traps                the classic traps of the language, each with its cure and its evidence
    inspecting           no faults, but likely causes: unused parts, unknown names, large rules
    rewriting            giving statements a switch, and counting their instances

The command `why`:

    why_program          `why --program`: the judge on one case, and then the above
    why_cnf              `why --cnf`: a DIMACS file against a puzzle's solutions
    dimacs               reading that file as clasp does
"""

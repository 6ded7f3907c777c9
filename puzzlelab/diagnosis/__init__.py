"""Which line is to blame for a fault that the judge has found, and why.

These work on statements and atoms, and know no puzzle:

    explaining   `explain`, the one way in; the causes of a repeated or a too costly solution
    rejection    the statements that reject an answer
    nearest      the constraints nearest to a rule that a wrong answer breaks
    comments     a reference's rules, named by their comments and never by their code
    inspecting   what may explain a fault but is none: unused parts, unknown names, large rules
    rewriting    giving statements a switch, and counting their instances

The command `why`:

    why_program  `why --program`: the judge on one case, and then the above
    why_cnf      `why --cnf`: a DIMACS file against a puzzle's solutions
    dimacs       reading that file as clasp does
"""

"""Finding the fault in a student's program or formula, by setting it against a real solution.

The lower layer knows no puzzle. It works on ASP sources and on sets of output atoms:
trial, output, rewriting, switchboard, comments, rejection, suspects, repetition, underived,
ground_size and dimacs.

The upper layer puts that on a board, and asks the puzzle's kind (protocol) for all that is special
to it: board_trial, diagnosis, nearest, finding, programs (`why --program`) and formulas
(`why --cnf`).
"""

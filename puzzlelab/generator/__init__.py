"""Making a puzzle, and making one unique.

generating.py       `generate`: what is asked for, and the tries at it
sketches.py         `generate --from`: completing a setter's sketch with few added clues
shaping.py          where a setter wants the clues, and the symmetries
choosing_clues.py   finding few clues from which reasoning gets to a given solution
why_not_unique.py   `why` for a puzzle: the clues to blame for no solution, or to add for only one
comparing.py        the same choice of clues, made exactly, where the solutions are few
"""

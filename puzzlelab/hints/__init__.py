"""Solving as a person does, for any kind of puzzle.

Deduction: steps.py (the terms; read it first), supposing.py, guesses.py, reasoner.py, trimming.py.
Wording: sentences.py, ledger.py, stories.py.
What the commands ask for: hints.py with mistakes.py, and rating.py.
"""

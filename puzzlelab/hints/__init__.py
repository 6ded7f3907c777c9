"""Solving as a person does, for any kind of puzzle.

Deduction: steps.py (the terms; read it first), suppositions.py and reasoner.py.
Wording: sentences.py, and for the page retelling.py.
What the commands ask for: hints.py with mistakes.py, and rating.py.
"""

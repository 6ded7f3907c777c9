"""Formulas, clasp, and what only large mazes need."""

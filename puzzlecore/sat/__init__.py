"""Formulas, ways to count in them, and running clasp."""

"""Solving as a person does: steps, hints and ratings."""

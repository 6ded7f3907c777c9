"""Making puzzles that have one solution."""

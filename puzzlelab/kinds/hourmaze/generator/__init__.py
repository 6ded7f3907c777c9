"""Random solved mazes, from which the generator makes a puzzle."""

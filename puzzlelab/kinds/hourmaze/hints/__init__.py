"""The techniques by which a person solves an Hour Maze."""

"""Hour Maze in the lab."""

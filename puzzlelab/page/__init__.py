"""One self-contained page on which puzzles are played in a browser."""

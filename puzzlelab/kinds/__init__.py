"""One folder for each kind of puzzle, with all that the lab knows of it."""

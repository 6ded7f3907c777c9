"""One folder for each kind of puzzle, with all that the lab knows of it."""

from puzzlelab.kinds import originals

originals.require()  # before any kind imports an assignment's file

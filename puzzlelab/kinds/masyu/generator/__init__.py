"""Random loops, from which the generator makes a Masyu."""

"""The techniques by which a person solves a Masyu."""

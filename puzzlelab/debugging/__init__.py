"""Finding the fault in a student's program or formula, by setting it against a real solution."""

"""The two kinds of puzzle: each with its formats, its techniques, and how to invent one."""

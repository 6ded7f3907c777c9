"""The files of Masyu. catalogue.py lists the formats of puzzles; progress.py reads solutions."""

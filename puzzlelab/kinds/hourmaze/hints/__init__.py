"""The techniques by which a person solves an Hour Maze.

candidates.py   what is known of each cell; read it first
reasons.py      why a cell has lost an hour, in terms that a player can check
one_cell.py     the techniques by rule 2: a cell has one hour left, or none
counts.py       the techniques by rule 1: an hour is used up, or has just enough places
corridors.py    the techniques by rule 1 that list the fillings of short corridors
position.py     which technique is tried where

Each technique's test stands just above its sentence and premises.
"""

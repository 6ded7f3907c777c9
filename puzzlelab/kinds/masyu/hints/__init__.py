"""The techniques by which a person solves a Masyu.

at_point.py, at_circle.py and inside_outside.py hold the techniques. In each, a test that finds a
step is followed by the name, rule, work, premises and sentence of that step. spot.py helps to write
those, and position.py runs the tests. What is known of the board is in lines.py and sides.py.
"""

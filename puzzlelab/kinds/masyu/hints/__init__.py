"""The techniques by which a person solves a Masyu.

at_point.py, at_circle.py and inside_outside.py hold the techniques. In each, a test that finds a
step is followed by the name, rule, work, premises and sentence of that step. To add a technique,
add a case to a test and a function below it. step_view.py helps to write that function, and
position.py runs the tests. What is known of the board is in lines.py and sides.py.
"""

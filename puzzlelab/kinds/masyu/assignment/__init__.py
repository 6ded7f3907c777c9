"""Grading Masyu knowledge bases. grader.py is the way in."""

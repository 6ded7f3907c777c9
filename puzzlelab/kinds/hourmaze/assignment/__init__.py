"""Grading Hour Maze programs and encodings. grader.py is the way in."""

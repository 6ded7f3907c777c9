"""The Masyu assignment: cases.py for the judge, and grader.py for a class."""

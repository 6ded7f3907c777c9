"""The Masyu assignment: knowledge.py for the judge, and grader.py for a class."""

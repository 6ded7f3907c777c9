"""The files of Hour Maze: puzzles in catalogue.py, solutions and progress in progress.py."""

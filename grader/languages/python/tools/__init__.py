"""Reads and compiles Python for the grader. It never runs the code that it is given."""

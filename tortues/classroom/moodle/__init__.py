"""Sends a class's results back to Moodle, after a check or a tournament.

`class_files` is the entry point: ``--csv``, ``--worksheet`` and ``--feedback-zip``. `worksheet`
reads Moodle's grading worksheet, finds each student's row, and fills in the grades.
"""

"""Sends a class's results back to Moodle, after a check or a tournament.

- `worksheet` reads Moodle's grading worksheet, and adds columns to it.
- `participants` finds the rows of the worksheet that each submission belongs to.
- `feedback_zip` packs a page for each student.
- `class_files` is the entry point: ``--csv``, ``--worksheet`` and ``--feedback-zip`` together.
"""

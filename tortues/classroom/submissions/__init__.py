"""Reads what students hand in, without running any of it.

- `classes` splits a download from Moodle into students.
- `submission_files` copies one student's files to a scratch folder, and `archives` unpacks them.
- `python_files` finds the Python file that defines each function.
- `versions` decides which file counts when several define the same function.
"""

"""Reads what students hand in, without running any of it.

- `classes` splits a download into students, by the names that `download_names` reads.
- `submission_files` copies one student's files to a scratch folder, without the `tool_files`.
- `archives` and `class_archives` unpack within limits, and `archive_members` reads zip and tar.
- `file_names` decodes the names of files, and makes them valid on any system.
- `python_files` finds the Python file that defines each function.
- `versions` decides which file counts when several define the same function.
- `neighbours` notices that a lone file is only a part of a project.
"""

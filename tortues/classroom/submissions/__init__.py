"""Turns paths into one list of `Submission`, and reads students' source without running it.

- `listing` is the entry point. `downloads` opens a class, whose names `download_names` reads.
- `submission_files` copies one submission, without the `tool_files`. `lone_files` finds what goes
  with a single source file.
- `archives` unpacks within limits. `archive_members` reads zip and tar, with safe `file_names`.
- `c` and `python` each read one language, and `sources` asks either.
- `versions` decides which file counts when several define the same function.
"""

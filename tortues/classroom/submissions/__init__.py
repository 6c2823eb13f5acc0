"""Turns paths into one list of `Submission`, and reads students' source without running it.

- `listing` is the entry point. `downloads` opens a class, whose names `submission` reads.
- `submission_files` copies one submission, without the files that `file_names` calls a tool's.
- `archives` unpacks within limits, and `archive_members` reads zip and tar.
- `c_source` and `python_source` each read one language, and `sources` asks either.
- `versions` decides which file counts when several define the same function.
- `student_module` loads a student's Python in this process.
"""

"""Reads Python: its `syntax`, `imports` and `definitions`. `student_module` loads a file."""

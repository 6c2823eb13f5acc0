"""Runs students' code, confined and within limits of time, memory and disk space.

- `supervised` starts a child process, and kills it when it exceeds a limit. It uses `clocks` to
  measure the child, and `tree_posix` or `tree_windows` to find and kill its descendants.
- `sandbox` says what a child may read and write. `landlock` on Linux, or macOS itself, enforces
  that, where `confinement` finds that it works.
- `scratch` makes the temporary folders that a child works in.
- `python_process` calls functions in a child Python.
"""

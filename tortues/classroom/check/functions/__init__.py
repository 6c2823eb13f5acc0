"""Calls a student's functions, for `tortues.verify.functions`.

`loading` chooses the files, and makes `c_functions` or `python_functions`, which run `harness.c` or
`python_harness` in a child. A `command` is in any language, and speaks the `line_protocol`.
"""

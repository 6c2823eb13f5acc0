"""``tortues check``: runs students' programs for `tortues.verify`, and reports on a class.

`runner` is the entry point, and `outputs` writes the files. There are three kinds of program:

- functions: `loading` chooses the files, and `student_functions` runs them within `limits`, through
  ``harness.c`` or `python_harness`;
- a `command` that answers the same questions, in any language;
- with ``--play``, `whole_programs`, each game of which is a `process_console`. In C it is linked
  with ``play_host.c``.

`starter` writes the file from which a student begins.
"""

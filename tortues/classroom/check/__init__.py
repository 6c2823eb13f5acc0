"""``tortues check``: runs students' programs for `tortues.verify`, and reports on a class.

roster             which submissions some paths stand for, and the check of them all
runner             the check of one submission, or of one command
limits             how long a program may take, and why it stopped
outputs            the files that a check writes: `marks` (CSV, feedback pages) and `junit`

To check functions:
programs           chooses the files to judge, and makes a `c_program` or a `python_program`
student_program    what those two share
c_harness          builds a student's C with ``harness.c``
python_harness     runs a student's Python in a child process
command            runs a ``--command``, in any language, which speaks the `line_protocol`
starter            the file that ``--starter`` writes

To check a whole program, with ``--play``:
playing            the referee plays many games
whole_programs     finds and builds the program; ``play_host.c`` or `play_host` starts it
program_game       one game, in one process
program_starter    the file that ``--starter`` writes
"""

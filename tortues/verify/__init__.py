"""Compares a program's answers with the reference, and words the report.

This package starts no process and opens no file: `tortues.classroom.check` does that.

For any kind of check:
    assignment     the rules in force, and the kind of check that is asked for
    blame          which rule a wrong board or a wrong winner points to
    tally          the running count for each rule, and how it becomes a report
    printed        what a program printed as it failed, cut down for a report
    report         what a check found, as data; `report_text` has it in words and drawings

The kinds of check:
    functions      calls five functions on every possible board
    referee        follows whole games, turn by turn
"""

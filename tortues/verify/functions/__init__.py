"""The check of the five functions (``move_turtle`` and the others). Start at `examination`.

examination    one whole check, which first finds the length of the program's track
judging        calls the three board functions on the `cases`
whole_games    shows the referee the deals and the draws, for ``--whole``
questions      the interface to the program under test, and its layout as bytes
python_calls   answers those questions with Python functions
"""

"""The check of the five functions (``move_turtle`` and the others). Start at `examination`.

examination    one whole check, which runs the next three
track_length   finds out whether the program was written for a track of another length
judging        calls the three board functions on the `cases`, in all their `colourings`
whole_games    shows the referee the deals and the draws, for ``--whole``
questions      the interface to the program under test; `game_state` adds deals and draws
case_buffer    the same questions and answers as one block of memory
python_calls   answers a case buffer with Python functions; `in_process` checks them
seeding        gives those functions repeatable random numbers
"""

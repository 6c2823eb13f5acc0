"""``tortues check``: runs students' programs for `tortues.verify`, and reports on a class.

`functions` and `play` are the two kinds of assignment. `runner` checks one submission with either,
and `roster` a class. `outputs` writes the files: `marks`, `junit` and `feedback_folder`.
"""

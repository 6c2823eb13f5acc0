"""``tortues check``: running students' programs for `verify`, and reporting on a class."""

"""One bot in a file, in Python or C: all that `play` and `simulate` load of the classroom.

`finder` turns a path into a `BotSource`, and the arena is given a `FileBot`. `unpacking` writes out
and compiles its files. `bot_process` runs it, and `python_host` or ``bot_host.c`` calls it there.
"""

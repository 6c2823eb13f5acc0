"""One bot in a file, in Python or C: all that `play` and `simulate` load of the classroom.

`finder` turns a path into a `BotSource`, and the arena is given a `FileBot`. `bot_process` builds
and runs it, and `python_bot` or ``bot_host.c`` calls it there.
"""

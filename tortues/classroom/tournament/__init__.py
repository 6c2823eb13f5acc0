"""Bots in files, and tournaments between bots.

From a path to a move: `finder` searches folders and archives, `reading` turns each bot's files
into a `BotSource`, and the arena is given a `FileBot`. `unpacking` writes out and compiles a
student's files. `bot_process` runs a bot in a process of its own, where `python_host` or
``bot_host.c`` calls it. `python_bot` loads a Python file.

A tournament: `tournaments` is the entry point. `entrants` gathers the bots, `bot_names` names them,
`schedule` lists the games, `matches` plays them, `scoreboard` counts them, and `standings` has the
classes of the result. `match_table` keeps a row for each game. `student_results` presents the
result by student.
"""

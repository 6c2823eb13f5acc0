"""Tournaments between bots.

`tournaments` is the entry point. `entrants` gathers the bots, `bot_names` names them,
`schedule` lists the games, `matches` plays them, `scoreboard` counts them, and `standings` has the
classes of the result. `match_table` keeps a row for each game. `student_results` presents the
result by student.
"""

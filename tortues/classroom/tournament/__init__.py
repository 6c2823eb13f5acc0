"""Tournaments between bots.

`tournaments` is the entry point. `entrants` gathers and names the bots, `schedule` lists the games,
`matches` plays them, `scoreboard` counts them, and `standings` has the classes of the result.
`student_results` presents the result by student.
"""

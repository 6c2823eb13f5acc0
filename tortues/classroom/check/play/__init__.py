"""Runs a student's whole program, for `tortues.verify.referee`.

`launchers` finds and builds the program, which `play_host` or ``play_host.c`` starts. `games` plays
many games with it, each a `process_game`.
"""

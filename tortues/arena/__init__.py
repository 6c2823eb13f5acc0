"""Games between bots: one game (`playing`), many games (`simulation`) and saved games (`records`).

This package works with any game that `catalog` lists. A bot is a function, a built-in bot (`bots`)
or a file (`external_bots`).
"""

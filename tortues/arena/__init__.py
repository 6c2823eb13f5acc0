"""Bots at play: one game, many games, and tournaments."""

"""Ranking many bots, each in a process of its own."""

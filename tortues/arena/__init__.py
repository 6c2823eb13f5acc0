"""Games between bots: one game, many games, and saved games."""

"""Running other people's code, for the checker and the arena alike."""

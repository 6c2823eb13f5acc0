"""Making a program of the C that a student hands in, for the checker and the arena alike."""

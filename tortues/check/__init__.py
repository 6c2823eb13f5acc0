"""Verifying somebody else's program against the reference, on every board there is."""

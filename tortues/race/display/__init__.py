"""Showing the race to people: pictures of the track, narration, and the hand-out of rules."""

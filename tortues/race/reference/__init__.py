"""The rules of the race in plain Python, to be read beside the manual's page on the rules."""

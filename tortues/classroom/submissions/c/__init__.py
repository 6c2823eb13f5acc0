"""Reads C: `tokens` splits it, `outline` finds its definitions, and `scopes` what they use."""

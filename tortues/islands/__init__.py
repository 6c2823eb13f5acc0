"""D'île en île."""

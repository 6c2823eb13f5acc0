"""Two turtle board games: La Course des Tortues, and D'île en île."""

__version__ = "1.0.0"

"""La Course des Tortues."""

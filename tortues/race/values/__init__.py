"""What the engines speak of: the pieces, the rules, and the texts of both."""

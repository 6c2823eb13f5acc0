"""The immutable values of the race: colours, cards, moves and rule sets, and their texts."""

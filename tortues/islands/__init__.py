"""D'île en île, the second game: roll a turtle onto an island, then ask for that animal's card.

Start with `game`. The ids in the comments, I1 to I11, are those of the rules in the manual.
"""

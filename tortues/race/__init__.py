"""La Course des Tortues. Start with `reference`, the rules in plain Python.

values       colours, cards, moves and rule sets
native       the C core, through cffi: `native.engine` has the methods of `reference.engine`
game         the public `Race`, on either engine; its `board`, `position` and `view`
sampling     what a view hides, drawn at random
bots, odds, analysis   choosing a move
pictures, scenes, narrator, statements, handout   showing a race and its rules
game_type    what the other packages know of the race
"""

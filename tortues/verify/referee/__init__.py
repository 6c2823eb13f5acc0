"""The referee, which follows somebody else's whole game.

The game deals and draws with its own random generator. The referee chooses the moves, and after
each one asks the reference whether what it is shown could have followed. After a fault it plays
on, from what it was shown.

One game
    followed_game   what the referee needs of a game. `python_game` provides it for a class, and
                    `console_game` for a program, whose output `marked_lines` reads.
    turn_kinds      what makes two turns alike, and which rules a turn puts to the test
    steering        how the moves are chosen
    following       the game, turn by turn
    turn_checks     the checks of one turn; `cards` has those of the cards
    faults          a fault, and its description
Many games
    plans           which games are played
    findings        which rules their faults break, and which rules have passed
    chance          whether their deals and draws are random
From a test
    positions       every board, for a game that can start anywhere
    islands         the referee of the other game
A whole program
    whole_program   its games, and the answers to its own questions, for ``tortues check --play``
    misreadings     the slips that spoil every turn, and how the referee plays round them
"""

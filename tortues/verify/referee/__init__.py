"""The referee, which follows somebody else's whole game.

The game deals and draws with its own random generator. The referee chooses the moves, and after
each one asks the reference whether what it is shown could have followed.

    followed_game  what the referee needs of a game: `python_game` provides it for a class, and
                   `marked_lines` reads it in a program's output
    plans          which games are played, and how their moves are chosen
    following      one game, turn by turn, up to its first fault
    moves, cards, winners   the checks of one turn
    faults         a fault, and its description
    track_length   the faults of many games that show a track of another length
    findings       the results of many games, as a report
"""

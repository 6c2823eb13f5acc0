"""Messages that the command line prints during either game."""

from tortues.common.messages import Text

PLAYER = Text("Player {number}", "Joueur {number}")

OTHER_ANSWERS = Text(
    "Type hint for the expert's choice, and history for the moves so far. Type q to quit.",
    "Tapez indice pour le choix de l'expert, et historique pour les coups joués. Tapez q pour "
    "quitter.",
)
BACK_TO_GAME = Text(
    "Press Enter to go back to the game:", "Appuyez sur Entrée pour revenir à la partie :"
)
NO_MOVES_YET = Text("Nobody has played yet.", "Personne n'a encore joué.")
HAND = Text("Hand: ", "Main : ")
TO_MOVE = Text("Turn {turn}: player {player} to move", "Tour {turn} : au joueur {player} de jouer")
NAMED_TO_MOVE = Text("Turn {turn}: {name} to move", "Tour {turn} : à {name} de jouer")
NO_NAME = Text("there is no name for seat {seat}", "il manque le nom de la place {seat}")
WON_BY = Text("Won by {players}", "Victoire : {players}")
A_PLAYER = Text("player {number}", "joueur {number}")


START = Text("start", "départ")

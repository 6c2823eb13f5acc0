"""Messages that the command line prints during either game."""

from tortues.common.messages import Text

PLAYER = Text("Player {number}", "Joueur {number}")
TURN = Text("Turn {number}: {player}", "Tour {number} : {player}")
THE_END = Text("The end", "Fin de la partie")
SEED = Text("Seed: {seed}", "Graine : {seed}")
STOPPED = Text(
    "Stopped after {turns} turns, with no winner.", "Arrêt après {turns} tours, sans vainqueur."
)
# The command has a line of its own, so that it can be copied.
UNFINISHED = Text(
    "This game is not over. To go on:\n{command}",
    "Cette partie n'est pas finie. Pour la reprendre :\n{command}",
)
OFFER_TO_SAVE = Text(
    "Save the game before you quit? (Y/n)", "Enregistrer la partie avant de quitter ? (O/n)"
)
FILE_NAME = Text("File name (Enter for {name}):", "Nom du fichier (Entrée pour {name}) :")
HAND_OVER = Text(
    "{player}, press Enter when nobody else is looking.",
    "{player}, appuyez sur Entrée quand personne d'autre ne regarde.",
)

ONLY_ENTER = Text(
    "Press Enter alone to see your cards. Type q to quit.",
    "Appuyez seulement sur Entrée pour voir vos cartes. Tapez q pour quitter.",
)
OTHER_ANSWERS = Text(
    "Type hint for the expert's choice, and history for the moves so far. Type q to quit.",
    "Tapez indice pour le choix de l'expert, et historique pour les coups joués. Tapez q pour "
    "quitter.",
)
BACK_TO_GAME = Text(
    "Press Enter to go back to the game:", "Appuyez sur Entrée pour revenir à la partie :"
)
NO_MOVES_YET = Text("Nobody has played yet.", "Personne n'a encore joué.")
YES = Text("yes", "oui")
NO = Text("no", "non")
HAND = Text("Hand: ", "Main : ")
TO_MOVE = Text("Turn {turn}: player {player} to move", "Tour {turn} : au joueur {player} de jouer")
WON_BY = Text("Won by {players}", "Victoire : {players}")
A_PLAYER = Text("player {number}", "joueur {number}")

"""Messages that the command line prints during either game."""

from tortues.common.messages import Text

PLAYER = Text("Player {number}", "Joueur {number}")
TURN = Text("Turn {number}: {player}", "Tour {number} : {player}")
THE_END = Text("The end", "Fin de la partie")
SEED = Text("Seed: {seed}", "Graine : {seed}")
STOPPED = Text(
    "Stopped after {turns} turns, with no winner.", "Arrêt après {turns} tours, sans vainqueur."
)
UNFINISHED = Text(
    "This game is not over. To go on: {command}",
    "Cette partie n'est pas finie. Pour la reprendre : {command}",
)
HAND_OVER = Text(
    "{player}, press Enter when nobody else is looking.",
    "{player}, appuyez sur Entrée quand personne d'autre ne regarde.",
)

OLD_GAME_KEPT = Text(
    "{path} held an unfinished game, which is kept as {kept}.",
    "{path} contenait une partie en cours, qui est gardée dans {kept}.",
)
HOW_TO_QUIT = Text("Type q to quit.", "Tapez q pour quitter.")
YES = Text("yes", "oui")
NO = Text("no", "non")
HAND = Text("Hand: ", "Main : ")

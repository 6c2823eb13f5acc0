"""Why a bot, or a series of games, is refused."""

from tortues.common.messages import Text

A_BOT = Text(
    "a bot's name, its file or a function",
    "un nom de robot, son fichier ou une fonction",
)
A_GAME = Text("a Race or an Islands game", "une partie de Race ou d'Islands")
GAME = Text("game", "jeu")
BOT_OF = Text("player {player}'s bot", "le robot du joueur {player}")
IN_GAME = Text("game with seed {seed}", "partie de graine {seed}")
FOR_THE_EXPERT = Text("only expert takes playouts", "seul expert prend playouts")
TABLE_TOO_LARGE = Text(
    "a table of {games} games needs {needed} MB, and {free} MB are free",
    "une table de {games} parties demande {needed} Mo, pour {free} Mo libres",
)
A_VIEW = Text("a game's view", "la vue d'une partie")
ILLEGAL_CHOICE = Text("it played {move}: {cause}", "il a joué {move} : {cause}")
NOT_A_MOVE = Text(
    "it returned {value}, which is not a move", "il a renvoyé {value}, qui n'est pas un coup"
)

"""Error messages of `bot`, `play` and `simulate`."""

from tortues.common.messages import Text, english_only

# What was expected, in "expected ..., not ..."
A_BOT = english_only("a bot's name, its file or a function")
A_GAME = english_only("a Race or an Islands game")
A_VIEW = Text("a game's view", "la vue d'une partie")

GAME = Text("game", "jeu")  # as in "unknown game"

# Where an error happened
BOT_OF = Text("player {player}'s bot", "le robot du joueur {player}")
IN_GAME = Text("game with seed {seed}", "partie de graine {seed}")

FOR_THE_EXPERT = Text("only expert takes playouts", "seul expert prend playouts")
TABLE_TOO_LARGE = english_only("a table of {games} games needs {needed} MB, and {free} MB are free")
ILLEGAL_CHOICE = Text("it played {move}: {cause}", "il a joué {move} : {cause}")
NOT_A_MOVE = Text(
    "it returned {value}, which is not a move", "il a renvoyé {value}, qui n'est pas un coup"
)

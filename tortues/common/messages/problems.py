"""Error messages about a wrong value, move or bot, for both games."""

from tortues.common.messages import Text, english_only

# Any value

WHOLE_NUMBER = Text(
    "{name} must be a whole number from {low} to {high}, not {value}",
    "{name} doit être un entier de {low} à {high}, et non {value}",
)
SECONDS = Text(
    "{name} must be a number of seconds from {low} to {high}, not {value}",
    "{name} doit être un nombre de secondes de {low} à {high}, et non {value}",
)
UNKNOWN = Text("unknown {name} {value}: {hint}", "{name} : {value} n'existe pas ; {hint}")
EXPECTED = Text("expected {kind}, not {value}", "il faut {kind}, et non {value}")
WITH_RULE = Text("{cause} (rule {rule})", "{cause} (règle {rule})")
WITH_CONTEXT = Text("{place}: {cause}", "{place} : {cause}")

# Kinds of value, for EXPECTED

A_BOARD = Text("a board such as '1:GY 3:B 6:RP'", "un plateau comme '1:GY 3:B 6:RP'")
A_FLAG = Text("true or false", "true ou false")
A_LIST = Text("a list", "une liste")
A_PATH = Text("a file's path", "un chemin de fichier")
A_TEXT = Text("a text", "un texte")
AN_OBJECT = Text("a JSON object", "un objet JSON")

# Names of values, for WHOLE_NUMBER and UNKNOWN

BOT = Text("bot", "robot")
ENGINE = Text("engine", "moteur")
GAMES = Text("the number of games", "le nombre de parties")
JOBS = Text("the number of jobs", "le nombre de tâches")
FIELD = Text("field", "champ")
PLAYERS = Text("the number of players", "le nombre de joueurs")
RULE = Text("rule", "règle")
SEAT = Text("the seat", "la place")
SEED = Text("the seed", "la graine")

# Moves

GAME_OVER = Text("the game is over", "la partie est finie")

# Bots

BOT_COUNT = Text(
    "{players} players need {players} bots, not {bots}",
    "il faut {players} robots pour {players} joueurs, et non {bots}",
)
A_RACE_VIEW = Text("a race's view", "la vue d'une course")
A_RANDOM = Text("a random.Random", "un random.Random")
FOR_THE_RACE = Text("{what} is for the race", "{what} ne vaut que pour la course")
NOT_ITS_TURN = Text(
    "this view has no move to choose: it is not that seat's turn",
    "cette vue n'a aucun coup à choisir : ce n'est pas le tour de cette place",
)

# Optional dependencies

MISSING_EXTRA = english_only(
    "{module} needs the '{extra}' extra. In the tortues folder, run: "
    'python -m pip install ".[{extra}]"'
)
NOTHING_TO_UNDO = Text("there is no move to take back", "il n'y a aucun coup à reprendre")
OUT_OF_TURN = Text(
    "it is the turn of seat {current}, not of seat {seat}",
    "c'est à la place {current} de jouer, et non à la place {seat}",
)
LANGUAGE = Text("language", "langue")
SOMETHING_TO_DESCRIBE = Text(
    "a board, a game, a view, a turn, a piece, a move or an error of tortues",
    "un plateau, une partie, une vue, un tour, une pièce, un coup ou une erreur de tortues",
)
SOMETHING_TO_DRAW = Text("a board, a game or a view", "un plateau, une partie ou une vue")

"""Messages about bots, simulations and saved games."""

from tortues.common.messages import Text, english_only

# Error messages of `bot`, `play` and `simulate`.


# What was expected, in "expected ..., not ..."
A_BOT = english_only("a bot's name, its file or a function")
A_GAME = english_only("a Race or an Islands game")
A_VIEW = Text("a game's view", "la vue d'une partie")

GAME = Text("game", "jeu")  # as in "unknown game"

# Where an error happened
BOT_OF = Text("player {player}'s bot", "le robot du joueur {player}")
IN_GAME = Text("game with seed {seed}", "partie de graine {seed}")

FOR_THE_EXPERT = Text("only expert takes playouts", "seul le robot expert accepte playouts")
TABLE_TOO_LARGE = english_only("a table of {games} games needs {needed} MB, and {free} MB are free")
ILLEGAL_CHOICE = Text("it played {move}: {cause}", "il a joué {move} : {cause}")
NOT_A_MOVE = Text(
    "it returned {value}, which is not a move", "il a renvoyé {value}, qui n'est pas un coup"
)


TOO_DEEP = Text(
    "it is nested more than {limit} levels deep", "il a plus de {limit} niveaux d'imbrication"
)
EMPTY_FILE = Text("it is empty", "il est vide")
CUT_SHORT = Text("it is cut short at line {line}", "il est tronqué à la ligne {line}")
NOT_JSON = Text(
    "it is not valid JSON at line {line}, column {column} ({cause})",
    "ce n'est pas du JSON valide, ligne {line}, colonne {column} ({cause})",
)
NO_OBJECT = Text(
    "it is not a saved game: it starts with {start}, and not with a JSON object",
    "ce n'est pas une partie enregistrée : il commence par {start}, et non par un objet JSON",
)
NOT_A_RECORD = Text(
    "it is not a saved game: it has no field 'format' that says 'tortues'",
    "ce n'est pas une partie enregistrée : il n'a pas de champ 'format' qui vaille 'tortues'",
)
WOULD_OVERWRITE = Text(
    "it exists and is not a saved game", "il existe et n'est pas une partie enregistrée"
)
NEWER_VERSION = Text(
    "it has format version {version}, and this tortues reads up to {known}: upgrade tortues",
    "il utilise la version {version} du format, et tortues s'arrête à la version {known} : mettez "
    "tortues à jour",
)
FIELD_TWICE = Text("the field {field} is given twice", "le champ {field} est donné deux fois")
LANGUAGE = Text("language", "langue")
SOMETHING_TO_DESCRIBE = Text(
    "a board, a game, a view, a turn, a piece, a move or an error of tortues",
    "un plateau, une partie, une vue, un tour, une pièce, un coup ou une erreur de tortues",
)
SOMETHING_TO_DRAW = Text("a board, a game or a view", "un plateau, une partie ou une vue")

# Results

GAMES = Text("games", "parties")
WIN_RATE = Text("wins", "victoires")
FROM_TO = Text("{low} to {high}", "{low} à {high}")

"""The error messages that several packages share."""

from tortues.common.messages import Text, english_only

# Error messages about a wrong value, move or bot, for both games.


# Any value

WHOLE_NUMBER = Text(
    "{name} must be a whole number from {low} to {high}, not {value}",
    "{name} doit être un entier de {low} à {high}, et non {value}",
)
SECONDS = Text(
    "{name} must be a number of seconds from {low} to {high}, not {value}",
    "{name} doit être un nombre de secondes de {low} à {high}, et non {value}",
)
UNKNOWN = Text("unknown {name} {value}: {hint}", "{value} n'est pas reconnu comme {name} : {hint}")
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
NOTHING_TO_UNDO = Text("there is no move to take back", "il n'y a aucun coup à annuler")
OUT_OF_TURN = Text(
    "it is the turn of seat {current}, not of seat {seat}",
    "c'est à la place {current} de jouer, et non à la place {seat}",
)


# Error messages about files and saved games.


# Any file

CANNOT_READ = Text("cannot read {path}: {cause}", "impossible de lire {path} : {cause}")
CANNOT_WRITE = Text("cannot write {path}: {cause}", "impossible d'écrire {path} : {cause}")
NO_SUCH_FILE = Text("no such file or folder", "ce fichier ou dossier n'existe pas")
NOT_PERMITTED = Text("permission denied", "permission refusée")
NOT_A_FILE = Text("it is not an ordinary file", "ce n'est pas un fichier ordinaire")
FILE_EXISTS = Text("it exists already", "il existe déjà")
TOO_LARGE = Text("it is larger than {limit} MB", "il dépasse {limit} Mo")
EARLIER_FILE_KEPT = Text(
    "The earlier {path} is kept as {kept}.", "L'ancien fichier {path} est gardé sous le nom {kept}."
)

# Saved games

FIELD_MISSING = Text("the field '{field}' is missing", "le champ '{field}' manque")
IN_FIELD = Text("field '{field}'", "champ '{field}'")
IN_MOVE = Text("move {number}, {move}", "coup {number}, {move}")
COUNT_DIFFERS = Text(
    "it has {found} entries for {wanted} players", "il a {found} entrées pour {wanted} joueurs"
)


# Messages about the failure of a user's program, or of the machine that runs it.


# The program

CRASHED = Text("it crashed: {how}", "il a planté : {how}")
EXITED = Text("it exited", "il s'est arrêté")
EXITED_WITH = Text(
    "it exited with status {status} and no answer",
    "il s'est arrêté avec le code de retour {status}, sans répondre",
)
READ_INPUT = Text(
    "it read standard input, and waits for the keyboard",
    "il a lu l'entrée standard, et attend le clavier",
)
WAITS_FOR_KEYBOARD = Text("it waits for the keyboard", "il attend le clavier")
AT_LINE = Text("line {line}: {cause}", "ligne {line} : {cause}")

# The machine

MACHINE = Text("a fault of this machine: {cause}", "un problème de cette machine : {cause}")
DISK_FULL = Text("no space left in {folder}", "il ne reste plus de place dans {folder}")
NO_MEMORY = Text("no memory left", "la mémoire est épuisée")
PROCESS_LOST = Text(
    "a process of tortues was lost ({how})", "un processus de tortues a disparu ({how})"
)

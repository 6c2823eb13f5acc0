"""Error messages about files and saved games."""

from tortues.common.messages import Text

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
    "il est au format version {version}, et ce tortues lit jusqu'à {known} : mettez-le à jour",
)
FIELD_MISSING = Text("the field '{field}' is missing", "le champ '{field}' manque")
FIELD_TWICE = Text("the field {field} is given twice", "le champ {field} est donné deux fois")
IN_FIELD = Text("field '{field}'", "champ '{field}'")
IN_MOVE = Text("move {number}, {move}", "coup {number}, {move}")
COUNT_DIFFERS = Text(
    "it has {found} entries for {wanted} players", "il a {found} entrées pour {wanted} joueurs"
)
ODD_LANDING = Text(
    "move {number} could not have stopped at {at}, but that landing is kept: to roll again, "
    "delete it and those after it",
    "le coup {number} n'a pas pu s'arrêter en {at}, mais ce point est gardé : pour relancer, "
    "retirez-le de 'landings', avec les suivants",
)

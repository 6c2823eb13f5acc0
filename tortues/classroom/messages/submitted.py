"""Messages about the files and archives that a student hands in."""

from tortues.common.messages import Text

# Archives and folders

NOT_OPENED = Text(
    "the archive {name} was not opened: {cause}", "l'archive {name} n'a pas été ouverte : {cause}"
)
UNSUPPORTED_FORMAT = Text("only zip and tar can be read", "seuls les formats zip et tar sont lus")
DAMAGED = Text("the data is damaged", "les données sont abîmées")
UNSUPPORTED_COMPRESSION = Text(
    "its compression method is not supported", "sa méthode de compression n'est pas reconnue"
)
ENCRYPTED = Text("{name} is encrypted with a password", "{name} est chiffré par un mot de passe")
BAD_MEMBER = Text("{name} cannot be extracted: {cause}", "{name} ne peut être extrait : {cause}")
NOT_UNPACKED = Text(
    "this part of the class's archive was not opened: {cause}",
    "cette partie de l'archive de la classe n'a pas été ouverte : {cause}",
)
ONE_CLASS = Text(
    "--class needs one folder or archive, with an entry for each student",
    "--class demande un seul dossier ou une seule archive, avec une entrée par étudiant",
)
EMPTY_CLASS = Text("it has no student's work", "il ne contient aucun rendu")
TOO_LARGE = Text("it holds more than {limit} MB", "elle contient plus de {limit} Mo")
TOO_MANY_FILES = Text("it holds more than {limit} files", "elle contient plus de {limit} fichiers")
TOO_DEEP = Text(
    "archives are nested more than {limit} deep", "plus de {limit} archives sont imbriquées"
)
NOT_COPIED = Text("{name} is too large, and was left out", "{name}, trop gros, est laissé de côté")
NO_SOURCE = Text("there is no C or Python file", "il n'y a aucun fichier C ou Python")
ONLY = Text("{cause}, only {names}", "{cause}, seulement {names}")
PASSED_OVER = Text("{name} was passed over: {cause}", "{name} est laissé de côté : {cause}")
BELONGS_TO_NO_STUDENT = Text("it is part of no submission", "il ne fait partie d'aucun rendu")

# Loading a Python file

PARTLY_LOADED = Text("{name} was loaded in part", "{name} est chargé en partie")


# Messages about which of a student's files are judged.


TWO_C_VERSIONS = Text(
    "{name} is defined differently in {places}: keep one, or name it in a Makefile",
    "{name} est défini différemment dans {places} : gardez une seule version, ou nommez son "
    "fichier dans un Makefile",
)
TWO_PYTHON_VERSIONS = Text(
    "{name} is defined differently in {places}: keep one",
    "{name} est défini différemment dans {places} : gardez une seule version",
)
SEVERAL_STUDENTS = Text(
    "{cause}. If {folders} are different students, give --class",
    "{cause}. Si {folders} sont des étudiants différents, donnez --class",
)
IS_A_STARTER = Text(
    "{name} is an untouched starter, and was set aside", "{name}, un squelette vide, est écarté"
)
NOT_IN_PROJECT = Text(
    "{name} was set aside, since {project} builds {other}",
    "{name} est écarté, car {project} compile {other}",
)
IS_A_COPY = Text(
    "{name} is a copy of {other}, and was set aside", "{name}, copie de {other}, est écarté"
)
HAS_THE_SAME_CODE = Text(
    "{name} has the same checked code as {other}, and was set aside",
    "{name}, qui a le même code vérifié que {other}, est écarté",
)
UNTOUCHED_STARTER = Text(
    "{names} is an untouched starter: the code to check is not written yet",
    "{names} est un squelette vide : le code à vérifier n'est pas encore écrit",
)
REST_IS_BESIDE = Text(
    "{name} is defined in {file}, which was not read with it. If these files are one project, "
    "check their folder",
    "{name} est défini dans {file}, qui n'a pas été lu avec lui. Si ces fichiers forment un seul "
    "projet, vérifiez leur dossier",
)
UNNEEDED_FILES = Text(
    "not needed, so left out: {names}", "laissé de côté, car inutile ici : {names}"
)
IMPORTS_TORTUES = Text(
    "{name} imports tortues itself, and so may borrow its answers",
    "{name} importe tortues lui-même, et peut donc lui emprunter ses réponses",
)

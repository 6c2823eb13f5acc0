"""Messages about which of a student's files are judged."""

from tortues.common.messages import Text

TWO_C_VERSIONS = Text(
    "{name} is defined differently in {places}: keep one, or name it in a Makefile",
    "{name} est défini différemment dans {places} : gardez-en un, ou nommez-le dans un Makefile",
)
TWO_PYTHON_VERSIONS = Text(
    "{name} is defined differently in {places}: keep one",
    "{name} est défini différemment dans {places} : gardez-en un",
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

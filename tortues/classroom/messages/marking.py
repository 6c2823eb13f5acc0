"""What ``tortues check`` says about a program that it runs, and about a class."""

from tortues.common.messages import Text

# A program that stops answering

HUNG = Text(
    "no answer after {seconds} s: an endless loop?",
    "aucune réponse après {seconds} s : une boucle infinie ?",
)
TOO_SLOW = Text(
    "it takes over {limit} ms a case: does it pause, write a log, or call system()?",
    "il prend plus de {limit} ms par cas : une pause, un journal ou un appel à system() ?",
)
PAUSED = Text("it paused for over {seconds} s", "il a fait une pause de plus de {seconds} s")
UNFLUSHED = Text(
    "it stopped answering, on an unknown case: flush after each answer",
    "il ne répond plus, sur un cas inconnu : videz le tampon (flush) après chaque réponse",
)
CANNOT_LOAD = Text("it cannot be loaded: {cause}", "il ne se charge pas : {cause}")
OVERRUN = Text("it wrote outside an array", "il a écrit hors d'un tableau")

# A program that is run with --command

NO_ANSWER = Text(
    "{cause} (in the protocol, an answer is a line that starts with '= ')",
    "{cause} (dans le protocole, une réponse est une ligne qui commence par '= ')",
)
BAD_LINE = Text(
    "its answer {line} breaks the protocol", "sa réponse {line} ne suit pas le protocole"
)
CANNOT_RUN = Text("cannot run '{command}': {cause}", "impossible de lancer '{command}' : {cause}")
EMPTY_COMMAND = Text("the command is empty", "la commande est vide")

# Wrong arguments

NOT_A_SOURCE = Text("its name must end in .c or .py", "son nom doit finir par .c ou .py")
SAME_REPORT = Text("--csv and --junit need two files", "--csv et --junit demandent deux fichiers")
ONE_SOURCE = Text(
    "give paths to check, or --command, or --starter: just one of the three",
    "donnez des chemins à vérifier, ou --command, ou --starter : un seul des trois",
)

# A class's table and spreadsheet

SUBMISSION = Text("submission", "rendu")
RESULT = Text("result", "résultat")
REMARK = Text("remark", "remarque")
NOT_OPENED = Text("archive not opened", "archive non ouverte")
NOTHING = Text("nothing to check", "rien à vérifier")
NO_VERDICT = Text("no verdict", "sans verdict")
NAME = Text("name", "nom")
NUMBER = Text("number", "numéro")
RULES_PASSED = Text("rules passed", "règles respectées")
RULES_ASKED = Text("rules asked", "règles demandées")
STOPPED_AFTER = Text(
    "Only {done} of the {total} submissions were checked.",
    "Seuls {done} des {total} rendus ont été vérifiés.",
)
LEGEND = Text(
    "X: broken. -: not checked. The option --feedback writes a report for each.",
    "X : enfreinte. - : non vérifiée. L'option --feedback écrit le rapport de chacun.",
)
CLASS_TOTAL = Text("Right: {right} of {total}.", "Justes : {right} sur {total}.")

# --starter

STARTER_WRITTEN = Text(
    "Wrote {path}. Fill in its {count} functions, then run: {command}",
    "{path} est créé. Complétez ses {count} fonctions, puis lancez : {command}",
)

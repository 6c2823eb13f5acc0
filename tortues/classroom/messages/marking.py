"""What ``tortues check`` says of a program that it runs, and of a class."""

from tortues.common.messages import Text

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
    "it went silent, on a case that is unknown: flush after each answer",
    "il s'est tu, sur un cas inconnu : videz le tampon (flush) après chaque réponse",
)
OVERRUN = Text("it wrote outside an array", "il a écrit hors d'un tableau")
BAD_ANSWER = Text(
    "it gave {value} in place of a whole number", "il a donné {value} au lieu d'un entier"
)
BAD_LIST = Text(
    "it gave {value} in place of a list of whole numbers",
    "il a donné {value} au lieu d'une liste d'entiers",
)
BAD_DEAL = Text(
    "it returned {value} in place of (square, height, owned, hands, pile)",
    "il a renvoyé {value} au lieu de (square, height, owned, hands, pile)",
)
BAD_LISTS = Text(
    "square and height must keep five items each, but became {value}",
    "square et height doivent garder cinq éléments chacune, mais valent {value}",
)
NO_ANSWER = Text(
    "{cause} (in the protocol, an answer is a line that starts with '= ')",
    "{cause} (dans le protocole, une réponse est une ligne qui commence par '= ')",
)
BAD_LINE = Text(
    "its answer {line} breaks the protocol", "sa réponse {line} ne suit pas le protocole"
)
CANNOT_LOAD = Text("it cannot be loaded: {cause}", "il ne se charge pas : {cause}")
CANNOT_RUN = Text("cannot run '{command}': {cause}", "impossible de lancer '{command}' : {cause}")
EMPTY_COMMAND = Text("the command is empty", "la commande est vide")
NOT_A_SOURCE = Text("its name must end in .c or .py", "son nom doit finir par .c ou .py")
SAME_REPORT = Text("--csv and --junit need two files", "--csv et --junit demandent deux fichiers")
ONE_SOURCE = Text(
    "give paths to check, or --command, or --starter: just one of the three",
    "donnez des chemins à vérifier, ou --command, ou --starter : un seul des trois",
)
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
STARTER_WRITTEN = Text(
    "Wrote {path}. Fill in its {count} functions, then run: {command}",
    "{path} est créé. Complétez ses {count} fonctions, puis lancez : {command}",
)

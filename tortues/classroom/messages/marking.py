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

# A whole program, with --play

NO_MAIN = Text(
    "--play needs a whole program, and no C file has a main",
    "--play demande un programme entier, et aucun fichier C n'a de fonction main",
)
TWO_PROGRAMS = Text(
    "there are several programs, {names}: hand in only one, or give its path",
    "il y a plusieurs programmes, {names} : n'en rendez qu'un, ou donnez son chemin",
)
CLOSED_ITS_OUTPUT = Text(
    "it closed its standard output, so its lines cannot be read",
    "il a fermé sa sortie standard : ses lignes sont illisibles",
)
NEEDS_A_TERMINAL = Text(
    "it needs a terminal, and the referee gives it lines through a pipe: read whole lines, as "
    "input() does ({cause})",
    "il lui faut un terminal, et l'arbitre lui envoie des lignes par un tube : lisez des lignes "
    "entières, comme input() ({cause})",
)
ADD_PLAY = Text(
    "{name} prints marked lines, such as @board: to check a whole game, add --play",
    "{name} affiche des lignes marquées, comme @plateau : pour vérifier un jeu entier, ajoutez "
    "--play",
)
OTHER_RULES = Text(
    "the header of {name} asks for the rules '{theirs}', but it was checked under '{ours}'",
    "l'en-tête de {name} demande les règles '{theirs}', mais il a été vérifié avec '{ours}'",
)
PRINTS_WITHOUT_END = Text(
    "it printed over {limit} MB in one turn: an endless loop?",
    "il a affiché plus de {limit} Mo en un tour : une boucle infinie ?",
)
RAISED = Text("it raised an exception, at {cause}", "il a levé une exception : {cause}")
SLOW_TURNS = Text(
    "it takes over {limit} ms a turn: remove its pauses",
    "il prend plus de {limit} ms par tour : retirez ses pauses",
)

# Wrong arguments

NOT_A_SOURCE = Text("its name must end in .c or .py", "son nom doit finir par .c ou .py")
NOT_CHECKABLE = Text(
    "{cause}; for another language, give --command",
    "{cause} ; pour un autre langage, donnez --command",
)
FEEDBACK_IN_A_SUBMISSION = Text(
    "it could be a submission: give --feedback the name of a new folder",
    "c'est peut-être un rendu : donnez à --feedback le nom d'un nouveau dossier",
)
NOT_A_WRITABLE_FOLDER = Text(
    "it is not a folder in which you may write", "ce n'est pas un dossier où vous pouvez écrire"
)
WHOLE_AND_PLAY = Text(
    "--whole is for functions, and --play already checks the deal and the draws: give only one",
    "--whole porte sur des fonctions, et --play vérifie déjà la donne et la pioche : n'en donnez "
    "qu'un",
)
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
PROGRAM = Text("program", "programme")
MEMORY = Text("memory", "mémoire")
STOPPED_AFTER = Text(
    "Only {done} of the {total} submissions were checked.",
    "Seuls {done} des {total} rendus ont été vérifiés.",
)
LEGEND = Text(
    "X: broken. -: not checked. The option --feedback writes a report for each.",
    "X : enfreinte. - : non vérifiée. L'option --feedback écrit le rapport de chacun.",
)
CLASS_TOTAL = Text("Right: {right} of {total}.", "Rendus corrects : {right} sur {total}.")

# --starter

STARTER_WRITTEN = Text(
    "Wrote {path}. Fill in its {count} functions, then run: {command}",
    "{path} est créé. Complétez ses {count} fonctions, puis lancez : {command}",
)
PROGRAM_STARTER_WRITTEN = Text(
    "Wrote {path}. Write the game in it, then run: {command}",
    "{path} est créé. Écrivez-y le jeu, puis lancez : {command}",
)

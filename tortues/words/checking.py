"""What ``tortues check`` says."""

from tortues.words import Text

# Verdicts

PASSED = Text("passed", "respectée")
FAILED = Text("FAILED", "ENFREINTE")
NOT_CHECKED = Text("not checked", "non vérifiée")
CASES = Text("{n} cases", "{n} cas")
CASES_FAIL = Text("{failures} of {n} cases", "{failures} cas sur {n}")
CANNOT_SHOW = Text("the three functions cannot show it", "les trois fonctions ne la montrent pas")
SKIPPED = Text("skipped", "ignorée")
FUNCTION_MISSING = Text("{function} is missing", "{function} manque")
HIDDEN = Text("another fault hides it: mend that first", "une autre faute la masque : corrigez-la")
RIGHT = Text("Right on every board.", "Juste sur tous les plateaux.")
RIGHT_BUT_SKIPS = Text("Right on every case not skipped.", "Juste sur tous les cas non ignorés.")
BREAKS = Text("It breaks {rules}.", "Il enfreint {rules}.")
LACKS = Text(
    "Missing: {functions} (spelt exactly so; in C, not static).",
    "Il manque {functions} (sous ce nom exact ; en C, sans static).",
)
UNFINISHED = Text("Not all could be checked: {cause}", "Tout n'a pas pu être vérifié : {cause}")
TITLE = Text("{name}, {rules} rules", "{name}, règles {rules}")

# Examples

SIMPLEST = Text("Simplest failing call: {call}", "Appel fautif le plus simple : {call}")
MOVE_CALL = Text(
    "move_turtle(square, height, {turtle}, {steps}), that is {card}",
    "move_turtle(square, height, {turtle}, {steps}), soit {card}",
)
WINNER_CALL = Text(
    "race_winner(square, height, {owned}, {players}), where the players own {names}",
    "race_winner(square, height, {owned}, {players}), où les joueurs ont {names}",
)
BEFORE = Text("Before:", "Avant :")
EXPECTED = Text("Expected:", "Attendu :")
GOT = Text("Got:", "Obtenu :")
MEANS_TURTLE = Text("{answer} ({name})", "{answer} ({name})")
MEANS_OWNER = Text("{answer} (the owner of {name})", "{answer} (le joueur qui a {name})")
MEANS_NOT_OVER = Text("-1 (the race is not over)", "-1 (la course n'est pas finie)")
OFF_TRACK = Text(
    "{name} is off the track, on square {square}.", "{name} est hors piste, case {square}."
)
BAD_HEIGHTS = Text(
    "These heights are impossible: a stack counts 0, 1, 2... from the bottom.",
    "Ces hauteurs sont impossibles : une pile compte 0, 1, 2... depuis le bas.",
)

# Accidents

HUNG = Text(
    "no answer after {seconds} s: an endless loop?",
    "aucune réponse après {seconds} s : une boucle infinie ?",
)
TOO_SLOW = Text(
    "it takes over {limit} ms a case: does it pause, or call system()?",
    "il prend plus de {limit} ms par cas : fait-il une pause, ou appelle-t-il system() ?",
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
BAD_LISTS = Text(
    "square and height must keep five items each, but became {value}",
    "square et height doivent garder cinq éléments chacune, mais valent {value}",
)
NO_ANSWER = Text(
    "{cause} (in the protocol, an answer is a line that starts with '= ')",
    "{cause} (dans le protocole, une réponse est une ligne qui commence par '= ')",
)
GIVEN_UP = Text(
    "After a few accidents, the remaining cases like this one are not tried.",
    "Après quelques accidents, les autres cas de ce genre ne sont pas essayés.",
)
BAD_LINE = Text(
    "its answer {line} breaks the protocol", "sa réponse {line} ne suit pas le protocole"
)

# Submissions that cannot be run

NO_COMPILER = Text(
    "no C compiler found (tried cc, gcc and clang). On Debian or Ubuntu: sudo apt install gcc. "
    "On macOS: xcode-select --install. On Windows: install MSYS2 and its gcc. Or set CC.",
    "aucun compilateur C (ni cc, ni gcc, ni clang). Sous Debian ou Ubuntu : sudo apt install gcc. "
    "Sous macOS : xcode-select --install. Sous Windows : installez MSYS2 et son gcc. Ou réglez CC.",
)
BAD_CC = Text(
    "CC is '{command}', but there is no such compiler: unset CC, or install it (apt install gcc)",
    "CC vaut '{command}', mais ce compilateur n'existe pas : retirez CC, ou installez-le "
    "(apt install gcc)",
)
SLOW_COMPILER = Text(
    "the compiler had not finished after {seconds} s",
    "le compilateur n'avait pas fini après {seconds} s",
)
BROKEN_COMPILER = Text(
    "the C compiler does not work: {output}", "le compilateur C ne fonctionne pas : {output}"
)
DOES_NOT_COMPILE = Text("it does not compile:\n{output}", "il ne compile pas :\n{output}")
CANNOT_LOAD = Text("it cannot be loaded: {cause}", "il ne se charge pas : {cause}")
CANNOT_RUN = Text("cannot run '{command}': {cause}", "impossible de lancer '{command}' : {cause}")
EMPTY_COMMAND = Text("the command is empty", "la commande est vide")
NO_SOURCES = Text(
    "a folder must hold C files, or one Python file",
    "un dossier doit contenir des fichiers C, ou un seul fichier Python",
)
NOT_A_SOURCE = Text("its name must end in .c or .py", "son nom doit finir par .c ou .py")
NO_FUNCTIONS = Text(
    "give at least one function to check", "donnez au moins une fonction à vérifier"
)
ALL_SKIPPED = Text("--skip leaves nothing to check", "--skip ne laisse rien à vérifier")
SAME_REPORT = Text("--csv and --junit need two files", "--csv et --junit demandent deux fichiers")
ONE_PROGRAM = Text(
    "A folder is built as one program. For a class, name each submission: {pattern}",
    "Un dossier est compilé comme un seul programme. Pour une classe, nommez chaque rendu : "
    "{pattern}",
)
ONE_SOURCE = Text(
    "give paths to check, or --command, or --starter: just one of the three",
    "donnez des chemins à vérifier, ou --command, ou --starter : un seul des trois",
)

# A class

SUBMISSION = Text("submission", "rendu")
RESULT = Text("result", "résultat")
REMARK = Text("remark", "remarque")
OK = Text("ok", "ok")
FAULT = Text("FAIL", "FAUX")
PARTIAL = Text("partial", "partiel")
NOT_FINISHED = Text("not checked", "non vérifié")
NOT_BUILT = Text("not built", "non compilé")
LEGEND = Text(
    "X: broken. -: not checked. Check one submission alone to see its examples.",
    "X : enfreinte. - : non vérifiée. Vérifiez un rendu seul pour voir ses exemples.",
)
CLASS_TOTAL = Text("Right: {right} of {total}.", "Justes : {right} sur {total}.")
STARTER_WRITTEN = Text(
    "Wrote {path}. Fill in its {count} functions, then run: {command}",
    "{path} est créé. Complétez ses {count} fonctions, puis lancez : {command}",
)

"""Messages about the C compiler, and about building and running a student's C."""

from tortues.common.messages import Text

# What tortues left out or replaced

FILE_LEFT_OUT = Text(
    "{name} does not compile here, so the check went on without it",
    "{name} ne compile pas ici : la vérification s'est faite sans lui",
)
PART_LEFT_OUT = Text(
    "{name} does not compile here, so the check took only the part that it needs",
    "{name} ne compile pas ici : la vérification n'en a pris que la partie utile",
)
HEADERS_LEFT_OUT = Text(
    "not found, so left out: {names}", "laissé de côté, car introuvable : {names}"
)
SUBSTITUTED_HEADERS = Text(
    "tortues used a substitute for {names}", "tortues a utilisé un substitut pour {names}"
)
DISABLED_CALLS = Text(
    "calls of {names} did nothing", "les appels de {names} sont restés sans effet"
)

# Whether there is a game

BUILDS = Text("builds", "compile")
DOES_NOT_BUILD = Text("does not build", "ne compile pas")
NO_MAIN = Text("no main", "pas de main()")
DOES_NOT_USE_THEM = Text("does not use them", "ne les utilise pas")

GAME_HAS_AN_ERROR = Text(
    "the game does not build: {name} has an error",
    "le jeu ne compile pas : {name} contient une erreur",
)
GAME_DOES_NOT_LINK = Text("the game does not build: {cause}", "le jeu ne compile pas : {cause}")
MAIN_IGNORES_THEM = Text(
    "the game does not use the checked functions: main, at {place}, never leads to them",
    "le jeu n'utilise pas les fonctions vérifiées : main, en {place}, n'y mène jamais",
)
GAME_UNKNOWN = Text(
    "tortues cannot tell whether the game builds: {cause}",
    "tortues ne peut pas dire si le jeu compile : {cause}",
)
HEADERS_NOT_FOUND = Text(
    "neither the submission nor this machine has {names}",
    "ni le rendu ni cette machine n'ont {names}",
)
FOR_ANOTHER_COMPILER = Text(
    "{name} may need another compiler or system",
    "{name} demande peut-être un autre compilateur ou un autre système",
)
PERHAPS_IN_A_LIBRARY = Text(
    "it uses {name}, which none of its files defines, but a library might",
    "il utilise {name}, qu'aucun de ses fichiers ne définit, peut-être tiré d'une bibliothèque",
)
SEVERAL_MAINS = Text(
    "{names} each have a main, with different results",
    "{names} ont chacun un main, avec des résultats différents",
)
SEVERAL_VERSIONS = Text("it has several versions", "il en existe plusieurs versions")
LINKER_FAILED = Text("the linker failed", "l'édition des liens a échoué")

# Problems with the compiler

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
    "the compiler took more than {seconds} s or {limit} MB",
    "le compilateur a pris plus de {seconds} s ou de {limit} Mo",
)
BROKEN_COMPILER = Text(
    "the C compiler does not work: {output}", "le compilateur C ne fonctionne pas : {output}"
)
SELF_TEST_HANGS = Text(
    "a correct test program built with it never ends",
    "un programme de test correct, compilé avec lui, ne se termine pas",
)
SELF_TEST_FAILS = Text(
    "a correct test program built with it fails",
    "un programme de test correct, compilé avec lui, échoue",
)
NEEDS_C23 = Text(
    "{name} uses constexpr, from C23, and the compiler is too old for it: set CC to GCC 13, "
    "Clang 19 or later",
    "{name} utilise constexpr, du C23, que le compilateur est trop ancien pour lire : réglez CC "
    "sur GCC 13, Clang 19 ou plus récent",
)

# Errors that stop a build

DOES_NOT_COMPILE = Text("{name} does not compile:\n{output}", "{name} ne compile pas :\n{output}")
BEYOND_TORTUES = Text(
    "{name} compiles, but tortues cannot read it: a limit of tortues, and no fault of the "
    "submission ({cause})",
    "{name} compile, mais tortues ne sait pas le lire : c'est une limite de tortues, et non une "
    "faute du rendu ({cause})",
)
NEEDS_HEADERS = Text(
    "{name} includes {names}, which was not found, and its #if lines may depend on that",
    "{name} inclut {names}, qui est introuvable, et ses lignes #if peuvent en dépendre",
)
TOO_MUCH_SOURCE = Text(
    "its C files, with their headers, exceed the limit of {limit} MB; the largest is {name}",
    "ses fichiers C, avec leurs en-têtes, dépassent la limite de {limit} Mo ; le plus gros est "
    "{name}",
)
NEEDS_VISUAL_STUDIO = Text(
    "it needs Visual Studio, which alone has {name}: use {standard}",
    "il lui faut Visual Studio, qui seul a {name} : utilisez {standard}",
)
UNDEFINED = Text(
    "it uses {name}, which none of its files defines",
    "il utilise {name}, qu'aucun de ses fichiers ne définit",
)
DEFINED_TWICE = Text("{name} is defined twice", "{name} est défini deux fois")
NOT_LINKED = Text(
    "its files cannot be linked:\n{output}", "l'édition des liens a échoué :\n{output}"
)
WRONG_SIGNATURE = Text(
    "{name} has the wrong signature\n  expected: {expected}\n  found:    {found}",
    "{name} n'a pas la bonne signature\n  attendu : {expected}\n  trouvé :  {found}",
)

# Likely mistakes

UNINITIALISED = Text(
    "{name} may be used before it is given a value", "{name} peut être lu avant d'avoir une valeur"
)
NO_RETURN = Text(
    "{name} can end without returning a value", "{name} peut finir sans renvoyer de valeur"
)
ASSIGNMENT_AS_CONDITION = Text(
    "= assigns, and does not compare: is == meant?",
    "= affecte, et ne compare pas : vouliez-vous écrire == ?",
)
EMPTY_BODY = Text(
    "this ; ends the statement before its body", "ce ; termine l'instruction trop tôt"
)
SIZE_OF_POINTER = Text(
    "sizeof gives the size of a pointer here, not of the array",
    "sizeof donne ici la taille d'un pointeur, et non du tableau",
)
READS_KEYBOARD = Text(
    "{name} reads the keyboard, which is empty during a check",
    "{name} lit le clavier, qui reste muet pendant la vérification",
)

# Crashes

# Each key is a regular expression. The first one that matches a sanitizer's report is used.
SANITIZER_ERRORS = {
    "stack-overflow": Text("its calls nest without end", "ses appels s'imbriquent sans fin"),
    "buffer-(over|under)flow|after-poison|out of bounds|insufficient space": Text(
        "it went outside an array", "il a dépassé les bornes d'un tableau"
    ),
    "null pointer|zero page": Text(
        "it followed a NULL pointer", "il a déréférencé un pointeur NULL"
    ),
    "use-after-free": Text(
        "it used memory after free()", "il a utilisé de la mémoire après free()"
    ),
    "double-free|bad-free|not malloc": Text(
        "it freed what was not allocated", "il a libéré ce qui n'était pas alloué"
    ),
    "use-after-(return|scope)": Text(
        "it used a local variable that no longer exists",
        "il a utilisé une variable locale qui n'existe plus",
    ),
    "division by zero|FPE": Text("it divided by zero", "il a divisé par zéro"),
    "integer overflow": Text("a number grew too large for an int", "un nombre a débordé d'un int"),
    "SEGV|misaligned": Text(
        "it followed an invalid pointer", "il a déréférencé un pointeur invalide"
    ),
}
REPORT_LOST = Text(
    "a sanitizer found one, but its report is lost among what the program wrote on standard error",
    "un détecteur en a trouvé une, mais son rapport est noyé dans la sortie d'erreur du programme",
)
STOPPED = Text("{cause} It was stopped {calls}", "{cause} Il a été arrêté {calls}")
IN_CALL = Text("in {name} ({place})", "dans {name} ({place})")
CALLED_BY = Text("called by {name} ({place})", "appelé par {name} ({place})")

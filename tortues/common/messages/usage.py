"""The command line's help, and its error messages about wrong arguments."""

from tortues.common.messages import Text

# Help

ABOUT = Text(
    "Two turtle board games. With no command, four random bots play one race.",
    "Deux jeux de plateau avec des tortues. Sans commande, quatre robots font une course.",
)
MORE_HELP = Text(
    "Run 'tortues COMMAND --help' for a command's options, and 'tortues --version' to see which "
    "engine is installed.",
    "Lancez 'tortues COMMANDE --help' pour les options d'une commande, et 'tortues --version' "
    "pour connaître le moteur installé.",
)
USAGE = Text("usage: ", "usage : ")
ARGUMENTS = Text("arguments", "arguments ")  # argparse adds the colon
COMMANDS = {
    "race": Text("play La Course des Tortues", "jouer à La Course des Tortues"),
    "islands": Text("play D'île en île", "jouer à D'île en île"),
    "replay": Text("show a saved game, or go on with it", "revoir une partie, ou la reprendre"),
    "simulate": Text(
        "play many games with fixed seats", "jouer un grand nombre de parties, à places fixes"
    ),
    "tournament": Text("rank bots", "classer des robots"),
    "check": Text(
        "verify a program against the rules of the race",
        "vérifier qu'un programme suit les règles de la course",
    ),
    "rules": Text(
        "print the rules of a game, to hand out", "afficher les règles d'un jeu, à distribuer"
    ),
}
HELP = {
    "seats": Text(
        "human, human:NAME, random, greedy, expert or a bot's file (default: four random)",
        "humain, humain:NOM, random, greedy, expert ou un fichier robot (défaut : quatre random)",
    ),
    "bots": Text(
        "random, greedy, expert or a bot's file (default: four random)",
        "random, greedy, expert ou un fichier robot (défaut : quatre random)",
    ),
    "entrants": Text(
        "random, greedy, expert, a Python or C file, or a folder or archive of them",
        "random, greedy, expert, un fichier Python ou C, ou un dossier ou une archive",
    ),
    "file": Text("a saved game", "une partie enregistrée"),
    "paths": Text(
        "a C or Python file, a folder or an archive; several, or Moodle's download, are a class",
        "un fichier C ou Python, un dossier ou une archive ; plusieurs, ou l'archive de Moodle, "
        "forment une classe",
    ),
    "--class": Text(
        "take each entry of the folder or archive for a student (Moodle and Canvas need no flag)",
        "prendre chaque entrée du dossier ou de l'archive pour un étudiant (inutile pour Moodle "
        "et Canvas)",
    ),
    "--command": Text(
        "check a program in any language, through its standard input and output",
        "vérifier un programme en tout langage, par son entrée et sa sortie standard",
    ),
    "--csv": Text("also write a table for a spreadsheet", "écrire aussi un fichier pour tableur"),
    "--delay": Text(
        "seconds between turns (default: 1 on a terminal, else 0)",
        "secondes entre deux tours (défaut : 1 dans un terminal, sinon 0)",
    ),
    "--engine": Text("auto (default), c or python", "auto (défaut), c ou python"),
    "--feedback": Text(
        "also write each submission's report in this folder",
        "écrire aussi le rapport de chaque rendu dans ce dossier",
    ),
    "--feedback-zip": Text(
        "also write each student's report in a zip, to upload to Moodle",
        "écrire aussi le rapport de chaque étudiant dans un zip, à déposer dans Moodle",
    ),
    "--worksheet": Text(
        "Moodle's grading worksheet: --csv then writes it back, with the results added",
        "le formulaire d'évaluation de Moodle : --csv le recopie alors, avec les résultats en plus",
    ),
    "--play": Text(
        "play whole games with the program's own main, in place of calling its functions",
        "jouer des parties entières avec le main du programme, au lieu d'appeler ses fonctions",
    ),
    "--whole": Text(
        "check the deal and the draws too, through deal_game and draw_card",
        "vérifier aussi la donne et la pioche, par deal_game et draw_card",
    ),
    "--fill-grades": Text(
        "fill each empty grade of the worksheet, in proportion to the rules passed",
        "remplir chaque note vide du formulaire, en proportion des règles respectées",
    ),
    "--game": Text("race (default) or islands", "race (défaut) ou islands"),
    "--games": Text(
        "games that each bot plays (default: %(default)s)",
        "parties jouées par chaque robot (défaut : %(default)s)",
    ),
    "--help": Text("show this help", "afficher cette aide"),
    "--jobs": Text(
        "the most cores to use (default: all)", "nombre maximal de cœurs (défaut : tous)"
    ),
    "--json": Text("print the result as JSON", "afficher le résultat en JSON"),
    "--junit": Text("also write a JUnit report", "écrire aussi un rapport JUnit"),
    "--lang": Text("fr or en (default: the locale's)", "fr ou en (défaut : celle du système)"),
    "--odds": Text(
        "show each turtle's chance to rank first",
        "afficher les chances de chaque tortue de finir première",
    ),
    "--open": Text("hide nothing, even if a human plays", "ne rien cacher, même si un humain joue"),
    "--players": Text("players in a game (default: 2)", "joueurs par partie (défaut : 2)"),
    "--resume": Text(
        "go on with the game, saving to the same file (default: the saved seats)",
        "reprendre la partie, en l'enregistrant dans le même fichier (défaut : les mêmes places)",
    ),
    "--review": Text(
        "after the race, show the moves that cost most",
        "après la course, montrer les coups qui ont coûté le plus",
    ),
    "--rules": Text(
        'course (default), boxed, or house rules such as "course squares:12 last:bottom"',
        "course (défaut), boxed (le jeu en boîte), ou des règles maison comme "
        '"course squares:12 last:bottom"',
    ),
    "--save": Text("save the game after every move", "enregistrer la partie après chaque coup"),
    "--seed": Text(
        "the random seed: the same number gives the same games (default: a new one)",
        "la graine aléatoire : le même entier redonne les mêmes parties (défaut : une nouvelle)",
    ),
    "--skip": Text(
        "leave out the cases that depend on these rules",
        "ignorer les cas qui dépendent de ces règles",
    ),
    "--starter": Text(
        "write a skeleton to fill in, ending in .c or .py",
        "écrire un squelette à compléter, en .c ou en .py",
    ),
    "--unconfined": Text(
        "let students' programs reach your files, on a system that cannot confine them",
        "laisser les programmes des étudiants accéder à vos fichiers, si le système ne peut pas "
        "les confiner",
    ),
    "--timeout": Text("seconds for a move (default: 1)", "secondes par coup (défaut : 1)"),
}
# The words that stand for a value in the help, as in "--save FILE".
PLACEHOLDERS = {
    "BOT": Text("BOT", "ROBOT"),
    "BOT_OR_FOLDER": Text("BOT_OR_FOLDER", "ROBOT_OU_DOSSIER"),
    "COMMAND": Text("COMMAND", "COMMANDE"),
    "FILE": Text("FILE", "FICHIER"),
    "FOLDER": Text("FOLDER", "DOSSIER"),
    "PATH": Text("PATH", "CHEMIN"),
    "SEAT": Text("SEAT", "PLACE"),
}

# The version and the engine

WITH_C = Text("tortues {version}, C engine ({path})", "tortues {version}, moteur C ({path})")
WITHOUT_C = Text(
    "tortues {version}, Python engine (the C core was not built)",
    "tortues {version}, moteur Python (le cœur en C n'a pas été compilé)",
)
SLOW_ENGINE = Text(
    "The C core was not built, so races are played on the slower Python engine.",
    "Le cœur en C n'a pas été compilé : le moteur Python, plus lent, le remplace.",
)

# Errors

COMMAND = Text("command", "commande")
LANGUAGE = Text("language", "langue")
OPTION = Text("option", "option")
SEAT = Text("seat", "place")
NEEDS_VALUE = Text("{option} needs a value", "{option} demande une valeur")
TAKES_NO_VALUE = Text("{option} takes no value", "{option} ne prend pas de valeur")
QUOTE_THE_RULES = Text(
    '{option} is part of the rules, which go in quotes: --rules "course {option}"',
    '{option} fait partie des règles, à mettre entre guillemets : --rules "course {option}"',
)
ONE_FILE = Text("name one saved game", "indiquez une partie enregistrée, et une seule")
SEAT_COUNT = Text(
    "this game has {players} players, so it needs {players} seats, not {seats}",
    "cette partie a {players} joueurs : il faut {players} places, et non {seats}",
)
NAME_THE_BOT = Text(
    "the saved seat {seat} is not a human or a built-in bot, and a saved game never runs code: "
    "name all the seats after --resume",
    "la place enregistrée {seat} n'est ni un humain ni un robot intégré, et une partie enregistrée "
    "ne lance jamais de code : indiquez toutes les places après --resume",
)
ODDS_ARE_FOR_RACES = Text("--odds is for the race", "--odds ne vaut que pour la course")
NOT_A_REPORT = Text(
    "it exists and is not a report of this kind: give the option the name of a new file",
    "il existe et n'est pas un rapport de ce type : donnez à l'option le nom d'un nouveau fichier",
)
PARTIAL_REPORT = Text(
    "{path} is unchanged. The results of this unfinished run are in {beside}.",
    "{path} est inchangé. Les résultats de cette exécution inachevée sont dans {beside}.",
)
ALSO_AN_INPUT = Text("it is also an input", "c'est aussi un fichier d'entrée")
STANDARD_OUTPUT = Text("the output", "la sortie")
INPUT_ENDED = Text(
    "the input ended before the game did", "l'entrée s'est arrêtée avant la fin de la partie"
)
INTERRUPTED = Text("Interrupted.", "Interrompu.")

"""What the command line says, in English and in French."""

from tortues.common.messages import Text

# The command line's help, and its error messages about wrong arguments.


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
# Headings. argparse adds the colon, before which French has a space.
ARGUMENTS = Text("arguments", "arguments ")
WHAT_TO_CHECK = Text("what to check", "ce qu'il faut vérifier ")
THE_GAME = Text("the game", "la partie ")
THE_DISPLAY = Text("the display", "l'affichage ")
A_CLASS = Text("for a class", "pour une classe ")
RESULTS = Text("results", "résultats ")
OTHER_OPTIONS = Text("other options", "autres options ")
TO_PLAY = Text("to play", "pour jouer ")
TO_COMPARE_BOTS = Text("to compare bots", "pour comparer des robots ")
TO_TEACH = Text("to teach and to verify", "pour enseigner et vérifier ")

EXAMPLES_TITLE = Text("examples:", "exemples :")
EXAMPLES = {
    None: {
        "race human greedy": Text("race against a bot", "faire la course contre un robot"),
        "check game.c --play": Text(
            "find the rules that your own game breaks", "trouver les règles que votre jeu enfreint"
        ),
    },
    "race": {
        "race human greedy": Text("race against a bot", "faire la course contre un robot"),
        "race human:Ada human:Tom expert --rules boxed": Text(
            "two people and the strongest bot, with the published game's rules",
            "deux personnes et le meilleur robot, avec les règles du jeu en boîte",
        ),
    },
    "islands": {
        "islands human greedy": Text("play against a bot", "jouer contre un robot"),
        "islands expert greedy greedy --seed 3": Text("watch three bots", "regarder trois robots"),
    },
    "replay": {
        "replay game.json": Text("watch it again", "revoir la partie"),
        "replay game.json --resume": Text("go on with it", "la reprendre"),
    },
    "simulate": {
        "simulate greedy random": Text(
            "see how often each bot wins", "voir à quelle fréquence chaque robot gagne"
        ),
        "simulate --games 1000000 --rules boxed": Text(
            "see if it helps to play first",
            "voir si le premier joueur est avantagé",
        ),
    },
    "tournament": {
        "tournament --starter bot.py": Text("write a bot to improve", "créer un robot à améliorer"),
        "tournament bot.py greedy expert": Text(
            "rank it against two others", "le classer face à deux autres"
        ),
    },
    "check": {
        "check game.c --play": Text("play whole games with it", "lui faire jouer des parties"),
        "check moodle.zip --csv marks.csv": Text(
            "check the functions of a whole class", "vérifier les fonctions de toute une classe"
        ),
    },
    "rules": {
        "rules islands": Text("the rules of the second game", "les règles du second jeu"),
        'rules --rules "course squares:12"': Text(
            "the race, on a longer track", "la course, sur une piste plus longue"
        ),
    },
}
_BOTS = Text(
    "The bot random plays at random, greedy takes what looks best now, "
    "and expert is the strongest.",
    "Le robot random joue au hasard, greedy choisit ce qui paraît le mieux sur le moment, "
    "et expert est le plus fort.",
)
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
        "one for each player: human, human:NAME, a bot or a bot's file (default: four random). "
        + _BOTS.en,
        "une par joueur : humain, humain:NOM, un robot ou son fichier (défaut : quatre random). "
        + _BOTS.fr,
    ),
    "bots": Text(
        "one for each player: a bot or a bot's file (default: four random). " + _BOTS.en,
        "un par joueur : un robot ou son fichier (défaut : quatre random). " + _BOTS.fr,
    ),
    "entrants": Text(
        "a bot, a Python or C file, or a folder or archive of them. " + _BOTS.en,
        "un robot, un fichier Python ou C, ou un dossier ou une archive. " + _BOTS.fr,
    ),
    "named_game": Text("race (default) or islands", "race (défaut) ou islands"),
    "file": Text("a saved game", "une partie enregistrée"),
    "paths": Text(
        "a C or Python file, a folder or an archive; several, or Moodle's download, are a class",
        "un fichier C ou Python, un dossier ou une archive ; plusieurs, ou l'archive de Moodle, "
        "forment une classe",
    ),
    "--class": Text(
        "take each entry of the folder or archive for a student (Moodle and Canvas need no flag)",
        "traiter chaque entrée du dossier ou de l'archive comme un rendu (inutile pour Moodle et "
        "Canvas)",
    ),
    "--command": Text(
        "check a program in any language, through its standard input and output",
        "vérifier un programme, quel que soit son langage, par ses entrée et sortie standard",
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
        "play whole games with the program's own main. Without it, check calls the functions "
        "move_turtle, last_turtle and race_winner on every board",
        "jouer des parties entières avec le main du programme. Sans --play, tortues check appelle "
        "les fonctions move_turtle, last_turtle et race_winner sur tous les plateaux",
    ),
    "--whole": Text(
        "call two more functions, deal_game and draw_card, to check the deal and the draws",
        "appeler aussi deal_game et draw_card, pour vérifier la donne et la pioche",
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
    "--lang": Text("fr or en (default: the locale's)", "fr ou en (défaut : la langue du système)"),
    "--odds": Text(
        "show each turtle's chance to rank first",
        "afficher les chances de chaque tortue de finir première",
    ),
    "--open": Text("hide nothing, even if a human plays", "ne rien cacher, même si un humain joue"),
    "--players": Text("players in a game (default: 2)", "joueurs par partie (défaut : 2)"),
    "--resume": Text(
        "go on with the game, saving to the same file (default: the saved seats)",
        "reprendre la partie, en l'enregistrant dans le même fichier (défaut : les mêmes joueurs)",
    ),
    "--review": Text(
        "after the race, show the moves that cost most",
        "après la course, montrer les coups qui ont coûté le plus",
    ),
    "--rules": Text(
        "course (the programming assignment, by default), boxed (the published board game), or "
        'house rules such as "course squares:12 last:bottom"',
        "course (le sujet de programmation, par défaut), boxed (le jeu en boîte), ou des règles "
        "maison comme "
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
    "GAME": Text("GAME", "JEU"),
    "PATH": Text("PATH", "CHEMIN"),
    "SEAT": Text("SEAT", "PLACE"),
}

# The version and the engine

WITH_C = Text("tortues {version}, C engine ({path})", "tortues {version}, moteur C ({path})")
WITHOUT_C = Text(
    "tortues {version}, Python engine (the C core was not built)",
    "tortues {version}, moteur Python (le moteur C n'a pas été compilé)",
)
SLOW_ENGINE = Text(
    "The C core was not built, so races are played on the slower Python engine.",
    "Le moteur C n'a pas été compilé : le moteur Python, plus lent, le remplace.",
)

# Errors

COMMAND = Text("command", "commande")
LANGUAGE = Text("language", "langue")
OPTION = Text("option", "option")
SEAT = Text("seat", "joueur")
MEANT_COMMAND = Text(
    "unknown command {word}: did you mean '{command}'?",
    "commande inconnue {word} : vouliez-vous dire '{command}' ?",
)
NAME_THE_SEATS = Text(
    "say who plays each seat, in place of their number: {command}",
    "indiquez qui joue à chaque place, plutôt que le nombre de joueurs : {command}",
)
ADD_A_BOT = Text(
    "a game needs at least two players, so add a bot: {command}",
    "il faut au moins deux joueurs ; ajoutez un robot : {command}",
)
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
STANDARD_OUTPUT = Text("the output", "la sortie")
INPUT_ENDED = Text(
    "the input ended before the game did", "l'entrée s'est arrêtée avant la fin de la partie"
)
INTERRUPTED = Text("Interrupted.", "Interrompu.")


TURN = Text("Turn {number}: {player}", "Tour {number} : {player}")
THE_END = Text("The end", "Fin de la partie")
SEED = Text("Seed: {seed}", "Graine : {seed}")
STOPPED = Text(
    "Stopped after {turns} turns, with no winner.", "Arrêt après {turns} tours, sans vainqueur."
)
# The command has a line of its own, so that it can be copied.
UNFINISHED = Text(
    "This game is not over. To go on:\n{command}",
    "Cette partie n'est pas finie. Pour la reprendre :\n{command}",
)
OFFER_TO_SAVE = Text(
    "Save the game before you quit? (Y/n)", "Enregistrer la partie avant de quitter ? (O/n)"
)
FILE_NAME = Text("File name (Enter for {name}):", "Nom du fichier (Entrée pour {name}) :")
HAND_OVER = Text(
    "{player}, press Enter when nobody else is looking.",
    "{player}, appuyez sur Entrée quand personne d'autre ne regarde.",
)
ONLY_ENTER = Text(
    "Press Enter alone to see your cards. Type q to quit.",
    "Appuyez seulement sur Entrée pour voir vos cartes. Tapez q pour quitter.",
)


# Headings and messages of ``tortues simulate`` and ``tortues tournament``.


SIMULATION = Text(
    "{title}. Games: {games}. Seed: {seed}", "{title}. Parties : {games}. Graine : {seed}"
)
TOURNAMENT = Text(
    "{title}. Tables of {players}. Seed: {seed}", "{title}. Tables de {players}. Graine : {seed}"
)
SEAT_COLUMN = Text("player", "joueur")
BOT = Text("bot", "robot")
INTERVAL = Text("95% interval", "intervalle à 95 %")
TURNS = Text("turns", "tours")
MEAN_LENGTH = Text(
    "A game lasts {mean} turns on average.", "Une partie dure {mean} tours en moyenne."
)
UNFINISHED_GAMES = Text(
    "Stopped at {turns} turns, with no winner: {games}.",
    "Arrêtées à {turns} tours, sans vainqueur : {games}.",
)
WHO_BEAT_WHOM = Text(
    "Wins of each row against each column. Games per pair: {games}",
    "Victoires de chaque ligne contre chaque colonne. Parties par paire : {games}",
)
CUT_SHORT = Text(
    "The standings count only the games that were finished.",
    "Le classement ne compte que les parties terminées.",
)
NO_GAME_FINISHED = Text(
    "No game was finished. Seed: {seed}", "Aucune partie n'a été terminée. Graine : {seed}"
)
STARTER_WRITTEN = Text(
    "Wrote {path}. Try it with: {command}", "{path} est créé. Essayez-le avec : {command}"
)
STARTER_ALONE = Text(
    "give entrants, or --starter: not both", "donnez des concurrents, ou --starter : pas les deux"
)
TO_REPEAT = Text("To repeat it: {command}", "Pour le reproduire : {command}")
NO_REPEAT = Text(
    "No command repeats it: it failed only in games that a rival had already forfeited.",
    "Aucune commande ne le reproduit : il n'a échoué qu'après le forfait d'un adversaire.",
)

# What the command line says in the review of a race.


TITLE = Text("Review", "Analyse")
INTRODUCTION = Text(
    "The moves that cost most, with the chance to win after each move. The chances are estimates, "
    "from what the player could know.",
    "Les coups qui ont coûté le plus, avec les chances de gagner après chaque coup. Elles sont "
    "estimées d'après ce que le joueur pouvait savoir.",
)
HEADINGS = (
    Text("turn", "tour"),
    Text("player", "joueur"),
    Text("played", "joué"),
    Text("chance", "chances"),
    Text("best", "meilleur"),
    Text("chance", "chances"),
)
BEFORE_TURN = Text(
    "Before turn {turn}, for the owner of {turtle}:",
    "Avant le tour {turn}, pour le joueur qui a {turtle} :",
)
NO_MISTAKE = Text(
    "{players}: no clearly better move was found.",
    "{players} : aucun coup nettement meilleur n'a été trouvé.",
)
ONLY_LAST_TURNS = Text(
    "Only the last {turns} turns were reviewed.", "Seuls les {turns} derniers tours sont analysés."
)
NOT_OVER = Text("only a finished race is reviewed", "seule une course terminée est analysée")

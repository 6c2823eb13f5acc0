"""Why a value, a move or a bot is refused."""

from tortues.common.messages import Text

# Any value

WHOLE_NUMBER = Text(
    "{name} must be a whole number from {low} to {high}, not {value}",
    "{name} doit être un entier de {low} à {high}, et non {value}",
)
SECONDS = Text(
    "{name} must be a number of seconds from {low} to {high}, not {value}",
    "{name} doit être un nombre de secondes de {low} à {high}, et non {value}",
)
UNKNOWN = Text("unknown {name} {value}: {hint}", "{name} : {value} n'existe pas ; {hint}")
EXPECTED = Text("expected {kind}, not {value}", "il faut {kind}, et non {value}")
WITH_RULE = Text("{cause} (rule {rule})", "{cause} (règle {rule})")
IN_PLACE = Text("{place}: {cause}", "{place} : {cause}")

A_BOARD = Text("a board such as '1:GY 3:B 6:RP'", "un plateau comme '1:GY 3:B 6:RP'")
A_BOT = Text(
    "a bot's name, its file or a function",
    "un nom de robot, son fichier ou une fonction",
)
A_CARD = Text("a card such as 'red+2'", "une carte comme 'rouge+2'")
A_COLOR = Text("a colour", "une couleur")
A_FLAG = Text("true or false", "true ou false")
A_GAME = Text("a Race or an Islands game", "une partie de Race ou d'Islands")
A_LIST = Text("a list", "une liste")
A_MOVE = Text("a move such as 'red+2'", "un coup comme 'rouge+2'")
A_PATH = Text("a file's path", "un chemin de fichier")
A_POINT = Text("a point, as two numbers", "un point, soit deux nombres")
A_TEXT = Text("a text", "un texte")
AN_ANIMAL = Text("an animal", "un animal")
AN_ISLANDS_MOVE = Text(
    "a move such as 'roll:5,25>40,20', 'landed:crab' or 'ask:crab@0'",
    "un coup comme 'roll:5,25>40,20', 'landed:crabe' ou 'ask:crabe@0'",
)
AN_OBJECT = Text("a JSON object", "un objet JSON")

ACTION = Text("the action", "l'action")
AGENT = Text("agent", "agent")
ANIMAL = Text("animal", "animal")
BOT = Text("bot", "robot")
COLOR = Text("colour", "couleur")
ENGINE = Text("engine", "moteur")
GAMES = Text("the number of games", "le nombre de parties")
JOBS = Text("the number of jobs", "le nombre de tâches")
FIELD = Text("field", "champ")
GAME = Text("game", "jeu")
PLAYERS = Text("the number of players", "le nombre de joueurs")
RENDER_MODE = Text("render mode", "mode de rendu")
RULE = Text("rule", "règle")
RULES = Text("rules", "règles")
SEAT = Text("the seat", "la place")
SEED = Text("the seed", "la graine")

GAME_OVER = Text("the game is over", "la partie est finie")
NEEDS_C = Text(
    "{what} needs the C core, which was not built: reinstall tortues with 'pip install -v', "
    "which says what is missing (a C compiler, or Python's headers)",
    "{what} demande le cœur en C, qui n'a pas été compilé : réinstallez tortues avec "
    "'pip install -v', qui dit ce qui manque (un compilateur C, ou les en-têtes de Python)",
)
NEEDS_C_IN_CLONE = Text(
    "{what} needs the C core, but Python is using the sources in {folder}, from which it was not "
    "built: run 'pip install -v -e .' there",
    "{what} demande le cœur en C, mais Python utilise les sources de {folder}, qui n'ont pas été "
    "compilées : lancez-y 'pip install -v -e .'",
)

# Rule sets

A_DECK = Text(
    "a mapping from kinds of card to copies", "un dictionnaire du nombre de cartes de chaque sorte"
)
A_RULE_SET = Text(
    "rules such as 'course', 'boxed' or 'course squares:12'",
    "des règles comme 'course', 'boxed' ou 'course squares:12'",
)
MUST_BE = Text(
    "{name} must be {allowed}, not {value}", "{name} doit valoir {allowed}, et non {value}"
)
NO_SUCH_OPTION = Text(
    "the rules have no option {value}: choose from {known}",
    "les règles n'ont pas d'option {value} : choisissez parmi {known}",
)
OPTION_NEEDS_VALUE = Text(
    "{option} needs a value, as in {example}", "{option} demande une valeur, comme dans {example}"
)
OPTION_TWICE = Text(
    "{option} is given twice: give each option once",
    "{option} est donné deux fois : donnez chaque option une seule fois",
)
TWO_BASES = Text(
    "the rules start from both {first} and {second}: name one, once",
    "les règles partent de {first} et de {second} : n'en nommez qu'un, une seule fois",
)
NO_TOP_ON_THE_START = Text(
    "start:apart cannot go with last:{last}, since the start then has no top or bottom: "
    "use last:choice or start:stack",
    "start:apart ne va pas avec last:{last}, car le départ n'a alors ni dessus ni dessous : "
    "prenez last:choice ou start:stack",
)
DECK_TOO_LARGE = Text(
    "this deck has {cards} cards, and at most {limit} are allowed (a color option counts 5 times)",
    "ce paquet a {cards} cartes, pour {limit} au plus (une option color compte cinq fois)",
)
DECK_GOES_NOWHERE = Text(
    "the steps of this deck's cards add up to {steps}, and must add up to more than zero",
    "les valeurs des cartes de ce paquet font {steps} en tout, et doivent faire plus de zéro",
)
DECK_TOO_SMALL = Text(
    "{players} hands of {hand} would leave no card in the pile: they need a deck of at least "
    "{needed}, and this one has {cards}",
    "{players} mains de {hand} ne laisseraient aucune carte à piocher : il faut un paquet d'au "
    "moins {needed}, et celui-ci en a {cards}",
)
ENDLESS_RACES = Text(
    "races under {rules} hardly ever end, so odds, greedy and expert refuse them: "
    "use fewer -1 cards or fewer squares",
    "sous les règles {rules}, les courses ne finissent presque jamais, donc ni les chances, ni "
    "greedy, ni expert ne les acceptent : prenez moins de cartes -1 ou moins de cases",
)

# The race

CARD_WITHOUT_SIGN = Text(
    "{value} does not say which way to move: write +2, +1 or -1",
    "{value} ne dit pas dans quel sens aller : écrivez +2, +1 ou -1",
)
NO_SUCH_CARD = Text(
    "no deck has the card {card}: cards move by +2, +1 or -1, and 'any' by +1 or -1",
    "aucun paquet n'a la carte {card} : les cartes valent +2, +1 ou -1, et les jokers +1 ou -1",
)
NOTHING_TO_CHOOSE = Text(
    "no turtle is chosen with a colour card or a discard, here {card}",
    "on ne choisit pas de tortue avec une carte de couleur ou une défausse, ici {card}",
)
AMBIGUOUS_V = Text(
    "'V' could be vert or violet: write G for green and P for purple, or the whole name",
    "'V' peut être vert ou violet : écrivez G pour vert et P pour violet, ou le nom entier",
)
NO_SUCH_SQUARE = Text(
    "there is no square {square}: they run from 1 to {squares}",
    "il n'y a pas de case {square} : elles vont de 1 à {squares}",
)
TRACK_LENGTH = Text(
    "expected a board of {squares} squares, not {value}",
    "il faut un plateau de {squares} cases, et non {value}",
)
SQUARE_TWICE = Text("square {square} is given twice", "la case {square} est donnée deux fois")
EMPTY_SQUARE = Text("square {square} lists no turtle", "la case {square} ne cite aucune tortue")
TURTLE_TWICE = Text("{turtle} is on the board twice", "{turtle} est deux fois sur le plateau")
TURTLE_MISSING = Text("{turtle} is not on the board", "{turtle} n'est pas sur le plateau")
TURTLE_SHARED = Text("two players cannot both own {turtle}", "deux joueurs ont la tortue {turtle}")
HAND_COUNT = Text(
    "{players} players need {players} hands, not {hands}",
    "il faut {players} mains pour {players} joueurs, et non {hands}",
)
HAND_SIZE = Text(
    "the hand of seat {seat} must have {hand} cards, not {cards}",
    "la main de la place {seat} doit avoir {hand} cartes, et non {cards}",
)
TOO_MANY_CARDS = Text(
    "the {rules} deck has {deck} of {card}, but the position has {count}",
    "le paquet {rules} a {deck} fois {card}, mais la position en a {count}",
)
NOT_IN_DECK = Text("the {rules} deck has no {card}", "le paquet {rules} n'a pas de {card}")
NOT_IN_HAND = Text("there is no {card} in the hand", "il n'y a pas de {card} dans la main")
NO_DISCARDS = Text(
    "a card must be played: there is no discarding", "il faut jouer une carte : on ne défausse pas"
)
MUST_PLAY = Text(
    "no discarding while a card can be played, and {card} can",
    "on ne défausse pas quand une carte est jouable, et {card} l'est",
)
NO_CHOICE = Text(
    "{card} leaves no choice: it moves {turtle}",
    "{card} ne laisse pas le choix : elle déplace {turtle}",
)
MUST_CHOOSE = Text(
    "{card} needs a turtle, as in {card}:{turtle}",
    "{card} demande une tortue, comme dans {card}:{turtle}",
)
NOT_REARMOST = Text(
    "{turtle} is not on the rearmost square", "{turtle} n'est pas sur la case la plus en arrière"
)
BACK_FROM_START = Text(
    "{turtle} is on the start and cannot move back",
    "{turtle} est au départ et ne peut pas reculer",
)

# The islands

NO_RULE_SETS = Text(
    "the islands have one set of rules: {value} is for the race",
    "les îles n'ont qu'un jeu de règles : {value} vaut pour la course",
)
NO_C_ISLANDS = Text(
    "the islands are written in Python alone, and have no C engine",
    "les îles sont écrites en Python seul, et n'ont pas de moteur C",
)
OUTSIDE_START = Text(
    "{point} is outside the start zone, which runs from {low} to {high}",
    "{point} est hors de la zone de départ, qui va de {low} à {high}",
)
OUTSIDE_MAP = Text(
    "{point} is outside the map, which runs from {low} to {high}",
    "{point} est hors du plateau, qui va de {low} à {high}",
)
ROLL_FIRST = Text("roll the turtle before asking", "lancez la tortue avant de demander")
ASK_NOW = Text(
    "the turtle has stopped: now ask for {animals}",
    "la tortue s'est arrêtée : demandez maintenant {animals}",
)
ROLLS_ARE_MANUAL = Text(
    "this game has manual rolls: say what was touched, as in 'landed:crab'",
    "cette partie a des lancers manuels : dites ce qui est touché, comme 'landed:crabe'",
)
ROLLS_ARE_NOT_MANUAL = Text(
    "the turtle must be rolled: 'landed' needs manual_rolls=True",
    "il faut lancer la tortue : 'landed' demande manual_rolls=True",
)
UNDER_THE_DISC = Text(
    "the disc is on that island ({animal}), so nobody may ask for it",
    "la plaquette est sur cette île ({animal}) : personne ne peut la demander",
)
NOT_TOUCHED = Text(
    "the turtle does not touch that island ({animal})",
    "la tortue ne touche pas cette île ({animal})",
)
ASK_ANOTHER = Text("a player must ask another player", "il faut demander à un autre joueur")
NO_SUCH_SEAT = Text("nobody sits at seat {seat}", "personne n'est à la place {seat}")
BAD_ISLAND_HANDS = Text(
    "there must be {players} hands, with {cards} different cards between them",
    "il faut {players} mains, avec {cards} cartes différentes en tout",
)
PAST_THE_END = Text(
    "the game ends as soon as one player holds {goal} cards, so it cannot reach this position",
    "la partie s'arrête dès qu'un joueur a {goal} cartes : cette position est impossible",
)
DISC_IN_BOX = Text(
    "the disc marks a card that was won, but nobody holds that one ({animal})",
    "la plaquette marque une carte gagnée, mais personne n'a celle-ci ({animal})",
)

# Bots

BOT_COUNT = Text(
    "{players} players need {players} bots, not {bots}",
    "il faut {players} robots pour {players} joueurs, et non {bots}",
)
BOT_OF = Text("player {player}'s bot", "le robot du joueur {player}")
IN_GAME = Text("game with seed {seed}", "partie de graine {seed}")
NOT_A_BOTS_FILE = Text(
    "a bot's file must end in .py or .c", "le fichier d'un robot doit finir par .py ou .c"
)
NO_CHOOSE_IN_C = Text(
    "the file does not define int choose(const tortues_view *view)",
    "le fichier ne définit pas int choose(const tortues_view *view)",
)
NO_CHOOSE = Text(
    "the file does not define choose(view, rng)", "le fichier ne définit pas choose(view, rng)"
)
A_RACE_VIEW = Text("a race's view", "la vue d'une course")
A_RANDOM = Text("a random.Random", "un random.Random")
A_START = Text("a race, or a view of one", "une course, ou la vue d'une course")
FOR_THE_RACE = Text("{what} is for the race", "{what} ne vaut que pour la course")
FOR_THE_EXPERT = Text("only expert takes playouts", "seul expert prend playouts")
OTHER_RULES = Text(
    "the rules are {rules}, but the start has {own}",
    "les règles sont {rules}, mais le départ suit {own}",
)
NOT_ITS_TURTLE = Text(
    "the view says that seat {seat} has {turtle}", "la vue dit que la place {seat} a {turtle}"
)
TABLE_TOO_LARGE = Text(
    "a table of {games} games needs {needed} MB, and {free} MB are free",
    "une table de {games} parties demande {needed} Mo, pour {free} Mo libres",
)
A_VIEW = Text("a game's view", "la vue d'une partie")
NOT_ITS_TURN = Text(
    "this view has no move to choose: it is not that seat's turn",
    "cette vue n'a aucun coup à choisir : ce n'est pas le tour de cette place",
)
TOO_FEW_ENTRANTS = Text(
    "tables of {players} need at least {players} entrants, not {entrants}",
    "des tables de {players} demandent au moins {players} concurrents, et non {entrants}",
)
NO_BOTS_IN_FOLDER = Text(
    "it has no .py file or .c file that is a bot", "il n'a aucun robot, en .py ou en .c"
)
TOO_SLOW = Text("no move after {seconds} s", "aucun coup après {seconds} s")
SLOW_START = Text("not loaded after {seconds} s", "toujours pas chargé après {seconds} s")
DROPPED = Text("it was dropped for hanging", "il a été exclu parce qu'il se bloque")
ILLEGAL_CHOICE = Text("it played {move}: {cause}", "il a joué {move} : {cause}")
NOT_A_MOVE = Text(
    "it returned {value}, which is not a move", "il a renvoyé {value}, qui n'est pas un coup"
)
AN_EXECUTOR = Text(
    "an Executor, such as a Dask client's get_executor()",
    "un Executor, comme le get_executor() d'un client Dask",
)

# Other frameworks

RESET_FIRST = Text("call reset() first", "appelez d'abord reset()")
CANNOT_BE_DRAWN = Text("{value} cannot be drawn now", "{value} ne peut pas être tiré maintenant")
ONE_KIND_OF_OBSERVER = Text(
    "the only observations are one player's or the public's: none has every player's secrets",
    "les seules observations sont celles d'un joueur ou du public : aucune n'a tous les secrets",
)
NO_OBSERVER_PARAMETERS = Text(
    "an observer takes no parameters", "un observateur n'a aucun paramètre"
)
MISSING_EXTRA = Text(
    "{module} needs the '{extra}' extra. In the tortues folder, run: "
    'python -m pip install ".[{extra}]"',
    "{module} demande l'option '{extra}'. Dans le dossier de tortues, lancez : "
    'python -m pip install ".[{extra}]"',
)

"""What tortues says of the race, in English and in French."""

from tortues.common.messages import Text, english_only

# The names of the games, turtles, cards and animals.


COLORS = {
    "green": Text("green", "vert"),
    "yellow": Text("yellow", "jaune"),
    "blue": Text("blue", "bleu"),
    "red": Text("red", "rouge"),
    "purple": Text("purple", "violet"),
}
LAST = Text("last", "dernière")
ANY = Text("any", "joker")
DISCARD = Text("discard", "défausse")

# Accepted as input, but never printed. They have no accents, since input is normalized first.
OTHER_SPELLINGS = {
    "verte": "green",
    "bleue": "blue",
    "violette": "purple",
    "dernier": "last",
    "defausser": "discard",
}


RACE = "La Course des Tortues"
RACE_UNDER = Text(RACE + ", {rules} rules", RACE + ", règles {rules}")
FINISH = Text("finish", "arrivée")
SIDE_BY_SIDE = Text("side by side on the start:", "côte à côte au départ :")


# The error messages of the race: why a value, a rule set, a position or a move is refused.


A_CARD = Text("a card such as 'red+2'", "une carte comme 'rouge+2'")
A_COLOR = Text("a colour", "une couleur")
A_MOVE = Text("a move such as 'red+2'", "un coup comme 'rouge+2'")
COLOR = Text("colour", "couleur")
RULES = Text("rules", "règles")
NEEDS_C = Text(
    "{what} needs the C core, which was not built: reinstall tortues with 'pip install -v', "
    "which says what is missing (a C compiler, or Python's headers)",
    "{what} demande le moteur C, qui n'a pas été compilé : réinstallez tortues avec 'pip install "
    "-v', qui dit ce qui manque (un compilateur C, ou les en-têtes de Python)",
)
NEEDS_C_IN_CLONE = Text(
    "{what} needs the C core, but Python is using the sources in {folder}, from which it was not "
    "built: run 'pip install -v -e .' there",
    "{what} demande le moteur C, mais Python utilise les sources de {folder}, qui n'ont pas été "
    "compilées : lancez-y 'pip install -v -e .'",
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
    "les règles partent à la fois de {first} et de {second} : ne nommez qu'une base, une seule "
    "fois",
)
NO_TOP_ON_THE_START = Text(
    "start:apart cannot go with last:{last}, since the start then has no top or bottom: "
    "use last:choice or start:stack",
    "start:apart ne va pas avec last:{last}, car le départ n'a alors ni dessus ni dessous : "
    "prenez last:choice ou start:stack",
)
DECK_TOO_LARGE = Text(
    "this deck has {cards} cards, and at most {limit} are allowed (a color option counts 5 times)",
    "ce paquet a {cards} cartes, alors que le maximum est de {limit} (une option color compte "
    "cinq fois)",
)
DECK_GOES_NOWHERE = Text(
    "the steps of this deck's cards add up to {steps}, and must add up to more than zero",
    "les valeurs des cartes de ce paquet font {steps} en tout, et doivent faire plus de zéro",
)
DECK_TOO_SMALL = Text(
    "{players} hands of {hand} would leave no card in the pile: they need a deck of at least "
    "{needed}, and this one has {cards}",
    "{players} mains de {hand} ne laisseraient aucune carte à piocher : il faut un paquet d'au "
    "moins {needed} cartes, et celui-ci en a {cards}",
)
ENDLESS_RACES = Text(
    "races under {rules} hardly ever end, so odds, greedy and expert refuse them: "
    "use fewer -1 cards or fewer squares",
    "avec les règles {rules}, les courses ne finissent presque jamais, donc le calcul des "
    "chances, greedy et expert refusent ces règles : prenez moins de cartes -1 ou moins de cases",
)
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
TURTLE_SHARED = Text(
    "two players cannot both own {turtle}",
    "deux joueurs ne peuvent pas avoir la même tortue ({turtle})",
)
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
WRONG_TURTLE_FOR_SEAT = Text(
    "the view says that seat {seat} has {turtle}", "la vue dit que la place {seat} a {turtle}"
)

# Only the library raises these.
A_DECK = english_only("a mapping from kinds of card to copies")
A_START = english_only("a race, or a view of one")
OTHER_RULES = english_only("the rules are {rules}, but the start has {own}")


# What the command line says during a race.


MOVE_HELP = Text(
    "Type the number in brackets, or the move itself, such as {move}.",
    "Tapez le numéro entre crochets, ou le coup lui-même, comme {move}.",
)
# The titles in a player's help, and the rules under each. Only those in force are shown.
HELP_TOPICS = {
    Text("Goal:", "But :"): "R14 R17 R15 H3 B7",
    Text("Stacks:", "Piles :"): "R9 R10 H1 R11 B2",
    Text("Cards:", "Cartes :"): "R8 R16 H2 B5 B4 R12 B3",
}
HINT = Text(
    "The expert would play [{number}] {move}. Chance to win: about {chance}.",
    "L'expert jouerait [{number}] {move}. Chances de gagner : environ {chance}.",
)
TURTLE = Text("Turtle: ", "Tortue : ")
ODDS = Text("Odds: ", "Chances : ")
YOUR_MOVE = Text("Your move (? for help, q to quit):", "Votre coup (? : aide, q : quitter) :")
MOVE_NUMBER = Text("the move's number", "le numéro du coup")
PLAYS = Text("Plays {card}: {effect}.", "Joue {card} : {effect}.")
DISCARDS = Text(
    "Cannot play any card, and discards {card}.", "Ne peut jouer aucune carte, et défausse {card}."
)
STAYS = Text("{turtle} is on the start, and stays there", "{turtle} est au départ, et y reste")
ADVANCES = Text(
    "{turtle} goes from {origin} to {destination}", "{turtle} avance de {origin} à {destination}"
)
BACKS = Text(
    "{turtle} goes back from {origin} to {destination}",
    "{turtle} recule de {origin} à {destination}",
)
CARRYING = Text("carrying {turtles}", "en portant {turtles}")
LANDS_ON = Text("and lands on {turtle}", "et monte sur {turtle}")
SUMMARY = Text("{player}: {card}, {effect}.", "{player} : {card}, {effect}.")
DISCARDED = Text("discarded", "défaussée")
STAYED = Text("{turtle} stays on the start", "{turtle} reste au départ")
FROM_TO = Text("{turtle} from {origin} to {destination}", "{turtle} de {origin} à {destination}")
WITH = Text("{trip} with {turtles}", "{trip} avec {turtles}")
ONTO = Text("{trip}, onto {turtle}", "{trip}, sur {turtle}")
RESHUFFLED = Text(
    "The pile was empty, so the discards become the pile.",
    "La pioche était vide : la défausse la remplace.",
)
SQUARE = Text("square {square}", "case {square}")
NOBODY = Text("no owner", "sans propriétaire")
WINS_RACE = Text(
    "{player} wins with {turtle}, {reason}.", "{player} gagne avec {turtle}, {reason}."
)
FINISHED_FIRST = Text("which reached the finish", "qui a atteint l'arrivée")
BEST_IN_STACK = {
    "R15": Text(
        "which is lowest in the stack on the finish (R15)",
        "qui est tout en bas de la pile, à l'arrivée (R15)",
    ),
    "H3": Text(
        "which is highest in the stack on the finish (H3)",
        "qui est tout en haut de la pile, à l'arrivée (H3)",
    ),
}
BEST_OWNED = Text(
    "the best-ranked turtle that has an owner (R17)",
    "la mieux classée des tortues qui ont un propriétaire (R17)",
)
ALL_WIN = Text(
    "All the players' turtles are on the start, so everybody shares the win (B7).",
    "Les tortues des joueurs sont toutes au départ : tous partagent la victoire (B7).",
)


# The hand-out that ``tortues rules`` prints.


INTRODUCTION = Text(
    "Five turtles race along a track, and climb on one another as they go. "
    "Each player secretly owns one, but may move them all.",
    "Cinq tortues font la course, et montent les unes sur les autres en chemin. "
    "Chaque joueur en possède une en secret, mais peut toutes les déplacer.",
)
RULE_SET = Text("Rules: `{rules}`", "Règles : `{rules}`")
CREDIT = Text(
    "After Reiner Knizia's game. These rules are unofficial.",
    "D'après le jeu de Reiner Knizia. Ces règles ne sont pas officielles.",
)
# The title of each section, and the ids of its rules. Only the rules in force are printed.
PARTS = {
    Text("Setting up", "La mise en place"): "R1 R2 R3 R4 B2 R5 B1",
    Text("A turn", "Un tour"): "R6 B6 R7 R18",
    Text("Moving", "Les déplacements"): "R8 R9 R10 H1 R11 R12 B3 R13 R16 H2 B5 B4",
    Text("The end", "La fin"): "R14 R15 H3 R17 B7",
}

MOVES = Text("Example: {turtle} moves by {steps}.", "Exemple : {turtle} se déplace de {steps}.")
EXAMPLE_PLAYS = Text("Example: {card} moves {turtle}.", "Exemple : {card} déplace {turtle}.")
PICKS = Text(
    "Example: with {card}, the player picks {turtle}, out of {allowed}.",
    "Exemple : avec {card}, le joueur choisit {turtle}, parmi {allowed}.",
)
FORBIDDEN = Text(
    "Example: {turtle} may not be moved by {steps} here.",
    "Exemple : ici, {turtle} ne peut pas se déplacer de {steps}.",
)
RANKING = Text("The ranking is then {turtles}.", "Le classement est alors {turtles}.")
OWNER_WINS = Text(
    "If the players own {owned}, the owner of {turtle} wins.",
    "Si les joueurs ont {owned}, celui qui a {turtle} gagne.",
)
EXAMPLE_ALL_WIN = Text(
    "If the players own {owned}, they share the win.",
    "Si les joueurs ont {owned}, ils partagent la victoire.",
)
BEFORE = Text("Before:", "Avant :")
AFTER = Text("After:", "Après :")

"""What a check says about a deal, a draw, and their randomness."""

from tortues.common.messages import Text, english_only

DEAL_CALL = Text("deal_game, for {players} players", "deal_game, pour {players} joueurs")
DRAW_NUMBER = Text(
    "draw_card, on turn {turn} of a game of {players} players",
    "draw_card, au tour {turn} d'une partie à {players} joueurs",
)
DRAW_AT = Text("{call}, with place = {place}", "{call}, avec place = {place}")

START = Text(
    "Got: square = {square}  height = {height}", "Obtenu : square = {square}  height = {height}"
)
OWNED = Text(
    "Got: owned = {owned}. Each player needs a different turtle, from 0 to 4.",
    "Obtenu : owned = {owned}. Il faut à chaque joueur une tortue différente, de 0 à 4.",
)
SHORT_HAND = Text(
    "hands[{seat}] has {found} cards in place of {size}: {hand}.",
    "hands[{seat}] a {found} cartes au lieu de {size} : {hand}.",
)
LONG_HAND = Text(
    "hands[{seat}] has more than {size} cards.", "hands[{seat}] a plus de {size} cartes."
)
DEAL_FAILS = Text(
    "deal_game fails for {players} players: {cause}",
    "deal_game échoue à {players} joueurs : {cause}",
)
DECK_SIZE = Text(
    "The hands and the pile hold {found} cards, and should hold {expected}.",
    "Les mains et la pioche comptent {found} cartes, au lieu de {expected}.",
)
TOO_MANY = Text("an impossible number of", "un nombre impossible de")
COPIES = Text(
    "Copies of {card}: {found}, where there should be {expected}.",
    "Exemplaires de {card} : {found}, au lieu de {expected}.",
)
NO_SUCH_CARD = Text("{number} (no such card)", "{number} (carte inconnue)")
NO_CARDS = Text("none", "aucune")
IMPOSSIBLE = Text("impossible", "impossible")
CARDS = Text(
    "{title} hand = {hand}; size of the pile = {left}; of the discards = {discarded}",
    "{title} main = {hand} ; taille de la pioche = {left} ; de la défausse = {discarded}",
)
DRAW_EXPECTED = Text(
    "Expected: {card} joins the discards, and one card goes from the pile to the hand. The "
    "pile then has {left} and the discards {discarded}.",
    "Attendu : la carte {card} rejoint la défausse, et une carte passe de la pioche à la main. La "
    "pioche en a alors {left}, et la défausse {discarded}.",
)
RESHUFFLE_EXPECTED = Text(
    "Expected: the discards and {card} are shuffled and become the pile, and one card goes to the "
    "hand. The pile then has {left} and the discards {discarded}.",
    "Attendu : la défausse et la carte {card}, mélangées, deviennent la pioche, et une carte passe "
    "dans la main. La pioche en a alors {left}, et la défausse {discarded}.",
)

# Randomness over many games

NEVER = Text(
    "In {trials} tries, this never happened: {what}.",
    "En {trials} essais, ceci n'est jamais arrivé : {what}.",
)
NOT_SHUFFLED = Text(
    "In {trials} tries, this never happened: {what}. Shuffle the discards when they become the "
    "pile.",
    "En {trials} essais, ceci n'est jamais arrivé : {what}. Mélangez la défausse quand elle "
    "devient la pioche.",
)
BIASED = Text(
    "its random choices are uneven: {what}, {seen} times instead of about {expected}. Look "
    "at the shuffle: swap each place i with a random place from 0 to i, i included",
    "ses tirages sont biaisés : {what}, {seen} fois au lieu d'environ {expected}. Voyez le "
    "mélange : échangez chaque place i avec une place au hasard de 0 à i, i compris",
)
START_ORDER = Text(
    "the start stack is {stack} from the bottom up", "la pile de départ est {stack} de bas en haut"
)
PLAYERS = (  # by seat; these suit a program that counts from 0 and one that counts from 1
    Text("the first player", "le premier joueur"),
    Text("the second player", "le deuxième joueur"),
    Text("the third player", "le troisième joueur"),
    Text("the fourth player", "le quatrième joueur"),
    Text("the fifth player", "le cinquième joueur"),
)
THE_DEAL = Text("the deal", "la donne")
FIRST_HAND = Text("the first player's hand", "la main du premier joueur")
FIRST_TURTLE = Text("the first player's turtle", "la tortue du premier joueur")
START_STACK = Text("the start stack", "la pile de départ")
CHANGES = Text("{what} changes", "{what} change")
NEVER_CHANGES = Text(
    "In {trials} games, {part} never changed. Choose it at random, and {advice}.",
    "En {trials} parties, {part} n'a jamais changé. Tirez-la au hasard, et {advice}.",
)
SEED_A_PROGRAM = Text(
    "seed the random generator: in C, call srand(time(NULL)); in Python, give it no fixed seed",
    "initialisez le générateur : en C, appelez srand(time(NULL)) ; en Python, ne lui donnez pas "
    "de graine fixe",
)
SEED_A_CLASS = english_only("seed the random generator with the seed that the game is given")
AT_HEIGHT = Text(
    "the turtle of {player} starts in place {place} from the bottom",
    "{player} a la tortue qui commence en place {place} depuis le bas",
)
NOT_AT_HEIGHT = Text(
    "the turtle of {player} starts elsewhere than in place {place} from the bottom",
    "{player} a une autre tortue que celle qui commence en place {place} depuis le bas",
)
OWN_CARD = Text(
    "{player} is dealt a {steps} for their own turtle", "{player} reçoit un {steps} pour sa tortue"
)
NO_OWN_CARD = Text(
    "{player} is dealt no {steps} for their own turtle",
    "{player} ne reçoit aucun {steps} pour sa tortue",
)
START_HEIGHT = Text(
    "{name} starts in place {place} from the bottom",
    "{name} commence en place {place} depuis le bas",
)
CARD_SEEN = Text("a card that is dealt or drawn is a {card}", "une carte reçue est un {card}")
TURTLE_GIVEN = Text("{player} of {players} is given {name}", "{player} sur {players} reçoit {name}")
CARD_DEALT = Text("{player} is dealt a {card}", "{player} reçoit un {card}")
CARD_DRAWN = Text("the first card drawn is a {card}", "la première carte piochée est un {card}")
NOT_THE_FIRST_PLAYED = Text(
    "a new pile gives another card than the first that was discarded",
    "une nouvelle pioche donne une autre carte que la première défaussée",
)
NOT_THE_LAST_PLAYED = Text(
    "a new pile gives another card than the one just played",
    "une nouvelle pioche donne une autre carte que celle qui vient d'être jouée",
)
SEEDED_BY_CLOCK = Text(
    "its random choices change only from second to second: seed the generator once, when the "
    "program starts",
    "ses tirages ne changent qu'à chaque seconde : initialisez le générateur une seule fois, au "
    "lancement",
)

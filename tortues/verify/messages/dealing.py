"""What a check says about a deal, a draw, and their randomness."""

from tortues.common.messages import Text, english_only

# The answers of deal_game and draw_card that make no sense

HEIGHTS = Text(
    "Got: height = {height}, which is not the start of a game.",
    "Obtenu : height = {height}, ce qui n'est pas le départ d'une partie.",
)
OWNED = Text(
    "Got: owned = {owned}. Each player needs a different turtle, from 0 to 4.",
    "Obtenu : owned = {owned}. Il faut à chaque joueur une tortue différente, de 0 à 4.",
)
LONG_HAND = Text("A hand has more than {size} cards.", "Une main a plus de {size} cartes.")
DEAL_FAILS = Text(
    "deal_game fails for {players} players: {cause}",
    "deal_game échoue à {players} joueurs : {cause}",
)
IMPOSSIBLE_SIZE = Text(
    "The pile or the discards have a size that is negative, or far too large.",
    "La taille de la pioche ou de la défausse est négative, ou bien trop grande.",
)
NO_SUCH_CARD = Text(
    "The cards include the number {number}, which is no card.",
    "Les cartes comprennent le nombre {number}, qui n'est pas une carte.",
)
NO_CARDS = Text("none", "aucune")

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
START_ORDERS = Text(
    "the start stack is one of {count} of the {orders} orders, such as {stack} from the bottom up",
    "la pile de départ suit l'un de {count} ordres sur {orders}, comme {stack} de bas en haut",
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
HAND_CHANGES = Text("the first player's hand changes", "la main du premier joueur change")
NEVER_CHANGES = Text(
    "In {trials} games, {part} never changed. Choose it at random, and {advice}.",
    "En {trials} parties, {part} n'a jamais changé. Tirez-la au hasard, et {advice}.",
)
SEED_IN_C = Text(
    "seed the random generator once, with srand(time(NULL))",
    "initialisez le générateur une fois, avec srand(time(NULL))",
)
SEED_ANY_PROGRAM = Text(
    "give the random generator no fixed seed", "ne donnez pas de graine fixe au générateur"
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

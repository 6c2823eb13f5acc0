"""A game, as the command line tells it."""

from tortues.common.messages import Text

# Both games

PLAYER = Text("Player {number}", "Joueur {number}")
TURN = Text("Turn {number}: {player}", "Tour {number} : {player}")
THE_END = Text("The end", "Fin de la partie")
SEED = Text("Seed: {seed}", "Graine : {seed}")
STOPPED = Text(
    "Stopped after {turns} turns, with no winner.", "Arrêt après {turns} tours, sans vainqueur."
)
UNFINISHED = Text(
    "This game is not over. To go on: {command}",
    "Cette partie n'est pas finie. Pour la reprendre : {command}",
)
HAND_OVER = Text(
    "{player}, press Enter when nobody else is looking.",
    "{player}, appuyez sur Entrée quand personne d'autre ne regarde.",
)

OLD_GAME_KEPT = Text(
    "{path} held an unfinished game, which is kept as {kept}.",
    "{path} contenait une partie en cours, qui est gardée dans {kept}.",
)
HOW_TO_QUIT = Text("Type q to quit.", "Tapez q pour quitter.")
MOVE_HELP = Text(
    "Type the number in brackets, or the move itself, such as {move}. Bring your own turtle "
    "nearest to the finish.",
    "Tapez le numéro entre crochets, ou le coup lui-même, comme {move}. Menez votre tortue au "
    "plus près de l'arrivée.",
)
AIM_HELP = Text(
    "Type an island's number or name, two to aim between them, or a point such as 40,20. If the "
    "turtle touches an island, you ask a rival for its card. The islands: {islands}.",
    "Tapez le numéro ou le nom d'une île, deux pour viser entre elles, ou un point comme 40,20. "
    "Si la tortue touche une île, vous demandez sa carte à un adversaire. Les îles : "
    "{islands}.",
)
CHOICE_HELP = Text(
    "Type one of the choices in brackets.", "Tapez l'un des choix entre parenthèses."
)
RECAP = Text(
    "{asker} asked {rival} for {animal}: {answer}.",
    "{asker} a demandé {animal} à {rival} : {answer}.",
)
YES, NO = Text("yes", "oui"), Text("no", "non")

# The race

TURTLE = Text("Turtle: ", "Tortue : ")
HAND = Text("Hand: ", "Main : ")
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

# The islands

GOAL = Text(
    "The first to hold {cards} cards wins. <@> is the turtle, and (O) the disc.",
    "Le premier à avoir {cards} cartes gagne. <@> est la tortue, et (O) la plaquette.",
)
NO_CARDS = Text("no cards", "aucune carte")
CARD_COUNTS = Text("Cards: {counts}", "Cartes : {counts}")
HOLDS = Text("{player} has {cards}", "{player} en a {cards}")
AIM = Text("Aim at an island (? for help, q to quit):", "Visez une île (? : aide, q : quitter) :")
AN_AIM = Text(
    "one or two islands, a point such as 40,20, or a start and a point such as 5,25 40,20",
    "une ou deux îles, un point comme 40,20, ou un départ et un point comme 5,25 40,20",
)
SAY_TOUCHED = Text(
    "Islands touched (nothing for none):", "Îles touchées (rien s'il n'y en a pas) :"
)
WHICH_ANIMAL = Text("Which animal ({choices})?", "Quel animal ({choices}) ?")
WHICH_PLAYER = Text(
    "Whom do you ask for {animal} ({choices})?", "À qui demandez-vous {animal} ({choices}) ?"
)
RIVAL = Text("player", "joueur")
AIMS_AT = Text("Aims at {place}.", "Vise {place}.")
AIMS_BETWEEN = Text("Aims between {first} and {second}.", "Vise entre {first} et {second}.")
TOUCHES = Text("The turtle touches {animals}.", "La tortue touche {animals}.")
IN_THE_SEA = Text("The turtle stops in the sea.", "La tortue s'arrête en mer.")
OFF_THE_BOARD = Text("The turtle rolls off the board.", "La tortue sort du plateau.")
BLOCKED = Text(
    "Nobody may ask for {animal}, which is under the disc.",
    "Personne ne peut demander {animal}, qui est sous la plaquette.",
)
ASKS = Text("Asks {player} for {animal}.", "Demande : « {player}, as-tu {animal} ? »")
GIVEN = Text(
    "Yes! The card changes hands, and the disc goes to its island.",
    "Oui ! La carte change de main, et la plaquette va sur son île.",
)
NOT_GIVEN = Text("No, {player} does not have it.", "Non, {player} ne l'a pas.")
IN_THE_BOX = Text("In the box", "Dans la boîte")
WINS_ISLANDS = Text("{player} wins, with {cards} cards.", "{player} gagne, avec {cards} cartes.")

"""What the command line says during a race."""

from tortues.common.messages import Text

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

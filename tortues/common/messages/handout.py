"""The hand-out that ``tortues rules`` prints."""

from tortues.common.messages import Text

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
PLAYS = Text("Example: {card} moves {turtle}.", "Exemple : {card} déplace {turtle}.")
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
ALL_WIN = Text(
    "If the players own {owned}, they share the win.",
    "Si les joueurs ont {owned}, ils partagent la victoire.",
)
BEFORE = Text("Before:", "Avant :")
AFTER = Text("After:", "Après :")

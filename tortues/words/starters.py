"""The skeletons that ``tortues check --starter`` writes."""

from tortues.words import Text

INTRODUCTION = Text(
    """La Course des Tortues, {rules} rules. Check your work with:

Turtles are numbered: 0 green, 1 yellow, 2 blue, 3 red, 4 purple.
square[t] is the square of turtle t, from 1 (the start) to {finish} (the finish).
height[t] is its place in its stack: 0 at the bottom, then 1, 2...
You may add other functions, and a main of your own.""",
    """La Course des Tortues, règles {rules}. Vérifiez votre travail avec :

Les tortues sont numérotées : 0 vert, 1 jaune, 2 bleu, 3 rouge, 4 violet.
square[t] est la case de la tortue t, de 1 (le départ) à {finish} (l'arrivée).
height[t] est sa place dans sa pile : 0 tout en bas, puis 1, 2...
Vous pouvez ajouter d'autres fonctions, et votre propre main.""",
)
PURPOSES = {
    "move_turtle": Text(
        "Move a turtle by {steps} steps, by changing square and height.",
        "Déplace une tortue de {steps} cases, en modifiant square et height.",
    ),
    "last_turtle": Text(
        "Return the turtle that a 'last' card moves.",
        "Renvoie la tortue qu'une carte 'dernière' déplace.",
    ),
    "race_winner": Text(
        "Return the winning player, from 0, or -1 while the race is not over. "
        "owned[p] is the turtle of player p.",
        "Renvoie le joueur gagnant, à partir de 0, ou -1 tant que la course n'est pas finie. "
        "owned[p] est la tortue du joueur p.",
    ),
}
ANY_LAST_TURTLE = Text(
    "Return a turtle that a 'last' card can move.",
    "Renvoie une tortue qu'une carte 'dernière' peut déplacer.",
)
NOTES = {  # by the rule that calls for each
    "B2": Text("On the start every height is 0.", "Au départ, toutes les hauteurs valent 0."),
    "B3": Text("An illegal move changes nothing.", "Un coup interdit ne change rien."),
    "B7": Text(
        "If the players share the win, return any of them.",
        "Si les joueurs partagent la victoire, renvoyez l'un d'eux.",
    ),
}
YOUR_CODE = Text("Your code goes here.", "Votre code va ici.")

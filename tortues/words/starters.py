"""The skeletons that ``tortues check --starter`` writes."""

from tortues.words import Text

INTRODUCTION = Text(
    """La Course des Tortues, {rules} rules. Check your work with:
    {command}

Turtles are numbered: 0 green, 1 yellow, 2 blue, 3 red, 4 purple.
square[t] is the square of turtle t, from 1 (the start) to 10 (the finish).
height[t] is its place in its stack: 0 at the bottom, then 1, 2...
You may add other functions, and a main of your own.""",
    """La Course des Tortues, règles {rules}. Vérifiez votre travail avec :
    {command}

Les tortues sont numérotées : 0 vert, 1 jaune, 2 bleu, 3 rouge, 4 violet.
square[t] est la case de la tortue t, de 1 (le départ) à 10 (l'arrivée).
height[t] est sa place dans sa pile : 0 tout en bas, puis 1, 2...
Vous pouvez ajouter d'autres fonctions, et votre propre main.""",
)
PURPOSES = {
    "move_turtle": Text(
        "Move a turtle by 2, 1 or -1 steps, by changing square and height.",
        "Déplace une tortue de 2, 1 ou -1 cases, en modifiant square et height.",
    ),
    "last_turtle": Text(
        "Return a turtle that a 'last' card can move.",
        "Renvoie une tortue qu'une carte 'dernière' peut déplacer.",
    ),
    "race_winner": Text(
        "Return the winning player, from 0, or -1 while the race is not over. "
        "owned[p] is the turtle of player p.",
        "Renvoie le joueur gagnant, à partir de 0, ou -1 tant que la course n'est pas finie. "
        "owned[p] est la tortue du joueur p.",
    ),
}
BOXED_NOTE = Text(
    "On the start every height is 0. An illegal move changes nothing. "
    "If the players share the win, return any of them.",
    "Au départ, toutes les hauteurs valent 0. Un coup interdit ne change rien. "
    "Si les joueurs partagent la victoire, renvoyez l'un d'eux.",
)
YOUR_CODE = Text("Your code goes here.", "Votre code va ici.")

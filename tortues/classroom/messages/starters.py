"""The comments in the starter files that ``--starter`` writes, for a check or for a bot."""

from tortues.common.messages import Text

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
Vous pouvez ajouter d'autres fonctions, et votre propre fonction main.""",
)
PURPOSES = {  # by the name of the function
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
        "Renvoie le numéro du gagnant, compté à partir de 0, ou -1 tant que la course n'est pas "
        "finie. owned[p] est la tortue du joueur p.",
    ),
    "deal_game": Text(
        "Set up a game: fill in the start, each player's turtle, the hands and the pile, which has "
        "room for the whole deck. Return the size of the pile.",
        "Prépare une partie : remplit le départ, la tortue de chaque joueur, les mains et la "
        "pioche, qui peut contenir tout le paquet. Renvoie la taille de la pioche.",
    ),
    "draw_card": Text(
        "The card at hand[place] has been played: discard it and draw another. Keep both sizes "
        "up to date.",
        "Défausse la carte hand[place], qui vient d'être jouée, et en pioche une autre. Tient les "
        "deux tailles à jour.",
    ),
}
PYTHON_PURPOSES = {  # for the functions that differ from their C versions
    "deal_game": Text(
        "Set up a game, and return the lists square, height, owned, hands and pile.",
        "Prépare une partie, et renvoie les listes square, height, owned, hands et pile.",
    ),
    "draw_card": Text(
        "The card at hand[place] has been played: discard it and draw another, by changing the "
        "three lists.",
        "Défausse la carte hand[place], qui vient d'être jouée, et en pioche une autre, en "
        "modifiant les trois listes.",
    ),
}
CARDS = Text(
    """A card is 3 * family + k. Families 0 to 4 are the turtles, 5 is 'last' and 6 is 'any'.
k is 0, 1 or 2, for +2, +1 or -1. So 0 is green+2, and 17 is last-1.
The order within a hand, the pile or the discards is up to you. A hand has HAND cards.""",
    """Une carte vaut 3 * famille + k. Les familles 0 à 4 sont les tortues, 5 'dernière', 6 'joker'.
k vaut 0, 1 ou 2, pour +2, +1 ou -1. Ainsi 0 est vert+2, et 17 est dernière-1.
L'ordre dans une main, la pioche ou la défausse est libre. Une main a HAND cartes.""",
)
FIRST_BOT = Text(
    """A first bot. It moves its own turtle forward when it can, and otherwise plays at random.
Try it with:""",
    """Un premier robot. Il avance sa tortue quand il le peut, et sinon joue au hasard.
Essayez-le avec :""",
)
ANY_LAST_TURTLE = Text(
    "Return a turtle that a 'last' card can move.",
    "Renvoie une tortue qu'une carte 'dernière' peut déplacer.",
)
NOTES = {  # each is included if its rule is in force
    "B2": Text("On the start every height is 0.", "Au départ, toutes les hauteurs valent 0."),
    "B3": Text("An illegal move changes nothing.", "Un coup interdit ne change rien."),
    "B7": Text(
        "If the players share the win, return any of them.",
        "Si les joueurs partagent la victoire, renvoyez l'un d'eux.",
    ),
}
YOUR_CODE = Text("Your code goes here.", "Écrivez votre code ici.")

# The starter of a whole program. A line that starts with a space is not wrapped.

PLAY_INSTRUCTIONS = Text(
    """La Course des Tortues, {rules} rules. Check your work with:
    {command}

The referee plays many games with your program. It starts the program once for each game, with \
the number of players, from 2 to {most_players}, as its only argument. Your program deals and \
draws the cards itself, at random.

Print whatever you like. But on each turn, print also these three lines:
    @player 1 red
    @board 1: green yellow blue 3: red purple
    @hand {hand}

@player gives the number of the player to move, counted from 1, and that player's turtle.
@board gives each occupied square, from 1 to {finish}, and its turtles from the bottom up.
@hand gives that player's cards, in any order. The turtles are {colours}.

Then read one line: the place of the card to play in that hand, counted from 1. Every player \
is a person: read each one's move.{notes}

You may ask other questions, such as a menu or names. Before each, say what the referee must type:
    @answer Ada

When the race is over, print the last board, and then the winner's number:
    @board 4: green yellow blue {finish}: red purple
    @winner 1""",
    """La Course des Tortues, règles {rules}. Vérifiez votre travail avec :
    {command}

L'arbitre joue de nombreuses parties avec votre programme. Il le lance une fois par partie, \
avec pour seul argument le nombre de joueurs, de 2 à {most_players}. Votre programme distribue et \
pioche lui-même les cartes, au hasard.

Affichez ce que vous voulez. Mais à chaque tour, affichez aussi ces trois lignes :
    @joueur 1 rouge
    @plateau 1: vert jaune bleu 3: rouge violet
    @main {hand}

@joueur donne le numéro du joueur qui doit jouer, à partir de 1, et sa tortue.
@plateau donne chaque case occupée, de 1 à {finish}, et ses tortues de bas en haut.
@main donne les cartes de ce joueur, dans l'ordre de votre choix. Les tortues sont {colours}.

Lisez ensuite une ligne : la place de la carte à jouer dans cette main, à partir de 1. Tous les \
joueurs sont humains : lisez le coup de chacun.{notes}

Vous pouvez poser d'autres questions, comme un menu ou des noms. Avant chacune, dites ce que \
l'arbitre doit taper :
    @reponse Ada

Quand la course est finie, affichez le dernier plateau, puis le numéro du gagnant :
    @plateau 4: vert jaune bleu {finish}: rouge violet
    @gagnant 1""",
)
CHOOSING = Text(
    "For these cards the line always has a space and a colour too, as in '2 blue', even if only "
    "one turtle can be chosen: {cards}.",
    "Pour ces cartes, la ligne a toujours en plus une espace et une couleur, comme '2 bleu', même "
    "si une seule tortue peut être choisie : {cards}.",
)
REFUSING = Text(
    "If the move is illegal, change nothing, and read another line. You need not print the "
    "three lines again.",
    "Si le coup est interdit, ne changez rien, et lisez une autre ligne. Inutile de "
    "réafficher les trois lignes.",
)
PLAY_NOTES = {  # each is included if its rule is in force
    "B6": Text(
        "A player with no legal move discards: the line then has only the place of the card.",
        "Un joueur sans coup permis se défausse : la ligne n'a alors que la place de la carte.",
    ),
    "B2": Text(
        "List the turtles on the start in any order.",
        "Les tortues du départ peuvent être listées dans n'importe quel ordre.",
    ),
    "B7": Text(
        "If the players share the win, print all their numbers, as in '@winner 1 2 3'.",
        "Si les joueurs partagent la victoire, affichez tous leurs numéros : '@gagnant 1 2 3'.",
    ),
}

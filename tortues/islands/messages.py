"""What tortues says of the islands, in English and in French."""

from tortues.common.messages import Text

ODDS_ARE_FOR_RACES = Text("--odds is for the race", "--odds ne vaut que pour la course")
ANIMALS = {
    "crab": Text("crab", "crabe"),
    "seal": Text("seal", "phoque"),
    "otter": Text("otter", "loutre"),
    "monkey": Text("monkey", "singe"),
    "lizard": Text("lizard", "lézard"),
    "pelican": Text("pelican", "pélican"),
    "octopus": Text("octopus", "poulpe"),
    "toucan": Text("toucan", "toucan"),
    "penguin": Text("penguin", "manchot"),
}
THE = Text("the", "le")
THE_FEMININE = Text("the", "la")
ISLANDS = "D'île en île"
YES = Text("yes", "oui")
NO = Text("no", "non")
ODD_LANDING = Text(
    "move {number} could not have stopped at {at}, but that landing is kept: to roll again, "
    "delete it and those after it",
    "le coup {number} n'a pas pu s'arrêter en {at}, mais ce point est gardé : pour relancer, "
    "retirez-le de 'landings', avec les suivants",
)

# The manual's pages on the rules have the same sentences.
RULES = {
    "I1": Text(
        "The game is for two to four. Each of nine animals has one island and one card.",
        "On joue à deux, trois ou quatre. Chacun des neuf animaux a une île et une carte.",
    ),
    "I2": Text(
        "Each player is dealt three secret cards, or two when four play. The others stay hidden "
        "in the box.",
        "Chacun reçoit trois cartes secrètes (deux si l'on joue à quatre). Les autres restent "
        "cachées dans la boîte.",
    ),
    "I3": Text(
        "Play goes clockwise from the smallest player, who has the first seat.",
        "On joue dans le sens des aiguilles d'une montre. Le plus petit est le premier joueur.",
    ),
    "I4": Text(
        "The player rolls the turtle from any point of the start zone. Only the islands under its "
        "feet when it stops count.",
        "Le joueur lance la tortue depuis n'importe quel point de la zone de départ. Seules "
        "comptent les îles que touchent ses pattes à l'arrêt.",
    ),
    "I5": Text(
        "If it touches no island, or has left the board, the turn is over.",
        "Si elle ne touche aucune île, ou sort du plateau, le tour est fini.",
    ),
    "I6": Text(
        "If it touches any, the player picks one and asks another player for that animal's card.",
        "Si elle touche une ou plusieurs îles, le joueur en choisit une et demande la carte de "
        "cet animal à un autre joueur.",
    ),
    "I7": Text(
        "If the player asked lacks the card, the turn is over.",
        "Si le joueur interrogé n'a pas la carte, le tour est fini.",
    ),
    "I8": Text(
        "If they have it, it joins the asker's hand, the disc goes to that island, and the turn "
        "is over.",
        "S'il l'a, la carte rejoint la main du demandeur, la plaquette va sur l'île choisie, et "
        "le tour est fini.",
    ),
    "I9": Text(
        "The animal under the disc cannot be asked for, so touching only its island ends the turn. "
        "The disc begins off the board, and no roll moves it.",
        "On ne peut pas demander l'animal sous la plaquette : si la tortue ne touche que son île, "
        "le tour est fini. La plaquette commence hors du plateau, et aucun lancer ne la déplace.",
    ),
    "I10": Text(
        "Holding five cards wins, or four when four play. Dealt cards count, and any card can be "
        "lost.",
        "On gagne avec cinq cartes en main (quatre si l'on joue à quatre). Les cartes distribuées "
        "comptent, et toute carte peut changer de main.",
    ),
    "I11": Text(
        "Everybody sees each roll, question and answer. One may ask for a card that one holds, or "
        "ask a player with no cards, who stays in the game.",
        "Tous voient chaque lancer, question et réponse. On peut demander une carte que l'on a, ou "
        "interroger un joueur sans cartes, qui reste en jeu.",
    ),
}


# The error messages of the islands: bad values, illegal moves and impossible positions.


A_POINT = Text("a point, as two numbers", "un point, soit deux nombres")
AN_ANIMAL = Text("an animal", "un animal")
AN_ISLANDS_MOVE = Text(
    "a move such as 'roll:5,25>40,20', 'landed:crab' or 'ask:crab@0'",
    "un coup comme 'roll:5,25>40,20', 'landed:crabe' ou 'ask:crabe@0'",
)
ANIMAL = Text("animal", "animal")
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
    "la plaquette est sur cette île ({animal}) : personne ne peut demander cet animal",
)
NOT_TOUCHED = Text(
    "the turtle does not touch that island ({animal})",
    "la tortue ne touche pas cette île ({animal})",
)
ASK_ANOTHER = Text("a player must ask another player", "il faut demander à un autre joueur")
NO_SUCH_SEAT = Text("nobody sits at seat {seat}", "personne n'est à la place {seat}")
CARD_HELD_TWICE = Text(
    "there is one card of each animal, but the hands have this one more than once ({animal})",
    "il y a une seule carte par animal, mais les mains ont plusieurs fois celle-ci ({animal})",
)
CARD_COUNT = Text(
    "there must be {players} hands, with {dealt} different cards between them, not {held}",
    "il faut {players} mains, avec {dealt} cartes différentes en tout, et non {held}",
)
PAST_THE_END = Text(
    "the game ends as soon as one player holds {goal} cards, so it cannot reach this position",
    "la partie s'arrête dès qu'un joueur a {goal} cartes : cette position est impossible",
)
DISC_IN_BOX = Text(
    "the disc marks a card that was won, but nobody holds that one ({animal})",
    "la plaquette marque une carte gagnée, mais personne n'a celle-ci ({animal})",
)


# What the command line says during a game of islands.


YOU_ROLL = Text(
    "A player rolls Tatoune the turtle, who stops near the point aimed at.",
    "Le joueur lance Tatoune la tortue, qui s'arrête près du point visé.",
)
AIM_HELP = Text(
    "Type an island's number or name, two to aim between them, or a point such as 40,20. The "
    "islands: {islands}.",
    "Tapez le numéro ou le nom d'une île, deux pour viser entre elles, ou un point comme 40,20. "
    "Les îles : {islands}.",
)
TOUCHED_HELP = Text(
    "Type the number or name of each island that Tatoune touches.",
    "Tapez le numéro ou le nom de chaque île que touche Tatoune.",
)
HINT_AIM = Text("The expert would aim at {animal}.", "L'expert viserait {animal}.")
HINT_AIM_BETWEEN = Text(
    "The expert would aim between {animals}.", "L'expert viserait entre {animals}."
)
HINT_ASK = Text(
    "The expert would ask {rival} for {animal}.", "L'expert demanderait {animal} à {rival}."
)
CHOICE_HELP = Text(
    "Type one of the choices in brackets.", "Tapez l'un des choix entre parenthèses."
)
RECAP = Text(
    "{asker} touched {animal}, and asked {rival} for it: {answer}.",
    "{asker} a touché {animal}, et interrogé {rival} : {answer}.",
)
RECAP_OF_SEVERAL = Text(
    "{asker} touched {touched}, and asked {rival} for {animal}: {answer}.",
    "{asker} a touché {touched}, et demandé {animal} à {rival} : {answer}.",
)
MISSED = Text("{player} touched no island.", "{player} n'a touché aucune île.")
HIT_THE_DISC = Text(
    "{player} touched only {animal}, under the disc.",
    "{player} n'a touché que {animal}, sous la plaquette.",
)
AIM_WAS = Text("Aim: {aim}.", "Cible : {aim}.")
GOAL = Text(
    "Hold {cards} cards to win. <@> is Tatoune, ### what she touches, and (O) the disc.",
    "On gagne à {cards} cartes. <@> est Tatoune, ### ce qu'elle touche, (O) la plaquette.",
)
NO_CARDS = Text("no cards", "aucune carte")
FEW_CARDS = {0: NO_CARDS, 1: Text("1 card", "1 carte")}
CARDS = Text("{count} cards", "{count} cartes")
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
    "{rivals}\nWhom do you ask for {animal} ({choices})?",
    "{rivals}\nÀ qui demandez-vous {animal} ({choices}) ?",
)
RIVAL_HOLDS = Text("[{number}] {player}: {cards}", "[{number}] {player} : {cards}")
RIVAL = Text("player", "joueur")
AIMS_AT = Text("Aims at {place}.", "Vise {place}.")
AIMS_BETWEEN = Text("Aims between {first} and {second}.", "Vise entre {first} et {second}.")
TOUCHES = Text("Tatoune touches {animals}.", "Tatoune touche {animals}.")
IN_THE_SEA = Text("Tatoune stops in the sea.", "Tatoune s'arrête en mer.")
OFF_THE_BOARD = Text("Tatoune rolls off the board.", "Tatoune sort du plateau.")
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
CREDIT = Text(
    "After Ronald Hofstätter's game, published by HABA. These rules are unofficial.",
    "D'après le jeu de Ronald Hofstätter, édité par HABA. Ces règles ne sont pas officielles.",
)
IN_THE_BOX = Text("In the box", "Dans la boîte")
WINS_ISLANDS = Text("{player} wins, with {cards} cards.", "{player} gagne, avec {cards} cartes.")

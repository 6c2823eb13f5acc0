"""What the command line says during a game of islands."""

from tortues.common.messages import Text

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

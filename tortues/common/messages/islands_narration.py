"""What the command line says during a game of islands."""

from tortues.common.messages import Text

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
    "{asker} asked {rival} for {animal}: {answer}.",
    "{asker} a demandé {animal} à {rival} : {answer}.",
)
MISSED = Text("{player} touched no island.", "{player} n'a touché aucune île.")
HIT_THE_DISC = Text(
    "{player} touched only the disc's island.", "{player} n'a touché que l'île de la plaquette."
)
AIM_WAS = Text("Aim: {aim}.", "Cible : {aim}.")
GOAL = Text(
    "The first to hold {cards} cards wins. <@> is Tatoune, and (O) the disc.",
    "Le premier à avoir {cards} cartes gagne. <@> est Tatoune, et (O) la plaquette.",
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

"""The error messages of the islands: bad values, illegal moves and impossible positions."""

from tortues.common.messages import Text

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
    "la plaquette est sur cette île ({animal}) : personne ne peut la demander",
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

"""The names of the games, turtles, cards and animals."""

from tortues.common.messages import Text

COLORS = {
    "green": Text("green", "vert"),
    "yellow": Text("yellow", "jaune"),
    "blue": Text("blue", "bleu"),
    "red": Text("red", "rouge"),
    "purple": Text("purple", "violet"),
}
LAST = Text("last", "dernière")
ANY = Text("any", "joker")
DISCARD = Text("discard", "défausse")

# Accepted as input, but never printed. They have no accents, since input is normalized first.
OTHER_SPELLINGS = {
    "verte": "green",
    "bleue": "blue",
    "violette": "purple",
    "dernier": "last",
    "defausser": "discard",
}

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

RACE = "La Course des Tortues"
RACE_UNDER = Text(RACE + ", {rules} rules", RACE + ", règles {rules}")
ISLANDS = "D'île en île"
START = Text("start", "départ")
FINISH = Text("finish", "arrivée")
SIDE_BY_SIDE = Text("side by side on the start:", "côte à côte au départ :")

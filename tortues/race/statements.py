"""The text of each rule of the race, and the rules in force with their numbers filled in."""

from tortues.common.messages import Text, joined, listed
from tortues.race import messages
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import STEPS
from tortues.race.values.rules import MIN_PLAYERS, Rules, deck_of, most_players

# The text of each rule, by its id. The manual's pages on the rules have the same sentences.


RULES = {
    "R1": Text(
        "The track is {squares} squares long, from the start (1) to the finish ({finish}).",
        "La piste compte {squares} cases, du départ (1) à l'arrivée ({finish}).",
    ),
    "R2": Text(
        "All five turtles run, with or without an owner: green, yellow, blue, red and purple.",
        "Les cinq tortues courent, avec ou sans propriétaire : vert, jaune, bleu, rouge et violet.",
    ),
    "R3": Text(
        "{players} players each draw a different turtle, and keep it secret until the end. "
        "The first seat begins.",
        "{players} joueurs tirent chacun une tortue différente, secrète jusqu'à la fin. Le "
        "premier joueur commence.",
    ),
    "R4": Text(
        "The turtles begin as one stack on the start, in a random order.",
        "Les tortues commencent en une seule pile sur la case de départ, dans un ordre tiré au "
        "hasard.",
    ),
    "R5": Text("There are {size} cards: {cards}.", "Il y a {size} cartes : {cards}."),
    "R6": Text(
        "A hand is {cards}. On every turn, the last included, a player must play one and "
        "then draw one at random.",
        "Une main compte {cards}. À chaque tour, même le dernier, le joueur doit en jouer une, "
        "puis en piocher une au hasard.",
    ),
    "R7": Text(
        "If the pile is empty at a draw, shuffle the discards, the card just played included, to "
        "make a new pile.",
        "Si la pioche est vide au moment de piocher, on mélange la défausse, carte jouée "
        "comprise, pour en faire la nouvelle pioche.",
    ),
    "R8": Text(
        "A card moves its turtle by the number on it, no matter whose turtle it is.",
        "Une carte déplace sa tortue du nombre de cases indiqué, peu importe qui la possède.",
    ),
    "R9": Text(
        "A turtle going forward takes along the turtles above it, in the same order, and leaves "
        "those below.",
        "Une tortue qui avance emporte celles du dessus, dans le même ordre, et laisse celles du "
        "dessous.",
    ),
    "R10": Text(
        "A turtle going back also takes along the turtles above it, and leaves those below.",
        "Une tortue qui recule emporte aussi celles du dessus, et laisse celles du dessous.",
    ),
    "R11": Text(
        "Arriving turtles climb on top of any that are already on the square, even on the start.",
        "Les tortues qui arrivent montent sur celles qui occupent déjà la case, même si c'est le "
        "départ.",
    ),
    "R12": Text(
        "A -1 on a turtle at the start is allowed and does nothing: the stack keeps its order.",
        "Un -1 sur une tortue au départ est permis et ne fait rien : la pile garde son ordre.",
    ),
    "R13": Text(
        "A turtle cannot go beyond the finish: it stops there.",
        "Une tortue ne dépasse pas l'arrivée : elle s'y arrête.",
    ),
    "R14": Text(
        "The race is over the moment any turtle gets to the finish, and not before.",
        "La course se termine dès qu'une tortue, n'importe laquelle, atteint l'arrivée, et pas "
        "avant.",
    ),
    "R15": Text(
        "The turtle farther along ranks higher. On the same square, the one underneath does.",
        "La tortue la plus avancée est la mieux classée. Sur une même case, c'est celle du "
        "dessous.",
    ),
    "R16": Text(
        "A 'last' card moves the lowest-ranked turtle, which is on top of the rearmost stack.",
        "Une carte 'dernière' déplace la tortue la moins bien classée : le sommet de la pile la "
        "plus en arrière.",
    ),
    "R17": Text(
        "The player whose turtle ranks highest wins, whether or not it got to the finish.",
        "Le joueur dont la tortue est la mieux classée gagne, qu'elle soit arrivée ou non.",
    ),
    "R18": Text(
        "Every turn shows the track, and the turtle and hand of the player to move. With a human "
        "at the table, only their own are shown, unless the game is open: the players "
        "have agreed to see every hand and turtle.",
        "Chaque tour montre la piste, ainsi que la tortue et la main de celui qui joue. Si un "
        "humain joue, seules les siennes sont montrées, sauf si les joueurs conviennent de jouer "
        "à découvert, en voyant toutes les mains et toutes les tortues.",
    ),
    "B1": Text(
        "There are 52 cards: one +2, five +1 and two -1 for each turtle; five +1 and two -1 for "
        "'any'; three +1 and two +2 for 'last'.",
        "Il y a 52 cartes : un +2, cinq +1 et deux -1 par tortue ; cinq +1 et deux -1 'joker' ; "
        "trois +1 et deux +2 'dernière'.",
    ),
    "B2": Text(
        "There is no stack on the start: turtles leave it alone, and a stack that returns to it "
        "breaks up.",
        "Il n'y a pas de pile sur la case de départ : chaque tortue en part seule, et une pile "
        "qui y revient se défait.",
    ),
    "B3": Text(
        "Moving a turtle back from the start is illegal.",
        "Faire reculer une tortue qui est au départ est interdit.",
    ),
    "B4": Text(
        "An 'any' card moves the turtle that the player picks.",
        "Un 'joker' déplace la tortue que le joueur choisit.",
    ),
    "B5": Text(
        "A 'last' card moves the turtle that the player picks on the rearmost occupied square, "
        "with those above it.",
        "Une carte 'dernière' déplace la tortue que le joueur choisit sur la case occupée la plus "
        "en arrière, avec celles du dessus.",
    ),
    "B6": Text(
        "A player who cannot play any card, and no other, throws one away and draws.",
        "Un joueur qui ne peut jouer aucune carte en défausse une, puis pioche. Ce n'est permis "
        "que dans ce cas.",
    ),
    "B7": Text(
        "Turtles on the start rank equal. If no player's turtle is off it at the end, everybody "
        "shares the win.",
        "Les tortues de la case de départ sont à égalité. Si celles des joueurs y sont toutes à "
        "la fin, tous partagent la victoire.",
    ),
    "H1": Text(
        "A turtle going back takes nobody along: those that were above it each come down one "
        "place, in the same order.",
        "Une tortue qui recule n'emporte personne : celles du dessus descendent chacune d'un cran, "
        "dans le même ordre.",
    ),
    "H2": Text(
        "A 'last' card moves the turtle under the rearmost stack, which carries like any other.",
        "Une carte 'dernière' déplace la tortue tout en bas de la pile la plus en arrière. Pour "
        "celles du dessus, les règles habituelles s'appliquent.",
    ),
    "H3": Text(
        "The turtle farther along ranks higher. On the same square, the one on top does.",
        "La tortue la plus avancée est la mieux classée. Sur une même case, c'est celle du dessus.",
    ),
}

# The same rules, where another one would make their usual wording false.

R11_WITH_B2 = Text(
    "Arriving turtles climb on top of any that are already on the square, except on the start.",
    "Les tortues qui arrivent montent sur celles qui occupent déjà la case, sauf si c'est le "
    "départ.",
)
R16_WITH_H3 = Text(
    "A 'last' card moves the turtle on top of the rearmost stack.",
    "Une carte 'dernière' déplace la tortue au sommet de la pile la plus en arrière.",
)
B5_WITH_H1 = Text(
    "A 'last' card moves the turtle that the player picks on the rearmost occupied square, "
    "which carries like any other.",
    "Une carte 'dernière' déplace la tortue que le joueur choisit sur la case occupée la plus en "
    "arrière. Pour celles du dessus, les règles habituelles s'appliquent.",
)

# The words that go into the fields of R1, R3, R5 and R6.

NUMBERS = [
    Text("zero", "zéro"),
    Text("one", "un"),
    Text("two", "deux"),
    Text("three", "trois"),
    Text("four", "quatre"),
    Text("five", "cinq"),
    Text("six", "six"),
    Text("seven", "sept"),
    Text("eight", "huit"),
    Text("nine", "neuf"),
    Text("ten", "dix"),
    Text("eleven", "onze"),
    Text("twelve", "douze"),
    Text("thirteen", "treize"),
    Text("fourteen", "quatorze"),
    Text("fifteen", "quinze"),
]
ONE_CARD = Text("one card", "une carte")
CARDS = Text("{n} cards", "{n} cartes")
TWO = Text("Two", "Deux")
TWO_TO = Text("Two to {n}", "De deux à {n}")
COPIES = Text("{copies} of {steps}", "{copies} fois {steps}")
CARDS_FOR = {
    "color": Text("{cards} for each turtle", "{cards} par tortue"),
    "last": Text("{cards} for 'last'", "{cards} 'dernière'"),
    "any": Text("{cards} for 'any'", "{cards} 'joker'"),
}
AS_MANY_LAST = Text("{cards}, and as many for 'last'", "{cards}, et autant pour 'dernière'")
SEMICOLON = Text("; ", " ; ")


# The rules in force as sentences, with their numbers filled in.


def statements(rules: Rules) -> dict[str, Text]:
    """Each rule's text, by its id."""
    in_force = rules_in_force(rules)
    texts = dict(RULES)
    if "B2" in in_force:
        texts["R11"] = R11_WITH_B2
    if "H3" in in_force:
        texts["R16"] = R16_WITH_H3
    if "H1" in in_force:
        texts["B5"] = B5_WITH_H1

    texts["R1"] = texts["R1"](squares=NUMBERS[rules.squares], finish=rules.squares)
    texts["R3"] = texts["R3"](players=_players(rules))
    texts["R5"] = texts["R5"](size=len(deck_of(rules)), cards=_deck(rules))
    texts["R6"] = texts["R6"](cards=_hand(rules))
    return {rule: texts[rule] for rule in in_force}


def rules_for_a_player(rules: Rules) -> list[Text]:
    """The rules that matter in choosing a move, as one paragraph for each topic."""
    texts = statements(rules)
    paragraphs = []
    for title, ids in messages.HELP_TOPICS.items():
        sentences = [texts[rule] for rule in ids.split() if rule in texts]
        paragraphs.append(joined([title, *sentences], " "))
    return paragraphs


def _players(rules: Rules) -> Text:
    most = most_players(rules)
    if most > MIN_PLAYERS:
        return TWO_TO(n=NUMBERS[most])
    return TWO


def _hand(rules: Rules) -> Text:
    if rules.hand == 1:
        return ONE_CARD
    return CARDS(n=NUMBERS[rules.hand])


def _deck(rules: Rules) -> Text:
    """Such as "five +2, five +1 and two -1 for each turtle, and as many for 'last'"."""
    by_kind = {}
    for kind in CARDS_FOR:
        present = []
        for steps in STEPS:
            count = rules.deck.get(f"{kind}{steps:+}")
            if count:
                present.append(_copies(count, f"{steps:+}"))
        if present:
            by_kind[kind] = listed(present)
    parts = [CARDS_FOR[kind](cards=cards) for kind, cards in by_kind.items()]
    if list(by_kind) == ["color", "last"] and by_kind["color"] == by_kind["last"]:
        return AS_MANY_LAST(cards=parts[0])
    return joined(parts, SEMICOLON)


def _copies(count: int, steps: str) -> Text:
    if count < len(NUMBERS):
        return joined([NUMBERS[count], steps], " ")
    return COPIES(copies=count, steps=steps)

"""The numbers in the rules."""

from tortues.race.values.pieces import CARDS, Card

COURSE, BOXED = RULE_SETS = ("course", "boxed")

START, FINISH = 1, 10  # R1
MIN_PLAYERS, MAX_PLAYERS = 2, 5  # R3
HAND_SIZE = 5  # R6

# How many copies there are of each card, by its kind and its steps.
_COPIES = {
    COURSE: {  # R5
        "color": {+2: 5, +1: 5, -1: 2},
        "last": {+2: 5, +1: 5, -1: 2},
        "any": {},
    },
    BOXED: {  # B1
        "color": {+2: 1, +1: 5, -1: 2},
        "last": {+2: 2, +1: 3},
        "any": {+1: 5, -1: 2},
    },
}

DECKS: dict[str, tuple[Card, ...]] = {
    rules: tuple(card for card in CARDS for _ in range(copies[card.kind].get(card.steps, 0)))
    for rules, copies in _COPIES.items()
}
"""All the cards of each rule set, in card order."""

KINDS_OF_CARD = {rules: frozenset(deck) for rules, deck in DECKS.items()}
DECK_RULE = {COURSE: "R5", BOXED: "B1"}

"""The rules in force as sentences, with their numbers filled in."""

from functools import reduce

from tortues.common.messages import Text, joined, listed
from tortues.common.messages import rules as words
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import STEPS
from tortues.race.values.rules import MIN_PLAYERS, Rules, deck_of, most_players


def statements(rules: Rules) -> dict[str, Text]:
    """Each rule's text, by its id."""
    in_force, most = rules_in_force(rules), most_players(rules)
    texts = words.RULES | {
        rule: reworded
        for rule, other, reworded in (
            ("R11", "B2", words.R11_WITH_B2),
            ("R16", "H3", words.R16_WITH_H3),
            ("B5", "H1", words.B5_WITH_H1),
        )
        if other in in_force
    }
    hand = words.ONE_CARD if rules.hand == 1 else words.CARDS(n=words.NUMBERS[rules.hand])
    numbers: dict[str, dict[str, object]] = {
        "R1": {"squares": words.NUMBERS[rules.squares], "finish": rules.squares},
        "R3": {"players": words.TWO_TO(n=words.NUMBERS[most]) if most > MIN_PLAYERS else words.TWO},
        "R5": {"size": len(deck_of(rules)), "cards": _deck(rules)},
        "R6": {"cards": hand},
    }
    return {rule: texts[rule](**numbers.get(rule, {})) for rule in in_force}


def _deck(rules: Rules) -> Text:
    families = {}
    for kind in words.CARDS_FOR:
        copies = {f"{steps:+}": rules.deck.get(f"{kind}{steps:+}") for steps in STEPS}
        if present := [_copies(count, steps) for steps, count in copies.items() if count]:
            families[kind] = listed(present)
    parts = [words.CARDS_FOR[kind](cards=cards) for kind, cards in families.items()]
    if list(families) == ["color", "last"] and families["color"] == families["last"]:
        return words.AS_MANY_LAST(cards=parts[0])
    return reduce(lambda first, rest: words.AND_ALSO(first=first, rest=rest), parts)


def _copies(count: int, steps: str) -> Text:
    if count < len(words.NUMBERS):
        return joined([words.NUMBERS[count], steps], " ")
    return words.COPIES(copies=count, steps=steps)

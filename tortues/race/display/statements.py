"""The rules in force as sentences, with their numbers filled in."""

from tortues.common.messages import Text, joined, listed, race_narration
from tortues.common.messages import rules as messages
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import STEPS
from tortues.race.values.rules import MIN_PLAYERS, Rules, deck_of, most_players


def statements(rules: Rules) -> dict[str, Text]:
    """Each rule's text, by its id."""
    in_force = rules_in_force(rules)
    texts = dict(messages.RULES)
    if "B2" in in_force:
        texts["R11"] = messages.R11_WITH_B2
    if "H3" in in_force:
        texts["R16"] = messages.R16_WITH_H3
    if "H1" in in_force:
        texts["B5"] = messages.B5_WITH_H1

    texts["R1"] = texts["R1"](squares=messages.NUMBERS[rules.squares], finish=rules.squares)
    texts["R3"] = texts["R3"](players=_players(rules))
    texts["R5"] = texts["R5"](size=len(deck_of(rules)), cards=_deck(rules))
    texts["R6"] = texts["R6"](cards=_hand(rules))
    return {rule: texts[rule] for rule in in_force}


def rules_for_a_player(rules: Rules) -> list[Text]:
    """The rules that matter in choosing a move, as one paragraph for each topic."""
    texts = statements(rules)
    paragraphs = []
    for title, ids in race_narration.HELP_TOPICS.items():
        sentences = [texts[rule] for rule in ids.split() if rule in texts]
        paragraphs.append(joined([title, *sentences], " "))
    return paragraphs


def _players(rules: Rules) -> Text:
    most = most_players(rules)
    if most > MIN_PLAYERS:
        return messages.TWO_TO(n=messages.NUMBERS[most])
    return messages.TWO


def _hand(rules: Rules) -> Text:
    if rules.hand == 1:
        return messages.ONE_CARD
    return messages.CARDS(n=messages.NUMBERS[rules.hand])


def _deck(rules: Rules) -> Text:
    """Such as "five +2, five +1 and two -1 for each turtle, and as many for 'last'"."""
    by_kind = {}
    for kind in messages.CARDS_FOR:
        present = []
        for steps in STEPS:
            count = rules.deck.get(f"{kind}{steps:+}")
            if count:
                present.append(_copies(count, f"{steps:+}"))
        if present:
            by_kind[kind] = listed(present)
    parts = [messages.CARDS_FOR[kind](cards=cards) for kind, cards in by_kind.items()]
    if list(by_kind) == ["color", "last"] and by_kind["color"] == by_kind["last"]:
        return messages.AS_MANY_LAST(cards=parts[0])
    return joined(parts, messages.SEMICOLON)


def _copies(count: int, steps: str) -> Text:
    if count < len(messages.NUMBERS):
        return joined([messages.NUMBERS[count], steps], " ")
    return messages.COPIES(copies=count, steps=steps)

"""The rules in force as Markdown, with example moves that the reference works out."""

from collections.abc import Iterator
from typing import NamedTuple

from tortues.common.drawing import plain_text, wrapped
from tortues.common.messages import Text, joined, listed, translate
from tortues.race import messages
from tortues.race.pictures import track_lines
from tortues.race.reference import moves as reference
from tortues.race.statements import statements
from tortues.race.values.notation import read_track
from tortues.race.values.pieces import Card, Color, Track, name_of
from tortues.race.values.rules import MIN_PLAYERS, Rules, check_deal, deck_of


class _Example(NamedTuple):
    """A move that illustrates a rule. The board must fit the shortest track.

    In the board, {near} is the square before the finish, and {ahead} is where the card leads from
    square 2.
    """

    board: str
    turtle: str
    card: str  # "forward", "back", "longest", or the kind of card: "last" or "any"


_EXAMPLES = {
    "B2": _Example("1:GYBRP", "yellow", "forward"),
    "R9": _Example("1:RP 2:GYB", "yellow", "forward"),
    "R10": _Example("1:RP 3:GYB", "yellow", "back"),
    "H1": _Example("1:RP 3:GYB", "yellow", "back"),
    "R11": _Example("1:P 2:GY {ahead}:BR", "green", "forward"),
    "R12": _Example("1:GYB 3:RP", "green", "back"),
    "B3": _Example("1:GYB 3:RP", "green", "back"),
    "R13": _Example("1:G 2:YB {near}:RP", "red", "longest"),
    "R16": _Example("2:GYB 4:RP", "yellow", "last"),
    "H2": _Example("2:GYB 4:RP", "yellow", "last"),
    "B5": _Example("2:GYB 4:RP", "yellow", "last"),
    "B4": _Example("2:GY 3:BR 4:P", "blue", "any"),
    "R15": _Example("1:P 3:GY {near}:RB", "red", "forward"),
    "H3": _Example("1:P 3:GY {near}:RB", "red", "forward"),
    "R17": _Example("1:P 2:Y 3:GB {near}:R", "red", "forward"),
    "B7": _Example("1:YP 3:GB {near}:R", "red", "forward"),
}
_PLAYERS_TURTLES = (Color.YELLOW, Color.PURPLE)  # in the examples about the winner
_PREFERRED_STEPS = (1, 2, -1)


def handout(rules: Rules, language: str) -> str:
    """The whole hand-out, as ``tortues rules`` prints it."""
    check_deal(rules, MIN_PLAYERS)
    return "\n\n".join(_blocks(rules, language)) + "\n"


def _blocks(rules: Rules, language: str) -> Iterator[str]:
    """The headings, paragraphs and drawings, in order."""
    texts = statements(rules)
    yield f"# {messages.RACE}"
    yield _paragraph(messages.INTRODUCTION, language)
    yield _paragraph(messages.RULE_SET(rules=rules), language)
    for title, ids in messages.PARTS.items():
        yield f"## {translate(title, language)}"
        for rule in ids.split():
            if rule not in texts:
                continue
            yield _paragraph(joined([f"**{rule}.**", texts[rule]], " "), language)
            if rule in _EXAMPLES:
                description, tracks = _worked_example(rule, rules)
                yield _paragraph(description, language)
                yield _drawings(tracks, rules, language)
    yield _paragraph(messages.CREDIT, language)


def _paragraph(text: Text, language: str) -> str:
    return plain_text(wrapped(translate(text, language)))


def _drawings(tracks: list[Track], rules: Rules, language: str) -> str:
    """A code block with the track before a move and, if there is one, the track after it."""
    drawings = []
    for title, track in zip((messages.BEFORE, messages.AFTER), tracks, strict=False):
        drawing = plain_text(track_lines(track, rules, language))
        drawings.append(f"{translate(title, language)}\n{drawing}")
    return "```text\n" + "\n\n".join(drawings) + "\n```"


def _card_for(example: _Example, rules: Rules) -> Card:
    """A card of the deck that suits the example: a +1 if there is one."""
    cards = sorted(deck_of(rules), key=lambda card: _PREFERRED_STEPS.index(card.steps))
    if example.card == "longest":
        return max(cards, key=lambda card: card.steps)
    if example.card == "forward":
        return next(card for card in cards if card.steps > 0)
    if example.card == "back":
        return next(card for card in cards if card.steps < 0)
    return next(card for card in cards if card.kind == example.card)


def _worked_example(rule: str, rules: Rules) -> tuple[Text, list[Track]]:
    """What happens, and the track before and after. An illegal move has no track after it."""
    example = _EXAMPLES[rule]
    card = _card_for(example, rules)
    turtle = Color(example.turtle)
    board = example.board.format(near=rules.squares - 1, ahead=2 + card.steps)
    before = read_track(board, rules.squares)
    steps = f"{card.steps:+}"

    if example.card in ("last", "any"):
        allowed = reference.turtles_allowed(before, card, rules)
        if turtle not in allowed:
            turtle = allowed[0]
        template = (
            messages.PICKS if reference.player_chooses(card, rules) else messages.EXAMPLE_PLAYS
        )
        description = template(
            card=name_of(card), turtle=name_of(turtle), allowed=listed(map(name_of, allowed))
        )
    elif reference.turtles_allowed(before, Card("color", turtle, card.steps), rules):
        description = messages.MOVES(turtle=name_of(turtle), steps=steps)
    else:
        return messages.FORBIDDEN(turtle=name_of(turtle), steps=steps), [before]

    after = reference.move_turtle(before, turtle, card.steps, rules)
    if rule in ("R15", "H3"):
        description = joined([description, _ranking(after, rules)], " ")
    elif rule in ("R17", "B7"):
        description = joined([description, _winner(after, rules)], " ")
    return description, [before, after]


def _ranking(track: Track, rules: Rules) -> Text:
    return messages.RANKING(turtles=joined(map(name_of, reference.ranking(track, rules))))


def _winner(track: Track, rules: Rules) -> Text:
    owned = listed(map(name_of, _PLAYERS_TURTLES))
    seats = reference.winners(track, _PLAYERS_TURTLES, rules)
    if len(seats) > 1:
        return messages.EXAMPLE_ALL_WIN(owned=owned)
    return messages.OWNER_WINS(owned=owned, turtle=name_of(_PLAYERS_TURTLES[seats[0]]))

"""The rules in force as Markdown, with worked moves. The reference works them out."""

from collections.abc import Iterator

from tortues.common.drawing import plain_text, wrapped
from tortues.common.messages import Text, joined, listed, names, translate
from tortues.common.messages import handout as words
from tortues.race.display.pictures import track_lines
from tortues.race.display.statements import statements
from tortues.race.reference import moves as reference
from tortues.race.values.notation import read_track
from tortues.race.values.pieces import Card, Color, Track, name_of
from tortues.race.values.rules import MIN_PLAYERS, Rules, check_deal, deck_of

# For each rule that needs an example: a board that fits the shortest track, a turtle, and what
# moves it. {near} is the square before the finish, and {ahead} is where "forward" leads from 2.
_EXAMPLES = {
    "B2": ("1:GYBRP", "yellow", "forward"),
    "R9": ("1:RP 2:GYB", "yellow", "forward"),
    "R10": ("1:RP 3:GYB", "yellow", "back"),
    "H1": ("1:RP 3:GYB", "yellow", "back"),
    "R11": ("1:P 2:GY {ahead}:BR", "green", "forward"),
    "R12": ("1:GYB 3:RP", "green", "back"),
    "B3": ("1:GYB 3:RP", "green", "back"),
    "R13": ("1:G 2:YB {near}:RP", "red", "longest"),
    "R16": ("2:GYB 4:RP", "yellow", "last"),
    "H2": ("2:GYB 4:RP", "yellow", "last"),
    "B5": ("2:GYB 4:RP", "yellow", "last"),
    "B4": ("2:GY 3:BR 4:P", "blue", "any"),
    "R15": ("1:P 3:GY {near}:RB", "red", "forward"),
    "H3": ("1:P 3:GY {near}:RB", "red", "forward"),
    "R17": ("1:P 2:Y 3:GB {near}:R", "red", "forward"),
    "B7": ("1:YP 3:GB {near}:R", "red", "forward"),
}
_OWNED = (Color.YELLOW, Color.PURPLE)


def handout(rules: Rules, language: str) -> str:
    check_deal(rules, MIN_PLAYERS)
    return "\n\n".join(_blocks(rules, language)) + "\n"


def _blocks(rules: Rules, language: str) -> Iterator[str]:
    def paragraph(text: Text) -> str:
        return plain_text(wrapped(translate(text, language)))

    texts = statements(rules)
    yield f"# {names.RACE}"
    yield from map(paragraph, (words.INTRODUCTION, words.RULE_SET(rules=rules)))
    for title, ids in words.PARTS.items():
        yield f"## {translate(title, language)}"
        for rule in filter(texts.__contains__, ids.split()):
            yield paragraph(joined([f"**{rule}.**", texts[rule]], " "))
            if rule in _EXAMPLES:
                story, tracks = _example(rule, rules)
                yield paragraph(story)
                drawings = (
                    translate(when, language)
                    + "\n"
                    + plain_text(track_lines(track, rules, language))
                    for when, track in zip((words.BEFORE, words.AFTER), tracks, strict=False)
                )
                yield "```text\n" + "\n\n".join(drawings) + "\n```"
    yield paragraph(words.CREDIT)


def _card_for(way: str, rules: Rules) -> Card:
    """A card of the deck that goes that way, or is of that kind: a +1 if there is one."""
    cards = sorted(deck_of(rules), key=lambda card: (1, 2, -1).index(card.steps))
    if way == "longest":
        return max(cards, key=lambda card: card.steps)
    return next(c for c in cards if way in (c.kind, "forward" if c.steps > 0 else "back"))


def _example(rule: str, rules: Rules) -> tuple[Text, list[Track]]:
    """What happens, and the track before and after."""
    board, name, way = _EXAMPLES[rule]
    card, turtle = _card_for(way, rules), Color(name)
    board = board.format(near=rules.squares - 1, ahead=2 + card.steps)
    before, steps = read_track(board, rules.squares), f"{card.steps:+}"
    if card.kind == way:
        allowed = reference.turtles_allowed(before, card, rules)
        turtle = turtle if turtle in allowed else allowed[0]
        told = words.PICKS if reference.player_chooses(card, rules) else words.PLAYS
        story = told(
            card=name_of(card), turtle=name_of(turtle), allowed=listed(map(name_of, allowed))
        )
    elif reference.turtles_allowed(before, Card("color", turtle, card.steps), rules):
        story = words.MOVES(turtle=name_of(turtle), steps=steps)
    else:
        return words.FORBIDDEN(turtle=name_of(turtle), steps=steps), [before]

    after = reference.move_turtle(before, turtle, card.steps, rules)
    if rule in ("R15", "H3"):
        ranking = joined(map(name_of, reference.ranking(after, rules)))
        story = joined([story, words.RANKING(turtles=ranking)], " ")
    elif rule in ("R17", "B7"):
        first, *others = reference.winners(after, _OWNED, rules)
        result = words.ALL_WIN if others else words.OWNER_WINS
        owned = listed(map(name_of, _OWNED))
        story = joined([story, result(owned=owned, turtle=name_of(_OWNED[first]))], " ")
    return story, [before, after]

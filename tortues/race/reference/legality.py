"""Which rules are in force, which moves they allow, and which rule forbids the others."""

from collections.abc import Sequence

from tortues.common.errors import IllegalMove
from tortues.common.messages import problems
from tortues.race import messages
from tortues.race.reference import moves
from tortues.race.values.pieces import COLORS, MOVES, Card, Color, Move, Track, name_of
from tortues.race.values.rules import BOXED, START, Rules, copies_of, deck_of

# The rules that each value of an option brings.
_IDS: dict[str, dict[str, tuple[str, ...]]] = {
    "start": {"stack": ("R4",), "apart": ("B2", "B7")},
    "back": {"nothing": ("R12",), "illegal": ("B3", "B6")},
    "carry": {"both": ("R10",), "forward": ("H1",)},
    "last": {"top": ("R16",), "bottom": ("H2",), "choice": ("B5",)},
    "tie": {"bottom": ("R15",), "top": ("H3",)},
}
_ALWAYS = ("R1", "R2", "R3", "R6", "R7", "R8", "R9", "R11", "R14", "R17", "R18")


def rule_for(option: str, rules: Rules) -> str:
    """The id of the rule that an option puts in force."""
    if option == "deck":
        return "B1" if rules.deck == BOXED.deck else "R5"
    return _IDS[option][getattr(rules, option)][0]


def rules_in_force(rules: Rules) -> list[str]:
    """Their ids. A rule about a kind of card that the deck lacks is left out."""
    kinds = {card.kind for card in deck_of(rules)}
    steps = {card.steps for card in deck_of(rules)}
    options = ["start", "tie"]
    if -1 in steps:
        options += ["back", "carry"]
    if "last" in kinds:
        options.append("last")

    ids = [*_ALWAYS, rule_for("deck", rules)]
    for option in options:
        ids += _IDS[option][getattr(rules, option)]
    if 2 in steps:
        ids.append("R13")
    if "any" in kinds:
        ids.append("B4")
    return sorted(ids, key=_manual_order)


def _manual_order(rule: str) -> tuple[int, int]:
    """A sort key: course rules (R), boxed rules (B), then house rules (H), each by number."""
    return "RBH".index(rule[0]), int(rule[1:])


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """Every move that these rules can ever allow, in the order of ``legal_moves()``."""
    at_the_start = moves.track_of([START] * len(COLORS), COLORS, rules)
    off_the_start = moves.track_of([START + 1] * len(COLORS), COLORS, rules)
    found = []
    for card in dict.fromkeys(deck_of(rules)):
        found += moves.moves_of_card(off_the_start, card, rules)
        if not moves.turtles_allowed(at_the_start, card, rules):
            found.append(Move(card, discard=True))  # B6
    return tuple(move for move in MOVES if move in found)


def turtle_moved(track: Track, move: Move, rules: Rules, hand: Sequence[Card]) -> Color | None:
    """The turtle that a move from this hand moves, or None for a discard.

    Raises IllegalMove if the rules forbid the move.
    """
    card = move.card
    if moves.finished(track):
        raise IllegalMove(problems.GAME_OVER, "R14")
    if not copies_of(card, rules):
        cause = messages.NOT_IN_DECK(rules=rules, card=name_of(card))
        raise IllegalMove(cause, rule_for("deck", rules))
    if card not in hand:
        raise IllegalMove(messages.NOT_IN_HAND(card=name_of(card)), "R6")

    if move.discard:
        if "B6" not in rules_in_force(rules):
            raise IllegalMove(messages.NO_DISCARDS, "R6")
        for held in hand:
            if moves.turtles_allowed(track, held, rules):
                raise IllegalMove(messages.MUST_PLAY(card=name_of(held)), "B6")
        return None

    named = moves.turtles_named(track, card, rules)
    has_chosen = move.chosen is not None
    if has_chosen != moves.player_chooses(card, rules):
        cause = messages.NO_CHOICE if has_chosen else messages.MUST_CHOOSE
        rule = "B4" if card.kind == "any" else rule_for("last", rules)
        raise IllegalMove(cause(card=name_of(card), turtle=name_of(named[0])), rule)

    turtle = move.chosen or named[0]
    if turtle not in named:
        raise IllegalMove(messages.NOT_REARMOST(turtle=name_of(turtle)), "B5")
    if turtle not in moves.turtles_allowed(track, card, rules):
        raise IllegalMove(messages.BACK_FROM_START(turtle=name_of(turtle)), "B3")
    return turtle


def after(track: Track, move: Move, rules: Rules) -> Track:
    """Make a move on a track, whoever holds the card."""
    turtle = turtle_moved(track, move, rules, hand=[move.card])
    if turtle is None:
        return track
    return moves.move_turtle(track, turtle, move.card.steps, rules)

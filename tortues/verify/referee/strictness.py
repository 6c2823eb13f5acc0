"""``strict=True``: a game must raise an exception for an illegal move, and stay as it was."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from tortues.common.errors import IllegalMove
from tortues.common.messages import quoted
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import COLORS, Card, Move, Track
from tortues.race.values.rules import Rules, deck_of
from tortues.verify import messages
from tortues.verify.referee.faults import Violation
from tortues.verify.referee.followed_game import Crashed, Display
from tortues.verify.referee.moves import why_illegal
from tortues.verify.referee.python_game import PythonGame


def check_refusal(
    move: object,
    error: IllegalMove,
    play: Callable[[Any], object],
    state: Callable[[], Mapping[str, object]],
) -> str:
    """Offer one illegal move. Returns the id of the rule that forbids it, or raises `Violation`."""
    before = state()
    try:
        play(move)
    except Crashed:
        for name, value in state().items():
            if value != before[name]:
                explanation = messages.CHANGED_BY_ILLEGAL(
                    move=quoted(str(move)), name=name, cause=error.text
                )
                raise Violation([error.rule], explanation, illegal_move=move) from None
        return error.rule
    explanation = messages.NO_EXCEPTION(move=quoted(str(move)), cause=error.text)
    raise Violation([error.rule], explanation, illegal_move=move)


def forbidden_moves(
    track: Track, hand: Sequence[Card], rules: Rules
) -> Iterator[tuple[Move, IllegalMove]]:
    """One move for each rule that forbids some here, and each kind of card."""
    candidates = []
    absent = [card for card in deck_of(rules) if card not in hand]
    for card in dict.fromkeys([*hand, *absent[:1], *absent[-1:]]):
        candidates += reference.moves_of_card(track, card, rules)
        if card in hand and card.color:
            candidates.append(Move(card))
        elif card in hand:
            allowed = reference.turtles_allowed(track, card, rules)
            candidates += [Move(card, turtle) for turtle in COLORS if turtle not in allowed]
        if card in hand and rules.back == "illegal":
            candidates.append(Move(card, discard=True))
    offered = set()
    for move in candidates:
        error = why_illegal(move, track, hand, rules)
        if error and (error.rule, move.card.kind) not in offered:
            offered.add((error.rule, move.card.kind))
            yield move, error


def offer_illegal_moves(
    game: PythonGame,
    rules: Rules,
    skipped: Collection[str],
    display: Display,
    track: Track,
    seat: int,
) -> list[str]:
    """The referee's `ExtraCheck`."""
    if bool(display.winners) != reference.finished(track) or display.current not in (None, seat):
        return []  # a fault that is already known
    return [
        check_refusal(move, error, game.play, lambda: vars(game.display()))
        for move, error in forbidden_moves(track, display.hands[seat], rules)
        if error.rule not in skipped
    ]

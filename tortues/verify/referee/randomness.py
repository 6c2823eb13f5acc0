"""Whether the deals and draws of many games are random."""

from collections.abc import Callable, Iterable

from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, card_order
from tortues.race.values.rules import Rules
from tortues.verify.chance import Outcome, judge_outcomes
from tortues.verify.observations import Deal, Observations
from tortues.verify.referee.faults import FUNCTION
from tortues.verify.referee.following import GameRecord
from tortues.verify.tally import Tally

DRAWS_FROM_DISCARDS_NEEDED = 25
"""About one card in five from a fresh deck could not have come from the discards."""


def observe(record: GameRecord, seen: Observations) -> None:
    """Add what one game dealt and drew, whatever went wrong later."""
    if record.start is None or not record.turtles:
        return
    first_seat = next(iter(record.turtles))  # another than 0 breaks only R3
    players, cards = record.plan.players, record.cards
    start_stack = tuple(COLORS.index(turtle) for turtle in record.start[0])
    seen.add_start_stack(start_stack)
    first_hand = tuple(sorted(map(card_order, cards.dealt_hands.get(first_seat, ()))))
    seen.add_deal(players, Deal(first_hand, COLORS.index(record.turtles[first_seat]), start_stack))
    for seat in record.turtles.keys() & range(players):
        seen.add_turtle(players, seat, COLORS.index(record.turtles[seat]))
    for seat in cards.dealt_hands.keys() & range(players):
        seen.add_hands(seat, [[card_order(card) for card in cards.dealt_hands[seat]]])
    seen.add_cards_seen(map(card_order, cards.first_pile.seen.elements()))
    for draw, card in cards.seen_draws:
        # If the discards were not shuffled, draw n is the n-th card from one of their ends. So
        # cut n cards off both ends, and see whether it is then the first or the last.
        middle = draw.pile.cards[draw.number : len(draw.pile.cards) - draw.number]
        if draw.pile.is_reshuffled and middle:
            seen.add_reshuffle(card_order(card), list(map(card_order, middle)))


def judge_randomness(
    seen: Observations, tally: Tally, rules: Rules, is_seeded_by_clock: Callable[[], bool]
) -> None:
    """Fail the rules whose outcomes never vary, or never occur."""
    deck_rule = rule_for("deck", rules)
    if not seen.has_enough_deals():
        tally.mark_blocked(["R3", "R4", "R6", "R7", deck_rule])
        return

    def judge(rule: str, outcomes: Iterable[Outcome]) -> None:
        judge_outcomes(tally, rule, outcomes, FUNCTION, is_seeded_by_clock)

    first_hand = list(seen.other_first_hand_outcomes())
    first_turtle = list(seen.other_first_turtle_outcomes())
    start_stack = list(seen.other_start_stack_outcomes())
    judge("R6", first_hand)
    if not any(outcome.seen for outcome in (*first_hand, *first_turtle, *start_stack)):
        tally.mark_blocked(["R3", "R4", "R7", deck_rule])  # an unseeded generator hides them
        return
    judge("R3", [*first_turtle, *seen.turtle_outcomes()])
    judge("R4", [*start_stack, *seen.start_height_outcomes()])

    reshuffles = list(seen.reshuffle_outcomes())
    judge("R7", reshuffles)
    is_shuffled = reshuffles and all(outcome.seen for outcome in reshuffles)
    if not is_shuffled or tally.verdicts["R7"].right < DRAWS_FROM_DISCARDS_NEEDED:
        tally.mark_blocked(["R7"])

    cards = list(seen.card_outcomes())
    if not tally.is_broken("R6"):
        judge(deck_rule, cards)
    elif not all(outcome.seen for outcome in cards):  # a pile that is not shuffled hides some
        tally.mark_blocked([deck_rule])
    if not tally.is_broken(deck_rule):
        judge("R6", seen.hand_outcomes())

"""Whether the deals and draws of many games are random."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from math import comb

from tortues.common.messages import Text
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, STEPS, card_order
from tortues.race.values.rules import MAX_PLAYERS, Rules, deck_of
from tortues.verify.chance import Outcome, judge_outcomes
from tortues.verify.messages import dealing
from tortues.verify.observations import Deal, Observations
from tortues.verify.referee.faults import FUNCTION
from tortues.verify.referee.game_record import GameRecord
from tortues.verify.tally import Tally

DRAWS_FROM_DISCARDS_NEEDED = 25
"""About one card in five from a fresh deck could not have come from the discards."""


def _observe(record: GameRecord, seen: Observations) -> None:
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


def _turtles_against_the_start(records: Sequence[GameRecord]) -> Iterator[Outcome]:
    """A player's turtle must not depend on the stack on the start."""
    heights: dict[int, Counter[int]] = defaultdict(Counter)  # by seat
    for record in records:
        if record.start is None:
            continue
        for seat in record.turtles.keys() & range(record.plan.players):
            heights[seat][record.start[0].index(record.turtles[seat])] += 1
    for seat, seen in sorted(heights.items()):
        for height in range(len(COLORS)):
            names = {"player": dealing.PLAYERS[seat], "place": height + 1}
            at_height = Outcome(
                dealing.AT_HEIGHT(**names), seen[height], seen.total(), 1 / len(COLORS)
            )
            yield from _and_its_opposite(at_height, dealing.NOT_AT_HEIGHT(**names))


def _hands_against_turtles(records: Sequence[GameRecord], rules: Rules) -> Iterator[Outcome]:
    """A player's hand must not depend on their turtle."""
    hands: Counter[int] = Counter()
    holding: Counter[tuple[int, int]] = Counter()  # by seat and steps
    for record in records:
        for seat in (
            record.cards.dealt_hands.keys() & record.turtles.keys() & set(range(MAX_PLAYERS))
        ):
            hands[seat] += 1
            own = (
                card
                for card in record.cards.dealt_hands[seat]
                if card.color is record.turtles[seat]
            )
            holding.update({(seat, card.steps) for card in own})
    deck = len(deck_of(rules))
    for seat, steps in product(sorted(hands), STEPS):
        if copies := rules.deck[f"color{steps:+}"]:
            probability = 1 - comb(deck - copies, rules.hand) / comb(deck, rules.hand)
            names = {"player": dealing.PLAYERS[seat], "steps": f"{steps:+}"}
            held = Outcome(
                dealing.OWN_CARD(**names), holding[seat, steps], hands[seat], probability
            )
            yield from _and_its_opposite(held, dealing.NO_OWN_CARD(**names))


def _and_its_opposite(outcome: Outcome, description: Text) -> Iterator[Outcome]:
    if outcome.probability < 1:
        yield Outcome(
            description, outcome.trials - outcome.seen, outcome.trials, 1 - outcome.probability
        )
    yield outcome


def judge_randomness(
    records: Sequence[GameRecord],
    tally: Tally,
    rules: Rules,
    is_seeded_by_clock: Callable[[], bool],
    seeding_advice: Text,
) -> None:
    """Fail the rules whose outcomes never vary, or never occur."""
    seen = Observations(rules, seeding_advice)
    for record in records:
        _observe(record, seen)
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
    if rules.start == "stack" and not tally.is_broken("R4"):
        judge("R3", _turtles_against_the_start(records))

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
        if not tally.is_broken("R3"):
            judge("R6", _hands_against_turtles(records, rules))

"""The test of chance: over many games, every outcome that a fair game would show must occur.

An outcome that never occurs breaks its rule if a fair game would miss it with a probability under
e**-21. Fewer than a thousand outcomes are judged, so false alarms are rarer than one in a million.
An outcome that is only too rare or too frequent gets a remark.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from math import comb, prod
from typing import NamedTuple

from tortues.common.messages import Text, joined, number
from tortues.common.remark import Remark
from tortues.race.reference.engine import in_order
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, STEPS, Card, Color, Stack, name_of
from tortues.race.values.rules import Rules, deck_of
from tortues.verify import messages
from tortues.verify.referee.following import GameRecord
from tortues.verify.report import Story, Wording
from tortues.verify.tally import Tally

_LOG_OF_THE_RISK = -21

# A bias gets a remark only if it passes all three of these.
_BIAS_MIN_EXPECTED = 30
_BIAS_MIN_DEVIATIONS = 6
_BIAS_MIN_SHARE = 0.15


def trials_needed(probability: float, choices: int = 1) -> int:
    """After how many trials an outcome of this probability must have occurred.

    If the outcome was picked after the trials, `choices` says among how many.
    """
    if probability >= 1:
        return 1
    return math.ceil((_LOG_OF_THE_RISK - math.log(choices)) / math.log1p(-probability))


DEALS_PER_TABLE = trials_needed(1 / len(COLORS))
"""After so many deals for one number of players, a seat must have owned every turtle."""


class Outcome(NamedTuple):
    """Something that can happen, such as "seat 0 is dealt a red+2", and how often it did."""

    description: Text
    seen: int
    trials: int
    probability: float  # in one trial of a fair game
    if_it_never_occurs: Text = messages.NEVER
    choices: int = 1  # as for `trials_needed`

    @property
    def expected(self) -> float:
        return self.trials * self.probability

    @property
    def never_occurs(self) -> bool:
        return self.seen == 0 and self.trials >= trials_needed(self.probability, self.choices)

    @property
    def bias(self) -> float:
        """The gap between `seen` and `expected`, as a share of `expected`.

        It is 0 if the gap is small, or if luck could explain it.
        """
        if self.expected < _BIAS_MIN_EXPECTED:
            return 0
        gap = abs(self.seen - self.expected)
        deviation = math.sqrt(self.expected)
        if gap <= _BIAS_MIN_DEVIATIONS * deviation or gap <= _BIAS_MIN_SHARE * self.expected:
            return 0
        return gap / self.expected


def judge_outcomes(
    tally: Tally,
    rule: str,
    outcomes: Iterable[Outcome],
    function: str,
    is_seeded_by_clock: Callable[[], bool],
) -> None:
    """Fail `rule` if an outcome never occurs, or else add a remark about the worst bias.

    :param function: the name of the function that the report blames.
    :param is_seeded_by_clock: asked before failing, since such a program may be fair in real play.
    """
    if rule not in tally.wanted or tally.is_broken(rule):
        return
    outcomes = list(outcomes)
    absent = [outcome for outcome in outcomes if outcome.never_occurs]
    if not absent:
        worst = max(outcomes, key=lambda outcome: outcome.bias, default=None)
        if worst and worst.bias > 0:
            remark = messages.BIASED(
                what=worst.description, seen=number(worst.seen), expected=number(worst.expected)
            )
            tally.remarks.append(Remark(remark))
    elif is_seeded_by_clock():
        tally.mark_unfinished([rule], messages.SEEDED_BY_CLOCK)
    else:
        sentence = absent[0].if_it_never_occurs(
            what=absent[0].description, trials=number(absent[0].trials)
        )
        tally.count_failures(rule, Story(function, (sentence,)), len(absent))


# What the deals and draws of many games must show, as the outcomes that `chance` judges.


DRAWS_FROM_DISCARDS_NEEDED = 25
"""About one card in five from a fresh deck could not have come from the discards."""

_ONE_TURTLE = 1 / len(COLORS)


def judge_randomness(
    records: Sequence[GameRecord],
    tally: Tally,
    rules: Rules,
    wording: Wording,
    is_seeded_by_clock: Callable[[], bool],
) -> None:
    """Fail the rules of which an outcome never occurs."""
    deck_rule = rule_for("deck", rules)
    deck = Counter(deck_of(rules))
    dealt = [record for record in records if record.turtles]
    deals_by_table = Counter(record.plan.players for record in dealt)
    if max(deals_by_table.values(), default=0) < DEALS_PER_TABLE:
        tally.mark_blocked(["R3", "R4", "R6", "R7", deck_rule])
        return
    if min(deals_by_table.values()) < DEALS_PER_TABLE:
        tally.mark_blocked(["R3"])

    def judge(rule: str, outcomes: Iterable[Outcome]) -> None:
        function = wording.drawing if rule == "R7" else wording.dealing
        judge_outcomes(tally, rule, outcomes, function, is_seeded_by_clock)

    judge("R6", _another_first_hand(dealt, deck, wording.seeding_advice))
    if len({(each.plan.players, *_first_sight(each)) for each in dealt}) == len(deals_by_table):
        hidden = ["R3", "R4", "R7", deck_rule]  # by a generator that gives one deal
        if is_seeded_by_clock():
            tally.mark_unfinished(hidden, messages.SEEDED_BY_CLOCK)
        else:
            tally.mark_blocked(hidden)
        return
    judge("R3", _turtles(dealt))
    if rules.start == "stack":
        stacks = [record.start[0] for record in dealt if record.start]
        judge("R4", _start_stacks(stacks))
        if not tally.is_broken("R4"):
            judge("R3", _turtles_against_the_start(dealt))

    reshuffles = list(_reshuffles(dealt))
    judge("R7", reshuffles)
    is_shuffled = reshuffles and all(outcome.seen for outcome in reshuffles)
    if not is_shuffled or tally.verdicts["R7"].right < DRAWS_FROM_DISCARDS_NEEDED:
        tally.mark_blocked(["R7"])

    if not any(record.shows_the_pile for record in dealt):  # else the deck itself was seen
        seen = (card for record in dealt for card in record.cards.first_pile.seen.elements())
        cards = list(_each_card(seen, deck, messages.CARD_SEEN))
        if not tally.is_broken("R6"):
            judge(deck_rule, cards)
        elif not all(outcome.seen for outcome in cards):  # a pile that is not shuffled hides some
            tally.mark_blocked([deck_rule])
    if not tally.is_broken(deck_rule):
        judge("R6", _hands(dealt, deck, rules.hand))
        draws = (pair for record in dealt for pair in record.cards.seen_draws)
        first_draws = (card for draw, card in draws if draw.turn == 1)
        judge("R6", _each_card(first_draws, deck, messages.CARD_DRAWN))
        if not tally.is_broken("R3"):
            judge("R6", _hands_against_turtles(dealt, rules))


def _first_sight(record: GameRecord) -> tuple[tuple[Card, ...], Color, object]:
    """The first hand and turtle that were shown, and the start."""
    seat, turtle = next(iter(record.turtles.items()))
    return tuple(in_order(record.cards.dealt_hands.get(seat, ()))), turtle, record.start


def _seats(record: GameRecord) -> list[int]:
    """Those that were shown, and that should exist."""
    return [seat for seat in record.turtles if 0 <= seat < record.plan.players]


def _another_first_hand(
    records: Sequence[GameRecord], deck: Counter[Card], advice: Text
) -> Iterator[Outcome]:
    """A generator with a fixed seed gives one deal for each number of players."""
    hands_by_table = defaultdict(list)
    for record in records:
        hand, _, _ = _first_sight(record)
        hands_by_table[record.plan.players].append(hand)
    seen = trials = 0
    expected = 0.0
    for first, *others in hands_by_table.values():
        ways = prod(comb(deck[card], held) for card, held in Counter(first).items())
        seen += len(others) - others.count(first)
        trials += len(others)
        expected += len(others) * (1 - ways / max(comb(deck.total(), len(first)), 1))
    if expected > 0:
        never = messages.NEVER_CHANGES(
            part=messages.FIRST_HAND, trials=number(trials), advice=advice
        )
        yield Outcome(messages.HAND_CHANGES, seen, trials, expected / trials, never)


def _turtles(records: Sequence[GameRecord]) -> Iterator[Outcome]:
    """Each turtle, for each seat at each size of table."""
    owned: dict[tuple[int, int], Counter[Color]] = defaultdict(Counter)
    for record in records:
        for seat in _seats(record):
            owned[record.plan.players, seat][record.turtles[seat]] += 1
    for (players, seat), seen in sorted(owned.items()):
        for turtle in COLORS:
            names = {"player": messages.PLAYERS[seat], "players": players, "name": name_of(turtle)}
            yield Outcome(messages.TURTLE_GIVEN(**names), seen[turtle], seen.total(), _ONE_TURTLE)


def _start_stacks(stacks: Sequence[Stack]) -> Iterator[Outcome]:
    """Each turtle at each height. Then, as one outcome, the orders that never came."""
    for height in range(len(COLORS)):
        seen = Counter(stack[height] for stack in stacks)
        for turtle in COLORS:
            description = messages.START_HEIGHT(name=name_of(turtle), place=height + 1)
            yield Outcome(description, seen[turtle], len(stacks), _ONE_TURTLE)
    orders = set(permutations(COLORS))
    if stacks and (absent := orders.difference(stacks)):
        example = joined(map(name_of, min(absent)))
        description = messages.START_ORDERS(count=len(absent), orders=len(orders), stack=example)
        choices = comb(len(orders), len(absent))
        yield Outcome(description, 0, len(stacks), len(absent) / len(orders), choices=choices)


def _turtles_against_the_start(records: Sequence[GameRecord]) -> Iterator[Outcome]:
    """A player's turtle must not depend on the stack on the start."""
    heights: dict[int, Counter[int]] = defaultdict(Counter)  # by seat
    for record in records:
        if record.start:
            for seat in _seats(record):
                heights[seat][record.start[0].index(record.turtles[seat])] += 1
    for seat, seen in sorted(heights.items()):
        for height in range(len(COLORS)):
            names = {"player": messages.PLAYERS[seat], "place": height + 1}
            at_height = Outcome(
                messages.AT_HEIGHT(**names), seen[height], seen.total(), _ONE_TURTLE
            )
            yield from _and_its_opposite(at_height, messages.NOT_AT_HEIGHT(**names))


def _each_card(cards: Iterable[Card], deck: Counter[Card], message: Text) -> Iterator[Outcome]:
    seen = Counter(cards)
    for card, copies in deck.items():
        yield Outcome(message(card=name_of(card)), seen[card], seen.total(), copies / deck.total())


def _dealt_hands(records: Sequence[GameRecord]) -> dict[int, list[tuple[Color, set[Card]]]]:
    """By seat, the turtle and the cards of each deal."""
    by_seat = defaultdict(list)
    for record in records:
        for seat in _seats(record):
            if hand := record.cards.dealt_hands.get(seat):
                by_seat[seat].append((record.turtles[seat], set(hand)))
    return dict(sorted(by_seat.items()))


def _chance_to_hold(copies: int, deck_size: int, hand_size: int) -> float:
    return 1 - comb(deck_size - copies, hand_size) / comb(deck_size, hand_size)


def _hands(records: Sequence[GameRecord], deck: Counter[Card], size: int) -> Iterator[Outcome]:
    """Each card, in the hand that each seat is dealt."""
    for seat, deals in _dealt_hands(records).items():
        seen = Counter(card for _, hand in deals for card in hand)
        for card, copies in deck.items():
            description = messages.CARD_DEALT(player=messages.PLAYERS[seat], card=name_of(card))
            probability = _chance_to_hold(copies, deck.total(), size)
            yield Outcome(description, seen[card], len(deals), probability)


def _hands_against_turtles(records: Sequence[GameRecord], rules: Rules) -> Iterator[Outcome]:
    """A player's hand must not depend on their turtle."""
    for seat, deals in _dealt_hands(records).items():
        seen = Counter(
            card.steps for turtle, hand in deals for card in hand if card.color is turtle
        )
        for steps in STEPS:
            if copies := rules.deck[f"color{steps:+}"]:
                probability = _chance_to_hold(copies, len(deck_of(rules)), rules.hand)
                names = {"player": messages.PLAYERS[seat], "steps": f"{steps:+}"}
                held = Outcome(messages.OWN_CARD(**names), seen[steps], len(deals), probability)
                yield from _and_its_opposite(held, messages.NO_OWN_CARD(**names))


def _and_its_opposite(outcome: Outcome, description: Text) -> Iterator[Outcome]:
    if outcome.probability < 1:
        missed = outcome.trials - outcome.seen
        yield Outcome(description, missed, outcome.trials, 1 - outcome.probability)
    yield outcome


def _reshuffles(records: Sequence[GameRecord]) -> Iterator[Outcome]:
    """If the discards are not shuffled, draw n is always the n-th card from one of their ends."""
    draws = []
    for record in records:
        for draw, card in record.cards.seen_draws:
            middle = draw.pile.cards[draw.number : len(draw.pile.cards) - draw.number]
            if draw.pile.is_reshuffled and middle:
                draws.append((card, middle))
    for end, description in (
        (0, messages.NOT_THE_FIRST_PLAYED),
        (-1, messages.NOT_THE_LAST_PLAYED),
    ):
        seen = sum(card != middle[end] for card, middle in draws)
        expected = sum(1 - middle.count(middle[end]) / len(middle) for _, middle in draws)
        if expected > 0:
            probability = expected / len(draws)
            yield Outcome(description, seen, len(draws), probability, messages.NOT_SHUFFLED)

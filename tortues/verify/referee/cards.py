"""The check of the cards: hands, discards and the pile.

The referee does not see a draw when it is made. It sees the card later, when that player's hand
is next shown. But it knows what each pile held when it was made: the first is the whole deck, and
each later one is the discards (R7). So every card that turns up is taken out of the count of the
pile that it came from, and a count below zero is a fault.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tortues.common.messages import Text, joined
from tortues.race.reference.engine import in_order
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import Card, name_of
from tortues.race.values.rules import Rules, deck_of
from tortues.verify import messages
from tortues.verify.referee.faults import Violation, cards_in_words
from tortues.verify.referee.followed_game import Display

_FEW_CARDS = 10


@dataclass
class Pile:
    """A pile, from when it is made until it is empty."""

    cards: Sequence[Card]  # at first; discards are in the order in which they were played
    is_reshuffled: bool
    draws_made: int = 0
    seen: Counter[Card] = field(default_factory=Counter)  # the cards known to have been drawn


@dataclass(frozen=True)
class Draw:
    """The card that replaced one that was played."""

    pile: Pile
    number: int  # among the draws from that pile, from 0
    played: Card
    turn: int


class CardTracker:
    """Follows the cards of one game. After a fault it judges hands, but no longer counts."""

    def __init__(self, rules: Rules, players: int, name_of_seat: Callable[[int], Text]) -> None:
        self._rules = rules
        self._deck_rule = rule_for("deck", rules)
        self._name_of_seat = name_of_seat
        self.first_pile = Pile(deck_of(rules), is_reshuffled=False, draws_made=players * rules.hand)
        self._pile = self.first_pile
        self._discards: list[Card] = []
        self._known_hands: dict[int, list[Card]] = {}
        self._unseen_draws: dict[int, Draw] = {}
        self._can_count = True
        self.reshuffles = 0

        self.received: list[Card] = []  # every card dealt or drawn, even after a fault
        self.dealt_hands: dict[int, Sequence[Card]] = {}
        self.seen_draws: list[tuple[Draw, Card]] = []

    @property
    def has_reshuffled(self) -> bool:
        return self._pile.is_reshuffled

    @property
    def is_pile_empty(self) -> bool:
        return self._pile.draws_made >= len(self._pile.cards)

    def play(self, seat: int, card: Card, turn: int) -> None:
        """Record that a seat plays a card of the hand that it last showed, and draws."""
        self._known_hands[seat].remove(card)
        self._discards.append(card)
        if self.is_pile_empty:  # R7
            self._pile = Pile(self._discards, is_reshuffled=True)
            self._discards = []
            self.reshuffles += 1
        self._unseen_draws[seat] = Draw(self._pile, self._pile.draws_made, card, turn)
        self._pile.draws_made += 1

    def check(self, display: Display) -> set[str]:
        """Returns the ids of the rules that its cards have followed, or raises `Violation`."""
        followed: set[str] = set()
        try:
            for seat, hand in display.hands.items():
                followed.update(self._check_hand(seat, hand))
            if display.discards is not None and self._can_count:
                self._check_discards(display.discards)
            if display.pile is not None and self._can_count:
                self._check_pile(display.pile)
        except Violation:
            self._can_count = False
            raise
        finally:
            for seat, hand in display.hands.items():
                self._known_hands[seat] = list(hand)
                self._unseen_draws.pop(seat, None)
        return followed

    def _check_hand(self, seat: int, hand: Sequence[Card]) -> tuple[str, ...]:
        if seat not in self._known_hands:
            return self._check_dealt_hand(seat, hand)
        if seat in self._unseen_draws:
            return self._check_hand_after_draw(seat, hand, self._unseen_draws[seat])
        self._check_hand_is_unchanged(seat, hand)
        return ()

    def _check_hand_is_unchanged(self, seat: int, hand: Sequence[Card]) -> None:
        known = self._known_hands[seat]
        if hand != known and in_order(hand) != in_order(known):
            explanation = messages.HAND_CHANGED(
                player=self._name_of_seat(seat),
                before=cards_in_words(known),
                hand=cards_in_words(hand),
            )
            raise Violation(self._suspects_of_this_turn(), explanation)

    def _check_dealt_hand(self, seat: int, hand: Sequence[Card]) -> tuple[str, ...]:
        self.dealt_hands[seat] = hand
        self.received += hand
        if len(hand) != self._rules.hand:
            explanation = messages.HAND_SIZE(
                player=self._name_of_seat(seat), hand=cards_in_words(hand), size=self._rules.hand
            )
            raise Violation(["R6"], explanation)
        for card in hand:
            self._take(card, self.first_pile, seat)
        return ("R6",)

    def _check_hand_after_draw(
        self, seat: int, hand: Sequence[Card], draw: Draw
    ) -> tuple[str, ...]:
        kept = self._known_hands[seat]
        new_cards = list((Counter(hand) - Counter(kept)).elements())
        if len(hand) != len(kept) + 1 or len(new_cards) != 1:
            explanation = messages.WRONG_HAND(
                player=self._name_of_seat(seat),
                card=name_of(draw.played),
                turn=draw.turn,
                kept=cards_in_words(kept),
                hand=cards_in_words(hand),
            )
            raise Violation(["R7", "R6"] if draw.pile.is_reshuffled else ["R6"], explanation)
        self.received += new_cards
        if not self._can_count:
            return ("R6",)
        [drawn] = new_cards
        self.seen_draws.append((draw, drawn))
        self._take(drawn, draw.pile, seat)
        return ("R7",) if draw.pile.is_reshuffled else (self._deck_rule, "R6")

    def _take(self, card: Card, pile: Pile, seat: int) -> None:
        if not self._can_count:
            return
        pile.seen[card] += 1
        copies = pile.cards.count(card)
        if pile.seen[card] <= copies:
            return
        player = self._name_of_seat(seat)
        if pile.is_reshuffled:
            explanation = messages.NOT_IN_NEW_PILE(player=player, card=name_of(card), copies=copies)
            raise Violation(["R7", self._deck_rule, "R6"], explanation)
        self._refuse_cards_that_stay()
        explanation = messages.TOO_MANY_COPIES(player=player, card=name_of(card), copies=copies)
        raise Violation([self._deck_rule, "R6"], self._or_a_card_is_lacking(explanation))

    def _refuse_cards_that_stay(self) -> None:
        """A card that never leaves the hand seems to be drawn again each time."""
        if self.seen_draws and all(drawn == draw.played for draw, drawn in self.seen_draws):
            raise Violation(["R6", self._deck_rule], messages.CARD_STAYS)

    def _or_a_card_is_lacking(self, explanation: Text) -> Text:
        """Near the end of the first pile, it adds the other possible cause."""
        unseen = list((Counter(self.first_pile.cards) - self.first_pile.seen).elements())
        if self.has_reshuffled or not 0 < len(unseen) <= _FEW_CARDS:
            return explanation
        return joined([explanation, messages.DECK_MAY_LACK(cards=cards_in_words(unseen))], " ")

    def _check_discards(self, shown: Sequence[Card]) -> None:
        if shown != self._discards and in_order(shown) != in_order(self._discards):
            explanation = _difference(messages.THE_DISCARDS, self._discards, shown)
            were_emptied = not shown and len(self._discards) > 1
            if were_emptied and len(self._pile.cards) - self._pile.draws_made < _FEW_CARDS:
                explanation = self._or_a_card_is_lacking(messages.RESHUFFLES_EARLY)
                raise Violation([self._deck_rule, "R7"], explanation)
            raise Violation(self._suspects_of_this_turn(), explanation)

    def _check_pile(self, shown: Sequence[Card]) -> None:
        """Every hand must have been checked first."""
        if in_order([*shown, *self._pile.seen.elements()]) == in_order(self._pile.cards):
            return
        expected = list((Counter(self._pile.cards) - self._pile.seen).elements())
        suspects = self._suspects_of_this_turn()
        if not self.seen_draws:
            suspects = (self._deck_rule, "R6")
        elif not self.has_reshuffled and len(shown) > len(expected):
            self._refuse_cards_that_stay()
            suspects = (self._deck_rule,)
        raise Violation(suspects, _difference(messages.THE_PILE, expected, shown))

    def _suspects_of_this_turn(self) -> tuple[str, ...]:
        has_just_reshuffled = self.has_reshuffled and self._pile.draws_made == 1
        return ("R7",) if has_just_reshuffled else ("R6",)


def _difference(place: Text, expected: Sequence[Card], shown: Sequence[Card]) -> Text:
    """A sentence that lists the cards that a place has too many of, and those that it lacks."""
    extra = Counter(shown) - Counter(expected)
    missing = Counter(expected) - Counter(shown)
    return messages.WRONG_CARDS(
        place=place,
        shown=len(shown),
        expected=len(expected),
        extra=cards_in_words(in_order(extra.elements())),
        missing=cards_in_words(in_order(missing.elements())),
    )

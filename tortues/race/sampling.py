"""Draw at random what one seat cannot see: the other players' turtles and hands."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

from tortues.common.errors import TortuesError
from tortues.common.messages import problems
from tortues.common.rng import Generator, below, splitmix
from tortues.race import messages
from tortues.race.position import as_items
from tortues.race.reference import moves as reference
from tortues.race.reference.engine import Cards, State, in_order
from tortues.race.values.pieces import COLORS, Card, Color, Track, name_of
from tortues.race.values.rules import Rules, as_rules, deck_of
from tortues.race.view import BaseView

T = TypeVar("T")

KnownTurtles = Sequence[Color | None]
"""Each seat's turtle, or None where it is unknown."""

_SAMPLING_STREAM = 3  # as in tt_sample. It keeps these draws apart from those of the new game.


def known_turtles(view: BaseView, given: object = None) -> KnownTurtles:
    """The viewer's turtle, together with any that a user has `given` to `RaceView.sample`."""
    turtles = [None] * view.players if given is None else as_items(given)
    if len(turtles) != view.players:
        raise TortuesError(problems.COUNT_DIFFERS(found=len(turtles), wanted=view.players))
    known = [None if turtle is None else Color(turtle) for turtle in turtles]
    if known[view.seat] not in (None, view.turtle):
        raise TortuesError(
            messages.WRONG_TURTLE_FOR_SEAT(seat=view.seat, turtle=name_of(view.turtle))
        )
    known[view.seat] = view.turtle
    for turtle in known:
        if turtle is not None and known.count(turtle) > 1:
            raise TortuesError(messages.TURTLE_SHARED(turtle=name_of(turtle)))
    return known


CardSet = frozenset[Card] | None
"""The cards that an unseen card may be. None stands for every card."""


class Clues(NamedTuple):
    """Some turns, which rule out some hands, and what was known before them."""

    first_seat: int
    first_discards: Cards
    first_hands: Sequence[Sequence[CardSet]]
    played: Sequence[Card]
    whole_hand_in: Sequence[CardSet]  # for each turn that was a discard, the unplayable cards


def clues_in(view: BaseView) -> Clues | None:
    """Those of the turns from the one that last made a new pile (R7).

    Until then, and until a card is discarded (B6), there are none: every way to deal the unseen
    cards to the other players is equally likely.
    """
    played = view._cards_played()
    since_reshuffle = len(played) % view._turns_per_pile()
    if since_reshuffle == len(played):
        if not view._drawing and not any(move.discard for move in view._moves):
            return None
        return clues_from(view, first_turn=0)
    return clues_from(view, first_turn=len(view._moves) - since_reshuffle - 1)


def clues_from(view: BaseView, first_turn: int) -> Clues:
    rules, moves = as_rules(view.rules), view._moves
    first_seat = (view._next_seat() - len(moves)) % view.players
    whole_hand_in = [
        _unplayable(view.history[turn].board.squares, rules) if move.discard else None
        for turn, move in enumerate(moves)
    ]
    hands: list[list[CardSet]] = [[None] * rules.hand for _ in range(view.players)]
    for turn in range(first_turn if any(whole_hand_in[:first_turn]) else 0):
        seat = (first_seat + turn) % view.players
        hands[seat] = _after_playing(moves[turn].card, hands[seat], whole_hand_in[turn])

    played = view._cards_played()
    before = len(view._opening.discards) + first_turn
    return Clues(
        first_seat=(first_seat + first_turn) % view.players,
        first_discards=played[before - before % view._turns_per_pile() : before],
        first_hands=hands,
        played=played[before:],
        whole_hand_in=whole_hand_in[first_turn:],
    )


def _after_playing(card: Card, hand: list[CardSet], whole_hand_in: CardSet) -> list[CardSet]:
    """What is sure of a hand, oldest card first: the most constrained card may be the one gone."""
    hand = [_both(may_be, whole_hand_in) for may_be in hand]
    hand.remove(next(may_be for may_be in hand if may_be is None or card in may_be))
    return [*hand, None]


def _both(one: CardSet, other: CardSet) -> CardSet:
    if one is None or other is None:
        return one if other is None else other
    return one & other


def sample_state(view: BaseView, seed: int, known: KnownTurtles, clues: Clues | None) -> State:
    """A state that fits the view. ``tt_sample`` gives the same one."""
    rules = as_rules(view.rules)
    rng = Generator(splitmix(seed, _SAMPLING_STREAM))

    unowned = [turtle for turtle in COLORS if turtle not in known]
    turtles = tuple(turtle or _take(unowned, rng) for turtle in known)
    if clues is None:
        hands = _dealt_hands(view, rules, rng)
    else:
        guess = None
        while guess is None:
            guess = guess_cards(rng, rules, clues, view.seat, hand=view.hand)
        hands = tuple(map(in_order, guess.hands))

    current = view.current
    if view._drawing:  # the guessed hands include that draw, so the turn is over
        current = (current + 1) % view.players
    return State(view.board.squares, turtles, hands, view.discards, current)


def _take(items: list[T], rng: Generator) -> T:
    """Remove an item at random, and put the last item in its place, as ``tt_sample`` does."""
    place = below(rng.word(), len(items))
    items[place], items[-1] = items[-1], items[place]
    return items.pop()


def _dealt_hands(view: BaseView, rules: Rules, rng: Generator) -> tuple[Cards, ...]:
    """Deal the other players' hands from the unseen cards."""
    seen = Counter(view.hand + view.discards)
    unseen = list((Counter(deck_of(rules)) - seen).elements())
    hands = []
    for seat in range(view.players):
        if seat == view.seat:
            hands.append(view.hand)
        else:
            hands.append(in_order(_take(unseen, rng) for _ in range(rules.hand)))
    return tuple(hands)


# Guess the cards that a seat never saw, so that everything it did see could have happened.
#
# Most of the time any unseen cards would do. But a discard shows a hand with no playable card
# (B6), and when the pile runs out (R7) all the unseen cards are known to be in hands. So the search
# follows the game move by move: a drawn card stays unknown until it is matched to a card played.
#
# Draws are numbered in order: a hand for each seat, then one after each move.


_MAX_DEAD_ENDS = 100  # a race that has gone through many piles can have too many to try
_MIN_BACKTRACK = 8  # matches undone after a dead end
_CERTAIN = 4096  # chances are whole numbers, so that C gets the same ones


class Guess(NamedTuple):
    draws: list[Card]  # the card of each draw
    hands: list[list[Card]]  # each seat's, after the last turn


class _UnknownCard(NamedTuple):
    """A card in a hand, not yet identified."""

    draw: int
    pile: Counter[Card]  # the cards of the pile it came from that are not yet matched to a draw
    may_be: CardSet


_Hand = tuple[_UnknownCard, ...]


class _Reveal(NamedTuple):
    """A seat shows one of its cards."""

    seat: int
    card: Card
    whole_hand_in: CardSet = None  # for a discard, the unplayable cards
    replacement: _UnknownCard | None = None  # the card that the seat then draws


class _Match(NamedTuple):
    """A decision of the search: this unknown card is that card."""

    unknown: _UnknownCard
    card: Card
    seat: int
    hand_before: _Hand
    hand_after: _Hand


def guess_cards(
    rng: Generator,
    rules: Rules,
    clues: Clues,
    seat: int,
    *,
    hand: Cards = (),
    known_draws: Mapping[int, Card] = {},
) -> Guess | None:
    """Guess every draw, given the seat's present `hand` or some `known_draws`.

    `known_draws` maps the number of a draw to its card.

    Returns None if the search gives up. Another call may then succeed.
    """
    players = len(clues.first_hands)
    piles = _pile_of_each_draw(rules, players, clues)
    may_be = [*(each for hand in clues.first_hands for each in hand), *[None] * len(clues.played)]
    unknowns = [_UnknownCard(draw, pile, may_be[draw]) for draw, pile in enumerate(piles)]
    for draw, card in known_draws.items():
        piles[draw][card] -= 1
        unknowns[draw] = _UnknownCard(draw, Counter([card]), None)

    dealt = players * rules.hand
    hands = [tuple(unknowns[first : first + rules.hand]) for first in range(0, dealt, rules.hand)]
    reveals = [
        _Reveal((clues.first_seat + turn) % players, card, clues.whole_hand_in[turn], drawn)
        for turn, (card, drawn) in enumerate(zip(clues.played, unknowns[dealt:], strict=True))
    ]
    reveals += [_Reveal(seat, card) for card in hand]

    guess = _search(rng, hands, reveals)
    if guess is not None:
        guess.hands[seat] += hand  # the search took these cards out, as if they had been played
    return guess


@lru_cache(256)
def _unplayable(track: Track, rules: Rules) -> frozenset[Card]:
    cards = frozenset(deck_of(rules))
    return frozenset(card for card in cards if not reference.turtles_allowed(track, card, rules))


def _pile_of_each_draw(rules: Rules, players: int, clues: Clues) -> list[Counter[Card]]:
    """What each pile held when it was made is public. The draws of a pile share one counter."""
    discards = Counter(clues.first_discards)
    pile = Counter(deck_of(rules)) - discards
    piles = [pile] * (players * rules.hand)
    cards_left = pile.total() - len(piles)
    for card in clues.played:
        discards[card] += 1
        if cards_left == 0:  # R7
            pile = discards
            discards = Counter()
            cards_left = pile.total()
        piles.append(pile)
        cards_left -= 1
    return piles


def _search(rng: Generator, hands: list[_Hand], reveals: Sequence[_Reveal]) -> Guess | None:
    """Match each reveal to an unknown card, then fill in the rest. Backtrack from a dead end."""
    matches: list[_Match] = []
    for _ in range(_MAX_DEAD_ENDS):
        for reveal in reveals[len(matches) :]:
            match = _choose_match(rng, hands[reveal.seat], reveal)
            if match is None:
                break
            matches.append(match)
            match.unknown.pile[match.card] -= 1
            hands[match.seat] = match.hand_after

        if len(matches) == len(reveals):
            guess = _complete(rng, hands, matches)
            if guess is not None:
                return guess

        # The mistake is usually recent, but may be anywhere: hence a heavy-tailed distribution.
        steps_back = _MIN_BACKTRACK * 256 // (1 + below(rng.word(), 256))
        for _ in range(min(steps_back, len(matches))):
            match = matches.pop()
            match.unknown.pile[match.card] += 1
            hands[match.seat] = match.hand_before
    return None


def _choose_match(rng: Generator, hand: _Hand, reveal: _Reveal) -> _Match | None:
    """Choose which card of the hand was revealed, or return None if none of them can be."""
    kept = list(hand)
    if reveal.whole_hand_in is not None:
        kept = [each._replace(may_be=_both(each.may_be, reveal.whole_hand_in)) for each in hand]
    totals = list(accumulate(_chance(unknown, reveal.card) for unknown in kept))
    if totals[-1] == 0:
        return None
    place = bisect(totals, rng.word() * totals[-1] >> 32)
    shown = kept.pop(place)
    if reveal.replacement is not None:
        kept.insert(place, reveal.replacement)
    return _Match(shown, reveal.card, reveal.seat, hand_before=hand, hand_after=tuple(kept))


def _chance(unknown: _UnknownCard, card: Card) -> int:
    """The chance that an unknown card is this card, out of `_CERTAIN`."""
    _, pile, may_be = unknown
    if pile[card] == 0 or (may_be is not None and card not in may_be):
        return 0
    fitting = pile.total() if may_be is None else sum(map(pile.__getitem__, may_be))
    return _CERTAIN * pile[card] // fitting


def _complete(rng: Generator, hands: list[_Hand], matches: list[_Match]) -> Guess | None:
    """Choose the cards that were never shown, first those that a discard has constrained."""
    cards = {match.unknown.draw: match.card for match in matches}
    piles: dict[int, list[Card]] = {}  # a copy of each pile, by the id of its counter
    never_shown = [unknown for hand in hands for unknown in hand]
    for draw, counts, may_be in sorted(never_shown, key=lambda unknown: unknown.may_be is None):
        if id(counts) not in piles:
            piles[id(counts)] = list(in_order(counts.elements()))
        pile = piles[id(counts)]
        fitting = pile if may_be is None else [card for card in pile if card in may_be]
        if not fitting:
            return None
        cards[draw] = rng.pick(fitting)
        pile.remove(cards[draw])
    return Guess(
        draws=[cards[draw] for draw in range(len(cards))],
        hands=[[cards[unknown.draw] for unknown in hand] for hand in hands],
    )

"""Draw at random what one seat cannot see: the other players' turtles and hands."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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
from tortues.race.view import BaseView, RaceTurn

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


def hands_are_uniform(view: BaseView) -> bool:
    """Whether every way to deal the unseen cards to the other players is equally likely.

    That is true until a card is discarded (B6) or the pile runs out (R7).
    """
    if view._drawing or any(move.discard for move in view._moves):
        return False
    return len(view.discards) == len(view._cards_played())


def sample_state(view: BaseView, seed: int, known: KnownTurtles) -> State:
    """A state that fits the view. If `hands_are_uniform`, ``tt_sample`` gives the same one."""
    rules = as_rules(view.rules)
    rng = Generator(splitmix(seed, _SAMPLING_STREAM))

    unowned = [turtle for turtle in COLORS if turtle not in known]
    turtles = tuple(turtle or _take(unowned, rng) for turtle in known)
    if hands_are_uniform(view):
        hands = _dealt_hands(view, rules, rng)
    else:
        hands = _guessed_hands(view, rules, random.Random(seed))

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


def _guessed_hands(view: BaseView, rules: Rules, rng: random.Random) -> tuple[Cards, ...]:
    """Search for hands with which the moves so far could have been played."""
    discards, turns = _since_reshuffle(view, rules)
    guess = None
    while guess is None:
        guess = guess_cards(rng, rules, view.players, discards, turns, view.seat, hand=view.hand)
    return tuple(in_order(hand) for hand in guess.hands)


def _since_reshuffle(view: BaseView, rules: Rules) -> tuple[Cards, tuple[RaceTurn, ...]]:
    """The discards before the turn that last made a new pile, and the turns from then on."""
    history = view.history
    reshuffle = len(history) - len(view.discards) - 1
    if reshuffle < 0:  # the first pile is still in use
        return view._opening.discards, history
    played = view._cards_played()[: len(view._opening.discards) + reshuffle]
    not_in_hands = len(deck_of(rules)) - view.players * rules.hand
    return played[-not_in_hands:], history[reshuffle:]


# Guess the cards that a seat never saw, so that everything it did see could have happened.
#
# Most of the time any unseen cards would do. But a discard shows a hand with no playable card
# (B6), and when the pile runs out (R7) all the unseen cards are known to be in hands. So the search
# follows the game move by move: a drawn card stays unknown until it is matched to a card played.
#
# Draws are numbered in order: a hand for each seat, then one after each move.


_MAX_DEAD_ENDS = 100  # a race that has gone through many piles can have too many to try
_MIN_BACKTRACK = 8  # matches undone after a dead end


class Guess(NamedTuple):
    draws: list[Card]  # the card of each draw
    hands: list[list[Card]]  # each seat's, after the last turn


class _UnknownCard(NamedTuple):
    """A card in a hand, not yet identified."""

    draw: int
    pile: Counter[Card]  # the cards of the pile it came from that are not yet matched to a draw
    may_be: frozenset[Card]


_Hand = tuple[_UnknownCard, ...]


class _Reveal(NamedTuple):
    """A seat shows one of its cards."""

    seat: int
    card: Card
    whole_hand_in: frozenset[Card] | None = None  # for a discard, the unplayable cards
    replacement: _UnknownCard | None = None  # the card that the seat then draws


class _Match(NamedTuple):
    """A decision of the search: this unknown card is that card."""

    unknown: _UnknownCard
    card: Card
    seat: int
    hand_before: _Hand
    hand_after: _Hand


def guess_cards(
    rng: random.Random,
    rules: Rules,
    players: int,
    first_discards: Cards,
    turns: Sequence[RaceTurn],
    seat: int,
    *,
    hand: Cards = (),
    known_draws: Mapping[int, Card] = {},
) -> Guess | None:
    """Guess every draw, given the seat's present `hand` or some `known_draws`.

    `first_discards` are the cards that were discarded before the first of `turns`. `known_draws`
    maps the number of a draw to its card.

    Returns None if the search gives up. Another call may then succeed.
    """
    every_card = frozenset(deck_of(rules))
    piles = _pile_of_each_draw(rules, players, first_discards, turns)
    unknowns = [_UnknownCard(draw, pile, every_card) for draw, pile in enumerate(piles)]
    for draw, card in known_draws.items():
        piles[draw][card] -= 1
        unknowns[draw] = _UnknownCard(draw, Counter([card]), every_card)

    dealt = players * rules.hand
    hands = [tuple(unknowns[first : first + rules.hand]) for first in range(0, dealt, rules.hand)]
    reveals = []
    for turn, drawn in zip(turns, unknowns[dealt:], strict=True):
        unplayable = _unplayable(turn.board.squares, rules) if turn.move.discard else None
        reveals.append(_Reveal(turn.seat, turn.move.card, unplayable, drawn))
    reveals += [_Reveal(seat, card) for card in hand]

    guess = _search(rng, hands, reveals)
    if guess is not None:
        guess.hands[seat] += hand  # the search took these cards out, as if they had been played
    return guess


def _unplayable(track: Track, rules: Rules) -> frozenset[Card]:
    cards = frozenset(deck_of(rules))
    return frozenset(card for card in cards if not reference.turtles_allowed(track, card, rules))


def _pile_of_each_draw(
    rules: Rules, players: int, first_discards: Cards, turns: Iterable[RaceTurn]
) -> list[Counter[Card]]:
    """What each pile held when it was made is public. The draws of a pile share one counter."""
    discards = Counter(first_discards)
    pile = Counter(deck_of(rules)) - discards
    piles = [pile] * (players * rules.hand)
    cards_left = pile.total() - len(piles)
    for turn in turns:
        discards[turn.move.card] += 1
        if cards_left == 0:  # R7
            pile = discards
            discards = Counter()
            cards_left = pile.total()
        piles.append(pile)
        cards_left -= 1
    return piles


def _search(rng: random.Random, hands: list[_Hand], reveals: Sequence[_Reveal]) -> Guess | None:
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
        steps_back = int(_MIN_BACKTRACK * rng.paretovariate(1))
        for _ in range(min(steps_back, len(matches))):
            match = matches.pop()
            match.unknown.pile[match.card] += 1
            hands[match.seat] = match.hand_before
    return None


def _choose_match(rng: random.Random, hand: _Hand, reveal: _Reveal) -> _Match | None:
    """Choose which card of the hand was revealed, or return None if none of them can be."""
    candidates = list(hand)
    if reveal.whole_hand_in is not None:
        candidates = [
            unknown._replace(may_be=unknown.may_be & reveal.whole_hand_in) for unknown in hand
        ]
    weights = [_probability(unknown, reveal.card) for unknown in candidates]
    if not any(weights):
        return None
    (shown,) = rng.choices(candidates, weights)
    kept = [unknown for unknown in candidates if unknown is not shown]
    if reveal.replacement is not None:
        kept.append(reveal.replacement)
    return _Match(shown, reveal.card, reveal.seat, hand_before=hand, hand_after=tuple(kept))


def _probability(unknown: _UnknownCard, card: Card) -> float:
    """The probability that an unknown card is this card."""
    if card not in unknown.may_be or unknown.pile[card] == 0:
        return 0
    return unknown.pile[card] / sum(map(unknown.pile.__getitem__, unknown.may_be))


def _complete(rng: random.Random, hands: list[_Hand], matches: list[_Match]) -> Guess | None:
    """Choose the cards that were never shown, the most constrained first."""
    cards = {match.unknown.draw: match.card for match in matches}
    piles: dict[int, list[Card]] = {}  # a copy of each pile, by the id of its counter
    never_shown = [unknown for hand in hands for unknown in hand]
    for unknown in sorted(never_shown, key=lambda unknown: len(unknown.may_be)):
        if id(unknown.pile) not in piles:
            piles[id(unknown.pile)] = list(unknown.pile.elements())
        pile = piles[id(unknown.pile)]
        fitting = [place for place, card in enumerate(pile) if card in unknown.may_be]
        if not fitting:
            return None
        cards[unknown.draw] = pile.pop(rng.choice(fitting))
    return Guess(
        draws=[cards[draw] for draw in range(len(cards))],
        hands=[[cards[unknown.draw] for unknown in hand] for hand in hands],
    )

"""Guess the cards that a seat never saw, so that all it did see could have happened.

Most of the time any unseen cards would do. But a discard shows a hand with no playable card
(B6), and when the pile runs out (R7) all the unseen cards are known to be in hands. So the guess
follows the game move by move: a draw is blank until a play shows what it must have been.

Draws are numbered in order: a hand for each seat, then one after each move.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tortues.race.reference import moves as reference
from tortues.race.reference.engine import Cards
from tortues.race.values.pieces import Card, Move, Track
from tortues.race.values.rules import Rules, deck_of

Play = tuple[int, Move, Track]  # who played, what, and the track after it

_PATIENCE = 100  # dead ends; a game that stalls through many piles can have no end of them


class Blank(NamedTuple):
    """A card in a hand, not yet identified."""

    draw: int
    pile: Counter[Card]  # the cards of the pile it came from that no draw accounts for yet
    may_be: frozenset[Card]


class Reveal(NamedTuple):
    """A seat shows one of its cards."""

    seat: int
    card: Card
    whole_hand_in: frozenset[Card] | None
    replacement: Blank | None


Hands = tuple[tuple[Blank, ...], ...]


class Guess(NamedTuple):
    draws: list[Card]
    hands: list[list[Card]]


def guess_cards(
    rng: random.Random,
    rules: Rules,
    players: int,
    first_discards: Cards,
    plays: Sequence[Play],
    seat: int,
    *,
    hand: Cards = (),
    known_draws: Mapping[int, Card] = {},
) -> Guess | None:
    """Guess every draw, given the seat's present `hand` or some `known_draws`, or give up."""
    cards = frozenset(deck_of(rules))
    piles = _pile_of_each_draw(rules, players, first_discards, plays)
    blanks = [Blank(draw, pile, cards) for draw, pile in enumerate(piles)]
    for draw, card in known_draws.items():
        piles[draw][card] -= 1
        blanks[draw] = Blank(draw, Counter([card]), cards)

    dealt = players * rules.hand
    hands = tuple(
        tuple(blanks[first : first + rules.hand]) for first in range(0, dealt, rules.hand)
    )
    reveals = [
        Reveal(player, move.card, _unplayable(track, rules) if move.discard else None, drawn)
        for (player, move, track), drawn in zip(plays, blanks[dealt:], strict=True)
    ]
    reveals += [Reveal(seat, card, None, None) for card in hand]
    solution = _search(rng, hands, reveals)
    if solution is None:
        return None

    found, held = solution
    draws = [found[draw] for draw in range(len(blanks))]
    guess = Guess(draws, [[found[blank.draw] for blank in own] for own in held])
    guess.hands[seat] += hand
    return guess


def _unplayable(track: Track, rules: Rules) -> frozenset[Card]:
    cards = frozenset(deck_of(rules))
    return frozenset(card for card in cards if not reference.turtles_allowed(track, card, rules))


def _pile_of_each_draw(
    rules: Rules, players: int, first_discards: Cards, plays: Iterable[Play]
) -> list[Counter[Card]]:
    """What each pile held when it was made is public. Its draws share one counter."""
    discards = Counter(first_discards)
    pile = Counter(deck_of(rules)) - discards
    piles = [pile] * (players * rules.hand)
    left = pile.total() - len(piles)
    for _, move, _ in plays:
        discards[move.card] += 1
        if left == 0:
            pile, discards, left = discards, Counter(), discards.total()
        piles.append(pile)
        left -= 1
    return piles


def _search(
    rng: random.Random, hands: Hands, reveals: Sequence[Reveal]
) -> tuple[dict[int, Card], Hands] | None:
    """Match each reveal to a blank, and fill in the rest. From a dead end, go back at random."""
    trail: list[tuple[Hands, Blank, Card]] = []
    for _ in range(_PATIENCE):
        while len(trail) < len(reveals):
            reveal = reveals[len(trail)]
            step = _match(rng, hands[reveal.seat], reveal)
            if step is None:
                break
            blank, hand = step
            blank.pile[reveal.card] -= 1
            trail.append((hands, blank, reveal.card))
            hands = (*hands[: reveal.seat], hand, *hands[reveal.seat + 1 :])
        else:
            rest = _fill(rng, [blank for hand in hands for blank in hand])
            if rest is not None:
                return rest | {blank.draw: card for _, blank, card in trail}, hands
        # The mistake is usually recent, but may be anywhere.
        for _ in range(min(len(trail), int(8 * rng.paretovariate(1)))):
            hands, blank, card = trail.pop()
            blank.pile[card] += 1
    return None


def _match(
    rng: random.Random, hand: Sequence[Blank], reveal: Reveal
) -> tuple[Blank, tuple[Blank, ...]] | None:
    """The blank that the card was, and the hand after it has gone."""
    if reveal.whole_hand_in is not None:
        hand = [blank._replace(may_be=blank.may_be & reveal.whole_hand_in) for blank in hand]
    card = reveal.card
    chances = [
        blank.pile[card] / sum(map(blank.pile.__getitem__, blank.may_be))
        if card in blank.may_be and blank.pile[card]
        else 0
        for blank in hand
    ]
    if not any(chances):
        return None
    (shown,) = rng.choices(hand, chances)
    kept = [blank for blank in hand if blank is not shown]
    return shown, (*kept, reveal.replacement) if reveal.replacement else tuple(kept)


def _fill(rng: random.Random, blanks: Iterable[Blank]) -> dict[int, Card] | None:
    """A card for each blank that was never shown, the most constrained first."""
    piles: dict[int, list[Card]] = {}
    found = {}
    for blank in sorted(blanks, key=lambda blank: len(blank.may_be)):
        if id(blank.pile) not in piles:
            piles[id(blank.pile)] = list(blank.pile.elements())
        pile = piles[id(blank.pile)]
        fitting = [place for place, card in enumerate(pile) if card in blank.may_be]
        if not fitting:
            return None
        found[blank.draw] = pile.pop(rng.choice(fitting))
    return found

"""The islands' built-in bots: `random`, `greedy` and `expert`."""

from bisect import bisect
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tortues.common.rng import below, leftover
from tortues.islands import sea
from tortues.islands.game import IslandsView
from tortues.islands.pieces import ANIMALS, Animal, Ask, IslandsMove, Landed, Roll, question
from tortues.islands.view import Holders, possible_holders

_BLUFF = 0.1  # how much less likely a player is to aim at an island whose card it holds
_TAKE_FROM_LEADER = 0.1  # what each card in a rival's hand adds to the value of taking one


class _Question(NamedTuple):
    """Whom to ask for an animal. Questions sort by their value."""

    value: float  # in proportion to the probability of a yes, and higher against a leader
    rival: int


def random(view: IslandsView, rng: Random) -> IslandsMove:
    """A legal move at random."""
    moves = view.legal_moves()
    return moves[below(rng.getrandbits(32), len(moves))]


def greedy(view: IslandsView, rng: Random) -> IslandsMove:
    """Aim at a card that is not in the hand, and ask a rival at random. It ignores the history."""
    word = rng.getrandbits(32)
    if view.touched:
        lacking = _lacking(view.touched, view.hand) or view.touched
        rivals = _rivals_with_cards(view.hand_sizes, view.seat)
        rival = rivals[below(leftover(word, len(lacking)), len(rivals))]
        return question(lacking[below(word, len(lacking))], rival)
    # At random, since the easiest island's card may lie in the box for good.
    targets, totals = _targets(view.hand, view.disc)
    animal = targets[bisect(totals, word / 2**32 * totals[-1])]
    return Landed([animal]) if view._manual_rolls else sea.aim(animal)


@cache
def _lacking(animals: tuple[Animal, ...], hand: tuple[Animal, ...]) -> list[Animal]:
    return [animal for animal in animals if animal not in hand]


@cache
def _rivals_with_cards(hand_sizes: tuple[int, ...], own_seat: int) -> list[int]:
    return [seat for seat, size in enumerate(hand_sizes) if size and seat != own_seat]


@cache
def _targets(hand: tuple[Animal, ...], disc: Animal | None) -> tuple[list[Animal], list[float]]:
    """The islands worth aiming at, and the running total of the chances to hit them."""
    lacking = [animal for animal in ANIMALS if animal not in hand and animal is not disc]
    return lacking, list(accumulate(map(sea.chance_to_hit, lacking)))


def expert(view: IslandsView, rng: Random) -> IslandsMove:
    """Deduce who holds what, and make the roll or the question most likely to win a card."""
    questions = _best_questions(view)

    def value_of(animal: Animal) -> float:
        return questions[animal].value

    def expected_value(roll: Roll) -> float:
        return sum(
            probability * max(map(value_of, touched), default=0)
            for touched, probability in sea.outcomes(roll).items()
        )

    if view.touched:
        animal = max(view.touched, key=value_of)
        return Ask(animal, questions[animal].rival)
    if view._manual_rolls:
        return Landed([max(ANIMALS, key=value_of)])
    return max(sea.useful_rolls(), key=expected_value)


def _best_questions(view: IslandsView) -> dict[Animal, _Question]:
    """For each animal, the best rival to ask for it."""
    placements = possible_holders(view)
    weights = _likelihoods(placements, view)
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    questions = {}
    for index, animal in enumerate(ANIMALS):
        weight_at = [0.0] * (view.players + 1)  # each seat, then the box
        if animal is not view.disc:  # nobody may ask for that one
            for holders, weight in zip(placements, weights, strict=True):
                weight_at[holders[index]] += weight
        questions[animal] = max(
            _Question(weight_at[rival] * (1 + _TAKE_FROM_LEADER * view.hand_sizes[rival]), rival)
            for rival in rivals
        )
    return questions


def _likelihoods(placements: tuple[Holders, ...], view: IslandsView) -> list[float]:
    """A weight for each placement of the cards. People seldom aim at a card that they hold."""
    weights = [1.0] * len(placements)
    for seat, animal in _islands_aimed_at(view):
        index = ANIMALS.index(animal)
        for number, holders in enumerate(placements):
            if holders[index] == seat:
                weights[number] *= _BLUFF
    return weights


def _islands_aimed_at(view: IslandsView) -> set[tuple[int, Animal]]:
    """Each pair of a seat and an island at whose centre that seat has aimed."""
    island_at = {sea.aim(animal).target: animal for animal in ANIMALS}
    return {
        (turn.seat, island_at[turn.move.target])
        for turn in view.history
        if isinstance(turn.move, Roll) and turn.move.target in island_at
    }


BOTS = {"random": random, "greedy": greedy, "expert": expert}

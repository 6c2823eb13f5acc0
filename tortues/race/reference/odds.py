"""Each turtle's exact chance to rank first, when every turn plays a card of the deck at random."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.rng import Generator
from tortues.race import messages
from tortues.race.reference import moves
from tortues.race.reference.shapes import Shape, all_shapes, ranked_track, shape_of
from tortues.race.values.pieces import COLORS, Color, Track
from tortues.race.values.rules import START, Rules, deck_of

TABLES_KEPT = 4  # each may take megabytes
MAX_SWEEPS = 5000
_TOLERANCE = 1e-14
# Rules are refused unless this many random races end within this many turns in all.
_TRIAL_RACES = 4
_TRIAL_TURNS = 20_000


class _Outcome(NamedTuple):
    """One way that a turn can go."""

    probability: float
    next_odds: list[float]  # the next shape's row in the table that is being solved
    next_ranks: list[int]  # for each rank, the rank of that turtle after the turn


def odds(track: Track, rules: Rules) -> list[float]:
    """Each turtle's chance, in colour order."""
    by_rank = solved(rules)[shape_of(track)]
    ranking = moves.ranking(track, rules)
    return [by_rank[ranking.index(turtle)] for turtle in COLORS]


def endless(rules: Rules) -> TortuesError:
    """The error for rules under which races hardly ever end."""
    return TortuesError(messages.ENDLESS_RACES(rules=rules))


def check_races_end(rules: Rules) -> None:
    """Raise TortuesError if races last too long for their odds to be solved."""
    if not _trial_races_end(rules):
        raise endless(rules)


@lru_cache(256)
def _trial_races_end(rules: Rules) -> bool:
    """The seed is fixed, so a rule set is refused always or never."""
    rng = Generator(0)
    start = moves.track_of([START] * len(COLORS), COLORS, rules)
    track = start
    races = 0
    for _ in range(_TRIAL_TURNS):
        card = rng.pick(deck_of(rules))
        allowed = moves.turtles_allowed(track, card, rules)
        if allowed:
            track = moves.move_turtle(track, rng.pick(allowed), card.steps, rules)
        if moves.finished(track):
            track = start
            races += 1
            if races == _TRIAL_RACES:
                return True
    return False


def _outcomes(shape: Shape, rules: Rules, table: dict[Shape, list[float]]) -> list[_Outcome]:
    """Every way that a turn can go from this shape."""
    track = ranked_track(shape, rules)
    weights: dict[tuple[Color, int], float] = defaultdict(float)
    for card, copies in Counter(deck_of(rules)).items():
        allowed = moves.turtles_allowed(track, card, rules)
        for turtle in allowed:
            weights[turtle, card.steps] += copies / len(allowed)

    total = sum(weights.values())
    outcomes = []
    for (turtle, steps), weight in weights.items():
        after = moves.move_turtle(track, turtle, steps, rules)
        ranking = moves.ranking(after, rules)
        next_ranks = [ranking.index(color) for color in COLORS]
        outcomes.append(_Outcome(weight / total, table[shape_of(after)], next_ranks))
    return outcomes


@lru_cache(TABLES_KEPT)
def solved(rules: Rules) -> dict[Shape, list[float]]:
    """For each shape, the probability that the turtle of each rank ends the race first.

    The odds of a shape are the mean of the odds one turn later. The -1 cards can bring a shape
    back, so this sweeps over all the shapes, from the finish backwards, until nothing changes.
    """
    check_races_end(rules)
    table = {}
    unfinished = []
    for shape in all_shapes(rules):
        if max(shape) == rules.squares:
            table[shape] = [1.0, 0.0, 0.0, 0.0, 0.0]
        else:
            table[shape] = [0.2] * len(COLORS)  # a first guess
            unfinished.append(shape)
    outcomes = {shape: _outcomes(shape, rules, table) for shape in unfinished}

    for _ in range(MAX_SWEEPS):
        changes = [_update(table[shape], outcomes[shape]) for shape in unfinished]
        if max(changes) < _TOLERANCE:
            return table
    raise endless(rules)


def _update(row: list[float], outcomes: list[_Outcome]) -> float:
    """Set a shape's odds to the mean over its outcomes, and return the largest change."""
    change = 0.0
    for rank in range(len(COLORS)):
        mean = sum([way.probability * way.next_odds[way.next_ranks[rank]] for way in outcomes])
        change = max(change, abs(mean - row[rank]))
        row[rank] = mean
    return change

"""Each turtle's exact chance to rank first, when every turn plays a card of the deck at random."""

from collections import Counter, defaultdict
from functools import lru_cache

from tortues.common.bot_clock import bot_clock_paused
from tortues.common.errors import TortuesError
from tortues.common.messages import race_errors
from tortues.common.rng import Generator
from tortues.race.reference import moves
from tortues.race.reference.shapes import Shape, all_shapes, ranked_track, shape_of
from tortues.race.values.pieces import COLORS, Color, Track
from tortues.race.values.rules import START, Rules, deck_of

TABLES_KEPT = 4  # each may take megabytes
MAX_SWEEPS = 5000
_TRIAL_RACES, _TRIAL_TURNS = 4, 20_000


def odds(track: Track, rules: Rules) -> list[float]:
    """Each turtle's chance, in colour order."""
    by_rank, ranking = solved(rules)[shape_of(track)], moves.ranking(track, rules)
    return [by_rank[ranking.index(turtle)] for turtle in COLORS]


def endless(rules: Rules) -> TortuesError:
    return TortuesError(race_errors.ENDLESS_RACES(rules=rules))


def check_races_end(rules: Rules) -> None:
    if not _trial_races_end(rules):
        raise endless(rules)


@lru_cache(256)
def _trial_races_end(rules: Rules) -> bool:
    """The seed is fixed, so a rule set is refused always or never."""
    rng, races = Generator(0), 0
    track = start = moves.track_of([START] * len(COLORS), COLORS, rules)
    for _ in range(_TRIAL_TURNS):
        card = rng.pick(deck_of(rules))
        if allowed := moves.turtles_allowed(track, card, rules):
            track = moves.move_turtle(track, rng.pick(allowed), card.steps, rules)
        if moves.finished(track):
            track, races = start, races + 1
            if races == _TRIAL_RACES:
                return True
    return False


def _outcomes(shape: Shape, rules: Rules) -> list[tuple[float, Shape, list[int]]]:
    """Each way that a turn can go: its chance, the next shape, and each rank's next rank."""
    track = ranked_track(shape, rules)
    weights: dict[tuple[Color, int], float] = defaultdict(float)
    for card, copies in Counter(deck_of(rules)).items():
        allowed = moves.turtles_allowed(track, card, rules)
        for turtle in allowed:
            weights[turtle, card.steps] += copies / len(allowed)
    outcomes, total = [], sum(weights.values())
    for (turtle, steps), weight in weights.items():
        after = moves.move_turtle(track, turtle, steps, rules)
        ranks = list(map(moves.ranking(after, rules).index, COLORS))
        outcomes.append((weight / total, shape_of(after), ranks))
    return outcomes


@lru_cache(TABLES_KEPT)
@bot_clock_paused()
def solved(rules: Rules) -> dict[Shape, list[float]]:
    """The -1 cards make cycles, so sweep back from the finish until nothing changes."""
    check_races_end(rules)
    first = {
        shape: [1.0, 0.0, 0.0, 0.0, 0.0] if shape[0] == rules.squares else [0.2] * len(COLORS)
        for shape in all_shapes(rules)
    }
    turns = [
        (first[shape], [(p, first[after], ranks) for p, after, ranks in _outcomes(shape, rules)])
        for shape in first
        if shape[0] != rules.squares
    ]
    for _ in range(MAX_SWEEPS):
        change = 0.0
        for own, outcomes in turns:
            for rank in range(len(COLORS)):
                mean = sum([chance * after[ranks[rank]] for chance, after, ranks in outcomes])
                change = max(change, abs(mean - own[rank]))
                own[rank] = mean
        if change < 1e-14:
            return first
    raise endless(rules)

"""Each turtle's exact chance to rank first."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement

from tortues.errors import expected
from tortues.race import native
from tortues.race.board import Board
from tortues.race.reference import moves as reference
from tortues.race.reference.moves import Track
from tortues.race.values.pieces import COLORS, Color
from tortues.race.values.rules import DECKS, FINISH, START
from tortues.words import problems

Shape = tuple[int, ...]
"""The turtles' squares in rank order. Colours are interchangeable, so this is all that counts."""


def odds(board: Board | str) -> dict[Color, float]:
    """The exact probability that each turtle ranks first at the end.

    Every turn is taken to play a playable card drawn at random from a full deck, on a turtle
    chosen at random among those that it allows. A board given as text has course rules.
    """
    if isinstance(board, str):
        board = Board.parse(board)
    if not isinstance(board, Board):
        raise expected(problems.A_BOARD, board)
    solve = native.odds if native.BUILT else reference_odds
    return dict(zip(COLORS, solve(board.squares, board.rules), strict=True))


def reference_odds(track: Track, rules: str) -> list[float]:
    """The same without C, in colour order."""
    by_rank = _solved(rules)[shape_of(track)]
    return [by_rank[reference.ranking(track).index(turtle)] for turtle in COLORS]


def all_shapes() -> list[Shape]:
    """Every shape, the nearest to the finish first."""
    return list(combinations_with_replacement(range(FINISH, START - 1, -1), len(COLORS)))


def shape_of(track: Track) -> Shape:
    return tuple(reference.square_of(track, turtle) for turtle in reference.ranking(track))


def _outcomes(shape: Shape, rules: str) -> list[tuple[float, Shape, list[int]]]:
    """Each way that a turn can go: its chance, the next shape, and each rank's next rank."""
    track = reference.track_of(shape, COLORS)
    weights: dict[tuple[Color, int], float] = defaultdict(float)
    for card, copies in Counter(DECKS[rules]).items():
        allowed = reference.turtles_allowed(track, card, rules)
        for turtle in allowed:
            weights[turtle, card.steps] += copies / len(allowed)
    outcomes = []
    for (turtle, steps), weight in weights.items():
        after = reference.move_turtle(track, turtle, steps, rules)
        ranks = [reference.ranking(after).index(other) for other in COLORS]
        outcomes.append((weight / sum(weights.values()), shape_of(after), ranks))
    return outcomes


@cache
def _solved(rules: str) -> dict[Shape, list[float]]:
    """The -1 cards make cycles, so sweep back from the finish until nothing changes."""
    shapes = all_shapes()
    first = {shape: [float(shape[0] == FINISH), 0.0, 0.0, 0.0, 0.0] for shape in shapes}
    outcomes = {shape: _outcomes(shape, rules) for shape in shapes if shape[0] != FINISH}
    change = 1.0
    while change > 1e-14:
        change = 0.0
        for shape, turns in outcomes.items():
            for rank in range(len(COLORS)):
                mean = sum(chance * first[after][ranks[rank]] for chance, after, ranks in turns)
                change = max(change, abs(mean - first[shape][rank]))
                first[shape][rank] = mean
    return first

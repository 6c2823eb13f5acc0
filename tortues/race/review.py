"""The review of a race: the moves that lowered their player's chance to win the most.

Each move is judged from the view that its player had, in two steps:

1. One analysis picks the best move. The highest of several noisy estimates is too high on average,
   so these figures only choose which moves to measure.
2. New, independent analyses measure that move and the move played. Their spread gives the noise.
"""

import math
from collections.abc import Collection, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from tortues.common.rng import seed_of
from tortues.race import native
from tortues.race.analysis import analyse
from tortues.race.board import Board
from tortues.race.game import Race, RaceView
from tortues.race.reference.odds import check_races_end
from tortues.race.values.pieces import Move
from tortues.race.values.rules import as_rules

MAX_TURNS = 100  # only the last turns of a longer race are reviewed, to bound the time
_SHOWN_PER_SEAT = 3
_MEASURED_PER_SEAT = 4
_PLAYOUTS_TO_PICK = 2048
_MEASUREMENTS = 20
# One round of the search. `analyse` drops no move that early, so both play the same games.
_PLAYOUTS_PER_MEASUREMENT = 512
_STANDARD_ERRORS = 4  # noise alone gives a loss this large about once in 2,500 (Student's t)
_SMALLEST_LOSS = 0.02


class Mistake(NamedTuple):
    """A move and a better one, with the player's chance to win after each."""

    turn: int  # from 1
    seat: int
    played: Move
    played_chance: float
    best: Move
    best_chance: float
    board: Board  # before the move

    @property
    def loss(self) -> float:
        return self.best_chance - self.played_chance


class _Decision(NamedTuple):
    turn: int  # from 1
    view: RaceView
    played: Move


def require_review(rules: str, what: str) -> None:
    """Raise TortuesError if a race with these rules cannot be reviewed. `what` asked for it."""
    native.require(what)
    check_races_end(as_rules(rules))


def review(start: Race, moves: Sequence[Move], seats: Collection[int]) -> list[Mistake]:
    """The few worst mistakes of each of these seats, with the largest loss first.

    :param start: the race before its first move. It is not changed.
    :param moves: all the moves of the race.
    """
    decisions = _decisions(start, moves)
    mistakes = []
    for seat in seats:
        mistakes += _worst_mistakes([one for one in decisions if one.view.seat == seat])
    return _largest_loss_first(mistakes)


def _decisions(start: Race, moves: Sequence[Move]) -> list[_Decision]:
    """The turns on which the player had a choice."""
    game = start.copy()
    decisions = []
    for turn, move in enumerate(moves, 1):
        if turn > len(moves) - MAX_TURNS and len(game.legal_moves()) > 1:
            decisions.append(_Decision(turn, game.view(), move))
        game.play(move)
    return decisions


def _worst_mistakes(decisions: list[_Decision]) -> list[Mistake]:
    by_turn = {decision.turn: decision for decision in decisions}
    suspects = _largest_loss_first([_first_estimate(decision) for decision in decisions])
    mistakes = []
    for suspect in suspects[:_MEASURED_PER_SEAT]:
        if suspect.loss > 0:
            mistake = _measured(suspect, by_turn[suspect.turn].view)
            if mistake is not None:
                mistakes.append(mistake)
    return _largest_loss_first(mistakes)[:_SHOWN_PER_SEAT]


def _first_estimate(decision: _Decision) -> Mistake:
    turn, view, played = decision
    # No seed comes from the game's, so the review depends on nothing that the player could not see.
    found = analyse(view, playouts=_PLAYOUTS_TO_PICK, seed=turn)
    return Mistake(
        turn, view.seat, played, found.wins[played], found.best, found.wins[found.best], view.board
    )


def _measured(suspect: Mistake, view: RaceView) -> Mistake | None:
    """The same moves with unbiased chances, or None if the difference is within the noise."""
    played_chances = []
    best_chances = []
    for number in range(_MEASUREMENTS):
        seed = seed_of(suspect.turn, number)
        wins = analyse(view, playouts=_PLAYOUTS_PER_MEASUREMENT, seed=seed).wins
        played_chances.append(wins[suspect.played])
        best_chances.append(wins[suspect.best])

    losses = [best - played for best, played in zip(best_chances, played_chances, strict=True)]
    standard_error = stdev(losses) / math.sqrt(_MEASUREMENTS)
    if fmean(losses) < max(_SMALLEST_LOSS, _STANDARD_ERRORS * standard_error):
        return None
    return suspect._replace(played_chance=fmean(played_chances), best_chance=fmean(best_chances))


def _largest_loss_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: mistake.loss, reverse=True)

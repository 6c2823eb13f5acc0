"""`analyse`: estimates each legal move's chance of winning, by Monte Carlo playouts."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import Any, NamedTuple

from tortues.common.errors import TortuesError, as_list, one_of, whole_number, wrong_kind
from tortues.common.messages import problems
from tortues.common.pieces import ByPiece
from tortues.common.rng import checked_seed, seed_of
from tortues.race import native
from tortues.race.board import Board
from tortues.race.game import Race, RaceView
from tortues.race.native.search import ObservedMove, SearchResult, TurtleOwners
from tortues.race.reference.odds import check_races_end
from tortues.race.values.pieces import COLORS, Color, Move
from tortues.race.values.rules import as_rules

MAX_PLAYOUTS = 10**12
_DEFAULT_PLAYOUTS = 1000


@dataclass(frozen=True, slots=True)
class Analysis:
    """What `analyse` found.

    :ivar wins: for each legal move, the share of its playouts that the seat to move won.
    :ivar best: the move with the highest share. A tie is broken as by the bot ``greedy``.
    :ivar turtles: for each seat, the probability that it owns each turtle.
    :ivar playouts: how many times each move was played out. A clearly worse move may get fewer.
    """

    wins: ByPiece[Move, float] = field(hash=False)
    best: Move
    turtles: tuple[ByPiece[Color, float], ...] = field(hash=False)
    playouts: int
    _turns: int = field(repr=False, compare=False)  # in all the playouts


def analyse(
    view: RaceView,
    *,
    bots: Iterable[str] | None = None,
    playouts: int | None = None,
    seed: int | None = None,
) -> Analysis:
    """Estimate each legal move's chance of winning, by playing the game to its end many times.

    Each playout starts from a guess at the turtles and hands that the view hides.

    :param view: the view of the seat to move.
    :param bots: ``"random"`` or ``"greedy"`` for each seat, to play the rest of the game. The
        hidden cards are then drawn as by `RaceView.sample`. By default the expert's model infers
        each opponent's turtle, hand and style from its moves, and clearly worse moves are dropped.
    :param playouts: for each move. By default 1,000 with `bots`, and otherwise the expert's budget.
    :param seed: repeats the analysis; by default one from the system.
    :raises TortuesError: if it is not that seat's turn, or the C core was not built.

    >>> from tortues import Race
    >>> found = analyse(Race(2, seed=7).view(), bots=["greedy", "greedy"], playouts=500, seed=1)
    >>> found.wins[found.best] == max(found.wins.values())
    True
    """
    if not isinstance(view, RaceView):
        raise wrong_kind(problems.A_RACE_VIEW, view)
    moves = view.legal_moves()
    if not moves:
        raise TortuesError(problems.NOT_ITS_TURN)
    if playouts is not None:
        playouts = whole_number(playouts, "playouts", 1, MAX_PLAYOUTS)
    seed = checked_seed(seed)
    native.require("analyse")

    if bots is None:
        greedy = ["greedy"] * view.players
        result = native.search(view, greedy, seed, playouts, observed=_observed_moves(view))
    else:
        result = _search_with_bots(view, bots, seed, playouts or _DEFAULT_PLAYOUTS)

    seats = range(view.players)
    wins: Any = dict(zip(moves, result.win_rates, strict=True))
    turtles: Any = tuple(_turtle_probabilities(view, seat, result.assignments) for seat in seats)
    return Analysis(
        wins=wins,
        best=moves[result.best],
        turtles=turtles,
        playouts=result.playouts,
        _turns=result.turns,
    )


def _observed_moves(view: RaceView) -> list[ObservedMove]:
    """The history without its discards, which are forced and so show no preference."""
    observed = []
    board = view._opening.board
    for turn in view.history:
        if turn.turtle is not None:
            observed.append(ObservedMove(turn.seat, board.squares, turn.move.card, turn.turtle))
        board = turn.board
    return observed


def _search_with_bots(
    view: RaceView, bots: Iterable[str], seed: int, playouts: int
) -> SearchResult:
    names = [one_of(name, problems.BOT, ("random", "greedy")) for name in as_list(bots)]
    if len(names) != view.players:
        raise TortuesError(problems.BOT_COUNT(players=view.players, bots=len(names)))
    return native.search(view, names, seed, playouts)


def _turtle_probabilities(
    view: RaceView, seat: int, assignments: list[TurtleOwners]
) -> dict[Color, float]:
    """The probability that a seat owns each turtle, as far as the view's seat can tell."""
    probabilities = dict.fromkeys(COLORS, 0.0)
    if seat == view.seat:
        probabilities[view.turtle] = 1.0
    elif assignments:
        total = sum(assignment.weight for assignment in assignments)
        for assignment in assignments:
            probabilities[assignment.turtles[seat]] += assignment.weight / total
    else:
        others = [turtle for turtle in COLORS if turtle is not view.turtle]
        for turtle in others:
            probabilities[turtle] = 1 / len(others)
    return probabilities


# The review of a race: the moves that lowered their player's chance to win the most.
#
# Each move is judged from the view that its player had, in two steps:
#
# 1. One analysis picks the best move. The highest of several noisy estimates tends to be too high,
#    so these figures only choose which moves to measure.
# 2. New, independent analyses measure that move and the move played. Their spread gives the noise.


MAX_REVIEWED_TURNS = 100  # only the last turns of a longer race are reviewed, to bound the time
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
        if turn > len(moves) - MAX_REVIEWED_TURNS and len(game.legal_moves()) > 1:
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

"""`analyse`: estimates each legal move's chance of winning, by Monte Carlo playouts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import cast

from tortues.common.errors import TortuesError, as_list, one_of, whole_number, wrong_kind
from tortues.common.messages import problems
from tortues.common.rng import checked_seed, seed_of
from tortues.race import native
from tortues.race.game import RaceView
from tortues.race.native.search import ObservedMove, SearchResult, TurtleOwners
from tortues.race.values.pieces import COLORS, Color, Move

MAX_PLAYOUTS = 10**12
_DEFAULT_PLAYOUTS = 1000
_MAX_PYTHON_SAMPLES = 500  # they are slow to make, so further playouts reuse them


@dataclass(frozen=True, slots=True)
class Analysis:
    """What `analyse` found.

    :ivar wins: for each legal move, the share of its playouts that the seat to move won.
    :ivar best: the move with the highest share. A tie is broken as by the bot ``greedy``.
    :ivar turtles: for each seat, the probability that it owns each turtle.
    :ivar playouts: how many times each move was played out. A clearly worse move may get fewer.
    """

    wins: Mapping[Move, float] = field(hash=False)
    best: Move
    turtles: tuple[Mapping[Color, float], ...] = field(hash=False)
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
    :param bots: ``"random"`` or ``"greedy"`` for each seat, to play the rest of the game. Every
        hidden state that fits the view is then equally likely. By default the expert's model infers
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
    return Analysis(
        wins=dict(zip(moves, result.win_rates, strict=True)),
        best=moves[result.best],
        turtles=tuple(_turtle_probabilities(view, seat, result.assignments) for seat in seats),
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
    positions = None
    if view._in_c is None:  # the history rules out some hands, which only Python's sampler knows
        seeds = [seed_of(seed, n) for n in range(min(playouts, _MAX_PYTHON_SAMPLES))]
        samples = [view._sampled(one_seed, native.CEngine) for one_seed in seeds]
        positions = [cast(native.CEngine, sample._engine) for sample in samples]
    return native.search(view, names, seed, playouts, positions=positions)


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

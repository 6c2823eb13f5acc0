"""What each move is worth, by playing it out many times."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tortues.common.errors import TortuesError, as_list, one_of, whole_number, wrong_kind
from tortues.common.messages import problems
from tortues.common.rng import checked_seed, seed_of
from tortues.race import native
from tortues.race.game import RaceView
from tortues.race.sampling import known_turtles
from tortues.race.values.pieces import COLORS, Color, Move

MAX_PLAYOUTS = 10**12
_PLAYOUTS, _MAX_TURNS = 1000, 2000
_GUESSES = 500  # of the hands, where Python has to make them


@dataclass(frozen=True, slots=True)
class Analysis:
    """What `analyse` found.

    :ivar wins: for each legal move, the share of its playouts that the seat to move won.
    :ivar best: the first move with the highest share.
    :ivar turtles: for each seat, the chance that each turtle is theirs.
    :ivar playouts: how many a move got, unless it was dropped for being clearly worse.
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
    """Play each legal move out, in C, over guesses at all that the view hides.

    :param view: the view of the seat to move.
    :param bots: for each seat, ``"random"`` or ``"greedy"``, who play the rest; the secrets are
        then drawn evenly. By default the expert's model guesses each rival's turtle, hand and
        style from its moves, and stops playing out the moves that are clearly worse.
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
    if not (moves := view.legal_moves()):
        raise TortuesError(problems.NOT_ITS_TURN)
    wanted = 0 if playouts is None else whole_number(playouts, "playouts", 1, MAX_PLAYOUTS)
    seed = checked_seed(seed)
    native.require("analyse")
    in_c = native.view_in_c(view, known_turtles(view))

    if bots is None:
        boards = [view._opening.board, *(turn.board for turn in view.history)]
        seen = [
            (turn.seat, before.squares, turn.move.card, turn.turtle)
            for turn, before in zip(view.history, boards, strict=False)
            if turn.turtle
        ]
        plan = native.Plan(["greedy"] * view.players, view.rules, seed)
        found = native.search(plan, in_c, wanted, seen, view.rules)
    else:
        names = [one_of(name, problems.BOT, ("random", "greedy")) for name in as_list(bots)]
        if len(names) != view.players:
            raise TortuesError(problems.BOT_COUNT(players=view.players, bots=len(names)))
        wanted = wanted or _PLAYOUTS
        start = view._in_c or [
            view._sampled(seed_of(seed, n), native.Engine)._engine
            for n in range(min(wanted, _GUESSES))
        ]
        plan = native.Plan(names, view.rules, seed, start)
        plan.in_c.max_turns = _MAX_TURNS
        found = native.search(plan, in_c, wanted, None, view.rules)

    turtles = tuple(_chances(view, seat, found.seatings) for seat in range(view.players))
    wins = dict(zip(moves, found.wins, strict=True))
    return Analysis(wins, moves[found.best], turtles, found.playouts, found.turns)


def _chances(view: RaceView, seat: int, seatings: list[tuple[float, bytes]]) -> dict[Color, float]:
    if seat == view.seat:
        return {turtle: float(turtle is view.turtle) for turtle in COLORS}
    if not (total := sum(weight for weight, _ in seatings)):
        return {turtle: (turtle is not view.turtle) / (len(COLORS) - 1) for turtle in COLORS}
    chances = [0.0] * len(COLORS)
    for weight, turtles in seatings:
        chances[turtles[seat]] += weight / total
    return dict(zip(COLORS, chances, strict=True))

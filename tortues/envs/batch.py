"""Many races at once for a learner, and the numbers that it sees. It needs NumPy alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from tortues.arena.bots import NAMES
from tortues.arena.playing import MAX_TURNS
from tortues.common.errors import (
    IllegalMove,
    TortuesError,
    as_flag,
    as_list,
    needs_extra,
    one_of,
    whole_number,
    wrong_kind,
)
from tortues.common.machine import MEGABYTE, free_bytes
from tortues.common.messages import env_errors, number, problems
from tortues.common.rng import checked_seed, seed_of
from tortues.envs import _encoding
from tortues.race import native
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.native import batch_environment
from tortues.race.reference.legality import all_moves
from tortues.race.values.pieces import COLORS, Card, Move
from tortues.race.values.rules import Rules, as_rules

with needs_extra("gymnasium", __name__):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["RaceBatch", "RaceEncoding"]


class RaceEncoding:
    """A race's views as observations, and its moves as actions, so that a policy can be a bot.

    :param players: 2 to 5.
    :param rules: any `Rules`, or their text.
    :param relative: whether turtles are numbered from the observer's own and then by rank, with no
        slot for a card that the deck lacks. If not, all is as in the PettingZoo environment.
    :raises TortuesError: for a game that cannot be dealt.
    :ivar size: the length of an observation.
    :ivar actions: how many there are.
    :ivar fields: each field's slice of an observation.

    >>> from tortues import Race
    >>> encoding, view = RaceEncoding(2), Race(2, seed=7).view()
    >>> encoding.move(view, encoding.mask(view).argmax()) in view.legal_moves()
    True
    """

    def __init__(self, players: int, rules: Rules | str = "course", relative: bool = True) -> None:
        self._settings = settings = RACE.settings(players, rules)
        rules = as_rules(settings.rules)
        self._encode = _encoding.RaceEncoder(settings.players, rules, relative=as_flag(relative))
        self._moves = all_moves(rules)
        self._actions = {move: action for action, move in enumerate(self._moves)}
        self.size: int = self._encode.size
        self.actions: int = len(self._moves)
        starts = [*self._encode.starts.values(), self.size]
        slices = map(slice, starts, starts[1:])
        self.fields: dict[str, slice] = dict(zip(self._encode.starts, slices, strict=True))

    def _own(self, view: RaceView) -> RaceView:
        if not isinstance(view, RaceView):
            raise wrong_kind(problems.A_RACE_VIEW, view)
        if (view.players, view.rules) != (self._settings.players, self._settings.rules):
            own = {"players": self._settings.players, "rules": self._settings.rules}
            raise TortuesError(env_errors.OTHER_GAME(**own, seats=view.players, given=view.rules))
        return view

    def observe(self, view: RaceView) -> NDArray[np.int8]:
        """The observation of a view.

        :param view: any seat's.
        :raises TortuesError: for a view of another kind of game.
        """
        return np.frombuffer(self._encode(self._own(view)), np.int8)

    def mask(self, view: RaceView) -> NDArray[np.bool_]:
        """Whether each action is legal.

        :param view: any seat's. If it is not to move, none is.
        :raises TortuesError: for a view of another kind of game.
        """
        numbered = dict(zip(self._encode.order(self._own(view)), COLORS, strict=True))
        mask = np.zeros(self.actions, np.bool_)
        mask[[self._actions[_recoloured(move, numbered)] for move in view.legal_moves()]] = True
        return mask

    def move(self, view: RaceView, action: int | np.integer[Any]) -> Move:
        """The move that an action stands for, legal or not.

        :param view: the one that was observed.
        :param action: from 0 to ``actions - 1``.
        :raises TortuesError: for an action out of range, or a view of another kind of game.
        """
        move = self._moves[whole_number(action, env_errors.ACTION, 0, self.actions - 1)]
        return _recoloured(
            move, dict(zip(COLORS, self._encode.order(self._own(view)), strict=True))
        )


def _recoloured(move: Move, colours: Mapping[Any, Any]) -> Move:
    card = Card(move.card.kind, colours.get(move.card.color), move.card.steps)
    return Move(card, colours.get(move.chosen), move.discard)


class RaceBatch:
    """Races that C steps together. Each step fills the same arrays, with a row for each game.

    A game that ends is dealt again in the same step. Its rewards, flags and final observation are
    then the old game's, and the rest the new one's.

    :param games: how many.
    :param players: 2 to 5.
    :param rules: any `Rules`, or their text.
    :param opponents: a built-in bot's name for each other seat, in playing order after the
        learner's, which changes from game to game. With None, the learner plays every seat.
    :param seed: repeats all the deals; by default one from the system.
    :param relative: as for `RaceEncoding`.
    :param max_turns: a game is truncated there.
    :raises TortuesError: for a wrong value, or if the C core was not built.
    :ivar observations: ``int8``, for the seat to move.
    :ivar masks: ``bool``: whether each of its actions is legal.
    :ivar current: that seat.
    :ivar rewards: ``float32``, for each seat; with `opponents`, counted from the learner's.
    :ivar terminated: whether the game was won in this step.
    :ivar truncated: whether it was stopped at `max_turns`.
    :ivar final_observations: if either, what the seat that acted saw last; otherwise zeros.
    :ivar seeds: each game is ``Race(players, seeds[i], rules)``.
    :ivar encoding: its `RaceEncoding`.

    >>> batch = RaceBatch(8, players=2, opponents=["greedy"], seed=1)
    >>> batch.step(batch.masks.argmax(axis=1))
    >>> batch.observations.shape
    (8, 150)
    """

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    current: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: NDArray[np.int8]
    seeds: NDArray[np.uint64]

    def __init__(
        self,
        games: int,
        players: int = 2,
        rules: Rules | str = "course",
        opponents: Iterable[str] | None = None,
        seed: int | None = None,
        relative: bool = True,
        max_turns: int = MAX_TURNS,
    ) -> None:
        games = whole_number(games, problems.GAMES, 1, 2**31)
        self.encoding = encoding = RaceEncoding(players, rules, relative)
        self._opponents = checked_opponents(opponents, encoding)
        self._max_turns, seed = (
            whole_number(max_turns, "max_turns", 1, 2**32 - 1),
            checked_seed(seed),
        )
        native.require("RaceBatch")
        rows: dict[str, tuple[type, tuple[int, ...]]] = {
            **dict.fromkeys(("observations", "final_observations"), (np.int8, (encoding.size,))),
            **dict.fromkeys(("terminated", "truncated"), (np.bool_, ())),
            "masks": (np.bool_, (encoding.actions,)),
            "current": (np.int8, ()),
            "rewards": (np.float32, (encoding._settings.players,)),
            "seeds": (np.uint64, ()),
            **{
                n: (np.uint64, (size // 8,))
                for n, size in batch_environment.state_sizes(self._opponents).items()
            },
        }
        needed = games * sum(np.zeros(shape, kind).nbytes for kind, shape in rows.values())
        if needed > free_bytes():
            raise TortuesError(
                env_errors.TOO_LARGE(games=number(games), needed=number(needed // MEGABYTE))
            )
        self._arrays: dict[str, NDArray[Any]] = {
            name: np.zeros((games, *shape), kind) for name, (kind, shape) in rows.items()
        }
        self._bind()
        self.reset(seed)

    def _bind(self) -> None:
        settings, layout = self.encoding._settings, self.encoding._encode
        plan = native.Plan(
            ["random", *(self._opponents or ["random"] * (settings.players - 1))], settings.rules, 0
        )
        plan.in_c.max_turns = self._max_turns
        kind = {"relative": layout.relative, "has_opponents": bool(self._opponents)}
        self._environment = batch_environment.BatchEnvironment(
            plan, self._arrays, layout.cards, self.encoding._moves, **kind
        )
        vars(self).update({name: self._arrays[name] for name in RaceBatch.__annotations__})

    def reset(self, seed: int | None = None) -> None:
        """Deal every game again.

        :param seed: with none, each game goes on to its next deal.
        :raises TortuesError: for a seed out of range.
        """
        games = len(self._arrays["seeds"])
        if seed is not None:
            seed = checked_seed(seed)
            self._environment.start_series((game, seed_of(seed, game)) for game in range(games))
        self._environment.step(np.full(games, batch_environment.REDEAL, np.int64))

    def step(self, actions: ArrayLike) -> None:
        """Make one move in each game, and then the opponents'.

        :param actions: a whole number for each game.
        :raises IllegalMove: if one is not legal. No game has then moved.
        :raises TortuesError: for another shape or type.
        """
        checked = checked_actions(actions, games := len(self._arrays["seeds"]))
        if (game := self._environment.first_illegal(checked)) < games:
            legal = np.flatnonzero(self._arrays["masks"][game]).tolist()
            cause = env_errors.NOT_LEGAL(action=checked[game], legal=legal)
            raise IllegalMove(env_errors.IN_GAME(game=game, cause=cause), "R6")
        self._environment.step(checked)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_environment"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._arrays = {name: array.copy() for name, array in self._arrays.items()}
        self._bind()


def checked_opponents(opponents: object, encoding: RaceEncoding) -> tuple[str, ...]:
    if opponents is None:
        return ()
    names = tuple(one_of(name, problems.BOT, NAMES) for name in as_list(opponents))
    if len(names) != encoding._settings.players - 1:
        raise TortuesError(
            env_errors.OPPONENT_COUNT(players=encoding._settings.players, given=len(names))
        )
    for name in names:
        encoding._settings.require_bot(name)
    return names


def checked_actions(actions: Any, games: int) -> NDArray[np.int64]:
    try:
        given = np.asarray(actions)
    except ValueError:  # ragged
        given = np.asarray(actions, object)
    if given.shape != (games,):
        raise TortuesError(env_errors.WRONG_SHAPE(games=games, shape=given.shape))
    if given.dtype.kind not in "iu":
        raise TortuesError(env_errors.WRONG_TYPE(kind=given.dtype))
    return np.require(given, np.int64, ["C", "A"])

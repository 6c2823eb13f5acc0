"""The race as NumPy arrays, for reinforcement learning. NumPy is the only extra that it needs.

`RaceBatch` steps many games at once in C. `RaceEncoding` converts one game's views and moves to
and from the same numbers, so that a trained policy can play as a bot.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tortues.arena.bots import NAMES, BuiltInBot, looks_like_path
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
from tortues.common.game_type import Bot
from tortues.common.machine import MEGABYTE, free_bytes
from tortues.common.messages import number, problems
from tortues.common.rng import checked_seed, seed_of
from tortues.envs import _encoding
from tortues.envs import _messages as messages
from tortues.race import native
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.native import batch
from tortues.race.reference.legality import all_moves
from tortues.race.values.pieces import COLORS, Card, Color, Move
from tortues.race.values.rules import Rules, as_rules

with needs_extra("gymnasium", __name__):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["RaceBatch", "RaceEncoding"]


class RaceEncoding:
    """Converts a race's views to observations, and actions to moves, so a policy can be a bot.

    :param players: 2 to 5.
    :param rules: any `Rules`, or their text.
    :param relative: whether turtles are numbered from the observer's own and then by rank, with no
        slot for a card that the deck lacks. If false, the encoding is the PettingZoo environment's.
    :raises TortuesError: for a game that cannot be dealt.
    :ivar size: the length of an observation.
    :ivar actions: the number of actions.
    :ivar fields: each field's slice of an observation.

    >>> from tortues import Race
    >>> encoding, view = RaceEncoding(2), Race(2, seed=7).view()
    >>> encoding.move(view, encoding.mask(view).argmax()) in view.legal_moves()
    True
    """

    def __init__(self, players: int, rules: Rules | str = "course", relative: bool = True) -> None:
        self._settings = RACE.settings(players, rules)
        rules = as_rules(self._settings.rules)
        relative = as_flag(relative)
        self._encoder = _encoding.RaceEncoder(self._settings.players, rules, relative=relative)
        self._moves = all_moves(rules)
        self._action_of = {move: action for action, move in enumerate(self._moves)}
        self.size: int = self._encoder.size
        self.actions: int = len(self._moves)
        self.fields: dict[str, slice] = dict(self._encoder.slices)

    def _check_view(self, view: RaceView) -> None:
        if not isinstance(view, RaceView):
            raise wrong_kind(problems.A_RACE_VIEW, view)
        players = self._settings.players
        rules = self._settings.rules
        if view.players != players or view.rules != rules:
            message = messages.OTHER_GAME(
                players=players, rules=rules, seats=view.players, given=view.rules
            )
            raise TortuesError(message)

    def observe(self, view: RaceView) -> NDArray[np.int8]:
        """The observation of a view.

        :param view: the view of any seat.
        :raises TortuesError: for a view of another kind of game.
        """
        self._check_view(view)
        return np.frombuffer(self._encoder(view), np.int8)

    def mask(self, view: RaceView) -> NDArray[np.bool_]:
        """Whether each action is legal.

        :param view: the view of any seat. If that seat is not to move, no action is legal.
        :raises TortuesError: for a view of another kind of game.
        """
        self._check_view(view)
        # In `_moves`, the colour COLORS[n] stands for the turtle that has number n in this view.
        to_encoded = dict(zip(self._encoder.order(view), COLORS, strict=True))
        actions = [self._action_of[_recoloured(move, to_encoded)] for move in view.legal_moves()]
        mask = np.zeros(self.actions, np.bool_)
        mask[actions] = True
        return mask

    def move(self, view: RaceView, action: int | np.integer[Any]) -> Move:
        """The move that an action stands for, legal or not.

        :param view: the view whose observation the action answers.
        :param action: from 0 to ``actions - 1``.
        :raises TortuesError: for an action out of range, or a view of another kind of game.
        """
        index = whole_number(action, messages.ACTION, 0, self.actions - 1)
        self._check_view(view)
        to_real = dict(zip(COLORS, self._encoder.order(view), strict=True))
        return _recoloured(self._moves[index], to_real)


def _recoloured(move: Move, new_colours: Mapping[Color, Color]) -> Move:
    """The same move, with the colour of its card and of its chosen turtle replaced."""
    card = move.card
    if card.color is not None:
        card = Card(card.kind, new_colours[card.color], card.steps)
    chosen = None if move.chosen is None else new_colours[move.chosen]
    return Move(card, chosen, move.discard)


class _Layout(NamedTuple):
    dtype: type
    shape: tuple[int, ...]

    @property
    def byte_count(self) -> int:
        return math.prod(self.shape) * int(np.dtype(self.dtype).itemsize)


def _allocate(games: int, encoding: RaceEncoding, opponents: tuple[str, ...]) -> dict[str, Any]:
    """All the arrays of a batch, by name, filled with zeros."""
    layouts = {
        "observations": _Layout(np.int8, (games, encoding.size)),
        "masks": _Layout(np.bool_, (games, encoding.actions)),
        "current": _Layout(np.int8, (games,)),
        "rewards": _Layout(np.float32, (games, encoding._settings.players)),
        "terminated": _Layout(np.bool_, (games,)),
        "truncated": _Layout(np.bool_, (games,)),
        "final_observations": _Layout(np.int8, (games, encoding.size)),
        "seeds": _Layout(np.uint64, (games,)),
    }
    for name, size in batch.state_sizes(games, opponents).items():
        layouts[name] = _Layout(np.uint64, (size // 8,))  # not bytes, so that structs are aligned

    needed = sum(layout.byte_count for layout in layouts.values())
    if needed > free_bytes():
        megabytes = needed // MEGABYTE
        raise TortuesError(messages.TOO_LARGE(games=number(games), needed=number(megabytes)))
    return {name: np.zeros(layout.shape, layout.dtype) for name, layout in layouts.items()}


class RaceBatch:
    """Races that C steps together. Each step fills the same arrays, with a row for each game.

    A game that ends is dealt again in the same step. `rewards`, `terminated`, `truncated` and
    `final_observations` then describe the old game, and the other arrays describe the new one.

    :param games: the number of games.
    :param players: 2 to 5.
    :param rules: any `Rules`, or their text.
    :param opponents: a built-in bot, or its name, for each other seat, in playing order after the
        learner's, which changes from game to game. With None, the learner plays every seat.
    :param seed: repeats all the deals; by default one from the system.
    :param relative: as for `RaceEncoding`.
    :param max_turns: a game is truncated after this many turns.
    :raises TortuesError: for a wrong value, or if the C core was not built.
    :ivar observations: ``int8``, for the seat to move.
    :ivar masks: ``bool``: whether each action is legal for that seat.
    :ivar current: the seat to move.
    :ivar rewards: ``float32``, for each seat; with `opponents`, counted from the learner's.
    :ivar terminated: whether the game was won in this step.
    :ivar truncated: whether it was stopped at `max_turns`.
    :ivar final_observations: if the game ended, the last observation of the seat that acted;
        otherwise zeros.
    :ivar seeds: each game is ``Race(players, seeds[i], rules)``.
    :ivar encoding: the `RaceEncoding` of the observations and actions.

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
        opponents: Iterable[str | Bot] | None = None,
        seed: int | None = None,
        relative: bool = True,
        max_turns: int = MAX_TURNS,
    ) -> None:
        self._games = whole_number(games, problems.GAMES, 1, 2**31)
        self.encoding = RaceEncoding(players, rules, relative)
        self._opponents = checked_opponents(opponents, self.encoding)
        self._max_turns = whole_number(max_turns, "max_turns", 1, 2**32 - 1)
        seed = checked_seed(seed)
        native.require("RaceBatch")
        self._use_arrays(_allocate(self._games, self.encoding, self._opponents))
        self.reset(seed)

    def _use_arrays(self, arrays: dict[str, NDArray[Any]]) -> None:
        """Make these arrays the batch's attributes, and the memory that C works on."""
        self._arrays = arrays
        self.observations = arrays["observations"]
        self.masks = arrays["masks"]
        self.current = arrays["current"]
        self.rewards = arrays["rewards"]
        self.terminated = arrays["terminated"]
        self.truncated = arrays["truncated"]
        self.final_observations = arrays["final_observations"]
        self.seeds = arrays["seeds"]
        self._environment = batch.BatchEnvironment(
            arrays,
            players=self.encoding._settings.players,
            rules=self.encoding._settings.rules,
            opponents=self._opponents,
            max_turns=self._max_turns,
            relative=self.encoding._encoder.relative,
            cards=self.encoding._encoder.cards,
            moves=self.encoding._moves,
        )

    def reset(self, seed: int | None = None) -> None:
        """Deal every game again.

        :param seed: with None, each game goes on to its next deal.
        :raises TortuesError: for a seed out of range.
        """
        if seed is not None:
            seed = checked_seed(seed)
            seeds = ((game, seed_of(seed, game)) for game in range(self._games))
            self._environment.start_series(seeds)
        self._environment.step(np.full(self._games, batch.REDEAL, np.int64))

    def step(self, actions: ArrayLike) -> None:
        """Make one move in each game, and then let the opponents move.

        :param actions: a whole number for each game.
        :raises IllegalMove: if one is not legal. No game has then moved.
        :raises TortuesError: for another shape or type.
        """
        checked = checked_actions(actions, self._games)
        game = self._environment.first_illegal(checked)
        if game is not None:
            legal = np.flatnonzero(self._arrays["masks"][game]).tolist()
            cause = messages.NOT_LEGAL(action=checked[game], legal=legal)
            raise IllegalMove(messages.IN_GAME(game=game, cause=cause), "R6")
        self._environment.step(checked)

    def __getstate__(self) -> dict[str, Any]:
        """For copying and pickling. The C struct holds pointers, so the copy makes a new one."""
        return {name: value for name, value in vars(self).items() if name != "_environment"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Even a shallow copy needs separate arrays, because they hold the games.
        self._use_arrays({name: array.copy() for name, array in self._arrays.items()})


def runs_in_c(opponent: object) -> bool:
    """Whether it is a built-in bot with its usual budget, or is meant as the name of one."""
    if isinstance(opponent, BuiltInBot):
        return opponent.playouts is None
    return isinstance(opponent, str) and (opponent in NAMES or not looks_like_path(opponent))


def checked_opponents(opponents: object, encoding: RaceEncoding) -> tuple[str, ...]:
    """The names of the built-in bots for all the seats but the learner's. None gives no names."""
    if opponents is None:
        return ()
    given = as_list(opponents)
    if not all(map(runs_in_c, given)):
        raise TortuesError(messages.ONLY_BUILT_IN_BOTS)
    names = tuple(
        bot.name if isinstance(bot, BuiltInBot) else one_of(bot, problems.BOT, NAMES)
        for bot in given
    )
    players = encoding._settings.players
    if len(names) != players - 1:
        raise TortuesError(messages.OPPONENT_COUNT(players=players, given=len(names)))
    for name in names:
        encoding._settings.require_bot(name)
    return names


def checked_actions(actions: Any, games: int) -> NDArray[np.int64]:
    """One action for each game, as an array that C can read. Legality is not checked here."""
    try:
        given = np.asarray(actions)
    except ValueError:  # nested lists of different lengths
        given = np.asarray(actions, object)
    if given.shape != (games,):
        raise TortuesError(messages.WRONG_SHAPE(games=games, shape=given.shape))
    if given.dtype.kind not in "iu":  # signed or unsigned integers
        raise TortuesError(messages.WRONG_TYPE(kind=given.dtype))
    return np.require(given, np.int64, ["C_CONTIGUOUS", "ALIGNED"])

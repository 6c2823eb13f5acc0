"""The games behind both Gymnasium environments."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tortues.common.errors import TortuesError, as_list, needs_extra
from tortues.common.rng import checked_seed
from tortues.envs import _messages as messages
from tortues.race import native
from tortues.race.native.batch_environment import REDEAL, RESIGN, WAIT
from tortues.race.values.rules import Rules

with needs_extra("gymnasium", "tortues.envs.gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

from tortues.envs._encoding import MAX_COUNT
from tortues.envs._one_game import OneGame
from tortues.envs.batch import RaceBatch, RaceEncoding, checked_actions, runs_in_c

RENDER_MODES = ["human", "ansi"]


class Episodes:
    """Adapts a `RaceBatch` to Gymnasium, for both the single and the vector environment.

    The batch deals a new game as soon as one ends. Gymnasium must first see the end, so this class
    hides the new deal while ``ended`` is set for that game.
    """

    def __init__(
        self,
        games: int,
        opponents: Iterable[object],
        rules: Rules | str,
        relative: bool,
        render_mode: str | None,
    ) -> None:
        names = as_list(opponents)
        players = len(names) + 1
        encoding = RaceEncoding(players, rules, relative)
        self.encoding = encoding
        self.batch: Any
        if games == 1 and not (native.BUILT and all(map(runs_in_c, names))):
            self.batch = OneGame(encoding, names)
        else:
            self.batch = RaceBatch(games, players, rules, names, relative=relative)
        # Another mode is not an error: Stable-Baselines3 asks every environment for "rgb_array".
        self.render_mode = render_mode if render_mode in RENDER_MODES else None
        # A batch does not show its boards. To render, each game is also played in Python.
        self._replicas: list[OneGame] = []
        if self.render_mode is not None and isinstance(self.batch, RaceBatch):
            self._replicas = [OneGame(encoding, names) for _ in range(games)]
        self._start_series({game: checked_seed(None) for game in range(games)})
        if self._replicas:  # the batch has dealt its first games already, and the replicas have not
            self._send(np.full(games, REDEAL, np.int64))
        self.ended = np.zeros(games, np.bool_)
        self.started = False
        self.observation_space = gymnasium.spaces.Box(0, MAX_COUNT, (encoding.size,), np.int8)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(encoding.actions)

    def _start_series(self, seeds: Mapping[int, int]) -> None:
        """Give new seeds to some games, by index."""
        self.batch._environment.start_series(seeds.items())
        for game, replica in enumerate(self._replicas):
            if game in seeds:
                replica.start_series([(0, seeds[game])])

    def _send(self, commands: NDArray[np.int64]) -> None:
        """Give each game an action, or WAIT, RESIGN or REDEAL."""
        self.batch._environment.step(commands)
        for game, replica in enumerate(self._replicas):
            replica.step([commands[game]])

    def reset(self, seeds: Sequence[int | None], selected: Any = True) -> None:
        """Start new games. `selected` is a flag for each game, or one flag for all of them."""
        selected = np.broadcast_to(selected, self.ended.shape)
        new_seeds = {
            game: checked_seed(seed)
            for game, seed in enumerate(seeds)
            if seed is not None and selected[game]
        }
        self._start_series(new_seeds)

        # A game that has ended has its next deal already, unless it gets a new seed.
        commands = np.where(selected & ~self.ended, REDEAL, WAIT).astype(np.int64)
        commands[list(new_seeds)] = REDEAL
        still_ended = self.ended & ~selected
        if still_ended.any():
            # A step clears the final observations, which these games must go on showing.
            final_observations = self.batch.final_observations[still_ended]
            self._send(commands)
            self.batch.final_observations[still_ended] = final_observations
        else:
            self._send(commands)
        self.ended = still_ended
        self.started = True
        self._print_if_human(selected)

    def start_next(self, over: NDArray[np.bool_]) -> None:
        """Show the next deal of these games, which must include all that have ended."""
        abandoned = over & ~self.ended
        if abandoned.any():
            self._send(np.where(abandoned, REDEAL, WAIT).astype(np.int64))
        self.ended = np.zeros_like(over)
        self._print_if_human(over)

    def step(self, actions: Any, abandoned: Any = False) -> dict[int, str]:
        """Make a move in each game. Returns an error message for each illegal action, by game.

        A game that had ended, or that is `abandoned`, ignores its action and shows its next deal.
        `abandoned` is a flag for each game, or one flag for all of them.
        """
        masks = self.masks()
        commands = checked_actions(actions, len(self.ended)).copy()
        legal = _are_legal(commands, masks)
        errors = {}
        for game in true_indexes(~(legal | self.ended | abandoned)):
            message = messages.NOT_LEGAL(action=commands[game], legal=true_indexes(masks[game]))
            errors[game] = message.en
        commands[~legal] = RESIGN
        commands[abandoned] = REDEAL
        commands[self.ended] = WAIT
        self._send(commands)
        self.ended = self.batch.terminated | self.batch.truncated
        self._print_if_human(selected=True)
        return errors

    def render(self) -> list[str | None]:
        """Each game's board as text in the "ansi" mode, and otherwise None for each game."""
        if self.render_mode is None:
            gymnasium.logger.warn('render() needs render_mode="human" or "ansi"')
        elif not self.started:
            raise TortuesError(messages.RESET_FIRST)
        if self.render_mode == "ansi":
            return [self._text(game) for game in range(len(self.ended))]
        self._print_if_human(selected=True)
        return [None] * len(self.ended)

    def _text(self, game: int) -> str:
        drawn: OneGame = self._replicas[game] if self._replicas else self.batch
        return drawn.text(finished=self.ended[game])

    def _print_if_human(self, selected: Any) -> None:
        if self.render_mode == "human":
            for game in true_indexes(np.broadcast_to(selected, self.ended.shape)):
                print(self._text(game))

    def observations(self) -> NDArray[np.int8]:
        observations: NDArray[np.int8] = self.batch.observations.copy()
        if self.ended.any():
            observations[self.ended] = self.batch.final_observations[self.ended]
        return observations

    def masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game. A game that has ended has none."""
        if not self.started:
            raise TortuesError(messages.RESET_FIRST)
        masks: NDArray[np.bool_] = self.batch.masks & ~self.ended[:, np.newaxis]
        return masks


def _are_legal(actions: NDArray[np.int64], masks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each game's action is in range and allowed by that game's mask."""
    games, action_count = masks.shape
    in_range = (actions >= 0) & (actions < action_count)
    safe_actions = np.where(in_range, actions, 0)
    legal: NDArray[np.bool_] = in_range & masks[np.arange(games), safe_actions]
    return legal


def true_indexes(flags: NDArray[np.bool_]) -> list[int]:
    (indexes,) = flags.nonzero()
    return list(indexes.tolist())

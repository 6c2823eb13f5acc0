"""The games behind both Gymnasium environments."""

from collections.abc import Iterable, Sequence
from typing import Any

from tortues.common.errors import TortuesError, as_list, needs_extra
from tortues.common.messages import env_errors
from tortues.common.rng import checked_seed
from tortues.race import native
from tortues.race.native.batch_environment import REDEAL, RESIGN, WAIT
from tortues.race.values.rules import Rules

with needs_extra("gymnasium", "tortues.envs.gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

from tortues.envs._encoding import MAX_COUNT
from tortues.envs._one_game import OneGame
from tortues.envs.batch import RaceBatch, RaceEncoding, checked_actions, checked_opponents


class Episodes:
    """Adapts a `RaceBatch` to Gymnasium, for both the single and the vector environment.

    The batch deals a new game as soon as one ends. Gymnasium must first see the end, so this class
    hides the new deal while ``ended`` is set for that game.
    """

    def __init__(
        self, games: int, opponents: Iterable[str], rules: Rules | str, relative: bool
    ) -> None:
        names = as_list(opponents)
        players = len(names) + 1
        encoding = RaceEncoding(players, rules, relative)
        self.encoding = encoding
        self.batch: Any
        if games == 1 and not native.BUILT:
            self.batch = OneGame(encoding, checked_opponents(names, encoding))
        else:
            self.batch = RaceBatch(games, players, rules, names, relative=relative)
        self.batch._environment.start_series((game, checked_seed(None)) for game in range(games))
        self.ended = np.zeros(games, np.bool_)
        self.started = False
        self.observation_space = gymnasium.spaces.Box(0, MAX_COUNT, (encoding.size,), np.int8)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(encoding.actions)

    def reset(self, seeds: Sequence[int | None], selected: Any = True) -> None:
        """Start new games. `selected` is a flag for each game, or one flag for all of them."""
        selected = np.broadcast_to(selected, self.ended.shape)
        new_seeds = {
            game: checked_seed(seed)
            for game, seed in enumerate(seeds)
            if seed is not None and selected[game]
        }
        self.batch._environment.start_series(new_seeds.items())

        # A game that has ended has its next deal already, unless it gets a new seed.
        commands = np.where(selected & ~self.ended, REDEAL, WAIT).astype(np.int64)
        commands[list(new_seeds)] = REDEAL
        still_ended = self.ended & ~selected
        if still_ended.any():
            # A step clears the final observations, which these games must go on showing.
            final_observations = self.batch.final_observations[still_ended]
            self.batch._environment.step(commands)
            self.batch.final_observations[still_ended] = final_observations
        else:
            self.batch._environment.step(commands)
        self.ended = still_ended
        self.started = True

    def step(self, actions: Any) -> dict[int, str]:
        """Make a move in each game. One that had ended ignores its action and shows its new deal.

        Returns an error message for each game whose action was illegal.
        """
        masks = self.masks()
        commands = checked_actions(actions, len(self.ended)).copy()
        legal = _are_legal(commands, masks)
        errors = {}
        for game in true_indexes(~(legal | self.ended)):
            message = env_errors.NOT_LEGAL(action=commands[game], legal=true_indexes(masks[game]))
            errors[game] = message.en
        commands[~legal] = RESIGN
        commands[self.ended] = WAIT
        self.batch._environment.step(commands)
        self.ended = self.batch.terminated | self.batch.truncated
        return errors

    def observations(self) -> NDArray[np.int8]:
        observations: NDArray[np.int8] = self.batch.observations.copy()
        if self.ended.any():
            observations[self.ended] = self.batch.final_observations[self.ended]
        return observations

    def masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game. A game that has ended has none."""
        if not self.started:
            raise TortuesError(env_errors.RESET_FIRST)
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

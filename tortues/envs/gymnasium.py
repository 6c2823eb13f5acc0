"""The race against bots, for Gymnasium. Importing this registers ``tortues/Race-v0``.

An illegal action loses the game, because generic trainers ignore action masks. The other
environments raise an error instead.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from tortues.arena.bots import BotLike
from tortues.common.errors import TortuesError, as_list, needs_extra, whole_number
from tortues.common.messages import problems
from tortues.envs import _messages as messages
from tortues.race.values.rules import Rules

with needs_extra("gymnasium", __name__):
    import gymnasium
    import numpy as np
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray

from tortues.envs._episodes import RENDER_MODES, Episodes, true_indexes

__all__: list[str] = []

Info = dict[str, Any]

_LEARNER = 0  # the learner's column in a batch's rewards
_NO_LIMIT = -1  # as a value of max_episode_steps, in gymnasium.make
_METADATA = {"render_modes": RENDER_MODES, "render_fps": 1}


class _RaceEnv(gymnasium.Env[NDArray[np.int8], Any]):
    """What ``gymnasium.make`` creates: one race, with any bot at each other seat."""

    metadata = _METADATA

    def __init__(
        self,
        opponents: Iterable[BotLike] = ("greedy",),
        rules: Rules | str = "course",
        relative: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self._games = Episodes(1, opponents, rules, relative, render_mode)
        self.render_mode = self._games.render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.encoding = self._games.encoding

    def action_masks(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = self._games.masks()[0]
        return mask

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().view(np.int8)}  # as Discrete.sample takes it

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._games.reset([seed])
        return self._games.observations()[0], self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if self._games.ended[0]:
            raise TortuesError(messages.RESET_FIRST)
        errors = self._games.step([action])
        info = self._info()
        if errors:
            info["illegal"] = errors[0]
        batch = self._games.batch
        reward = float(batch.rewards[0, _LEARNER])
        terminated = bool(batch.terminated[0])
        truncated = bool(batch.truncated[0])
        return self._games.observations()[0], reward, terminated, truncated, info

    def render(self) -> Any:
        return self._games.render()[0]


class _TimeLimit:
    """Counts the learner's steps in each game, as Gymnasium's TimeLimit does for one game.

    :ivar reached: whether each game has had all its steps.
    """

    def __init__(self, games: int, max_steps: int | None) -> None:
        self._max_steps = None
        if max_steps not in (None, _NO_LIMIT):
            self._max_steps = whole_number(max_steps, "max_episode_steps", 1, 2**63 - 1)
        self._steps = np.zeros(games, np.int64)
        self.reached = np.zeros(games, np.bool_)

    def count_step(self, dealt_again: NDArray[np.bool_]) -> None:
        """Count a step in every game, except those in which this step only showed a new deal."""
        if self._max_steps is not None:
            self._steps = np.where(dealt_again, 0, self._steps + 1)
            self.reached = self._steps >= self._max_steps

    def restart(self, selected: Any) -> None:
        """`selected` is a flag for each game, or one flag for all of them."""
        selected = np.broadcast_to(selected, self._steps.shape)
        self._steps[selected] = 0
        self.reached[selected] = False


class _RaceVectorEnv(VectorEnv[Any, Any, Any]):
    """What ``gymnasium.make_vec`` creates. It behaves like a SyncVectorEnv of `_RaceEnv`.

    In the sync mode, ``gymnasium.make`` takes `max_episode_steps` and `disable_env_checker`, and
    adds wrappers for them. Here they arrive as arguments. There is no checker to disable.
    """

    def __init__(
        self,
        num_envs: int,
        opponents: Iterable[str] = ("greedy",),
        rules: Rules | str = "course",
        relative: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        modes = list(AutoresetMode)
        mode_names = [mode.value for mode in modes]
        if autoreset_mode not in modes and autoreset_mode not in mode_names:
            raise TortuesError(messages.AUTORESET_MODE)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**_METADATA, "autoreset_mode": self.autoreset_mode}
        games = Episodes(num_envs, opponents, rules, relative, render_mode)
        self._games = games
        self.num_envs = len(games.ended)
        self.render_mode = games.render_mode
        if render_mode != self.render_mode:
            gymnasium.logger.warn(f"render_mode={render_mode!r} is not one of {RENDER_MODES}")
        self._time_limit = _TimeLimit(self.num_envs, max_episode_steps)
        self.encoding = games.encoding
        self.single_observation_space = games.observation_space
        self.single_action_space = games.action_space
        self.observation_space = batch_space(games.observation_space, self.num_envs)
        self.action_space = batch_space(games.action_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._games.masks()

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:
        seeds = self._seed_of_each_game(seed)
        super().reset(seed=seeds[0])
        selected = (options or {}).get("reset_mask", True)
        self._games.reset(seeds, selected)
        self._time_limit.restart(selected)
        return self._games.observations(), self._info(selected, errors={})

    def _seed_of_each_game(self, seed: Any) -> Sequence[int | None]:
        """From None, from the first game's seed, or from a list of seeds."""
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return [int(seed) + game for game in range(self.num_envs)]
        seeds = as_list(seed)
        if len(seeds) != self.num_envs:
            raise TortuesError(problems.COUNT_DIFFERS(found=len(seeds), wanted=self.num_envs))
        return seeds

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        games = self._games
        time_limit = self._time_limit
        were_over = games.ended | time_limit.reached
        if self.autoreset_mode == AutoresetMode.DISABLED and were_over.any():
            raise TortuesError(messages.RESET_FIRST)
        errors = games.step(actions, abandoned=time_limit.reached)
        time_limit.count_step(dealt_again=were_over)

        rewards = games.batch.rewards[:, _LEARNER].astype(float)
        terminated = games.batch.terminated.copy()
        truncated = games.batch.truncated | time_limit.reached
        over = terminated | truncated
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            info = self._final_info(over, errors)
            games.start_next(over)
            time_limit.restart(over)
            info |= self._info(selected=True, errors={})
        else:
            info = self._info(selected=True, errors=errors)
        return games.observations(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(self._games.render())

    # In a vector environment's info, "name" is an array with a value for each game, and "_name"
    # says for which games that value is meaningful.

    def _info(self, selected: Any, errors: dict[int, str]) -> Info:
        """The info of the selected games. `selected` is a flag for each, or one flag for all."""
        selected = np.broadcast_to(selected, self.num_envs).copy()
        masks = self.action_masks() & selected[:, np.newaxis]
        info: Info = {"action_mask": masks.view(np.int8), "_action_mask": selected}
        if errors:
            info |= self._info_entry("illegal", errors)
        return info

    def _final_info(self, over: NDArray[np.bool_], errors: dict[int, str]) -> Info:
        """The last observation and info of each game that has just ended or reached the limit."""
        observations = self._games.observations()[over]
        by_game = dict(zip(true_indexes(over), observations, strict=True))
        info = self._info_entry("final_obs", by_game)
        info["final_info"] = self._info(over, errors)
        info["_final_info"] = over
        return info

    def _info_entry(self, name: str, values_by_game: dict[int, Any]) -> Info:
        values = np.full(self.num_envs, None, object)
        present = np.zeros(self.num_envs, np.bool_)
        for game, value in values_by_game.items():
            values[game] = value
            present[game] = True
        return {name: values, f"_{name}": present}


gymnasium.register(
    "tortues/Race-v0",
    entry_point=f"{__name__}:_RaceEnv",
    vector_entry_point=f"{__name__}:_RaceVectorEnv",
)

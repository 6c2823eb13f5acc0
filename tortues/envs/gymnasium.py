"""The race against built-in bots, for Gymnasium. Importing this registers ``tortues/Race-v0``.

Generic trainers ignore masks, so here alone an illegal action loses the game.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from tortues.common.errors import TortuesError, as_list, needs_extra
from tortues.common.messages import env_errors, storage
from tortues.common.rng import checked_seed
from tortues.race import native
from tortues.race.native.batch_environment import REDEAL, RESIGN, WAIT
from tortues.race.values.rules import Rules

with needs_extra("gymnasium", __name__):
    import gymnasium
    import numpy as np
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray

from tortues.envs._encoding import MAX_COUNT
from tortues.envs._one_game import OneGame
from tortues.envs.batch import RaceBatch, RaceEncoding, checked_actions, checked_opponents

__all__: list[str] = []

Info = dict[str, Any]


class _Games:
    """A batch, which deals again at once, as games that stay ended until they are reset."""

    def __init__(
        self, games: int, opponents: Iterable[str], rules: Rules | str, relative: bool
    ) -> None:
        names = as_list(opponents)
        self.encoding = encoding = RaceEncoding(len(names) + 1, rules, relative)
        self.batch: Any
        if games == 1 and not native.BUILT:
            self.batch = OneGame(encoding, checked_opponents(names, encoding))
        else:
            self.batch = RaceBatch(games, len(names) + 1, rules, names, relative=relative)
        self.batch._environment.start_series((game, checked_seed(None)) for game in range(games))
        self.ended = np.zeros(games, np.bool_)
        self.started = False
        self.observation_space = gymnasium.spaces.Box(0, MAX_COUNT, (encoding.size,), np.int8)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(encoding.actions)

    def reset(self, seeds: Sequence[int | None], which: Any = True) -> None:
        which = np.broadcast_to(which, self.ended.shape)
        seeded = {
            game: checked_seed(s) for game, s in enumerate(seeds) if s is not None and which[game]
        }
        self.batch._environment.start_series(seeded.items())
        commands = np.where(which & ~self.ended, REDEAL, WAIT).astype(np.int64)
        commands[list(seeded)] = REDEAL
        last = self.observations() if self.started else None
        self.batch._environment.step(commands)
        self.ended, self.started = self.ended & ~which, True
        if last is not None and self.ended.any():  # which the step has cleared
            self.batch.final_observations[self.ended] = last[self.ended]

    def step(self, actions: Any) -> dict[int, str]:
        """A game that had ended only shows its new deal. Returns why each illegal action was."""
        masks, commands = self.masks(), checked_actions(actions, len(self.ended)).copy()
        in_range = (commands >= 0) & (commands < masks.shape[1])
        legal = in_range & masks[np.arange(len(commands)), commands * in_range]
        causes = {
            game: env_errors.NOT_LEGAL(
                action=commands[game], legal=masks[game].nonzero()[0].tolist()
            ).en
            for game in (~(legal | self.ended)).nonzero()[0].tolist()
        }
        commands[~legal] = RESIGN
        commands[self.ended] = WAIT
        self.batch._environment.step(commands)
        self.ended = self.batch.terminated | self.batch.truncated
        return causes

    def observations(self) -> NDArray[np.int8]:
        seen: NDArray[np.int8] = self.batch.observations.copy()
        if self.ended.any():
            seen[self.ended] = self.batch.final_observations[self.ended]
        return seen

    def masks(self) -> NDArray[np.bool_]:
        if not self.started:
            raise TortuesError(env_errors.RESET_FIRST)
        masks: NDArray[np.bool_] = self.batch.masks & ~self.ended[:, None]
        return masks


class _RaceEnv(gymnasium.Env[NDArray[np.int8], Any]):
    def __init__(
        self,
        opponents: Iterable[str] = ("greedy",),
        rules: Rules | str = "course",
        relative: bool = True,
        render_mode: None = None,
    ) -> None:
        self._games = games = _Games(1, opponents, rules, relative)
        self.observation_space, self.action_space = games.observation_space, games.action_space
        self.encoding = games.encoding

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
        games, batch = self._games, self._games.batch
        if games.ended[0]:
            raise TortuesError(env_errors.RESET_FIRST)
        causes = games.step([action])
        info = self._info() | ({"illegal": causes[0]} if causes else {})
        flags = bool(batch.terminated[0]), bool(batch.truncated[0])
        return games.observations()[0], float(batch.rewards[0, 0]), *flags, info


class _RaceVectorEnv(VectorEnv[Any, Any, Any]):
    def __init__(
        self,
        num_envs: int,
        opponents: Iterable[str] = ("greedy",),
        rules: Rules | str = "course",
        relative: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        modes = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP
        if autoreset_mode not in (*modes, *(mode.value for mode in modes)):
            raise TortuesError(env_errors.AUTORESET_MODE)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"render_modes": [], "autoreset_mode": self.autoreset_mode}
        self._games = games = _Games(num_envs, opponents, rules, relative)
        self.num_envs, self.encoding = len(games.ended), games.encoding
        self.single_observation_space = games.observation_space
        self.single_action_space = games.action_space
        self.observation_space = batch_space(games.observation_space, self.num_envs)
        self.action_space = batch_space(games.action_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._games.masks()

    def _info(self, which: Any, causes: dict[int, str]) -> Info:
        """For some of the games, laid out as SyncVectorEnv does."""
        which = np.broadcast_to(which, self.num_envs).copy()
        info: Info = {"action_mask": (self.action_masks() & which[:, None]).view(np.int8)}
        info["_action_mask"] = which
        return info | (self._sparse("illegal", causes) if causes else {})

    def _sparse(self, name: str, values: dict[int, Any]) -> Info:
        column, present = np.full(self.num_envs, None, object), np.zeros(self.num_envs, np.bool_)
        for game, value in values.items():
            column[game], present[game] = value, True
        return {name: column, f"_{name}": present}

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:
        if seed is None or isinstance(seed, int | np.integer):
            seeds = [None if seed is None else int(seed) + game for game in range(self.num_envs)]
        elif len(seeds := as_list(seed)) != self.num_envs:
            raise TortuesError(storage.COUNT_DIFFERS(found=len(seeds), wanted=self.num_envs))
        super().reset(seed=seeds[0])
        which = (options or {}).get("reset_mask", True)
        self._games.reset(seeds, which)
        return self._games.observations(), self._info(which, {})

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        games, batch = self._games, self._games.batch
        causes, info = games.step(actions), {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and games.ended.any():
            ended = games.ended
            last = zip(ended.nonzero()[0].tolist(), batch.final_observations[ended], strict=True)
            info = self._sparse("final_obs", dict(last))
            info |= {"final_info": self._info(ended, causes), "_final_info": ended}
            causes, games.ended = {}, np.zeros_like(ended)
        rewards, flags = (
            batch.rewards[:, 0].astype(float),
            (batch.terminated.copy(), batch.truncated.copy()),
        )
        return games.observations(), rewards, *flags, info | self._info(True, causes)


gymnasium.register(
    "tortues/Race-v0",
    entry_point=f"{__name__}:_RaceEnv",
    vector_entry_point=f"{__name__}:_RaceVectorEnv",
)

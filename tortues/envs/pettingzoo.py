"""Both games as PettingZoo AEC (agent-environment cycle) environments, with action masks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from tortues.arena.playing import MAX_TURNS
from tortues.common.drawing import Line, plain_text
from tortues.common.errors import TortuesError, needs_extra, one_of, whole_number
from tortues.common.game import GameT
from tortues.common.game_type import GameSettings, GameType
from tortues.common.narrator import SeatNames
from tortues.common.rng import checked_seed, seed_of
from tortues.envs import _encoding
from tortues.envs import _messages as messages
from tortues.islands import sea
from tortues.islands.game import Islands
from tortues.islands.game_type import ISLANDS
from tortues.islands.pictures import map_lines
from tortues.islands.pieces import ANIMALS, Ask
from tortues.islands.scenes import last_roll
from tortues.race.game import Race
from tortues.race.game_type import RACE
from tortues.race.pictures import track_lines
from tortues.race.reference import legality
from tortues.race.values.rules import Rules, as_rules

with needs_extra("pettingzoo", __name__):
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv

__all__ = ["islands_env", "race_env"]

_RENDER_MODES = ["human", "ansi"]


class _Env(AECEnv, ABC, Generic[GameT]):  # type: ignore[misc]
    """The base of both environments. An illegal action raises `IllegalMove`, and changes nothing.

    Each agent is a seat, and each action is an index into that seat's list of all moves.
    """

    metadata: ClassVar[dict[str, Any]]
    game: GameT
    """The game in progress, hidden parts included."""

    def __init__(
        self,
        game_type: GameType[Any],
        settings: GameSettings[Any],
        encode: _encoding.RaceEncoder | _encoding.IslandsEncoder,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self._settings = settings
        self._game_type = game_type
        self._encode = encode
        self._series_seed = checked_seed(None)
        self._unseeded_resets = 0
        self.render_mode = render_mode
        if render_mode:
            self.render_mode = one_of(render_mode, messages.RENDER_MODE, _RENDER_MODES)
        self.possible_agents = [f"player_{seat}" for seat in range(settings.players)]
        self._moves = [self._moves_of(seat) for seat in range(settings.players)]
        self._actions = [
            {move: action for action, move in enumerate(moves)} for moves in self._moves
        ]
        action_count = len(self._moves[0])
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _encoding.MAX_COUNT, (encode.size,), np.int8),
                action_mask=spaces.Box(0, 1, (action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @abstractmethod
    def _moves_of(self, seat: int) -> Sequence[Any]:
        """The move that each action stands for."""

    @abstractmethod
    def _legal_moves(self, view: Any) -> Sequence[Any]:
        """The moves whose actions are legal for the seat of this view."""

    @abstractmethod
    def _board_lines(self) -> list[Line]:
        """The board or the map, as text."""

    def moves(self, agent: str) -> Sequence[Any]:
        """The move that each of an agent's actions stands for."""
        return self._moves[self._seat(agent)]

    def _seat(self, agent: str) -> int:
        agent = one_of(agent, messages.AGENT, self.possible_agents)
        return self.possible_agents.index(agent)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game of this seed. Later resets with no seed derive theirs from this one."""
        if seed is None:
            seed = seed_of(self._series_seed, self._unseeded_resets)
            self._unseeded_resets += 1
        else:
            self._series_seed = checked_seed(seed)
            self._unseeded_resets = 0
        self.game = self._settings.new_game(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self.game.current]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def _current_game(self) -> Any:
        try:
            return self.game
        except AttributeError:
            raise TortuesError(messages.RESET_FIRST) from None

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._current_game().view(self._seat(agent))
        actions = self._actions[view.seat]
        mask = bytearray(len(actions))
        for move in self._legal_moves(view):
            mask[actions[move]] = 1
        return {
            "observation": np.frombuffer(self._encode(view), np.int8),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def step(self, action: int | None) -> None:
        game = self._current_game()
        agent = self.agent_selection
        if not self.agents or self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves = self._moves[game.current]
        action = whole_number(action, messages.ACTION, 0, len(moves) - 1)
        game.play(moves[action])
        self.agent_selection = self.possible_agents[game.current]
        if game.over:
            payoffs = _encoding.payoffs(game.winners, game.players)
            self.rewards = dict(zip(self.agents, payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._game_type.turn_count(game) >= MAX_TURNS:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What everybody can see: returned as text, or printed in the "human" mode."""
        if self.render_mode is None:
            logger.warn('render() needs render_mode="human" or "ansi"')
            return None
        game = self._current_game()
        title = SeatNames().caption(self._game_type.turn_count(game), game.current, game.winners)
        text = f"{title.en}\n{plain_text(self._board_lines())}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _metadata(name: str) -> dict[str, Any]:
    return {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}


class _RaceEnv(_Env[Race]):
    metadata = _metadata("tortues_race_v0")

    def _moves_of(self, seat: int) -> Sequence[Any]:
        return legality.all_moves(as_rules(self._settings.rules))

    def _legal_moves(self, view: Any) -> Sequence[Any]:
        moves: Sequence[Any] = view.legal_moves()
        return moves

    def _board_lines(self) -> list[Line]:
        return track_lines(self.game.board.squares, as_rules(self.game.rules), "en")


class _IslandsEnv(_Env[Islands]):
    metadata = _metadata("tortues_islands_v0")

    def _moves_of(self, seat: int) -> Sequence[Any]:
        players = self._settings.players
        rivals = [(seat + later) % players for later in range(1, players)]
        questions = [Ask(animal, rival) for animal in ANIMALS for rival in rivals]
        return (*sea.useful_rolls(), *questions)

    def _legal_moves(self, view: Any) -> Sequence[Any]:
        moves: Sequence[Any] = view.legal_moves()
        if moves and not view.touched:
            return sea.useful_rolls()  # the view offers no roll between two islands
        return moves

    def _board_lines(self) -> list[Line]:
        return map_lines(last_roll(self.game.view()), self.game.disc, "en")


def race_env(
    players: int = 4, rules: Rules | str = "course", *, render_mode: str | None = None
) -> _RaceEnv:
    """La Course des Tortues, as an AEC environment.

    :param players: 2 to 5.
    :param rules: any `Rules`, or their text.
    :param render_mode: ``"human"`` prints each step, and ``"ansi"`` makes ``render()`` return text.
    :raises TortuesError: for a game that cannot be dealt.
    """
    settings = RACE.settings(players, rules)
    encoder = _encoding.RaceEncoder(settings.players, as_rules(settings.rules))
    return _RaceEnv(RACE, settings, encoder, render_mode)


def islands_env(players: int = 3, *, render_mode: str | None = None) -> _IslandsEnv:
    """D'île en île, as an AEC environment.

    :param players: 2 to 4.
    :param render_mode: as for `race_env`.
    :raises TortuesError: for another number of players.
    """
    settings = ISLANDS.settings(players)
    encoder = _encoding.IslandsEncoder(settings.players)
    return _IslandsEnv(ISLANDS, settings, encoder, render_mode)

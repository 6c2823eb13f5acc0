"""The race as an OpenSpiel game. Importing this module registers ``tortues_race``."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NoReturn

from tortues.arena.playing import MAX_TURNS
from tortues.common.errors import TortuesError, needs_extra, whole_number
from tortues.common.messages import env_errors, names, problems
from tortues.envs import _encoding
from tortues.envs._chance_nodes import ChanceNodeRace, draws_of_deal
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.notation import write_track
from tortues.race.values.pieces import CARDS, COLORS, Move, as_move
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules

with needs_extra("openspiel", __name__):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_DRAWS = (*CARDS, *COLORS)  # what each chance outcome stands for
_OUTCOMES = {drawn: outcome for outcome, drawn in enumerate(_DRAWS)}
_PRIVATE = ("turtle", "hand", "seat", "drew")  # the fields that differ from player to player
_moves = lru_cache(16)(legality.all_moves)

_GAME_TYPE = pyspiel.GameType(
    short_name="tortues_race",
    long_name=names.RACE,
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 4, "rules": "course"},
)


@lru_cache(16)
def _actions(rules: Rules) -> dict[Move, int]:
    return {move: action for action, move in enumerate(_moves(rules))}


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {"players": 4, "rules": "course", **(params or {})}
        settings = RACE.settings(params["players"], params["rules"])
        self.rules = as_rules(settings.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(_moves(self.rules)),
            max_chance_outcomes=len(_DRAWS),
            num_players=settings.players,
            min_utility=-1 / (settings.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_TURNS,
        )
        super().__init__(_GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(draws_of_deal(self.rules, self.num_players())) + MAX_TURNS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise TortuesError(env_errors.NO_OBSERVER_PARAMETERS)
        return _Observer(self.num_players(), self.rules, kind)

    def information_state_tensor_shape(self) -> NoReturn:
        raise TortuesError(env_errors.NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.race = ChanceNodeRace(game.rules, game.num_players())

    def current_player(self) -> int:
        race = self.race
        if race.table is None or race.drawing:
            return int(pyspiel.PlayerId.CHANCE)
        if reference.finished(race.table.track) or len(race.history) >= MAX_TURNS:
            return int(pyspiel.PlayerId.TERMINAL)
        return race.table.current

    def is_terminal(self) -> bool:
        return self.current_player() == int(pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        assert self.race.table
        actions = _actions(self.race.rules)
        return [actions[move] for move in self.race.table.legal_moves]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        heap = self.race.heap()
        return [(_OUTCOMES[drawn], count / len(heap)) for drawn, count in Counter(heap).items()]

    def _meaning(self, action: int, drawing: bool) -> Any:
        meanings = _DRAWS if drawing else _moves(self.race.rules)
        return meanings[whole_number(action, env_errors.ACTION, 0, len(meanings) - 1)]

    def _apply_action(self, action: int) -> None:
        if self.race.drawing:
            self.race.draw(self._meaning(action, drawing=True))
        else:
            self.race.play(self._meaning(action, drawing=False))

    def _action_to_string(self, player: int, action: int) -> str:
        drawing = player == int(pyspiel.PlayerId.CHANCE)
        return ("draw " if drawing else "") + str(self._meaning(action, drawing))

    def returns(self) -> list[float]:
        winners = self.race.table.winners if self.race.table and self.is_terminal() else ()
        return _encoding.payoffs(winners, self.race.players)

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        raise TortuesError(env_errors.NO_TENSOR)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state with a history of its own, which this player cannot tell from this one."""
        rng = random.Random(sampler())
        state: _State = self.get_game().new_initial_state()
        if self.race.table is None:
            for _ in self.race.deal:
                state.apply_action(_OUTCOMES[rng.choice(state.race.heap())])
            return state
        actions = _actions(self.race.rules)
        for event in self.race.resampled(player, rng):
            state.apply_action(actions[event] if isinstance(event, Move) else _OUTCOMES[event])
        return state

    def view(self, player: int | None = None) -> RaceView | None:
        """What a tortues bot is given; None during the deal."""
        if self.race.table is None:
            return None
        seat = self.race.table.current if player is None else player
        return self.race.view(whole_number(seat, problems.SEAT, 0, self.race.players - 1))

    def action_of(self, move: Move | str) -> int:
        """The action that makes a tortues move."""
        if self.race.table is None or self.race.drawing:
            raise TortuesError(env_errors.NOT_TO_MOVE)
        move, table = as_move(move), self.race.table
        legality.turtle_moved(table.track, move, table.rules, table.hands[table.current])
        return _actions(table.rules)[move]

    def __str__(self) -> str:
        table = self.race.table
        if table is None:
            return " ".join(["dealing", *map(str, self.race.deal)])
        seats = zip(table.turtles, table.hands, strict=True)
        hands = (f"{turtle}: {' '.join(map(str, hand))}" for turtle, hand in seats)
        return "\n".join([write_track(table.track), *hands])


class _Observer:
    """With perfect recall there is only a string: a tensor for 2,000 turns would be huge."""

    def __init__(self, players: int, rules: Rules, kind: Any) -> None:
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise TortuesError(env_errors.ONE_KIND_OF_OBSERVER)
        self._perfect_recall, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._encode = layout = _encoding.RaceEncoder(players, rules)
        shown = [
            name
            for name in layout.shapes
            if not kind.perfect_recall and (self._private if name in _PRIVATE else self._public)
        ]
        places = {n: layout.starts[n] + np.arange(np.prod(layout.shapes[n])) for n in shown}
        self._places = np.concatenate([np.zeros(0, int), *places.values()])
        self.tensor, self.dict, first = np.zeros(len(self._places), np.float32), {}, 0
        for name, own in places.items():
            self.dict[name] = self.tensor[first : first + len(own)].reshape(layout.shapes[name])
            first += len(own)

    def set_from(self, state: _State, player: int) -> None:
        if self.dict:  # with nothing private, seats are counted from the first
            view = state.race.view(player * self._private)
            self.tensor[:] = np.frombuffer(self._encode(view), np.int8)[self._places] if view else 0

    def string_from(self, state: _State, player: int) -> str:
        view, title = state.race.view(player), [f"seat {player}"] * self._private
        if view is None:
            return ", ".join([*title, f"{len(state.race.deal)} dealt"])
        parts: dict[str, Any] = {"turtle": [view.turtle]}
        if self._perfect_recall:
            parts["start"] = [state.race.first_board]
            parts["drew"] = state.race.cards_drawn_by(player).values()
            parts["moves"] = [turn.move for turn in view.history]
        else:
            parts |= {"board": [view.board], "hand": view.hand, "discards": view.discards}
        lines = (
            " ".join([name, *map(str, items)])
            for name, items in parts.items()
            if (self._private if name in _PRIVATE else self._public)
        )
        return "\n".join([", ".join([*title, f"{view.current} to move"]), *lines])


pyspiel.register_game(_GAME_TYPE, _Game)

"""The race as an OpenSpiel game. Importing this module registers ``tortues_race``.

OpenSpiel makes every random draw itself, at a chance node, so a state holds a `ChanceNodeRace`
rather than a `Race`.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from tortues.arena.playing import MAX_TURNS
from tortues.common.errors import TortuesError, needs_extra, whole_number
from tortues.common.game import SEAT_TO_MOVE, Default
from tortues.common.messages import problems
from tortues.envs import _encoding
from tortues.envs import _messages as messages
from tortues.envs._chance_nodes import DRAWS, OUTCOMES, ChanceNodeRace, draws_of_deal
from tortues.race import messages as race_messages
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.notation import write_track
from tortues.race.values.pieces import Move, as_move
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules

with needs_extra("openspiel", __name__):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_DEFAULT_PARAMETERS = {"players": 4, "rules": "course"}
_PRIVATE_FIELDS = ("turtle", "hand", "seat", "drew")  # those that differ from player to player

_GAME_TYPE = pyspiel.GameType(
    short_name="tortues_race",
    long_name=race_messages.RACE,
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
    parameter_specification=_DEFAULT_PARAMETERS,
)


@lru_cache(16)
def _moves(rules: Rules) -> Sequence[Move]:
    """The move that each action stands for."""
    return legality.all_moves(rules)


@lru_cache(16)
def _actions(rules: Rules) -> dict[Move, int]:
    """The action that stands for each move."""
    return {move: action for action, move in enumerate(_moves(rules))}


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_DEFAULT_PARAMETERS, **(params or {})}
        settings = RACE.settings(params["players"], params["rules"])
        self.rules = as_rules(settings.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(_moves(self.rules)),
            max_chance_outcomes=len(DRAWS),
            num_players=settings.players,
            min_utility=-1 / (settings.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_TURNS,
        )
        # OpenSpiel writes the parameters with commas between them, so the rules must have none.
        super().__init__(_GAME_TYPE, info, {**params, "rules": str(self.rules)})

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(draws_of_deal(self.rules, self.num_players())) + MAX_TURNS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise TortuesError(messages.NO_OBSERVER_PARAMETERS)
        return _Observer(self.num_players(), self.rules, kind)

    def information_state_tensor_shape(self) -> NoReturn:
        raise TortuesError(messages.NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.race = ChanceNodeRace(game.rules, game.num_players())
        self._player = _CHANCE

    def current_player(self) -> int:
        return self._player  # OpenSpiel asks six times for each action

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def is_chance_node(self) -> bool:
        return self._player == _CHANCE

    def _next_player(self) -> int:
        race = self.race
        if race.table is None or race.drawing:
            return _CHANCE
        if reference.finished(race.table.track) or len(race.moves) >= MAX_TURNS:
            return _TERMINAL
        return race.table.current

    def _legal_actions(self, player: int) -> list[int]:
        assert self.race.table
        actions = _actions(self.race.rules)
        return [actions[move] for move in self.race.table.legal_moves]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        counts = self.race.drawable
        total = sum(counts.values())
        return [(outcome, count / total) for outcome, count in counts.items()]

    def _move_of(self, action: int) -> Move:
        moves = _moves(self.race.rules)
        return moves[whole_number(action, messages.ACTION, 0, len(moves) - 1)]

    def _draw_of(self, outcome: int) -> object:
        """The card or the turtle that a chance outcome stands for."""
        return DRAWS[whole_number(outcome, messages.ACTION, 0, len(DRAWS) - 1)]

    def _apply_action(self, action: int) -> None:
        if self._player == _CHANCE:
            self.race.draw(whole_number(action, messages.ACTION, 0, len(DRAWS) - 1))
        else:
            self.race.play(self._move_of(action))
        self._player = self._next_player()

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"draw {self._draw_of(action)}"
        return str(self._move_of(action))

    def returns(self) -> list[float]:
        winners: Sequence[int] = ()
        if self.race.table is not None and self.is_terminal():
            winners = self.race.table.winners
        return _encoding.payoffs(winners, self.race.players)

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        raise TortuesError(messages.NO_TENSOR)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A random state, with its whole history, that looks the same as this one to the player."""
        rng = random.Random(sampler())
        state: _State = self.get_game().new_initial_state()
        if self.race.table is None:  # nobody sees anything until the deal is over
            for _ in self.race.deal:
                counts = state.race.drawable
                state.apply_action(*rng.choices(list(counts), list(counts.values())))
            return state
        actions = _actions(self.race.rules)
        for event in self.race.resampled(player, rng):
            if isinstance(event, Move):
                state.apply_action(actions[event])
            else:
                state.apply_action(OUTCOMES[event])
        return state

    def view(self, player: int | Default = SEAT_TO_MOVE) -> RaceView | None:
        """What a tortues bot is given; None during the deal."""
        if self.race.table is None:
            return None
        seat = self.race.table.current if player is SEAT_TO_MOVE else player
        return self.race.view(whole_number(seat, problems.SEAT, 0, self.race.players - 1))

    def action_of(self, move: Move | str) -> int:
        """The action that makes a tortues move. Raises IllegalMove if the move is not legal now."""
        if self.race.table is None or self.race.drawing:
            raise TortuesError(messages.NOT_TO_MOVE)
        move = as_move(move)
        table = self.race.table
        # Called only for the error that it raises.
        legality.turtle_moved(table.track, move, table.rules, table.hands[table.current])
        return _actions(table.rules)[move]

    def __str__(self) -> str:
        table = self.race.table
        if table is None:
            return _line("dealing", self.race.deal)
        lines = [write_track(table.track)]
        for turtle, hand in zip(table.turtles, table.hands, strict=True):
            lines.append(f"{turtle}: " + " ".join(map(str, hand)))
        return "\n".join(lines)


class _Observer:
    """Shows a state to one player, or to the public, as a tensor and as a string.

    With perfect recall there is only the string: a tensor for 2,000 turns would be huge.

    :ivar tensor: the fields that this kind of observer may see, end to end.
    :ivar dict: each field by name, as a NumPy view of `tensor`.
    """

    def __init__(self, players: int, rules: Rules, kind: Any) -> None:
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise TortuesError(messages.ONE_KIND_OF_OBSERVER)
        self._perfect_recall = kind.perfect_recall
        self._sees_public = kind.public_info
        self._sees_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._encode = _encoding.RaceEncoder(players, rules)

        shapes = {}
        if not self._perfect_recall:
            shapes = {
                name: shape for name, shape in self._encode.shapes.items() if self._sees(name)
            }
        layout = _encoding.Encoder(**shapes)
        self.tensor = np.zeros(layout.size, np.float32)
        self.dict = {}
        sources: list[int] = []  # for each item of the tensor, its index in the full observation
        for name, shape in shapes.items():
            self.dict[name] = self.tensor[layout.slices[name]].reshape(shape)
            source = self._encode.slices[name]
            sources += range(source.start, source.stop)
        self._sources = np.array(sources, int)

    def _sees(self, field: str) -> bool:
        if field in _PRIVATE_FIELDS:
            return bool(self._sees_private)
        return bool(self._sees_public)

    def set_from(self, state: _State, player: int) -> None:
        if not self.dict:
            return
        # The fields are relative to a seat. An observer with no private information uses seat 0.
        seat = player if self._sees_private else 0
        view = state.race.view(seat)
        if view is None:
            self.tensor[:] = 0
        else:
            self.tensor[:] = np.frombuffer(self._encode(view), np.int8)[self._sources]

    def string_from(self, state: _State, player: int) -> str:
        prefix = f"seat {player}, " if self._sees_private else ""
        view = state.race.view(player)
        if view is None:
            return f"{prefix}{len(state.race.deal)} dealt"

        fields: dict[str, Iterable[object]] = {"turtle": [view.turtle]}
        if self._perfect_recall:
            fields["start"] = [state.race.first_board]
            fields["drew"] = state.race.cards_drawn_by(player).values()
            fields["moves"] = [turn.move for turn in view.history]
        else:
            fields["board"] = [view.board]
            fields["hand"] = view.hand
            fields["discards"] = view.discards
        lines = [_line(name, items) for name, items in fields.items() if self._sees(name)]
        return "\n".join([f"{prefix}{view.current} to move", *lines])


def _line(name: str, items: Iterable[object]) -> str:
    return " ".join([name, *map(str, items)])


pyspiel.register_game(_GAME_TYPE, _Game)

"""The race as an OpenSpiel game. Importing this module registers ``tortues_race``.

OpenSpiel makes every random draw itself, at a chance node, so a state holds a `ChanceNodeRace`
rather than a `Race`.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from tortues.arena.playing import MAX_TURNS
from tortues.common.errors import IllegalMove, TortuesError, needs_extra, whole_number
from tortues.common.game import SEAT_TO_MOVE, Default
from tortues.common.messages import problems
from tortues.common.rng import Generator
from tortues.envs import _encoding
from tortues.envs import _messages as messages
from tortues.race import messages as race_messages
from tortues.race.board import Board, unchecked_board
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.reference.engine import Cards, PythonEngine, deal
from tortues.race.sampling import clues_from, guess_cards
from tortues.race.values.notation import write_track
from tortues.race.values.pieces import CARDS, COLORS, Card, Color, Move, Moves, as_move
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules
from tortues.race.view import LazyHistory, Opening

# A race whose caller supplies every random draw, for frameworks that have chance nodes.


Draw = Color | Card

_ATTEMPTS_WITHOUT_HELP = 8  # at guessing the cards, before some of the true draws are kept


DRAWS: tuple[Draw, ...] = (*CARDS, *COLORS)
"""What each outcome of a draw stands for."""
OUTCOMES = {drawn: outcome for outcome, drawn in enumerate(DRAWS)}


def _counted(items: Iterable[Draw]) -> dict[int, int]:
    return dict(Counter(map(OUTCOMES.__getitem__, items)))


@lru_cache(16)
def draws_of_deal(rules: Rules, players: int) -> list[dict[int, int] | None]:
    """For each draw of the deal, what it is taken from; None if that is what the last one left.

    They are found by watching the reference deal.
    """
    sources: list[dict[int, int] | None] = []
    previous_items = None

    def take(items: list[Any]) -> Any:
        nonlocal previous_items
        sources.append(None if items is previous_items else _counted(items))
        previous_items = items
        return items.pop()

    deal(rules, players, take)
    return sources


class ChanceNodeRace:
    """The draws of the deal come first. Then each turn is a call of `play` and one of `draw`."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.deal: tuple[Draw, ...] = ()  # the draws of the deal so far
        self.draws: Cards = ()  # the draws since the deal
        self.moves: tuple[Move, ...] = ()
        self.table: PythonEngine | None = None  # None until the deal is over
        self._history: LazyHistory | None = None  # the same
        self._sources = draws_of_deal(rules, players)
        self.drawable = self._sources[0] or {}
        """How many there are of each outcome that the next draw may have."""

    def __deepcopy__(self, memo: object) -> "ChanceNodeRace":
        race = ChanceNodeRace(self.rules, self.players)
        vars(race).update(vars(self))  # all the rest is immutable
        if self.table and self._history:
            race.table = self.table.copy()
            race._history = self._history.copy()
        return race

    @property
    def drawing(self) -> bool:
        """Whether the next step is a draw, and not a move."""
        return self.table is None or len(self.draws) < len(self.moves)

    @property
    def first_board(self) -> Board | None:
        """None until the deal is over."""
        return self._history.opening.board if self._history else None

    def draw(self, outcome: int) -> None:
        """Give the outcome of the next draw."""
        drawn: Any = DRAWS[outcome]
        if outcome not in self.drawable:
            raise IllegalMove(messages.CANNOT_BE_DRAWN(value=drawn), "R6")
        self.drawable = self.drawable.copy()  # copies of this race share it
        self.drawable[outcome] -= 1
        if not self.drawable[outcome]:
            del self.drawable[outcome]
        if self.table:
            self.table.take_card(drawn)
            self.draws += (drawn,)
            return
        self.deal += (drawn,)
        if len(self.deal) == len(self._sources):
            self._finish_deal()
        else:
            self.drawable = self._sources[len(self.deal)] or self.drawable

    def _finish_deal(self) -> None:
        draws = iter(self.deal)
        state = deal(self.rules, self.players, take=lambda items: next(draws))
        self.table = PythonEngine.resume(self.rules, state, seed=0)  # its generator is never used
        self._history = LazyHistory(Opening(unchecked_board(state.track, self.rules), discards=()))

    def play(self, move: Move) -> None:
        """Play a card, but do not draw yet."""
        assert self.table
        assert not self.drawing
        self.table.play_card(move)
        self.drawable = self.drawable or _counted(self.table.pile)  # R7
        self.moves += (move,)

    def view(self, seat: int) -> RaceView | None:
        """None until the deal is over."""
        engine = self.table
        if engine is None or self._history is None:
            return None
        is_to_move = seat == engine.current and not self.drawing
        return RaceView(
            seat=seat,
            players=self.players,
            current=engine.current,
            turtle=engine.turtles[seat],
            hand=engine.hands[seat],
            board=unchecked_board(engine.track, self.rules),
            _legal_moves=engine.legal_moves if is_to_move else Moves(),
            _opening=self._history.opening,
            _moves=self.moves,
            _lazy_history=self._history,
            _drawing=self.drawing,
            turtles=engine.turtles if engine.winners else None,
        )

    @property
    def _cards_in_deal(self) -> int:
        return self.players * self.rules.hand

    def _cards_drawn(self) -> tuple[Any, ...]:
        """Every card drawn so far, from the first card dealt."""
        return self.deal[-self._cards_in_deal :] + self.draws

    def cards_drawn_by(self, seat: int) -> dict[int, Any]:
        """The cards that a seat has drawn, by their number among all the cards drawn."""
        cards = self._cards_drawn()
        in_deal = range(seat * self.rules.hand, (seat + 1) * self.rules.hand)
        after_moves = range(self._cards_in_deal + seat, len(cards), self.players)
        return {number: cards[number] for number in [*in_deal, *after_moves]}

    def resampled(self, seat: int, rng: random.Random) -> list[Draw | Move]:
        """The draws and moves of a random race that looks the same as this one to the seat.

        The deal must be over.
        """
        assert self.table
        own_turtle = self.table.turtles[seat]
        other_turtles = [turtle for turtle in COLORS if turtle is not own_turtle]
        turtles = rng.sample(other_turtles, self.players - 1)
        turtles.insert(seat, own_turtle)
        cards = self._guess_cards(seat, rng)

        dealt = self._cards_in_deal
        start_stack = self.deal[: -(self.players + dealt)]  # drawn before the turtles and hands
        events: list[Draw | Move] = [*start_stack, *turtles, *cards[:dealt]]
        for move, drawn in zip(self.moves, cards[dealt:], strict=True):
            events += [move, drawn]
        if self.drawing:
            events.pop()  # the last draw has not happened yet
        return events

    def _guess_cards(self, seat: int, rng: random.Random) -> list[Card]:
        """A card for every draw, in which the seat's own draws are unchanged."""
        known = self.cards_drawn_by(seat)
        true_cards = self._cards_drawn()
        unknown_count = len(true_cards)
        view = self.view(seat)
        assert view
        clues, generator = clues_from(view, first_turn=0), Generator(rng.getrandbits(64))
        attempts = 0
        while True:
            guess = guess_cards(generator, self.rules, clues, seat, known_draws=known)
            if guess:
                return guess.draws
            # The search fails on a race that has gone through dozens of piles. So keep more and
            # more of the oldest true draws, which say the least about the present hands.
            attempts += 1
            if attempts >= _ATTEMPTS_WITHOUT_HELP:
                unknown_count //= 2
                oldest = true_cards[: len(true_cards) - unknown_count]
                known.update(enumerate(oldest))


with needs_extra("openspiel", __name__):
    import numpy as np
    import pyspiel

# The race as an OpenSpiel game. Importing this module registers ``tortues_race``.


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

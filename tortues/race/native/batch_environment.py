"""Steps the games of a `RaceBatch` in C, on NumPy arrays that the caller owns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tortues.race.native.batch import GameSeries
from tortues.race.native.binding import ffi, lib
from tortues.race.values.pieces import COLORS, Card, Move

# Commands that `BatchEnvironment.step` takes in place of an action. C gets them from here.
WAIT = -1  # leave the game as it is
RESIGN = -2  # the seat to move loses
REDEAL = -3  # start the next game, with no reward

# Python can answer Ctrl-C only between two calls to C.
_GAMES_PER_CALL = 2**18
_GAMES_PER_CALL_WITH_EXPERT = 16


def state_sizes(opponents: Sequence[str]) -> dict[str, int]:
    """The arrays in which C keeps its private state, each with its size in bytes for one game."""
    sizes = {"episodes": ffi.sizeof("tt_episode")}
    if "expert" in opponents:
        sizes["beliefs"] = ffi.sizeof("tt_belief") * lib.TT_MAX_PLAYERS
    return sizes


class BatchEnvironment:
    """A ``tt_environment``. All its state is in `arrays`, so copying them copies the games.

    :param arrays: the public arrays of `RaceBatch` and those of `state_sizes`, by name.
    :param opponents: the bots in playing order after the learner; none if it plays every seat.
    :param cards: the card in each slot of an observation's hand.
    :param moves: the move that each action stands for.
    """

    def __init__(
        self,
        arrays: Mapping[str, Any],
        *,
        players: int,
        rules: str,
        opponents: Sequence[str],
        max_turns: int,
        relative: bool,
        cards: Sequence[Card],
        moves: Sequence[Move],
    ) -> None:
        # C never uses the bot of a seat that the learner plays, so "random" only fills the place.
        bots = ["random", *opponents] if opponents else ["random"] * players
        self._series = GameSeries(bots, rules, max_turns=max_turns)
        self._game_count, observation_size = arrays["observations"].shape
        self._games_per_call = _GAMES_PER_CALL
        if "expert" in opponents:
            self._games_per_call = _GAMES_PER_CALL_WITH_EXPERT

        fields = {
            "series": self._series.pointer,
            "has_opponents": bool(opponents),
            "game_count": self._game_count,
            "resign": RESIGN,
            "redeal": REDEAL,
            "relative": relative,
            "observation_size": observation_size,
        }
        self._env = ffi.new("tt_environment *", fields)
        self._set_cards(cards)
        self._set_actions(moves)
        self._buffers = {name: ffi.from_buffer(array) for name, array in arrays.items()}
        for name, buffer in self._buffers.items():
            pointer_type = ffi.typeof(getattr(self._env, name))
            setattr(self._env, name, ffi.cast(pointer_type, buffer))

    def _set_cards(self, cards: Sequence[Card]) -> None:
        self._env.card_slots = len(cards)
        for slot, card in enumerate(cards):
            self._env.card_in_slot[slot] = card._number
            self._env.slot_of_card[card._number] = slot

    def _set_actions(self, moves: Sequence[Move]) -> None:
        self._env.action_count = len(moves)
        for action, move in enumerate(moves):
            row = self._env.action[move.card._number]
            if move.discard:
                row[lib.TT_DISCARD_COLUMN] = action
            elif move.chosen is not None:
                row[COLORS.index(move.chosen)] = action
            else:  # the card leaves no choice, so it is one action whichever turtle moves
                for turtle in range(len(COLORS)):
                    row[turtle] = action

    def start_series(self, seeds: Iterable[tuple[int, int]]) -> None:
        """For each pair of a game's index and a seed, deal its next games from that seed."""
        for game, seed in seeds:
            lib.tt_seed_episodes(self._env, game, seed)

    def first_illegal(self, actions: Any) -> int | None:
        """The index of the first game whose action is not legal, if there is one."""
        game: int = lib.tt_first_illegal(self._env, ffi.from_buffer("int64_t[]", actions))
        return game if game < self._game_count else None

    def step(self, actions: Any) -> None:
        """Take a legal action or a command in each game. `actions` is a contiguous int64 array."""
        c_actions = ffi.from_buffer("int64_t[]", actions)
        for first in range(0, self._game_count, self._games_per_call):
            stop = min(first + self._games_per_call, self._game_count)
            lib.tt_step_environment(self._env, c_actions, first, stop)

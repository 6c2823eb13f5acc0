"""Steps the games of a `RaceBatch` in C, on NumPy arrays that the caller owns."""

import math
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
_BLOCKS_PER_CALL = 2**12
_BLOCKS_PER_CALL_WITH_EXPERT = 1


def state_sizes(games: int, opponents: Sequence[str]) -> dict[str, int]:
    """The arrays in which C keeps its private state, each with its size in bytes."""
    sizes = {"blocks": _block_count(games) * lib.tt_block_size()}
    if "expert" in opponents:
        sizes["beliefs"] = games * lib.TT_MAX_PLAYERS * ffi.sizeof("tt_belief")
    return sizes


def _block_count(games: int) -> int:
    return math.ceil(games / int(lib.TT_GAMES_PER_BLOCK))


def _c_action(move: Move) -> dict[str, int]:
    """The fields of a ``tt_action``."""
    if move.discard:
        chosen = lib.TT_DISCARD
    elif move.chosen is None:
        chosen = lib.TT_NO_CHOICE
    else:
        chosen = COLORS.index(move.chosen)
    return {"card": move.card._number, "chosen": chosen}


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
        self._blocks_per_call = _BLOCKS_PER_CALL
        if "expert" in opponents:
            self._blocks_per_call = _BLOCKS_PER_CALL_WITH_EXPERT

        fields = {
            "series": self._series.pointer,
            "has_opponents": bool(opponents),
            "game_count": self._game_count,
            "resign": RESIGN,
            "redeal": REDEAL,
            "relative": relative,
            "observation_size": observation_size,
            "card_slots": len(cards),
            "card_in_slot": [card._number for card in cards],
            "action_count": len(moves),
            "action": [_c_action(move) for move in moves],
        }
        self._env = ffi.new("tt_environment *", fields)
        self._buffers = {name: ffi.from_buffer(array) for name, array in arrays.items()}
        for name, buffer in self._buffers.items():
            pointer_type = ffi.typeof(getattr(self._env, name))
            setattr(self._env, name, ffi.cast(pointer_type, buffer))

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
        blocks = _block_count(self._game_count)
        for first in range(0, blocks, self._blocks_per_call):
            stop = min(first + self._blocks_per_call, blocks)
            lib.tt_step_environment(self._env, c_actions, first, stop)

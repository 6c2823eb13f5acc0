"""The calls that do much work in C at once: the exact odds, `simulate` and `RaceBatch`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tortues.common.bot_clock import bot_clock_paused
from tortues.common.game_type import Totals
from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.native.engine import CEngine
from tortues.race.reference.odds import MAX_SWEEPS, TABLES_KEPT, check_races_end, endless
from tortues.race.values.pieces import COLORS, Card, Color, Move
from tortues.race.values.rules import as_rules

# Each turtle's exact probability of ranking first in random play, computed by the C core.


_GREEN, _YELLOW, _BLUE, _RED, _PURPLE = COLORS


@lru_cache(TABLES_KEPT)
@bot_clock_paused()
def solved(text: str) -> Any:
    """The odds of every board under the rules with this text, as a ``tt_odds *``.

    The table is shared by all bots, so solving it does not count against one bot's time limit.
    """
    rules = as_rules(text)
    check_races_end(rules)
    table = ffi.new("tt_odds *")
    if not lib.tt_solve_odds(table, c_rules(rules._text), MAX_SWEEPS):
        raise endless(rules)
    return table


def odds(packed: int, rules: str) -> dict[Color, float]:
    """Each turtle's probability of ranking first, on a packed track."""
    c = lib.tt_chances_of(solved(rules), packed)
    return {_GREEN: c.green, _YELLOW: c.yellow, _BLUE: c.blue, _RED: c.red, _PURPLE: c.purple}


# Plays many games between built-in bots in one call to C, for `simulate`.


# Both are in the order of their enums in csrc/bots/series.h.
BOTS = ("random", "greedy", "expert")
PATHS = ("one by one", "baseline", "AVX2", "AVX-512")
"""The code paths, from the slowest to the fastest. All give the same results."""

LANE_TURNS = 250
"""The vectorised code counts turns in one byte. A longer game is played again in plain C."""

Start = CEngine | Any
"""Where games start: one position; a `view_in_c`, sampled; or None, for new deals."""


def best_path() -> str:
    """The fastest of `PATHS` that this processor can run."""
    return PATHS[int(lib.tt_best_path())]


class GameSeries:
    """A series of games between built-in bots, as C describes it.

    :ivar pointer: the ``tt_series *``. It is valid only while this object lives, because this
        object keeps alive the memory that the struct points to.
    """

    def __init__(
        self,
        bots: Sequence[str],
        rules: str,
        *,
        max_turns: int,
        seed: int = 0,
        start: Start = None,
        path: str = PATHS[-1],
        lane_turns: int = LANE_TURNS,
    ) -> None:
        self._fields: dict[str, Any] = {
            "seed": seed,
            "rules": c_rules(rules)[0],
            "players": len(bots),
            "bot": [BOTS.index(name) for name in bots],
            "max_turns": max_turns,
            "path": PATHS.index(path),
            "lane_turns": lane_turns,
        }
        if set(bots) != {"random"}:
            self._fields["odds"] = solved(as_rules(rules)._text)
        if isinstance(start, CEngine):
            self._fields["position"] = start._game
        elif start is not None:
            self._fields["view"] = start
        self.pointer = ffi.new("tt_series *", self._fields)


def play_batch(
    bots: Sequence[str],
    rules: str,
    seed: int,
    games: range,
    max_turns: int,
    path: str = PATHS[-1],
    lane_turns: int = LANE_TURNS,
    *,
    start: Start = None,
    table: Mapping[str, Any] | None = None,
) -> Totals:
    """Play the games with these numbers, without holding the GIL.

    :param table: arrays by column name. The rows of these games are filled in.
    :returns: each seat's wins in sixtieths, the number of unfinished games, and the number of
        games of each length.
    """
    columns = ffi.NULL if table is None else _columns_in_c(table, len(bots))
    # C's histogram has an entry for every length, and `max_turns` may be billions. So start with a
    # low limit, and raise it only if some game reaches it.
    limit = min(max_turns, 2 * lane_turns)
    while True:
        series = GameSeries(
            bots, rules, max_turns=limit, seed=seed, start=start, path=path, lane_turns=lane_turns
        )
        lengths = ffi.new("uint64_t[]", limit + 1)
        totals = ffi.new("tt_totals *", {"lengths": lengths, "columns": columns})
        lib.tt_simulate(series.pointer, games.start, len(games), totals)
        if totals.unfinished == 0 or limit == max_turns:
            break
        limit = min(max_turns, 16 * limit)

    counts = ffi.unpack(lengths, limit + 1)
    histogram = {length: count for length, count in enumerate(counts) if count > 0}
    return Totals(ffi.unpack(totals.wins, len(bots)), totals.unfinished, histogram)


def _columns_in_c(table: Mapping[str, Any], players: int) -> Any:
    """A ``tt_columns *`` that points into the table's arrays."""

    def for_each_seat(c_type: str, name: str) -> list[Any]:
        return [ffi.from_buffer(c_type, table[f"{name}_{seat}"]) for seat in range(players)]

    fields = {
        "seed": ffi.from_buffer("uint64_t[]", table["seed"]),
        "turns": ffi.from_buffer("uint32_t[]", table["turns"]),
        "finished": ffi.from_buffer("uint8_t[]", table["finished"]),
        "win": for_each_seat("float[]", "win"),
        "turtle": for_each_seat("uint8_t[]", "turtle"),
        "height": for_each_seat("uint8_t[]", "height"),
    }
    return ffi.new("tt_columns *", fields)


# Steps the games of a `RaceBatch` in C, on NumPy arrays that the caller owns.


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

"""A batch of games for a learner, on arrays that the caller owns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tortues.race.native.batch import Plan
from tortues.race.native.binding import ffi, lib
from tortues.race.values.pieces import COLORS, Card, Move

WAIT, RESIGN, REDEAL = -1, -2, -3  # in place of an action
_GAMES_A_CALL, _WITH_AN_EXPERT = 2**18, 16  # Python answers Ctrl-C between calls


def state_sizes(opponents: Sequence[str]) -> dict[str, int]:
    """The bytes that each game needs, beside its rows."""
    beliefs = ffi.sizeof("tt_belief") * lib.TT_MAX_PLAYERS * ("expert" in opponents)
    return {"episodes": ffi.sizeof("tt_episode"), "beliefs": beliefs}


class BatchEnvironment:
    def __init__(
        self,
        plan: Plan,
        arrays: Mapping[str, Any],
        cards: Sequence[Card],
        moves: Sequence[Move],
        *,
        relative: bool,
        has_opponents: bool,
    ) -> None:
        self._plan, self._in_c = plan, ffi.new("tt_lesson *")
        lesson, kinds = self._in_c, dict(ffi.typeof("tt_lesson").fields)
        self._buffers = {name: ffi.from_buffer(a) for name, a in arrays.items() if a.size}
        for name, buffer in self._buffers.items():
            setattr(lesson, name, ffi.cast(kinds[name].type, buffer))
        lesson.plan, lesson.relative, lesson.has_opponents = plan.in_c, relative, has_opponents
        lesson.count, lesson.size = arrays["observations"].shape
        lesson.actions, lesson.cards = len(moves), len(cards)
        for slot, card in enumerate(cards):
            lesson.slot[card._number], lesson.card[slot] = slot, card._number
        for action, move in enumerate(moves):
            turtles = [COLORS.index(move.chosen)] if move.chosen else range(len(COLORS))
            for turtle in [len(COLORS)] if move.discard else turtles:
                lesson.action[move.card._number][turtle] = action
        self._count = lesson.count
        self._at_once = _WITH_AN_EXPERT if lesson.beliefs else _GAMES_A_CALL

    def start_series(self, seeds: Iterable[tuple[int, int]]) -> None:
        for game, seed in seeds:
            lib.tt_start_series(self._in_c, game, seed)

    def first_illegal(self, actions: Any) -> int:
        return int(lib.tt_first_illegal(self._in_c, ffi.from_buffer("int64_t[]", actions)))

    def step(self, actions: Any) -> None:
        in_c = ffi.from_buffer("int64_t[]", actions)
        for first in range(0, self._count, self._at_once):
            lib.tt_step_lesson(self._in_c, in_c, first, min(first + self._at_once, self._count))

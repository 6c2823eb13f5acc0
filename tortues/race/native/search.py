"""The search, in C."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tortues.race.native.batch import Plan
from tortues.race.native.binding import c_board, c_cards, c_rules, ffi, lib
from tortues.race.values.pieces import COLORS, Card, Color, Track

Seen = tuple[int, Track, Card, Color]
"""Who played, on which track, what card, and on which turtle."""


def view_in_c(view: Any, turtles: Sequence[Color | None]) -> Any:
    """A ``tt_view *`` of a `RaceView`."""
    counts = view._discard_counts
    fields = {
        "rules": c_rules(view.rules)[0],
        "board": c_board(view.board.squares, view.rules),
        "players": view.players,
        "seat": view.seat,
        "current": view.current,
        "turtle": [COLORS.index(turtle) if turtle else lib.TT_HIDDEN for turtle in turtles],
        "hand": c_cards(view.hand),
        "discards": counts[: lib.TT_NO_CARD] + b"\0" + counts[lib.TT_NO_CARD :],
    }
    return ffi.new("tt_view *", fields)


class Found(NamedTuple):
    wins: list[float]  # for each legal move
    best: int
    playouts: int
    turns: int
    seatings: list[tuple[float, bytes]]  # if the expert's model weighed them


def search(plan: Plan, view: Any, playouts: int, seen: Iterable[Seen] | None, rules: str) -> Found:
    """With the moves that were `seen`, the expert's model plays; and 0 playouts mean its budget."""
    beliefs, state = ffi.NULL, ffi.new("tt_search *")
    if seen is not None:
        beliefs, in_c = ffi.new("tt_belief[]", lib.TT_MAX_PLAYERS), c_rules(rules)
        for seat in range(view.players):
            lib.tt_start_belief(beliefs + seat, in_c)
        for seat, before, card, moved in seen:
            board = ffi.new("tt_board *", c_board(before, rules))
            played = card._number, COLORS.index(moved)
            lib.tt_observe(beliefs + seat, plan.odds, in_c, board, played)
    lib.tt_start_search(state, plan.in_c, view, beliefs, playouts)
    while lib.tt_search_on(state):  # between two steps, Python can answer Ctrl-C
        pass
    wins = [state.wins[n] / (lib.TT_WHOLE_WIN * state.playouts[n]) for n in range(state.count)]
    weighed = zip(state.seatings.weight, map(bytes, state.seatings.turtle), strict=True)
    return Found(wins, lib.tt_best_of(state), state.done, state.turns, list(weighed))

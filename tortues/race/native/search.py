"""Runs the C core's Monte Carlo search, for `analyse`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from tortues.race.native.batch import PATHS, GameSeries
from tortues.race.native.binding import c_board, c_cards, c_counts, c_rules, ffi, lib
from tortues.race.values.pieces import COLORS, Card, Color, Track

_MAX_TURNS = 2000  # of a playout; the expert's model has a lower limit


class ObservedMove(NamedTuple):
    """An earlier move, from which the expert's model learns about the seat that made it."""

    seat: int
    track_before: Track
    card: Card
    turtle: Color


class TurtleOwners(NamedTuple):
    """One way to give each seat a turtle, and its relative probability."""

    turtles: tuple[Color, ...]
    weight: float


class SearchResult(NamedTuple):
    win_rates: list[float]  # for each legal move
    best: int  # an index into the legal moves
    playouts: int  # of each move that was not pruned
    turns: int  # in all the playouts together
    assignments: list[TurtleOwners]  # empty without the expert's model


def view_in_c(view: Any, turtles: Sequence[Color | None], clues: Any = None) -> Any:
    """A `RaceView` as a ``tt_view *``. `turtles` has each seat's turtle, or None if unknown.

    `clues` are those of `sampling.clues_in`.
    """
    discards = bytearray(view._discard_counts)
    discards.insert(lib.TT_NO_CARD, 0)  # C has a number for any+2, which is not a card
    fields = {
        "rules": c_rules(view.rules)[0],
        "board": lib.tt_unpack(view.board._packed),
        "players": view.players,
        "seat": view.seat,
        "current": view.current,
        "turtle": [lib.TT_HIDDEN if turtle is None else COLORS.index(turtle) for turtle in turtles],
        "hand": c_cards(view.hand),
        "discards": bytes(discards),
    }
    if clues:
        fields["clues"] = {
            "turns": len(clues.played),
            "first_seat": clues.first_seat,
            "first_discards": c_counts(clues.first_discards),
            "first_hands": [bytes(map(_c_set, hand)) for hand in clues.first_hands],
            "played": c_cards(clues.played),
            "whole_hand_in": bytes(map(_c_set, clues.whole_hand_in)),
        }
    return ffi.new("tt_view *", fields)


@cache
def _c_set(cards: frozenset[Card] | None) -> int:
    """A set of cards, as ``tt_clues`` has it."""
    if cards is None:
        return int(lib.TT_EVERY_CARD)
    return sum(1 << card._number // lib.TT_VALUES for card in cards)


def search(
    view: Any,
    bots: Sequence[str],
    seed: int,
    playouts: int | None,
    *,
    observed: Iterable[ObservedMove] | None = None,
    path: str = PATHS[-1],
) -> SearchResult:
    """Play out each legal move of a `RaceView`, and count the wins.

    :param bots: who plays each seat in the playouts.
    :param playouts: for each move, or None for as many as the expert uses.
    :param observed: the moves so far. If they are given, the expert's model chooses the hidden
        turtles and hands, and each seat's bot.
    """
    if observed is None:
        c_view = view._in_c
    else:  # the expert's model takes no clues
        own_turtle = [view.turtle if seat == view.seat else None for seat in range(view.players)]
        c_view = view_in_c(view, own_turtle)
    series = GameSeries(bots, view.rules, max_turns=_MAX_TURNS, seed=seed, start=c_view, path=path)
    beliefs = ffi.NULL if observed is None else _beliefs_after(observed, series, view.rules)
    if playouts is None:
        playouts = lib.TT_EXPERT_BUDGET

    state = ffi.new("tt_search *")
    lib.tt_init_search(state, series.pointer, c_view, beliefs, playouts)
    while lib.tt_search_round(state):  # between two rounds, Python can answer Ctrl-C
        pass

    choices = range(state.choice_count)
    return SearchResult(
        win_rates=[state.wins[n] / (lib.TT_WHOLE_WIN * state.playouts[n]) for n in choices],
        best=lib.tt_best_choice(state),
        playouts=state.playouts_done,
        turns=state.turns,
        assignments=[] if observed is None else _assignments_in(state, view.players),
    )


def _beliefs_after(observed: Iterable[ObservedMove], series: GameSeries, rules: str) -> Any:
    """A ``tt_belief[]``: what the expert believes about each seat after these moves."""
    beliefs = ffi.new("tt_belief[]", lib.TT_MAX_PLAYERS)
    rules_in_c = c_rules(rules)
    for seat in range(series.pointer.players):
        lib.tt_init_belief(beliefs + seat, rules_in_c)
    for move in observed:
        board = ffi.new("tt_board *", c_board(move.track_before, rules))
        choice = {"card": move.card._number, "turtle": COLORS.index(move.turtle)}
        lib.tt_update_belief(beliefs + move.seat, series.pointer.odds, rules_in_c, board, choice)
    return beliefs


def _assignments_in(state: Any, players: int) -> list[TurtleOwners]:
    assignments = []
    for numbers, weight in zip(state.assignments.turtle, state.assignments.weight, strict=True):
        turtles = [COLORS[number] for number in ffi.unpack(numbers, players)]
        assignments.append(TurtleOwners(tuple(turtles), weight))
    return assignments

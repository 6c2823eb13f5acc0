"""The odds and the expert's search, in C."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tortues.own_work import off_the_clock
from tortues.race.native.binding import c_board, c_cards, c_counts, c_rules, card_numbered, ffi, lib
from tortues.race.reference.odds import MAX_SWEEPS, TABLES_KEPT, check_races_end, endless
from tortues.race.reference.table import Cards
from tortues.race.values.pieces import COLORS, Card, Color, Track
from tortues.race.values.rules import Rules


@lru_cache(TABLES_KEPT)
@off_the_clock()
def solved(rules: Rules) -> Any:
    """A ``tt_odds *``."""
    check_races_end(rules)
    table = ffi.new("tt_odds *")
    if not lib.tt_solve_odds(table, c_rules(rules._text), MAX_SWEEPS):
        raise endless(rules)
    return table


def odds(track: Track, rules: Rules) -> list[float]:
    """Each turtle's chance, in colour order."""
    table, rank = solved(rules), ffi.new("uint8_t[]", len(COLORS))
    board = ffi.new("tt_board *", c_board(track, rules._text))
    first = table.first[lib.tt_shape(c_rules(rules._text), board, rank)]
    return [first[place] for place in rank]


def expert_choice(
    *,
    rules: Rules,
    players: int,
    seat: int,
    turtle: Color,
    hand: Cards,
    track: Track,
    discards: Cards,
    seen: Iterable[tuple[int, Track, Card, Color]],
    word: int,
) -> tuple[Card, Color | None]:
    """The card to play and the turtle to move. `seen` is who played what on which track."""
    table, in_c = solved(rules), c_rules(rules._text)
    beliefs = ffi.new("tt_belief[]", lib.TT_MAX_PLAYERS)
    for other in range(players):
        lib.tt_start_belief(beliefs + other, in_c)
    for other, before, card, moved in seen:
        board = ffi.new("tt_board *", c_board(before, rules._text))
        played = (card._number, COLORS.index(moved))
        lib.tt_observe(beliefs + other, table, in_c, board, played)
    view = {
        "board": c_board(track, rules._text),
        "rules": in_c[0],
        "players": players,
        "seat": seat,
        "turtle": COLORS.index(turtle),
        "hand": c_cards(hand),
        "discards": c_counts(discards),
    }
    choice = lib.tt_expert_choice(ffi.new("tt_view *", view), beliefs, table, word)
    return card_numbered(choice.card), None if choice.turtle == lib.TT_NO_TURTLE else COLORS[
        choice.turtle
    ]

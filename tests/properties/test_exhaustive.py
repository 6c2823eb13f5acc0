"""C against the reference, on every board and every move."""

from functools import cache
from itertools import combinations, permutations, product

import pytest
from helpers import needs_c

from tortues import Board, Color, IllegalMove, Race, Rules
from tortues.race import native
from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.reference.shapes import all_shapes, places_of, shape_of
from tortues.race.values.pieces import CARDS, COLORS, MOVES, STEPS
from tortues.race.values.rules import BOXED, COURSE, deck_of


def tracks(rules, first):
    """Every board that has this turtle at the bottom of its foremost stack, once."""
    others = [turtle for turtle in COLORS if turtle is not first]
    for shape in all_shapes(rules):
        every = (
            reference.track_of(shape, (first, *order), rules) for order in permutations(others)
        )
        yield from dict.fromkeys(every)


@pytest.mark.long
def test_the_boards_listed_are_the_boards_that_can_be_reached():
    """240,240 and 154,440 come from a separate program. Colours are alike, so shapes suffice."""
    start = (1, 1, 1, 1, 1)
    reached, frontier = {start}, [start]
    while frontier:
        track = reference.track_of(frontier.pop(), COLORS, COURSE)
        for turtle in () if reference.finished(track) else COLORS:
            for steps in STEPS:
                shape = shape_of(reference.move_turtle(track, turtle, steps, COURSE))
                frontier += {shape} - reached
                reached.add(shape)
    assert reached == set(all_shapes(COURSE))
    every = {track for first in COLORS for track in tracks(COURSE, first)}
    assert len(every) == 240_240
    assert sum(not reference.finished(track) for track in every) == 154_440


def compare_every_move_and_ranking(rules, first):
    """C is called directly, for speed; each number that is no legal move must be refused."""
    in_c, board, rank = c_rules(str(rules)), ffi.new("tt_board *"), ffi.new("uint8_t[5]")
    memory, apply, illegal = ffi.buffer(board), lib.tt_apply, lib.TT_ILLEGAL
    moves_of = [
        (c, [move for move in MOVES if move.card == c]) for c in CARDS if c in deck_of(rules)
    ]
    as_bytes = cache(lambda track: bytes(places_of(track, rules)))

    def allowed_moves(track):
        after = {
            (turtle, steps): (
                COLORS.index(turtle),
                as_bytes(reference.move_turtle(track, turtle, steps, rules)),
            )
            for turtle in COLORS
            for steps in STEPS
        }
        for card, moves in moves_of:
            turtles = reference.turtles_allowed(track, card, rules)
            chooses = reference.player_chooses(card, rules)
            for move in moves:
                if move.discard and not turtles:
                    yield move._number, (lib.TT_NO_TURTLE, as_bytes(track))
                elif not move.discard and (
                    move.chosen in turtles if chooses else not move.chosen and turtles
                ):
                    yield move._number, after[move.chosen or turtles[0], card.steps]

    for track in tracks(rules, first):
        memory[:] = before = as_bytes(track)
        lib.tt_rank(in_c, board, rank)
        assert list(rank) == list(map(reference.ranking(track, rules).index, COLORS)), track
        expected = {} if reference.finished(track) else dict(allowed_moves(track))
        got = {}
        for number in range(-1, 65):
            turtle = apply(in_c, board, number)
            if turtle != illegal:
                got[number] = turtle, memory[:]
                memory[:] = before
        assert got == expected, track
        assert memory[:] == before


def outcome(after, track, move, rules):
    try:
        return after(track, move, rules)
    except IllegalMove as error:
        return error.rule


def compare_refusals(rules):
    """The same through each engine's own front door, for one colouring of each shape."""
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        for move in MOVES:
            expected = outcome(legality.after, track, move, rules)
            assert outcome(native.after, track, move, rules) == expected, (track, move)


def compare_winners(rules):
    """For every finished shape, with every set of owners."""
    hands = [[f"{turtle}+1"] * 5 for turtle in COLORS]
    owners = [owned[::-1] for count in range(2, 6) for owned in combinations(COLORS, count)]
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        for owned in owners if reference.finished(track) else ():
            game = Race.from_position(Board(track, rules), owned, hands[: len(owned)], engine="c")
            assert game.winners == reference.winners(track, owned, rules), (track, owned)


@pytest.mark.long
@needs_c
@pytest.mark.parametrize("first", Color, ids=str)
@pytest.mark.parametrize("rules", [COURSE, BOXED], ids=str)
def test_every_move_and_ranking_on_every_board(rules, first):
    compare_every_move_and_ranking(rules, first)


@pytest.mark.long
@needs_c
@pytest.mark.parametrize("compare", [compare_refusals, compare_winners])
@pytest.mark.parametrize("rules", [COURSE, BOXED], ids=str)
def test_the_refusals_and_the_winners_of_every_shape(rules, compare):
    compare(rules)


WORDS = [
    f"start:{start} back:{back} carry:{carry} last:{last} tie:{tie}"
    for start, back, carry, last, tie in product(
        ("stack", "apart"),
        ("nothing", "illegal"),
        ("both", "forward"),
        ("top", "bottom", "choice"),
        ("bottom", "top"),
    )
    if start == "stack" or last == "choice"
]


@pytest.mark.long
@needs_c
@pytest.mark.parametrize("words", WORDS)
def test_every_combination_of_the_word_options_on_a_short_track(words):
    rules = Rules(f"course squares:5 any+1:1 any-1:1 {words}")
    for first in COLORS:
        compare_every_move_and_ranking(rules, first)
    compare_refusals(rules)
    compare_winners(rules)

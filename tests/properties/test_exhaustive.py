"""C against the reference, on every board and every move."""

from functools import cache
from itertools import combinations, permutations

import pytest
from helpers import needs_c

from tortues import Board, Color, IllegalMove, Race
from tortues.race import native
from tortues.race.odds import all_shapes
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import CARDS, COLORS, MOVES, STEPS
from tortues.race.values.rules import KINDS_OF_CARD


def tracks(rules, leader):
    """Every board on which this turtle ranks first, as the reference writes it."""
    others = [turtle for turtle in COLORS if turtle is not leader]
    for shape in all_shapes():
        for order in permutations(others):
            track = reference.track_of(shape, (leader, *order))
            if rules == "course" or track[0] == reference.side_by_side(track[0]):
                yield track


def test_the_boards_listed_are_the_boards_that_can_be_reached():
    """240,240 and 154,440 come from a separate program. Colours are alike, so shapes suffice."""
    start = (1, 1, 1, 1, 1)
    reached, frontier = {start}, [start]
    while frontier:
        track = reference.track_of(frontier.pop(), COLORS)
        for turtle in () if reference.finished(track) else COLORS:
            for steps in STEPS:
                moved = reference.move_turtle(track, turtle, steps, "course")
                shape = tuple(reference.square_of(moved, t) for t in reference.ranking(moved))
                frontier += {shape} - reached
                reached.add(shape)
    assert reached == set(all_shapes())
    every = {track for leader in COLORS for track in tracks("course", leader)}
    assert len(every) == 240_240
    assert sum(not reference.finished(track) for track in every) == 154_440


@needs_c
@pytest.mark.parametrize("leader", Color, ids=str)
def test_every_move_and_ranking_on_every_board(rules, leader):
    """C is called directly, for speed; each number that is no legal move must be refused."""
    ffi, lib, rule_set = native.ffi, native.lib, native._RULES[rules]
    board = ffi.new("tt_board *")
    memory, apply, illegal = ffi.buffer(board), lib.tt_apply, lib.TT_ILLEGAL
    moves_of = [(card, [move for move in MOVES if move.card == card]) for card in CARDS]
    as_bytes = cache(lambda track: b"".join(native._c_board.__wrapped__(track, rules)))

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
            if card not in KINDS_OF_CARD[rules]:
                continue
            turtles = reference.turtles_allowed(track, card, rules)
            chooses = rules == "boxed" and card.color is None
            for move in moves:
                if move.discard and not turtles:
                    yield move._number, (lib.TT_NO_TURTLE, as_bytes(track))
                elif not move.discard and (
                    move.chosen in turtles if chooses else not move.chosen and turtles
                ):
                    yield move._number, after[move.chosen or turtles[0], card.steps]

    for track in tracks(rules, leader):
        assert native.ranking(track, rules) == reference.ranking(track), track
        before = as_bytes(track)
        expected = {} if reference.finished(track) else dict(allowed_moves(track))
        got = {}
        memory[:] = before
        for number in range(-1, 65):
            turtle = apply(board, rule_set, number)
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


@needs_c
def test_both_engines_refuse_the_same_moves_on_every_shape(rules):
    """The same through each engine's own front door, for one colouring of each shape."""
    for shape in all_shapes():
        track = reference.track_of(shape, COLORS)
        for move in MOVES:
            expected = outcome(reference.after, track, move, rules)
            assert outcome(native.after, track, move, rules) == expected, (track, move)


@needs_c
def test_the_winners_of_every_finished_shape_with_every_set_of_owners(rules):
    hands = [[f"{turtle}+1"] * 5 for turtle in COLORS]
    owners = [owned[::-1] for count in range(2, 6) for owned in combinations(COLORS, count)]
    for shape in all_shapes():
        track = reference.track_of(shape, COLORS)
        for owned in owners if reference.finished(track) else ():
            board = Board(track, rules)
            game = Race.from_position(board, owned, hands[: len(owned)], engine="c")
            assert game.winners == reference.winners(track, owned, rules), (track, owned)

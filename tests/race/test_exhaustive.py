"""C against the reference, on every board and every move."""

from collections import defaultdict
from functools import cache
from itertools import combinations, permutations, product, repeat
from typing import NamedTuple

import pytest
from helpers import needs_c

from tortues import Board, Card, Color, IllegalMove, Move, Race, Rules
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
    reached = {start}
    frontier = [start]
    while frontier:
        track = reference.track_of(frontier.pop(), COLORS, COURSE)
        if reference.finished(track):
            continue
        for turtle in COLORS:
            for steps in STEPS:
                shape = shape_of(reference.move_turtle(track, turtle, steps, COURSE))
                if shape not in reached:
                    reached.add(shape)
                    frontier.append(shape)
    assert reached == set(all_shapes(COURSE))
    every = {track for first in COLORS for track in tracks(COURSE, first)}
    assert len(every) == 240_240
    unfinished = [track for track in every if not reference.finished(track)]
    assert len(unfinished) == 154_440


# Every number that stands for a move, and some on each side that stand for none.
NUMBERS = range(-1, 65)


@cache
def moves_by_card(rules):
    cards = [card for card in CARDS if card in deck_of(rules)]
    return [(card, [move for move in MOVES if move.card == card]) for card in cards]


def legal_moves(track, rules):
    """The reference's moves, each with the turtle that it moves. A discard moves None."""
    if reference.finished(track):
        return
    for card, moves in moves_by_card(rules):
        turtles = reference.turtles_allowed(track, card, rules)
        chooses = reference.player_chooses(card, rules)
        for move in moves:
            if move.discard:
                if not turtles:
                    yield move, None
            elif chooses:
                if move.chosen in turtles:
                    yield move, move.chosen
            elif turtles and not move.chosen:
                yield move, turtles[0]


def ranks_of(track, rules):
    """Each turtle's rank, in colour order."""
    return bytes(map(reference.ranking(track, rules).index, COLORS))


def compare_every_move_and_ranking(rules, first):
    """C is called directly, for speed; each number that is no legal move must be refused."""
    rules_in_c = c_rules(str(rules))
    board = ffi.new("tt_board *")
    rank = ffi.new("uint8_t[5]")
    memory = ffi.buffer(board)
    apply = lib.tt_apply  # looked up once, for speed
    illegal = lib.TT_ILLEGAL
    as_bytes = cache(lambda track: bytes(places_of(track, rules)))

    for track in tracks(rules, first):
        before = as_bytes(track)
        memory[:] = before
        lib.tt_rank(rules_in_c, board, rank)
        assert bytes(rank) == ranks_of(track, rules), track
        expected = {}  # for each legal number, the turtle moved and the board afterwards
        boards_after = {}  # several cards may move one turtle by the same steps
        for move, turtle in legal_moves(track, rules):
            if turtle is None:
                expected[move._number] = lib.TT_NO_TURTLE, before
                continue
            step = COLORS.index(turtle), move.card.steps
            if step not in boards_after:
                after = reference.move_turtle(track, turtle, move.card.steps, rules)
                boards_after[step] = as_bytes(after)
            expected[move._number] = COLORS.index(turtle), boards_after[step]
        got = {}
        for number in NUMBERS:
            turtle = apply(rules_in_c, board, number)
            if turtle != illegal:
                got[number] = turtle, memory[:]
                memory[:] = before
        assert got == expected, track
        assert memory[:] == before


class Answers(NamedTuple):
    """What one move does on each of many boards."""

    turtles: list[int]  # the turtle that moves, or TT_ILLEGAL
    boards: bytes  # the boards afterwards, end to end


def reference_answers(every_track):
    """For each move that is ever legal under the course's rules, which have no discards."""
    before = [bytes(places_of(track, COURSE)) for track in every_track]
    turtles = defaultdict(lambda: [lib.TT_ILLEGAL] * len(every_track))
    boards = defaultdict(before.copy)
    for place, track in enumerate(every_track):
        for move, turtle in legal_moves(track, COURSE):
            after = reference.move_turtle(track, turtle, move.card.steps, COURSE)
            turtles[move][place] = COLORS.index(turtle)
            boards[move][place] = bytes(places_of(after, COURSE))
    return {move: Answers(turtles[move], b"".join(boards[move])) for move in turtles}


class Recolouring:
    """Gives the first turtle the first of these colours, and so on."""

    def __init__(self, colors):
        self.colors = dict(zip(COLORS, colors, strict=True))
        self.numbers = {old: COLORS.index(new) for old, new in enumerate(colors)}

    def rows(self, data):
        """Rows of five bytes, one for each turtle: squares, heights or ranks."""
        result = bytearray(data)
        for old, new in self.numbers.items():
            result[new::5] = data[old::5]
        return bytes(result)

    def move(self, move):
        card = Card(move.card.kind, self.colors.get(move.card.color), move.card.steps)
        return Move(card, self.colors.get(move.chosen))

    def answers(self, answers):
        turtles = [self.numbers.get(turtle, turtle) for turtle in answers.turtles]
        return Answers(turtles, self.rows(answers.boards))


def first_difference(got, expected, shapes):
    """The first shape whose part of two sequences differs, or None if they are equal."""
    if got == expected:
        return None
    place = next(n for n in range(len(got)) if got[n] != expected[n])
    return shapes[place * len(shapes) // len(got)]


@needs_c
def test_every_move_and_ranking_on_every_board_of_the_course():
    """C answers for all 240,240 boards: each of the 2,002 shapes in each of 120 colourings.

    The rules treat all colours alike, so the reference answers once for each shape, and its answers
    are recoloured. The long test below asks the reference about every colouring too.
    """
    shapes = all_shapes(COURSE)
    every_track = [reference.track_of(shape, COLORS, COURSE) for shape in shapes]
    first_boards = b"".join(bytes(places_of(track, COURSE)) for track in every_track)
    first_ranks = b"".join(ranks_of(track, COURSE) for track in every_track)
    first_answers = reference_answers(every_track)

    rules_in_c = c_rules(str(COURSE))
    boards = ffi.new("tt_board[]", len(shapes))
    ranks = ffi.new("uint8_t[][5]", len(shapes))
    memory = ffi.buffer(boards)
    pointers = [boards + place for place in range(len(shapes))]
    for colors in permutations(COLORS):
        recolour = Recolouring(colors)
        before = recolour.rows(first_boards)
        memory[:] = before
        for board, rank in zip(pointers, ranks, strict=True):
            lib.tt_rank(rules_in_c, board, rank)
        wrong_rank = first_difference(ffi.buffer(ranks)[:], recolour.rows(first_ranks), shapes)
        assert wrong_rank is None, colors

        refused = Answers([lib.TT_ILLEGAL] * len(shapes), before)
        legal = {
            recolour.move(move)._number: recolour.answers(answers)
            for move, answers in first_answers.items()
        }
        for number in NUMBERS:
            memory[:] = before
            turtles = list(map(lib.tt_apply, repeat(rules_in_c), pointers, repeat(number)))
            expected = legal.get(number, refused)
            wrong_turtle = first_difference(turtles, expected.turtles, shapes)
            wrong_board = first_difference(memory[:], expected.boards, shapes)
            assert wrong_turtle is None, (colors, number)
            assert wrong_board is None, (colors, number)


def outcome(after, track, move, rules):
    """What an engine's `after` returns, or the id of the rule for which it refuses the move."""
    try:
        return after(track, move, rules)
    except IllegalMove as error:
        return error.rule


def after_in_c(track, move, rules):
    return Board(track, rules).after(move).squares


def compare_refusals(rules):
    """Both engines' `after` accept and refuse the same moves, on one colouring of each shape."""
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        for move in MOVES:
            expected = outcome(legality.after, track, move, rules)
            assert outcome(after_in_c, track, move, rules) == expected, (track, move)


def compare_winners(rules):
    """For every finished shape, with every set of owners."""
    hands = [[f"{turtle}+1"] * 5 for turtle in COLORS]
    owners = [owned[::-1] for count in range(2, 6) for owned in combinations(COLORS, count)]
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        if not reference.finished(track):
            continue
        for owned in owners:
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

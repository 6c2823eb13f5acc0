"""The rules of the race in plain Python, to be read beside the manual's page on the rules.

The C core does the same, faster, and the tests compare the two. This file moves the turtles;
``table.py`` adds the cards and the players.

A track is ten stacks. ``track[0]`` is square 1, and each stack lists its turtles from the bottom.
"""

from collections.abc import Sequence

from tortues.errors import IllegalMove
from tortues.race.values.pieces import COLORS, MOVES, Card, Color, Move, name_of
from tortues.race.values.rules import BOXED, COURSE, DECK_RULE, DECKS, FINISH, KINDS_OF_CARD, START
from tortues.words import problems

Stack = tuple[Color, ...]
Track = tuple[Stack, ...]


def track_of(squares: Sequence[int], turtles: Sequence[Color]) -> Track:
    """The track made by putting each turtle in turn on its square."""
    stacks: list[Stack] = [()] * FINISH  # R1
    for square, turtle in zip(squares, turtles, strict=True):
        stacks[square - 1] += (turtle,)
    return tuple(stacks)


def square_of(track: Track, turtle: Color) -> int:
    for square, stack in enumerate(track, start=START):
        if turtle in stack:
            return square
    raise AssertionError("all five turtles are always on the track")  # R2


def finished(track: Track) -> bool:
    return len(track[-1]) > 0  # R14


def ranking(track: Track) -> Stack:
    """The turtles, best first."""
    turtles: Stack = ()
    for stack in reversed(track):  # R15: nearer the finish is better,
        turtles += stack  # and then lower in the stack.
    return turtles


def side_by_side(turtles: Stack) -> Stack:
    """B2: the boxed start has no top or bottom, so it is always written in one order."""
    return tuple(turtle for turtle in COLORS if turtle in turtles)


def move_turtle(track: Track, turtle: Color, steps: int, rules: str) -> Track:
    """The track after a turtle has moved."""
    origin = square_of(track, turtle)
    destination = min(origin + steps, FINISH)  # R8, R13
    if destination < START:
        return track  # R12

    stack = track[origin - 1]
    height = stack.index(turtle)
    if rules == BOXED and origin == START:
        staying, moving = stack[:height] + stack[height + 1 :], stack[height : height + 1]  # B2
    else:
        staying, moving = stack[:height], stack[height:]  # R9, R10

    stacks = list(track)
    stacks[origin - 1] = staying
    stacks[destination - 1] += moving  # R11
    if rules == BOXED and destination == START:
        stacks[0] = side_by_side(stacks[0])  # B2
    return tuple(stacks)


def turtles_named(track: Track, card: Card, rules: str) -> Stack:
    """The turtles that a card is about, in colour order."""
    if card.color is not None:
        return (card.color,)  # R8
    if card.kind == "any":
        return COLORS  # B4
    last = ranking(track)[-1]
    if rules == COURSE:
        return (last,)  # R16
    return side_by_side(track[square_of(track, last) - 1])  # B5


def turtles_allowed(track: Track, card: Card, rules: str) -> Stack:
    """The turtles that a card may move. With none, it cannot be played."""
    turtles = turtles_named(track, card, rules)
    if rules == BOXED and card.steps < 0:
        return tuple(turtle for turtle in turtles if turtle not in track[0])  # B3
    return turtles


def moves_of_card(track: Track, card: Card, rules: str) -> list[Move]:
    """The ways to play a card."""
    turtles = turtles_allowed(track, card, rules)
    if rules == BOXED and card.color is None:
        return [Move(card, turtle) for turtle in turtles]  # B4, B5
    return [Move(card)] if turtles else []


def all_moves(rules: str) -> tuple[Move, ...]:
    """Every move that these rules can ever allow, in the order of ``legal_moves()``."""
    anything_goes = track_of([START + 1] * len(COLORS), COLORS)
    cards = dict.fromkeys(DECKS[rules])
    moves = [move for card in cards for move in moves_of_card(anything_goes, card, rules)]
    if rules == BOXED:
        moves += [Move(card, discard=True) for card in cards if card.steps < 0]  # B3, B6
    return tuple(move for move in MOVES if move in moves)


def turtle_moved(track: Track, move: Move, rules: str, hand: Sequence[Card]) -> Color | None:
    """The turtle that a move from this hand moves, or None for a discard.

    Raises IllegalMove if the rules forbid the move.
    """
    card = move.card
    if finished(track):
        raise IllegalMove(problems.GAME_OVER, "R14")
    if card not in KINDS_OF_CARD[rules]:
        raise IllegalMove(problems.NOT_IN_DECK(rules=rules, card=name_of(card)), DECK_RULE[rules])
    if card not in hand:
        raise IllegalMove(problems.NOT_IN_HAND(card=name_of(card)), "R6")

    if move.discard:
        if rules == COURSE:
            raise IllegalMove(problems.NO_DISCARDS, "R6")
        for held in hand:
            if turtles_allowed(track, held, rules):
                raise IllegalMove(problems.MUST_PLAY(card=name_of(held)), "B6")
        return None

    named = turtles_named(track, card, rules)
    if rules == COURSE and move.chosen is not None:
        raise IllegalMove(problems.NO_CHOICE(card=name_of(card)), "R16")
    if rules == BOXED and card.color is None and move.chosen is None:
        cause = problems.MUST_CHOOSE(card=name_of(card), turtle=name_of(named[0]))
        raise IllegalMove(cause, "B4" if card.kind == "any" else "B5")

    turtle = move.chosen or named[0]
    if turtle not in named:
        raise IllegalMove(problems.NOT_REARMOST(turtle=name_of(turtle)), "B5")
    if turtle not in turtles_allowed(track, card, rules):
        raise IllegalMove(problems.BACK_FROM_START(turtle=name_of(turtle)), "B3")
    return turtle


def after(track: Track, move: Move, rules: str) -> tuple[Track, Color | None]:
    """The track after a move, whoever holds the card, and the turtle moved."""
    turtle = turtle_moved(track, move, rules, hand=[move.card])
    if turtle is None:
        return track, None
    return move_turtle(track, turtle, move.card.steps, rules), turtle


def winners(track: Track, owned: Sequence[Color], rules: str) -> tuple[int, ...]:
    """The winning seats, where ``owned[seat]`` is that player's turtle."""
    if not finished(track):
        return ()
    best = min(owned, key=ranking(track).index)  # R17
    if rules == BOXED and square_of(track, best) == START:
        return tuple(range(len(owned)))  # B7
    return (owned.index(best),)

"""How the turtles move and rank. ``engine.py`` adds the cards and the players.

A track is a stack for each square. ``track[0]`` is square 1, and each stack lists its turtles from
the bottom. The C core does the same, faster, and the tests compare the two.
"""

from collections.abc import Sequence

from tortues.race.values.pieces import COLORS, Card, Color, Move, Stack, Track, card_order
from tortues.race.values.rules import START, Rules


def side_by_side(square: int, rules: Rules) -> bool:
    """Whether this square has no stack, and so no top or bottom."""
    return rules.start == "apart" and square == START  # B2


def in_colour_order(turtles: Stack) -> Stack:
    return tuple(turtle for turtle in COLORS if turtle in turtles)


def put_on(stack: Stack, turtles: Stack, square: int, rules: Rules) -> Stack:
    """What is on a square once some turtles have arrived."""
    if side_by_side(square, rules):
        return in_colour_order(stack + turtles)  # B2: always written in one order
    return stack + turtles  # R11


def track_of(squares: Sequence[int], turtles: Sequence[Color], rules: Rules) -> Track:
    """The track made by putting each turtle in turn on its square."""
    stacks: list[Stack] = [()] * rules.squares  # R1
    for square, turtle in zip(squares, turtles, strict=True):
        stacks[square - 1] = put_on(stacks[square - 1], (turtle,), square, rules)
    return tuple(stacks)


def square_of(track: Track, turtle: Color) -> int:
    for square, stack in enumerate(track, start=START):
        if turtle in stack:
            return square
    raise AssertionError("all five turtles are always on the track")  # R2


def height_of(track: Track, turtle: Color, rules: Rules) -> int:
    """How many turtles are under this one."""
    square = square_of(track, turtle)
    return 0 if side_by_side(square, rules) else track[square - 1].index(turtle)


def finished(track: Track) -> bool:
    return len(track[-1]) > 0  # R14


def ranking(track: Track, rules: Rules) -> Stack:
    """The turtles, best first."""
    turtles: Stack = ()
    for square in range(rules.squares, 0, -1):  # R15, H3: nearer the finish is better,
        if rules.tie == "top" and not side_by_side(square, rules):
            turtles += track[square - 1][::-1]  # H3: and then higher in the stack,
        else:
            turtles += track[square - 1]  # R15: or lower.
    return turtles


def move_turtle(track: Track, turtle: Color, steps: int, rules: Rules) -> Track:
    """The track after a turtle has moved."""
    origin = square_of(track, turtle)
    destination = min(origin + steps, rules.squares)  # R8, R13
    if destination < START:
        return track  # R12

    stack = track[origin - 1]
    height = stack.index(turtle)
    if side_by_side(origin, rules) or (steps < 0 and rules.carry == "forward"):
        staying, moving = stack[:height] + stack[height + 1 :], stack[height : height + 1]  # B2, H1
    else:
        staying, moving = stack[:height], stack[height:]  # R9, R10

    stacks = list(track)
    stacks[origin - 1] = staying
    stacks[destination - 1] = put_on(stacks[destination - 1], moving, destination, rules)
    return tuple(stacks)


def turtles_named(track: Track, card: Card, rules: Rules) -> Stack:
    """The turtles that a card is about, in colour order."""
    if card.color is not None:
        return (card.color,)  # R8
    if card.kind == "any":
        return COLORS  # B4
    rearmost = next(stack for stack in track if stack)
    if rules.last == "top":
        return (rearmost[-1],)  # R16
    if rules.last == "bottom":
        return (rearmost[0],)  # H2
    return in_colour_order(rearmost)  # B5


def turtles_allowed(track: Track, card: Card, rules: Rules) -> Stack:
    """The turtles that a card may move. With none, it cannot be played."""
    turtles = turtles_named(track, card, rules)
    if rules.back == "illegal" and card.steps < 0:
        return tuple(turtle for turtle in turtles if turtle not in track[0])  # B3
    return turtles


def player_chooses(card: Card, rules: Rules) -> bool:
    return card.kind == "any" or (card.kind == "last" and rules.last == "choice")  # B4, B5


def moves_of_card(track: Track, card: Card, rules: Rules) -> list[Move]:
    """The ways to play a card."""
    turtles = turtles_allowed(track, card, rules)
    if player_chooses(card, rules):
        return [Move(card, turtle) for turtle in turtles]
    return [Move(card)] if turtles else []


def legal_moves(track: Track, hand: Sequence[Card], rules: Rules) -> list[Move]:
    """The ways to play a hand."""
    if finished(track):
        return []
    cards = sorted(set(hand), key=card_order)
    moves = []
    for card in cards:
        moves += moves_of_card(track, card, rules)
    if not moves:
        moves = [Move(card, discard=True) for card in cards]  # B6
    return moves


def winners(track: Track, owned: Sequence[Color], rules: Rules) -> tuple[int, ...]:
    """The winning seats, where ``owned[seat]`` is that player's turtle."""
    if not finished(track):
        return ()
    best = min(owned, key=ranking(track, rules).index)  # R17
    if side_by_side(square_of(track, best), rules):
        return tuple(range(len(owned)))  # B7
    return (owned.index(best),)

"""The checks of one turn: the board, the players and the winners. `cards` has the rest."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from tortues.common.errors import IllegalMove, TortuesError
from tortues.common.messages import Text, listed
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for, turtle_moved
from tortues.race.reference.shapes import places_of
from tortues.race.values import notation
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track, name_of
from tortues.race.values.rules import START, Rules, copies_of
from tortues.verify import messages
from tortues.verify.blame import Ending, TurtleMove
from tortues.verify.referee.faults import Symptom, Turn, Violation
from tortues.verify.referee.turn_kinds import (
    kind_of,
    rules_involved,
    rules_of_the_card,
    rules_that_allow,
    turtle_of_move,
)

# The checks of the board, after the deal and after each move.


def read_shown_board(text: str) -> Stacks:
    """A game may list the empty squares too, and a board that cannot exist is judged later."""
    return {square: stack for square, stack in notation.read_stacks(text).items() if stack}


def track_shown(stacks: Stacks, rules: Rules) -> Track | TortuesError:
    """The track, or the reason why such a board cannot exist."""
    try:
        track = notation.track_with(stacks, rules.squares)
        notation.check_turtles(track)
    except TortuesError as error:
        return error
    # Turtles that stand side by side may be shown in any order.
    return (reference.put_on((), track[0], START, rules), *track[1:])


def check_start(stacks: Stacks, rules: Rules) -> None:
    if sorted(turtle for stack in stacks.values() for turtle in stack) != list(COLORS):
        raise Violation(["R2"], messages.NOT_FIVE_TURTLES)
    if set(stacks) != {START}:
        raise Violation([rule_for("start", rules)], messages.NOT_ON_THE_START)


def track_after(track: Track, move: Move, rules: Rules) -> Track:
    """The effect of a move, legal or not."""
    if move.discard:
        return track
    return reference.move_turtle(track, turtle_of_move(track, move, rules), move.card.steps, rules)


def check_board(turn: Turn, stacks: Stacks, shown: Track | TortuesError, rules: Rules) -> None:
    """`stacks` is the board that followed a legal move, and `shown` is its `track_shown`."""
    expected = track_after(turn.before, turn.move, rules)
    if shown == expected:
        return
    if isinstance(shown, TortuesError):
        explanation = messages.IMPOSSIBLE_BOARD(cause=shown.text)
        raise Violation(_blame_impossible(turn, stacks, rules), explanation, expected)

    suspects = _blame_wrong(turn, shown, expected, rules)
    for other in reference.legal_moves(turn.before, turn.hand, rules):
        if other.card != turn.move.card and shown == track_after(turn.before, other, rules):
            explanation = messages.ANOTHER_CARD(
                place=turn.hand.index(turn.move.card) + 1, card=name_of(other.card)
            )
            # This may be a coincidence. If it is not, the hand will show that R6 is broken.
            symptom = Symptom.ANOTHER_CARD if shown != turn.before else None
            raise Violation((*suspects, "R6"), explanation, expected, symptom=symptom)
    raise Violation(suspects, messages.WRONG_BOARD, expected)


def _blame_wrong(turn: Turn, shown: Track, expected: Track, rules: Rules) -> tuple[str, ...]:
    if turn.move.discard:
        return ("B6",)
    turtle = turtle_of_move(turn.before, turn.move, rules)
    of_the_card = rules_of_the_card(turn.kind, rules)
    if shown == turn.before:
        allowing = [rule for rule in rules_that_allow(turn.kind) if rule != "R8"]
        if of_the_card:
            return (*allowing, *of_the_card, "R8")
        return (*allowing, *rules_involved(turn.kind, rules))

    stack_move = TurtleMove(
        rules,
        places_of(turn.before, rules),
        places_of(expected, rules),
        COLORS.index(turtle),
        turn.move.card.steps,
    )
    suspects = stack_move.suspects(places_of(shown, rules))
    square = reference.square_of(shown, turtle)
    if square != stack_move.destination:
        if square == stack_move.origin:  # another turtle has moved in its place
            return (*of_the_card, "R8")
        return (*of_the_card, *suspects, "R8")
    for other in turn.before[stack_move.origin - 1]:
        moved = reference.move_turtle(turn.before, other, turn.move.card.steps, rules)
        if other != turtle and list(map(set, shown)) == list(map(set, moved)):
            return (*of_the_card, *suspects)  # another turtle has moved, and has carried it
    return (*suspects, *of_the_card)


def _blame_impossible(turn: Turn, stacks: Stacks, rules: Rules) -> tuple[str, ...]:
    """A turtle is off the track, is there twice, or is missing."""
    allowing = rules_that_allow(turn.kind)
    involved = rules_involved(turn.kind, rules)
    if not all(START <= square <= rules.squares for square in stacks):
        return (*allowing, "R8")
    turtle = turtle_of_move(turn.before, turn.move, rules)
    copies = Counter(turtle for stack in stacks.values() for turtle in stack)
    if copies[turtle] != 1:
        return (*allowing, "R8", *involved)
    origin = turn.before[reference.square_of(turn.before, turtle) - 1]
    if any(copies[other] != 1 for other in origin):
        carrying = "R9" if turn.move.card.steps > 0 else rule_for("carry", rules)
        return (carrying, *involved)
    return ("R11", *involved) if "R11" in involved else ("R8", *involved)


def why_illegal(move: Move, track: Track, hand: Sequence[Card], rules: Rules) -> IllegalMove | None:
    try:
        if copies_of(move.card, rules):  # a card that the deck lacks is a fault of the hand
            turtle_moved(track, move, rules, hand)
    except IllegalMove as error:
        return error
    return None


def check_legal_moves(
    shown: Sequence[Move], track: Track, hand: Sequence[Card], rules: Rules
) -> None:
    legal = reference.legal_moves(track, hand, rules)
    for move in shown:
        if move not in legal and (error := why_illegal(move, track, hand, rules)):
            explanation = messages.LISTS_ILLEGAL(move=name_of(move), cause=error.text)
            raise Violation([error.rule], explanation, symptom=Symptom.WRONG_LEGAL_MOVES)
    for move in legal:
        if move not in shown:
            suspects = rules_involved(kind_of(track, move, rules), rules)
            explanation = messages.OMITS_LEGAL(move=name_of(move))
            raise Violation(suspects, explanation, symptom=Symptom.WRONG_LEGAL_MOVES)


# The checks of whose turn it is, and of the players' turtles (R3).


def check_turn_order(
    current: int, expected: int, last_turn: Turn | None, name_of_seat: Callable[[int], Text]
) -> None:
    if current == expected:
        return
    explanation = messages.WRONG_PLAYER(
        shown=name_of_seat(current), expected=name_of_seat(expected)
    )
    if last_turn and current == last_turn.seat:  # it may have refused a part of the move
        raise Violation([*rules_that_allow(last_turn.kind), "R3"], explanation)
    raise Violation(["R3"], explanation, symptom=Symptom.WRONG_PLAYER)


def check_turtles(
    shown: Mapping[int, Color], known: dict[int, Color], name_of_seat: Callable[[int], Text]
) -> None:
    """It adds the turtles that are `shown` to those that are `known`, by seat."""
    for seat, turtle in shown.items():
        earlier = known.get(seat)
        if earlier is turtle:
            continue
        is_taken = turtle in known.values()
        known[seat] = turtle
        names = {"player": name_of_seat(seat), "turtle": name_of(turtle)}
        if earlier:
            raise Violation(["R3"], messages.TURTLE_CHANGED(before=name_of(earlier), **names))
        if is_taken:
            raise Violation(["R3"], messages.TURTLE_SHARED(**names))


# The check of whether the race is over, and of who has won.


def check_end(track: Track, shown_winners: Sequence[int], has_reshuffled: bool) -> None:
    """R14: there are winners exactly when a turtle is on the finish."""
    if shown_winners and not reference.finished(track):
        suspects = ["R7", "R14"] if has_reshuffled else ["R14"]
        raise Violation(suspects, messages.ENDS_EARLY, symptom=Symptom.ENDS_EARLY)
    if reference.finished(track) and not shown_winners:
        raise Violation(["R14"], messages.GOES_ON, symptom=Symptom.GOES_ON)


def check_winners(
    ending: Ending,
    owned: Sequence[Color],
    shown_winners: Sequence[int],
    name_of_seat: Callable[[int], Text],
) -> None:
    """For a game that has named its winners, even if it did so too early."""
    if suspects := ending.suspects(shown_winners):
        owners = (
            messages.OWNS(player=name_of_seat(seat), turtle=name_of(turtle))
            for seat, turtle in enumerate(owned)
        )
        explanation = messages.WRONG_WINNER(
            shown=listed(map(name_of_seat, shown_winners)),
            expected=listed(map(name_of_seat, ending.winners)),
            owners=listed(owners),
        )
        raise Violation(suspects, explanation)

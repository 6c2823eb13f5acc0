"""The checks of the board, after the deal and after each move."""

from collections import Counter

from tortues.common.errors import TortuesError
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for
from tortues.race.reference.shapes import places_of
from tortues.race.values import notation
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import COLORS, Color, Move, Track
from tortues.race.values.rules import START, Rules
from tortues.verify.blame import TurtleMove
from tortues.verify.messages import refereeing
from tortues.verify.referee.faults import Violation


def read_shown_board(text: str) -> Stacks:
    """A game may list the empty squares too, and a board that cannot exist is judged later."""
    return {square: stack for square, stack in notation.read_stacks(text).items() if stack}


def track_shown(stacks: Stacks, rules: Rules) -> Track:
    """Raises TortuesError for a board that cannot exist."""
    track = notation.track_with(stacks, rules.squares)
    notation.check_turtles(track)
    # Turtles that stand side by side may be shown in any order.
    return (reference.put_on((), track[0], START, rules), *track[1:])


def shows(stacks: Stacks, track: Track, rules: Rules) -> bool:
    try:
        return track_shown(stacks, rules) == track
    except TortuesError:
        return False


def check_start(stacks: Stacks, rules: Rules) -> Track:
    """Returns the first track of a game."""
    if sorted(turtle for stack in stacks.values() for turtle in stack) != list(COLORS):
        raise Violation(["R2"], refereeing.NOT_FIVE_TURTLES)
    if set(stacks) != {START}:
        raise Violation([rule_for("start", rules)], refereeing.NOT_ON_THE_START)
    return track_shown(stacks, rules)


def turtle_of_move(track: Track, move: Move, rules: Rules) -> Color:
    """The turtle that a move is about, whether or not it may be moved."""
    return move.chosen or reference.turtles_named(track, move.card, rules)[0]


def track_after(track: Track, move: Move, rules: Rules) -> Track:
    """The effect of a move, legal or not."""
    if move.discard:
        return track
    return reference.move_turtle(track, turtle_of_move(track, move, rules), move.card.steps, rules)


class ExpectedMove:
    """A legal move: the track `after` it, and the rules that decide that."""

    def __init__(self, before: Track, move: Move, rules: Rules) -> None:
        self._before = before
        self._move = move
        self._rules = rules
        self._turtle = turtle_of_move(before, move, rules)
        self.after = track_after(before, move, rules)
        self._stack_move = TurtleMove(
            rules,
            places_of(before, rules),
            places_of(self.after, rules),
            COLORS.index(self._turtle),
            move.card.steps,
        )

    def rule_ids(self) -> tuple[str, ...]:
        """Their ids, the most specific first."""
        if self._move.discard:
            return ("B6",)
        return (*self._rules_of_the_card(), *self._stack_move.rule_ids())

    def _rules_of_the_card(self) -> tuple[str, ...]:
        if self._move.card.kind == "any":
            return ("B4",)
        if self._move.card.kind == "last":
            return (rule_for("last", self._rules),)
        return ()

    def rules_that_allow_it(self) -> tuple[str, ...]:
        """For a move at either end of the track, which a game may wrongly refuse; else none."""
        if self._move.discard:
            return ("B6",)
        target = self._stack_move.origin + self._move.card.steps
        if target < START:
            return ("R12",)
        if target == START:
            return ("R8",)
        if target > self._rules.squares:
            return ("R13",)
        return ()

    def check(self, stacks: Stacks) -> None:
        try:
            shown = track_shown(stacks, self._rules)
        except TortuesError as error:
            explanation = refereeing.IMPOSSIBLE_BOARD(cause=error.text)
            raise Violation(self._blame_impossible(stacks), explanation, self.after) from None
        if shown != self.after:
            raise Violation(self._blame_wrong(shown), refereeing.WRONG_BOARD, self.after)

    def _blame_wrong(self, shown: Track) -> tuple[str, ...]:
        if self._move.discard:
            return ("B6",)
        suspects = self._stack_move.suspects(places_of(shown, self._rules))
        if shown == self._before:
            suspects = (*self.rules_that_allow_it(), *suspects)
        if self._another_turtle_moved(shown):
            return (*self._rules_of_the_card(), *suspects)
        return suspects

    def _another_turtle_moved(self, shown: Track) -> bool:
        steps = self._move.card.steps
        others = (turtle for turtle in COLORS if turtle is not self._turtle)
        return any(
            shown == reference.move_turtle(self._before, turtle, steps, self._rules)
            for turtle in others
        )

    def _blame_impossible(self, stacks: Stacks) -> tuple[str, ...]:
        """A turtle is off the track, is there twice, or is missing."""
        if self._move.discard:
            return ("B6",)
        involved = self._stack_move.rule_ids()
        if not all(START <= square <= self._rules.squares for square in stacks):
            return (*self.rules_that_allow_it(), "R8")
        copies = Counter(turtle for stack in stacks.values() for turtle in stack)
        if copies[self._turtle] != 1:
            return (*self.rules_that_allow_it(), "R8", *involved)
        on_destination = self._before[self._stack_move.destination - 1]
        if all(copies[turtle] == 1 for turtle in on_destination):
            # The turtles that were landed on are intact, so the rules of landing are less likely.
            likelier = [rule for rule in involved if rule not in ("R11", "R13")]
            return (*likelier, *involved, "R8")
        return (*involved, "R8")

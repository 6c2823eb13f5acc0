"""Recognises a game that was written for a track of another length (R1).

No single turn shows this. The game ends on the wrong square, which looks like a fault in R14, and
it stops a turtle on the wrong square, which looks like a fault in R8 or R13. If both are seen, and
at the same square, they are one mistake.
"""

from collections.abc import Sequence
from dataclasses import replace

from tortues.race.values.notation import stacks_of
from tortues.race.values.rules import Rules
from tortues.verify.messages import refereeing
from tortues.verify.referee.faults import Fault, Violation


def blame_track_length(faults: Sequence[Fault], rules: Rules) -> list[Fault]:
    """The same faults. Those that another length of track explains now point only to R1."""
    ends = {_finish_shown_by_the_end(fault, rules) for fault in faults} - {None}
    stops = {_finish_shown_by_a_move(fault, rules) for fault in faults} - {None}
    if len(ends) != 1 or ends != stops:
        return list(faults)

    blamed = []
    for fault in faults:
        if _finish_shown_by_the_end(fault, rules) or _finish_shown_by_a_move(fault, rules):
            old = fault.violation
            new = Violation(["R1"], old.explanation, old.expected, is_a_guess=old.is_a_guess)
            blamed.append(replace(fault, violation=new))
        else:
            blamed.append(fault)
    return blamed


def _finish_shown_by_the_end(fault: Fault, rules: Rules) -> int | None:
    """The square on which the game ended too early, or the square after a finish that it ignored.

    The referee leaves a game at its first fault, so all longer tracks look the same.
    """
    if fault.shown and fault.violation.explanation is refereeing.ENDS_EARLY:
        return max(fault.shown)
    if fault.violation.explanation is refereeing.GOES_ON:
        return rules.squares + 1
    return None


def _finish_shown_by_a_move(fault: Fault, rules: Rules) -> int | None:
    """The leaders' square, if they stopped one square short or went past the finish.

    The other stacks must be on the right squares.
    """
    if not fault.shown or fault.violation.expected is None:
        return None
    expected = dict(stacks_of(fault.violation.expected))
    shown = dict(fault.shown)
    expected_front = max(expected)
    shown_front = max(shown)
    if shown_front not in (expected_front - 1, rules.squares + 1):
        return None
    if shown.pop(shown_front) != expected.pop(expected_front):
        return None
    if shown.keys() != expected.keys():
        return None
    return shown_front

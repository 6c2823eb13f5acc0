"""The check of whether the race is over, and of who has won."""

from collections.abc import Callable, Sequence

from tortues.common.messages import Text, listed
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import Color, Track, name_of
from tortues.verify import messages
from tortues.verify.blame import Ending
from tortues.verify.referee.faults import Symptom, Violation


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

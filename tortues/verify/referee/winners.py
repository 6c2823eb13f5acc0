"""The check of whether the race is over, and of who has won."""

from collections.abc import Callable, Sequence

from tortues.common.messages import Text, listed
from tortues.race.reference import moves as reference
from tortues.race.reference.shapes import places_of, ranked_track, shape_of
from tortues.race.values.pieces import Color, Track, name_of
from tortues.race.values.rules import Rules
from tortues.verify.blame import RaceResult
from tortues.verify.messages import refereeing
from tortues.verify.referee.faults import Violation


def check_end(track: Track, shown_winners: Sequence[int]) -> None:
    """R14: there are winners exactly when a turtle is on the finish."""
    if shown_winners and not reference.finished(track):
        raise Violation(["R14"], refereeing.ENDS_EARLY)
    if reference.finished(track) and not shown_winners:
        raise Violation(["R14"], refereeing.GOES_ON)


def check_winners(
    track: Track,
    owned: Sequence[Color],
    shown_winners: Sequence[int],
    rules: Rules,
    name_of_seat: Callable[[int], Text],
) -> tuple[str, ...]:
    """For a finished race. Returns the ids of the rules that decided it."""
    winners = reference.winners(track, owned, rules)
    # A RaceResult numbers the turtles by rank.
    ranks = [reference.ranking(track, rules).index(turtle) for turtle in owned]
    board = places_of(ranked_track(shape_of(track), rules), rules)
    result = RaceResult(rules, board, tuple(ranks[seat] for seat in winners))
    if sorted(shown_winners) == list(winners):
        return (*result.rule_ids(), "R17")

    losers = [seat for seat in shown_winners if seat not in winners]
    if len(winners) > 1:
        suspects: tuple[str, ...] = ("B7", "R17")
    elif losers and 0 <= losers[0] < len(owned):
        suspects = result.suspects(ranks[losers[0]])
    else:
        suspects = ("R17",)
    if sorted(shown_winners) == [seat - 1 for seat in winners]:
        suspects = (*suspects, "R18")  # a program may have counted its players from 0
    owners = (
        refereeing.OWNS(player=name_of_seat(seat), turtle=name_of(turtle))
        for seat, turtle in enumerate(owned)
    )
    explanation = refereeing.WRONG_WINNER(
        shown=listed(map(name_of_seat, shown_winners)),
        expected=listed(map(name_of_seat, winners)),
        owners=listed(owners),
    )
    raise Violation(suspects, explanation)

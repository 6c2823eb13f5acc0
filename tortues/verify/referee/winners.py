"""The check of whether the race is over, and of who has won."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tortues.common.messages import Text, listed
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import Color, Track, name_of
from tortues.race.values.rules import Rules
from tortues.verify.messages import refereeing
from tortues.verify.referee.faults import Violation


class EndKind(NamedTuple):
    """What decides who has won."""

    leader_is_unowned: bool
    is_tie: bool  # the best owned turtle shares its square with another owned one
    is_shared: bool  # they stand side by side

    def rules_tested(self, rules: Rules) -> tuple[str, ...]:
        """The rules whose breach would show in the winners."""
        if self.is_shared:
            return ("B7",)
        tested = ["R17"] if self.leader_is_unowned else []
        return (*tested, rule_for("tie", rules)) if self.is_tie else tuple(tested)


def check_end(track: Track, shown_winners: Sequence[int], has_reshuffled: bool) -> None:
    """R14: there are winners exactly when a turtle is on the finish."""
    if shown_winners and not reference.finished(track):
        raise Violation(["R7", "R14"] if has_reshuffled else ["R14"], refereeing.ENDS_EARLY)
    if reference.finished(track) and not shown_winners:
        raise Violation(["R14"], refereeing.GOES_ON)


def end_kind(track: Track, owned: Sequence[Color], rules: Rules) -> EndKind:
    ranking = reference.ranking(track, rules)
    square = reference.square_of(track, min(owned, key=ranking.index))
    return EndKind(
        leader_is_unowned=ranking[0] not in owned,
        is_tie=sum(turtle in owned for turtle in track[square - 1]) > 1,
        is_shared=reference.side_by_side(square, rules),
    )


def check_winners(
    track: Track,
    owned: Sequence[Color],
    shown_winners: Sequence[int],
    rules: Rules,
    name_of_seat: Callable[[int], Text],
) -> None:
    """For a game that has named its winners, even if it did so too early."""
    best = min(owned, key=reference.ranking(track, rules).index)
    is_shared = end_kind(track, owned, rules).is_shared
    winners = list(range(len(owned))) if is_shared else [owned.index(best)]
    if sorted(shown_winners) == winners:
        return

    on_its_square = track[reference.square_of(track, best) - 1]
    suspects = ["R17"]
    if is_shared:
        suspects.insert(0, "B7")
    elif all(seat in range(len(owned)) and owned[seat] in on_its_square for seat in shown_winners):
        suspects.insert(0, rule_for("tie", rules))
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

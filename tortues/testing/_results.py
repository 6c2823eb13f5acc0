"""What a check returns when it finds no fault."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tortues.common.messages import Text


@dataclass(frozen=True)
class CheckResult:
    """What a check that has passed could not show.

    :ivar not_checked: the reason, by the id of each rule that has no verdict.
    :ivar remarks: anything else that is worth knowing, such as an uneven shuffle.
    """

    not_checked: dict[str, str]
    remarks: list[str]


def result_of(not_checked: Mapping[str, Text], remarks: Iterable[Text] = ()) -> CheckResult:
    reasons = {rule: reason.en for rule, reason in not_checked.items()}
    return CheckResult(reasons, [remark.en for remark in remarks])


@dataclass(frozen=True)
class PositionsResult(CheckResult):
    """What `check_positions` covered.

    :ivar boards: how many different boards were set up.
    :ivar moves: how many moves were tried.
    """

    boards: int
    moves: int

"""The test of chance: over many games, every outcome that a fair game would show must occur.

An outcome that never occurs breaks its rule if a fair game would miss it with a probability under
e**-21. Fewer than a thousand outcomes are judged, so false alarms are rarer than one in a million.
An outcome that is only too rare or too frequent gets a remark.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tortues.common.messages import Text, number
from tortues.common.remark import Remark
from tortues.race.values.pieces import COLORS
from tortues.verify import messages
from tortues.verify.report import Story
from tortues.verify.tally import Tally

_LOG_OF_THE_RISK = -21

# A bias gets a remark only if it passes all three of these.
_BIAS_MIN_EXPECTED = 30
_BIAS_MIN_DEVIATIONS = 6
_BIAS_MIN_SHARE = 0.15


def trials_needed(probability: float, choices: int = 1) -> int:
    """After how many trials an outcome of this probability must have occurred.

    If the outcome was picked after the trials, `choices` says among how many.
    """
    if probability >= 1:
        return 1
    return math.ceil((_LOG_OF_THE_RISK - math.log(choices)) / math.log1p(-probability))


DEALS_PER_TABLE = trials_needed(1 / len(COLORS))
"""After so many deals for one number of players, a seat must have owned every turtle."""


class Outcome(NamedTuple):
    """Something that can happen, such as "seat 0 is dealt a red+2", and how often it did."""

    description: Text
    seen: int
    trials: int
    probability: float  # in one trial of a fair game
    if_it_never_occurs: Text = messages.NEVER
    choices: int = 1  # as for `trials_needed`

    @property
    def expected(self) -> float:
        return self.trials * self.probability

    @property
    def never_occurs(self) -> bool:
        return self.seen == 0 and self.trials >= trials_needed(self.probability, self.choices)

    @property
    def bias(self) -> float:
        """The gap between `seen` and `expected`, as a share of `expected`.

        It is 0 if the gap is small, or if luck could explain it.
        """
        if self.expected < _BIAS_MIN_EXPECTED:
            return 0
        gap = abs(self.seen - self.expected)
        deviation = math.sqrt(self.expected)
        if gap <= _BIAS_MIN_DEVIATIONS * deviation or gap <= _BIAS_MIN_SHARE * self.expected:
            return 0
        return gap / self.expected


def judge_outcomes(
    tally: Tally,
    rule: str,
    outcomes: Iterable[Outcome],
    function: str,
    is_seeded_by_clock: Callable[[], bool],
) -> None:
    """Fail `rule` if an outcome never occurs, or else add a remark about the worst bias.

    :param function: the name of the function that the report blames.
    :param is_seeded_by_clock: asked before failing, since such a program may be fair in real play.
    """
    if rule not in tally.wanted or tally.is_broken(rule):
        return
    outcomes = list(outcomes)
    absent = [outcome for outcome in outcomes if outcome.never_occurs]
    if not absent:
        worst = max(outcomes, key=lambda outcome: outcome.bias, default=None)
        if worst and worst.bias > 0:
            remark = messages.BIASED(
                what=worst.description, seen=number(worst.seen), expected=number(worst.expected)
            )
            tally.remarks.append(Remark(remark))
    elif is_seeded_by_clock():
        tally.mark_unfinished([rule], messages.SEEDED_BY_CLOCK)
    else:
        sentence = absent[0].if_it_never_occurs(
            what=absent[0].description, trials=number(absent[0].trials)
        )
        tally.count_failures(rule, Story(function, (sentence,)), len(absent))

"""Judges a program's deals and draws: over many games, every possible outcome must occur.

An outcome that never occurs breaks a rule only when luck cannot explain it: even at a tenth of its
fair probability, it should have occurred 21 times on average. The probability that it then never
does is e**-21. Fewer than a thousand outcomes are judged, so false alarms are rarer than one in a
million. For a reshuffle, which few games reach, the tenth is a half. An outcome that is only too
rare or too frequent gets a remark.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tortues.common.messages import Text, number
from tortues.common.remark import Remark
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import MAX_PLAYERS
from tortues.verify.messages import dealing
from tortues.verify.report import Story
from tortues.verify.tally import Tally

# See the module's docstring.
_OCCURRENCES_NEEDED = 21
_SMALLEST_SHARE = 0.1
SMALLEST_SHARE_OF_A_RESHUFFLE = 0.5

# A bias gets a remark only if it passes all three of these.
_BIAS_MIN_EXPECTED = 30
_BIAS_MIN_DEVIATIONS = 6
_BIAS_MIN_SHARE = 0.15


def trials_needed(probability: float, smallest_share: float = _SMALLEST_SHARE) -> int:
    """After how many trials an outcome of this probability must have occurred."""
    return math.ceil(_OCCURRENCES_NEEDED / (smallest_share * probability))


DEALS_NEEDED = MAX_PLAYERS + trials_needed(1 - 1 / len(COLORS))
"""After so many deals, a game that always gives the first seat the same turtle fails."""


class Outcome(NamedTuple):
    """Something that can happen, such as "seat 0 is dealt a red+2", and how often it did."""

    description: Text
    seen: int
    trials: int
    probability: float  # in one trial of a fair game
    smallest_share: float = _SMALLEST_SHARE
    if_it_never_occurs: Text = dealing.NEVER

    @property
    def expected(self) -> float:
        return self.trials * self.probability

    @property
    def never_occurs(self) -> bool:
        if self.seen > 0:
            return False
        return self.trials >= trials_needed(self.probability, self.smallest_share)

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
            remark = dealing.BIASED(
                what=worst.description, seen=number(worst.seen), expected=number(worst.expected)
            )
            tally.remarks.append(Remark(remark))
    elif is_seeded_by_clock():
        tally.mark_unfinished([rule], dealing.SEEDED_BY_CLOCK)
    else:
        sentence = absent[0].if_it_never_occurs(
            what=absent[0].description, trials=number(absent[0].trials)
        )
        tally.count_failures(rule, Story(function, (sentence,)), len(absent))

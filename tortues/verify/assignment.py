"""What a program is asked to do."""

from collections.abc import Collection
from typing import NamedTuple

from tortues.common.errors import as_list, unknown_name
from tortues.islands.messages import RULES as ISLANDS_RULES
from tortues.race.statements import RULES
from tortues.race.values.rules import Rules
from tortues.verify import messages
from tortues.verify.functions.cases import board_functions
from tortues.verify.functions.questions import DEAL, DRAW


class Assignment(NamedTuple):
    """The rules to follow, and the kind of check."""

    rules: Rules
    skipped: Collection[str] = ()  # the ids of rules that are not checked
    whole: bool = False  # whether it must also deal and draw
    play: bool = False  # whether the referee plays its whole program, in place of calling functions

    @property
    def functions(self) -> list[str]:
        functions = board_functions(self.rules)
        if self.whole:
            functions += [DEAL, DRAW]
        return functions


def parse_rule_ids(given: object, letters: str = "RBH") -> frozenset[str]:
    """The ids of some rules, by default the race's. Raises `TortuesError` for any other."""
    known = [rule for rule in RULES | ISLANDS_RULES if rule[0] in letters]
    rules = as_list(given)
    for rule in rules:
        if str(rule).upper() not in known:
            raise unknown_name(messages.RULE, rule, known)
    return frozenset(rule.upper() for rule in rules)

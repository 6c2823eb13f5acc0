"""The part of a check that ``--whole`` adds: first the deals, then the draws."""

from collections.abc import Collection

from tortues.race.values.rules import Rules
from tortues.verify.functions.deals import DealCheck, deal_rule_ids
from tortues.verify.functions.draws import DRAW_RULE_IDS, DrawCheck
from tortues.verify.functions.questions import DEAL, DRAW, FunctionMissing, Program
from tortues.verify.tally import Tally


class WholeGameCheck:
    """Checks ``deal_game`` and ``draw_card``. `done` and `total` are for a progress bar."""

    def __init__(self, rules: Rules, skipped: Collection[str]) -> None:
        self._rules = rules
        rule_ids = deal_rule_ids(rules) | DRAW_RULE_IDS
        self.tally = Tally(rule_ids, wanted=rule_ids - set(skipped))
        self.done = 0
        self.total = 1

    def run(self, program: Program) -> None:
        if self.tally.wanted:
            self._check(program)
        self.done = self.total

    def _check(self, program: Program) -> None:
        try:
            cards_are_right = DealCheck(program, self._rules, self.tally).run()
        except FunctionMissing:
            self.tally.mark_missing(self.tally.rule_ids, DEAL)
            return
        # Draws are made in games that the program has dealt, so they need a right deal.
        if not cards_are_right:
            self.tally.mark_blocked(DRAW_RULE_IDS)
        elif self.tally.wanted & DRAW_RULE_IDS:
            try:
                DrawCheck(program, self._rules, self.tally).run()
            except FunctionMissing:
                self.tally.mark_missing(DRAW_RULE_IDS, DRAW)

"""`check_game`, for the race."""

from collections.abc import Iterable, Sequence
from functools import partial

from tortues.common.drawing import plain_text
from tortues.common.errors import (
    whole_number,
)
from tortues.common.messages import Text, problems
from tortues.race.position import as_items
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import Move, as_move
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, check_deal, table_sizes
from tortues.testing._request import CheckRequest, seeded
from tortues.testing._results import CheckResult, result_of
from tortues.verify import messages as verify_messages
from tortues.verify.chance import DEALS_PER_TABLE
from tortues.verify.referee.findings import Findings, blank_report
from tortues.verify.referee.followed_game import CannotJudge
from tortues.verify.referee.following import ChooseMove, follow
from tortues.verify.referee.plans import GamePlan, Style, make_plans, more_deals, playing_styles
from tortues.verify.referee.python_game import PythonGame
from tortues.verify.referee.steering import Chooser, Prospect
from tortues.verify.referee.strictness import offer_illegal_moves
from tortues.verify.report import Story, Wording
from tortues.verify.report_text import broken_rule_lines
from tortues.verify.tally import Tally, fill_report

# Games with fixed seeds follow those of Hypothesis: so many for each example, and at most so many.
_FIXED_GAMES = {
    Style.HOLD_BACK: (1, 40),
    Style.LEAVE_ON_START: (1, 20),
}
_DEALS_PER_EXAMPLE, _MAX_DEALS = 17, 5000
WORDING = Wording(verify_messages.SEED_A_CLASS)
_ENOUGH_FAULTS = 60  # to see which rule is to blame


def tables_for(players: int | None, rules: Rules) -> Sequence[int]:
    """The numbers of players to check: the user's, or by default all that the rules allow."""
    if players is None:
        return table_sizes(rules)
    players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
    check_deal(rules, players)
    return [players]


class RaceCheck:
    def __init__(self, request: CheckRequest, rules: Rules) -> None:
        self._request = request
        self._rules = rules
        self._report = blank_report(rules, request.skipped)
        self._tables = tables_for(request.players, rules)
        self._findings = Findings(rules)
        self._faulty_games = 0
        self._remarks: list[Text] = []

    def run(self, moves: Iterable[object] | None) -> CheckResult:
        __tracebackhide__ = True
        request = self._request
        if moves is not None:
            self._play_moves([as_move(move) for move in as_items(moves)])
        else:
            styles = [Style.EXPLORE] * 4 + playing_styles(self._rules)[3:]
            turns = iter(styles * request.examples)
            request.draw_games(
                self._tables, lambda players, seed: self._play(GamePlan(players, seed, next(turns)))
            )
        if request.seed is None:
            counts = {
                style: min(each * request.examples, most)
                for style, (each, most) in _FIXED_GAMES.items()
            }
            deals = min(_DEALS_PER_EXAMPLE * request.examples, _MAX_DEALS) // len(self._tables)
            plans = make_plans(counts, self._tables)
            for plan in [*plans, *more_deals((), self._tables, max(deals, DEALS_PER_TABLE))]:
                self._play(plan)
        self._raise_the_simplest_fault()
        return self._judge_the_rest()

    def _play_moves(self, moves: Sequence[Move]) -> None:
        """Once a fix has changed the deal, the moves no longer fit. The game is still played."""
        assert self._request.seed is not None
        plan = GamePlan(self._tables[0], self._request.seed, Style.HOLD_BACK)
        choose = Chooser(plan, self._rules, self._findings.experience)

        def next_move(prospect: Prospect) -> Move | None:
            if prospect.turn > len(moves):
                return None
            move = moves[prospect.turn - 1]
            if move.card not in prospect.hand and not self._remarks:
                self._remarks.append(
                    verify_messages.MOVE_NOT_IN_HAND(turn=prospect.turn, move=move)
                )
            return choose(prospect) if self._remarks else move

        self._play(plan, next_move)

    def _play(self, plan: GamePlan, choose: ChooseMove | None = None) -> None:
        if self._faulty_games >= _ENOUGH_FAULTS:
            return
        request, rules = self._request, self._rules
        game = PythonGame(request.new_game, plan.players, plan.seed)
        is_strict = request.strict and plan.style is not Style.DEAL_ONLY
        with seeded(plan.seed):
            record = follow(
                game,
                rules,
                plan,
                choose or Chooser(plan, rules, self._findings.experience),
                partial(offer_illegal_moves, game, rules, request.skipped) if is_strict else None,
            )
        if record.obstacle:
            raise CannotJudge(record.obstacle)
        self._findings.add(record)
        self._faulty_games += any(
            request.skipped.isdisjoint(f.violation.suspects) for f in record.faults
        )

    def _raise_the_simplest_fault(self) -> None:
        __tracebackhide__ = True
        for rule, fault in self._findings.blame():
            if rule not in self._request.skipped:
                record = next(each for each in self._findings.records if fault in each.faults)
                moves = list(map(str, record.moves[: fault.turn.number if fault.turn else 0]))
                text = self._text(rule, fault.story(WORDING))
                error = self._request.failure(
                    text, players=fault.plan.players, seed=fault.plan.seed, moves=moves
                )
                raise error from (fault.stop.__cause__ if fault.stop else None)

    def _judge_the_rest(self) -> CheckResult:
        __tracebackhide__ = True
        request, report, findings = self._request, self._report, self._findings
        tally = Tally(rules_in_force(self._rules), wanted=report.asked)
        findings.add_to(tally, WORDING, is_one_deal=request.seed is not None)
        fill_report(report, [tally])
        for rule in report.failed:
            story = report.verdicts[rule].example
            assert isinstance(story, Story)
            raise request.failure(
                self._text(rule, story), players=request.players, examples=request.examples
            )
        if request.seed is None and all(each.cards.reshuffles < 2 for each in findings.records):
            self._remarks.append(verify_messages.NO_SECOND_RESHUFFLE)
        unreached = (
            verify_messages.NOT_REACHED if request.seed is None else verify_messages.ONLY_ONE_GAME
        )
        reasons = report.unchecked | dict.fromkeys(report.hidden, unreached)
        return result_of(reasons, [*(remark.text for remark in report.remarks), *self._remarks])

    def _text(self, rule: str, story: Story) -> str:
        return plain_text(broken_rule_lines(rule, story, self._rules, "en"))

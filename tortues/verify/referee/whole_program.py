"""``tortues check --play``: all the games with one program, and the report on them."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from tortues.common.messages import Text, joined, quoted
from tortues.common.remark import Remark
from tortues.race.game import Race
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import Rules, table_sizes
from tortues.verify import messages
from tortues.verify.assignment import Assignment
from tortues.verify.printed import excerpt
from tortues.verify.referee.chance import DEALS_PER_TABLE, DRAWS_FROM_DISCARDS_NEEDED
from tortues.verify.referee.console_game import (
    ENTER,
    Console,
    ConsoleGame,
    Habits,
    Question,
    Varying,
)
from tortues.verify.referee.faults import Symptom
from tortues.verify.referee.findings import CASES_NEEDED, Findings, blank_report
from tortues.verify.referee.followed_game import CannotJudge, Display, GameStopped, Killed
from tortues.verify.referee.following import GameRecord, follow
from tortues.verify.referee.misreadings import (
    Reading,
    RereadGame,
    best_reading,
    explains,
    other_deck,
)
from tortues.verify.referee.plans import GamePlan, Style, make_plans, more_deals, playing_styles
from tortues.verify.referee.python_game import PythonGame
from tortues.verify.referee.steering import Chooser, Experience
from tortues.verify.report import Report, Story, Wording
from tortues.verify.tally import Tally, fill_report

# Plays a program's games, in rounds.
#
# The games of one round may run at the same time, and learn only from earlier rounds. So the same
# moves are chosen whatever the number of processors.


class Accidents(NamedTuple):
    """What a program has done in earlier rounds."""

    has_hung: bool = False  # so it gets less time
    memory_error: Text | None = None  # the first; the others need no slow report


StartProgram = Callable[[GamePlan, Accidents], Console]
MapGames = Callable[[Callable[[GamePlan], GameRecord], Sequence[GamePlan]], Iterable[GameRecord]]
"""Like `map`. It may use threads."""

_LARGEST_ROUND = 16
# Once hangs and crashes have cost so many seconds, games are only dealt; and then none is started.
_SECONDS_FOR_MOVES, _SECONDS_FOR_DEALS = 8, 12
_HANG_SECONDS = 1


class Sitting:
    """One check of one program."""

    def __init__(self, start: StartProgram, map_games: MapGames) -> None:
        self._start = start
        self._map_games = map_games
        self._seconds_lost = 0.0
        self.accidents = Accidents()

    @property
    def is_out_of_time(self) -> bool:
        return self._seconds_lost >= _SECONDS_FOR_MOVES

    def play(
        self, plans: Sequence[GamePlan], habits: Habits, reading: Reading, findings: Findings
    ) -> None:
        """Add these games to the `findings`, up to the first that cannot be judged."""
        while plans and self._seconds_lost < _SECONDS_FOR_DEALS:
            if any(record.obstacle for record in findings.records):
                return
            size = 1 if habits.is_learning else min(1 + len(findings.records) // 2, _LARGEST_ROUND)
            this_round, plans = plans[:size], plans[size:]
            if self.is_out_of_time:
                this_round = [_only_dealt(plan) for plan in this_round]
            play_one = partial(self._play_one, habits, reading, findings.experience)
            for record in list(self._map_games(play_one, this_round)):
                findings.add(record)
                cost = record.stop.cost if record.stop else 0
                self._seconds_lost += cost
                self.accidents = Accidents(
                    has_hung=self.accidents.has_hung or cost >= _HANG_SECONDS,
                    memory_error=self.accidents.memory_error or record.memory_error,
                )

    def _play_one(
        self, habits: Habits, reading: Reading, experience: Experience, plan: GamePlan
    ) -> GameRecord:
        for _ in range(2):
            with closing(self._start(plan, self.accidents)) as console:
                game = ConsoleGame(console, plan.players, habits, reading.first_place)
                choose = Chooser(plan, reading.rules, experience)
                record = follow(RereadGame(game, reading), reading.rules, plan, choose)
                if plan.style is Style.PROBE and record.has_named_winners:
                    _let_it_end(console)
            record.memory_error = console.memory_error()
            if record.first_display is None:
                record.errors = excerpt(console.errors())
            if not isinstance(record.stop, Killed):
                break
        return record


def _only_dealt(plan: GamePlan) -> GamePlan:
    return plan if plan.style is Style.OWN_SEED else plan._replace(style=Style.DEAL_ONLY)


def _let_it_end(console: Console) -> None:
    """What follows the winner breaks no rule, but a sanitizer may find an error there."""
    try:
        while console.read(seems_to_wait=False):
            pass
    except GameStopped:
        return


# ``tortues check --play``: all the games with one program, and the report on them.


GAMES = {Style.EXPLORE: 80, Style.HOLD_BACK: 40, Style.LEAVE_ON_START: 20, Style.TRY_ILLEGAL: 10}
SAMPLE_GAMES = 12  # the first of those that explore
OWN_SEED_GAMES = 6
_RULES_OF_RARE_EVENTS = ("R7", "B6", "B7")  # under some rule sets, no game reaches them


def judge_program(
    start: StartProgram,
    assignment: Assignment,
    wording: Wording,
    map_games: MapGames = map,
    has_real_clock: bool = False,
) -> Report:
    """`has_real_clock` is for a program whose sources of chance cannot be fixed."""
    sitting = Sitting(start, map_games)
    report = blank_report(assignment.rules, assignment.skipped)
    try:
        _ProgramCheck(sitting, report, wording, has_real_clock).run()
    except CannotJudge as stop:
        report.obstacle = stop.cause
        report.unchecked = {
            rule: messages.CANNOT_PLAY if rule in report.asked else messages.SKIPPED
            for rule in rules_in_force(report.rules)
        }
    report.memory_error = sitting.accidents.memory_error
    return report


class _ProgramCheck:
    """`run` fills the report, or raises `CannotJudge`."""

    _habits: Habits

    def __init__(
        self, sitting: Sitting, report: Report, wording: Wording, has_real_clock: bool
    ) -> None:
        self._sitting = sitting
        self._report = report
        self._wording = wording
        self._has_real_clock = has_real_clock
        self._reading = Reading(report.rules, table_sizes(report.rules))

    def run(self) -> None:
        self._learn_its_habits()
        findings = self._play_all()
        report = self._report
        is_seeded_by_clock = cache(self._is_seeded_by_clock)
        tally = Tally(rules_in_force(report.rules), wanted=report.asked)
        findings.add_to(tally, self._wording, is_seeded_by_clock)
        for slip in self._reading.slips:
            tally.verdicts[slip.rule].example = None  # this explains the rule's other failures
            tally.count_failures(slip.rule, Story(self._wording.dealing, (slip.explanation,)))
        self._judge_seeding(tally, is_seeded_by_clock)
        fill_report(report, [tally])
        _excuse_rules_out_of_reach(report)

    def _play(self, plans: Sequence[GamePlan], reading: Reading) -> Findings:
        findings = Findings(reading.rules)
        self._sitting.play(plans, self._habits, reading, findings)
        return findings

    def _learn_its_habits(self) -> None:
        tables = self._reading.tables
        plans = make_plans({Style.PROBE: 2}, [max(tables), min(tables)])

        def probe(habits: Habits) -> Sequence[GameRecord]:
            self._habits = habits
            return () if self._sitting.is_out_of_time else self._play(plans, self._reading).records

        self._habits, probes = find_answers(probe)
        self._reading = replace(self._reading, first_player=self._habits.first_player)
        remarks = self._report.remarks
        if self._habits.questions and any(record.moves_taken for record in probes):
            remarks.append(remark_on_answers(self._habits))
        if errors := next((record.errors for record in probes if record.errors), None):
            remarks.append(Remark(joined([messages.ON_STANDARD_ERROR, *errors], "\n  | ")))
        for record in probes:
            if record.obstacle:
                raise CannotJudge(record.obstacle)

    def _play_all(self) -> Findings:
        """It also finds the `Reading` under which the games are played."""

        def sample(reading: Reading) -> Findings:
            findings = self._play(_plans(reading)[:SAMPLE_GAMES], reading)
            if reading is self._reading and (guess := doubtful_guess(self._habits, findings)):
                raise CannotJudge(guess)
            return findings

        reading, findings = best_reading(self._reading, sample)
        _require_a_mark(findings)
        self._sitting.play(_plans(reading)[SAMPLE_GAMES:], self._habits, reading, findings)
        if not findings.obstacle() and (other := other_deck(reading, findings)):
            other_findings = self._play(_plans(other), other)
            if explains(other, other_findings, reading, findings):
                reading, findings = other, other_findings
        for plans in _spare_long_games(reading):
            if (findings.faults or reading.slips) and _lacks_reshuffles(findings):
                self._sitting.play(plans, self._habits, reading, findings)
        _require_a_mark(findings)
        self._reading = reading
        return findings

    def _own_deals(self, games: int) -> list[Display | None]:
        plans = make_plans({Style.OWN_SEED: games}, self._reading.tables)
        return [record.first_display for record in self._play(plans, self._reading).records]

    def _is_seeded_by_clock(self) -> bool:
        """Whether two games at once get the same deal, and a game one second later gets another.

        A command that seeds its generator with the time is fair to people, but shows few deals.
        """
        if not self._has_real_clock:
            return False
        deals = [self._own_deals(1) for _ in range(3)]  # the second may change between two of them
        time.sleep(1)
        return deals[1] in (deals[0], deals[2]) and self._own_deals(1) not in deals

    def _judge_seeding(self, tally: Tally, is_seeded_by_clock: Callable[[], bool]) -> None:
        """R6. The other games are seeded for the program, so that this slip hides no other rule."""
        deals = [deal for deal in self._own_deals(OWN_SEED_GAMES) if deal]
        if len(deals) < OWN_SEED_GAMES or any(deal != deals[0] for deal in deals):
            return
        if not tally.is_broken("R6") and not is_seeded_by_clock():
            sentence = messages.NEVER_CHANGES(
                part=messages.THE_DEAL, trials=len(deals), advice=self._wording.seeding_advice
            )
            tally.count_failures("R6", Story(self._wording.dealing, (sentence,)))


def _require_a_mark(findings: Findings) -> None:
    if obstacle := findings.obstacle():
        raise CannotJudge(obstacle)


def _plans(reading: Reading) -> list[GamePlan]:
    counts = {style: GAMES[style] for style in playing_styles(reading.rules)}
    plans = make_plans(counts, reading.tables)
    sample = [plan for plan in plans if plan.style is Style.EXPLORE][:SAMPLE_GAMES]
    others = [plan for plan in plans if plan not in sample]
    return [*sample, *others, *more_deals(plans, reading.tables, DEALS_PER_TABLE)]


def _spare_long_games(reading: Reading) -> list[list[GamePlan]]:
    count = GAMES[Style.HOLD_BACK]
    plans = make_plans({Style.HOLD_BACK: 3 * count}, reading.tables)
    return [plans[count : 2 * count], plans[2 * count :]]


def _lacks_reshuffles(findings: Findings) -> bool:
    """A slip may speed the turtles up, so that few games reach the end of the pile."""
    draws = sum(record.right[None, "R7"] for record in findings.records)
    is_miscounted = any(rule in ("R5", "B1", "R6", "R7") for rule, _ in findings.blame())
    return draws < 2 * DRAWS_FROM_DISCARDS_NEEDED and not is_miscounted


def _excuse_rules_out_of_reach(report: Report) -> None:
    """A rule that even a right game does not reach is not asked, of a wrong program either."""
    for rule in report.hidden:
        is_rare = rule in _RULES_OF_RARE_EVENTS
        if report.status == 0 or (is_rare and rule not in _reached_by_a_right_game(report.rules)):
            report.unchecked[rule] = messages.NOT_REACHED
            report.not_reached.append(rule)


@cache
def _reached_by_a_right_game(rules: Rules) -> set[str]:
    def new_race(players: int, seed: int) -> Race:
        return Race(players, seed, rules)

    findings = Findings(rules)
    for plan in _plans(Reading(rules, table_sizes(rules))):
        game = PythonGame(new_race, plan.players, plan.seed)
        findings.add(follow(game, rules, plan, Chooser(plan, rules, findings.experience)))
    tally = Tally(rules_in_force(rules), wanted=rules_in_force(rules))
    findings.add_to(tally, Wording(messages.SEED_A_CLASS))
    often = {rule for rule, verdict in tally.verdicts.items() if verdict.right >= CASES_NEEDED}
    return often - tally.blocked


# The search for the answers to a program's own questions.
#
# Each new question is answered with Enter. If whole games do not follow, the last question that was
# met gets its next answer; when it has had them all, so does the one before it.


MAX_TRIES = 40
_QUESTIONS_LISTED = 8
_NAMES: dict[str | Varying, Text] = {
    ENTER: messages.ENTER,
    Varying.PLAYERS: messages.THE_NUMBER_OF_PLAYERS,
    Varying.NEW_EACH_TIME: messages.A_NEW_NUMBER,
}

Probe = Callable[[Habits], Sequence[GameRecord]]
"""Plays a few games, in which the habits learn. It plays none once it has run out of time."""


def find_answers(probe: Probe) -> tuple[Habits, Sequence[GameRecord]]:
    """The first habits with which whole games are played, or else the best; and those games."""
    habits = Habits()
    tries: list[tuple[Habits, Sequence[GameRecord]]] = []
    while len(tries) < MAX_TRIES and (records := probe(habits)):
        tries.append((deepcopy(habits), records))
        if all(map(_is_whole, records)) or not _try_next_answer(habits.questions):
            break
    habits, records = max(tries, key=lambda each: _progress(each[1]))
    habits.is_learning = False
    return habits, records


def _is_whole(record: GameRecord) -> bool:
    return record.has_named_winners and record.has_the_right_seats


def _progress(records: Sequence[GameRecord]) -> tuple[int, ...]:
    return (
        sum(map(_is_whole, records)),
        sum(record.has_the_right_seats for record in records),
        sum(record.has_named_winners for record in records),
        sum(record.moves_taken > 0 for record in records),
        sum(record.first_display is not None for record in records),
    )


def _try_next_answer(questions: dict[str, Question]) -> bool:
    """Returns False if all have been tried."""
    while questions:
        key, question = questions.popitem()
        if len(question.answers) > 1:
            questions[key] = Question(
                question.text, question.answers[1:], question.is_before_the_game
            )
            return True
    return False


def doubtful_guess(habits: Habits, findings: Findings) -> Text | None:
    """If the referee's own answers may explain the faults, why that leaves no mark."""
    guesses = [each for each in habits.questions.values() if each.answers[0] != ENTER]
    before_the_game = [each for each in guesses if each.is_before_the_game]
    has_wrong_seats = any(record.has_symptom(Symptom.WRONG_PLAYER) for record in findings.records)
    if before_the_game and has_wrong_seats:
        return messages.SEATS_MAY_BE_OURS(question=quoted(before_the_game[-1].text))
    during_the_game = [each for each in habits.questions.values() if not each.is_before_the_game]
    if during_the_game and findings.plays_other_cards():
        return messages.CARDS_MAY_BE_OURS(question=quoted(during_the_game[0].text))
    return None


def remark_on_answers(habits: Habits) -> Remark:
    pairs = []
    for question in habits.questions.values():
        answer = question.answers[0]
        name = _NAMES.get(answer, answer)
        pairs.append(messages.ANSWER(question=quoted(question.text), answer=name))
    listing = joined(pairs[:_QUESTIONS_LISTED], messages.SEMICOLON)
    return Remark(messages.QUESTIONS_ANSWERED, listing, is_routine=True)

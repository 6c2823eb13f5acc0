"""`check_game`: the referee, from a test."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from tortues.common.drawing import plain_text, wrapped
from tortues.common.errors import (
    TortuesError,
    as_flag,
    as_list,
    needs_extra,
    unknown_name,
    whole_number,
    wrong_kind,
)
from tortues.common.messages import Text, problems
from tortues.common.rng import checked_seed, seed_of
from tortues.islands import pieces as islands_moves
from tortues.islands import rules as islands_rules
from tortues.islands.messages import RULES
from tortues.race.position import as_items
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import Move, as_move
from tortues.race.values.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Rules,
    as_rules,
    check_deal,
    table_sizes,
)
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import parse_rule_ids
from tortues.verify.referee import islands
from tortues.verify.referee.chance import DEALS_PER_TABLE, judge_outcomes, trials_needed
from tortues.verify.referee.findings import Findings, blank_report
from tortues.verify.referee.followed_game import CannotJudge
from tortues.verify.referee.following import ChooseMove, follow
from tortues.verify.referee.plans import GamePlan, Style, make_plans, more_deals, playing_styles
from tortues.verify.referee.python_game import PythonGame, offer_illegal_moves
from tortues.verify.referee.steering import Chooser, Prospect
from tortues.verify.report import Story, Wording
from tortues.verify.report_text import broken_rule_lines
from tortues.verify.tally import Tally, fill_report

# What a check returns when it finds no fault.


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


# What `check_game` was asked, and what its checks of both games share.


with needs_extra("hypothesis", "tortues.testing"):
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st

NewGame = Callable[[int, int], object]


@dataclass(frozen=True)
class CheckRequest:
    new_game: NewGame
    options: dict[str, object]  # that name the game and its rules
    players: int | None
    seed: int | None
    skipped: frozenset[str]
    strict: bool
    examples: int

    def draw_games(self, tables: Sequence[int], play: Callable[[int, int], None]) -> None:
        """`play` raises nothing for a fault: the simplest of many games needs no slow shrinking."""
        if self.seed is not None:  # Hypothesis would soon have nothing new to draw
            for number in range(self.examples):
                play(tables[number % len(tables)], self.seed)
            return
        games: list[tuple[int, int]] = []

        @given(st.sampled_from(tables), st.integers(0, 2**32 - 1))
        @settings(
            max_examples=self.examples, deadline=None, suppress_health_check=list(HealthCheck)
        )
        def draw(players: int, seed: int) -> None:
            games.append((players, seed))

        draw()
        for players, seed in games:
            play(players, seed)

    def failure(self, text: str, **arguments: object) -> AssertionError:
        """It ends with the call that repeats it."""
        name = getattr(self.new_game, "__name__", "")
        words = [name if name.isidentifier() else "new_game"]
        options = {"skip": sorted(self.skipped) or None, "strict": self.strict or None}
        for key, value in {**self.options, **arguments, **options}.items():
            if value is not None:
                words.append(f"{key}={value!r}")
        call = verify_messages.REPEAT_WITH(call=f"check_game({', '.join(words)})").en
        return AssertionError(f"{text}\n\n{call}")


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def default_examples() -> int:
    return settings().max_examples


# `check_game`: the referee, from a test.


def check_game(
    new_game: NewGame,
    *,
    game: str = "race",
    rules: Rules | str | None = None,
    players: int | None = None,
    seed: int | None = None,
    moves: Iterable[object] | None = None,
    skip: Iterable[str] = (),
    strict: bool = False,
    examples: int | None = None,
) -> CheckResult:
    """Play many games of your own implementation, and check every turn.

    Hypothesis draws the number of players and the seed, under your settings. Then games with fixed
    seeds seek the rare rules, and show whether the deals are random. The `random` module is seeded
    for each game.

    :param new_game: a class or a function. ``new_game(players, seed)`` deals a game that looks like
        a `Race`: it has ``board``, ``turtles``, ``hands`` and ``current``, as `Race.from_position`
        takes them; ``winners``, which is empty until the end; and ``play(move)``, which is given a
        `Move`. If it has ``discards``, ``pile`` or ``legal_moves()``, those are checked too.
    :param game: with ``"islands"``, it looks like ``Islands(manual_rolls=True)``: it has ``hands``,
        ``disc``, ``touched``, ``current``, ``winners`` and ``play(move)``.
    :param rules: for the race, any `Rules` or their text; by default ``"course"``.
    :param players: by default, every number that the rules allow.
    :param seed: the only seed to use.
    :param moves: with `seed`, the moves of the only game to play.
    :param skip: the ids of rules whose faults are ignored.
    :param strict: offer every kind of illegal move. The game must raise, and stay as it was.
    :param examples: how many games Hypothesis draws; by default its ``max_examples``.
    :returns: an object whose ``not_checked`` maps a rule's id to the reason, and whose ``remarks``
        lists the rest.
    :raises AssertionError: for a fault, or an exception of the game's. Its text starts with the id
        of the rule, and ends with the call that repeats the fault.
    :raises TortuesError: for a wrong argument.

    >>> from tortues import Race
    >>> check_game(Race, examples=40).not_checked
    {}
    """
    __tracebackhide__ = True
    if not callable(new_game):
        raise wrong_kind(verify_messages.A_NEW_GAME, new_game)
    if game not in ("race", "islands"):
        raise unknown_name(verify_messages.GAME, game, ["race", "islands"])
    if moves is not None and seed is None:
        raise TortuesError(verify_messages.MOVES_NEED_SEED)
    if game == "islands" and rules is not None:
        raise TortuesError(verify_messages.ISLANDS_HAVE_NO_RULES)
    examples = default_examples() if examples is None else examples
    request = CheckRequest(
        new_game,
        options={"game": game} if game == "islands" else {"rules": rules and str(as_rules(rules))},
        players=players,
        seed=None if seed is None else checked_seed(seed),
        skipped=parse_rule_ids(skip, "I" if game == "islands" else "RBH"),
        strict=as_flag(strict),
        examples=whole_number(examples, verify_messages.EXAMPLES, 1, 10**9),
    )
    try:
        if game == "islands":
            return check_islands(request, moves)
        return RaceCheck(request, as_rules("course" if rules is None else rules)).run(moves)
    except CannotJudge as stop:
        raise AssertionError(stop.cause.en) from None


# `check_game`, for the race.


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


# `check_game`, for the islands.


def check_islands(request: CheckRequest, moves: Iterable[object] | None) -> CheckResult:
    __tracebackhide__ = True
    fewest, most = islands_rules.MIN_PLAYERS, islands_rules.MAX_PLAYERS
    tables: Sequence[int] = range(fewest, most + 1)
    if request.players is not None:
        tables = [whole_number(request.players, problems.PLAYERS, fewest, most)]
    referee = islands.IslandsReferee(request.new_game, request.skipped, request.strict)

    def play(
        players: int, seed: int, moves: Sequence[islands_moves.IslandsMove] | None = None
    ) -> None:
        with seeded(seed):
            referee.follow(players, seed, moves)

    if moves is not None:
        assert request.seed is not None
        play(tables[0], request.seed, list(map(islands_moves.as_move, as_list(moves))))
    else:
        request.draw_games(tables, play)

    def text(rule: str, sentences: Iterable[Text]) -> str:
        paragraphs = [f"{rule}  {RULES[rule].en}", *(sentence.en for sentence in sentences)]
        return plain_text(line for paragraph in paragraphs for line in wrapped(paragraph))

    tally = Tally(islands.RULE_IDS, set(islands.RULE_IDS) - request.skipped)
    if request.seed is None and not referee.faults:
        for players in tables:
            for number in range(
                trials_needed(islands_rules.CARDS_DEALT[players] / len(islands_moves.ANIMALS))
            ):
                play(players, seed_of(players, number) % 2**32, moves=())
        judge_outcomes(tally, "I2", referee.deal_outcomes(), "main", lambda: False)
    if referee.faults:
        fault = min(referee.faults, key=lambda fault: (fault.rule == "I11", len(fault.moves)))
        error = request.failure(
            text(fault.rule, fault.sentences),
            players=fault.players,
            seed=fault.seed,
            moves=list(map(str, fault.moves)),
        )
        raise error from fault.exception
    if isinstance(story := tally.verdicts["I2"].example, Story):
        raise request.failure(text("I2", story.sentences), players=request.players)

    reasons = dict.fromkeys(
        (r for r in islands.RULE_IDS if r not in referee.rules_held), verify_messages.NOT_REACHED
    )
    if request.seed is not None:
        reasons["I2"] = verify_messages.ONLY_ONE_GAME
    reasons["I4"] = verify_messages.ROLLS_ARE_GIVEN
    reasons |= dict.fromkeys(sorted(request.skipped), verify_messages.SKIPPED)
    return result_of(reasons, (remark.text for remark in tally.remarks))

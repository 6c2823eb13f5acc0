"""`check_game`: the referee, driven by Hypothesis."""

import random
from collections.abc import Callable, Iterable, Sequence

from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError, needs_extra, whole_number, wrong_kind
from tortues.common.messages import problems
from tortues.common.rng import checked_seed
from tortues.race.position import as_items
from tortues.race.values.pieces import Move, as_move
from tortues.race.values.rules import (
    COURSE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Rules,
    as_rules,
    check_deal,
    table_sizes,
)
from tortues.verify.chance import DEALS_NEEDED
from tortues.verify.messages import refereeing
from tortues.verify.referee import plans
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.following import ChooseMove, follow
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.python_game import PythonGame
from tortues.verify.referee.steering import Chooser, Experience, Prospect
from tortues.verify.report import Story
from tortues.verify.report_text import broken_rule_lines

with needs_extra("hypothesis", "tortues.testing"):
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st

NewGame = Callable[[int, int], object]

_MOVES_DRAWN = 64  # later moves are chosen with the game's seed
# Games with fixed seeds follow those of Hypothesis. Their number depends on its `max_examples`.
_DEALS_PER_EXAMPLE = 20
_MAX_DEALS = 5000
_MAX_LONG_GAMES = 70
_GAMES_TO_CLARIFY = 40


def check_game(
    new_game: NewGame,
    *,
    rules: Rules | str = "course",
    players: int | None = None,
    seed: int | None = None,
    moves: Iterable[Move | str] | None = None,
) -> None:
    """Play many games of your own implementation of the race, and check every turn.

    Hypothesis draws the number of players, the seed and the moves, under your settings. Then games
    with fixed seeds show whether the deals are random. The `random` module is seeded for each game.

    :param new_game: a class or a function. ``new_game(players, seed)`` deals a game that looks like
        a `Race`: it has ``board``, ``turtles``, ``hands`` and ``current``, as `Race.from_position`
        takes them; ``winners``, which is empty until the end; and ``play(move)``, which is given a
        `Move`. If it has ``discards``, ``pile`` or ``legal_moves()``, those are checked too.
    :param rules: any `Rules`, or their text.
    :param players: by default, every number that the rules allow.
    :param seed: the only seed to use.
    :param moves: with `seed`, the moves of the only game to play.
    :raises AssertionError: for a fault, or an exception of the game's. Its text starts with the id
        of the rule, and ends with the call that repeats the fault.
    :raises TortuesError: for a wrong argument.

    >>> from tortues import Race
    >>> check_game(Race, players=2, seed=7, moves=[Race(2, seed=7).legal_moves()[0]])
    """
    __tracebackhide__ = True
    if not callable(new_game):
        raise wrong_kind(refereeing.A_NEW_GAME, new_game)
    check = _GameCheck(new_game, as_rules(rules), players)
    if seed is not None:
        seed = checked_seed(seed)
    if moves is not None:
        if seed is None:
            raise TortuesError(refereeing.MOVES_NEED_SEED)
        check.play_moves(seed, [as_move(move) for move in as_items(moves)])
    else:
        check.play_drawn_games(seed)
        if seed is None and check.findings.faults:
            check.look_for_a_clearer_fault()
        elif seed is None:
            check.play_fixed_games()
            check.raise_the_simplest_failure()
            check.raise_if_not_random()
    check.raise_the_simplest_failure()


class _FaultFound(Exception):
    """Tells Hypothesis that an example fails, so that it shrinks it."""


class _GameCheck:
    """Plays games, and collects their faults in `findings`."""

    def __init__(self, new_game: NewGame, rules: Rules, players: int | None) -> None:
        self._new_game = new_game
        self._rules = rules
        self._given_players = players
        if players is None:
            check_deal(rules, MIN_PLAYERS)
            self._tables: Sequence[int] = table_sizes(rules)
        else:
            players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
            check_deal(rules, players)
            self._tables = [players]
        self.findings = Findings(rules)

    def play_moves(self, seed: int, moves: Sequence[Move]) -> None:
        def next_move(prospect: Prospect) -> Move | None:
            turn, hand = prospect.turn, prospect.hand
            if turn > len(moves):
                return None
            move = moves[turn - 1]
            if move.card not in hand:
                raise TortuesError(refereeing.MOVE_NOT_IN_HAND(turn=turn, move=move))
            return move

        self._play(GamePlan(self._tables[0], seed, Style.EXPLORE), next_move)

    def play_drawn_games(self, only_seed: int | None) -> None:
        seeds = st.integers(0, 2**32 - 1) if only_seed is None else st.just(only_seed)
        game_plans = st.builds(
            GamePlan,
            players=st.sampled_from(self._tables),
            seed=seeds,
            style=st.sampled_from(plans.playing_styles(self._rules)),
        )

        # The moves are drawn before the game, since a game that ignores its seed would otherwise
        # make different draws each time, which Hypothesis refuses.
        @given(game_plans, st.binary(min_size=_MOVES_DRAWN, max_size=_MOVES_DRAWN))
        @settings(
            deadline=None, report_multiple_bugs=False, suppress_health_check=list(HealthCheck)
        )
        def every_turn_is_right(plan: GamePlan, picks: bytes) -> None:
            if self._play(plan, Chooser(plan, self._rules, Experience(), picks)):
                raise _FaultFound

        try:
            every_turn_is_right()
        except Exception:  # Hypothesis has its own errors for a fault that does not repeat
            if not self.findings.faults:
                raise

    def look_for_a_clearer_fault(self) -> None:
        """A turn may involve several rules. Another game may show which of them is broken."""
        for plan in plans.make_plans({Style.EXPLORE: _GAMES_TO_CLARIFY}, self._tables):
            self._play(plan, Chooser(plan, self._rules, self.findings.experience))

    def play_fixed_games(self) -> None:
        """Hypothesis repeats seeds, so randomness is judged on other games."""
        examples = settings().max_examples
        counts = {
            Style.HOLD_BACK: min(examples, _MAX_LONG_GAMES),
            Style.DEAL_ONLY: min(max(_DEALS_PER_EXAMPLE * examples, DEALS_NEEDED), _MAX_DEALS),
        }
        self.findings = Findings(self._rules)
        for plan in plans.make_plans(counts, self._tables):
            self._play(plan, Chooser(plan, self._rules, self.findings.experience))

    def _play(self, plan: GamePlan, choose: ChooseMove) -> bool:
        """Returns whether the game has a fault."""
        state = random.getstate()
        random.seed(plan.seed)
        try:
            game = PythonGame(self._new_game, plan.players, plan.seed)
            record = follow(game, self._rules, plan, choose)
        finally:
            random.setstate(state)
        if record.obstacle:
            raise AssertionError(record.obstacle.en)
        self.findings.add(record)
        return bool(record.faults)

    def raise_the_simplest_failure(self) -> None:
        __tracebackhide__ = True
        for rule, fault in self.findings.blame():
            [record, *_] = (record for record in self.findings.records if fault in record.faults)
            moves = [str(move) for move in record.moves[: fault.turn.number if fault.turn else 0]]
            players, seed, _style = fault.plan
            message = self._message(rule, fault.story(), players=players, seed=seed, moves=moves)
            raise AssertionError(message) from (fault.stop.__cause__ if fault.stop else None)

    def raise_if_not_random(self) -> None:
        __tracebackhide__ = True
        for rule, verdict in self.findings.tally().verdicts.items():
            if isinstance(verdict.example, Story):
                message = self._message(rule, verdict.example, players=self._given_players)
                raise AssertionError(message)

    def _message(self, rule: str, story: Story, **arguments: object) -> str:
        name = getattr(self._new_game, "__name__", "")
        words = [name if name.isidentifier() else "new_game"]
        if self._rules != COURSE:
            words.append(f"rules={str(self._rules)!r}")
        words += [f"{key}={value!r}" for key, value in arguments.items() if value is not None]
        call = refereeing.REPEAT_WITH(call=f"check_game({', '.join(words)})").en
        return plain_text(broken_rule_lines(rule, story, self._rules, "en")) + "\n\n" + call

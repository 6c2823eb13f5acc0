"""Follows one game, turn by turn.

The board, the turn order, the cards, the end and the winners are each judged on their own. After a
fault the game goes on from what it showed, so that one slip does not hide the other rules.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from tortues.common.errors import IllegalMove, TortuesError
from tortues.common.messages import joined
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import Move, Track
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.messages import checking, refereeing
from tortues.verify.referee import moves, players, winners
from tortues.verify.referee.cards import CardTracker
from tortues.verify.referee.faults import Fault, Turn, Violation
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Crashed,
    Display,
    Exited,
    FollowedGame,
    GameStopped,
    Unanswered,
)
from tortues.verify.referee.game_record import GameRecord
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.steering import Prospect
from tortues.verify.referee.turn_kinds import (
    Target,
    kind_of,
    rules_involved,
    rules_tested,
    rules_that_allow,
)

ChooseMove = Callable[[Prospect], Move | None]
"""It returns None to leave the game."""
ExtraCheck = Callable[[Display, Track, int], Iterable[str]]
"""Given the seat to move too. It returns the rules that held. Its `Violation` ends the game."""

_BLIND_ROUNDS = 2  # played on a board that cannot exist, to see the turn order and the hands


def follow(
    game: FollowedGame,
    rules: Rules,
    plan: GamePlan,
    choose: ChooseMove,
    also_check: ExtraCheck | None = None,
) -> GameRecord:
    return _Referee(game, rules, plan, also_check).follow(choose)


class _Referee:
    _display: Display  # the latest, set at the deal

    def __init__(
        self, game: FollowedGame, rules: Rules, plan: GamePlan, also_check: ExtraCheck | None
    ) -> None:
        self._game = game
        self._also_check = also_check
        self._is_unspoilt = True  # by `also_check`
        self._rules = rules
        self._players = plan.players
        self._cards = CardTracker(rules, plan.players, game.name_of_seat)
        self._record = GameRecord(plan, self._cards)
        self._track: Track | None = None  # the last one shown that can exist
        self._blind_turns = 0  # since then
        self._turn: Turn | None = None  # the one being judged; None for the deal
        self._stop_suspects: Sequence[str] = ()
        self._refused: list[Move] = []

    def follow(self, choose: ChooseMove) -> GameRecord:
        try:
            self._deal()
            while self._can_go_on() and self._play_turn(choose):
                pass
        except GameStopped as stop:
            self._record.stop = stop
            if not self._blind_turns:  # otherwise it follows from a fault that is known
                self._judge_stop(stop)
        return self._record

    def _can_go_on(self) -> bool:
        if self._display.winners or self._track is None or reference.finished(self._track):
            return False
        if not self._is_unspoilt:
            return False
        if self._record.faults and len(self._record.moves) > len(deck_of(self._rules)):
            return False  # its pile has run out, and its race may never end
        return self._blind_turns <= _BLIND_ROUNDS * self._players

    def _deal(self) -> None:
        display = self._display = self._record.first_display = self._game.start()
        shown = moves.track_shown(display.stacks, self._rules)
        self._track = None if isinstance(shown, TortuesError) else shown
        with self._judging():
            moves.check_start(display.stacks, self._rules)
            self._record.start = self._track
            self._count("R2", legality.rule_for("start", self._rules))
        if display.winners:
            self._add_fault(Violation(["R14"], refereeing.ENDS_EARLY))
        self._check_players(next_seat=0)

    def _play_turn(self, choose: ChooseMove) -> bool:
        """Returns whether the game may go on."""
        record, before, track = self._record, self._display, self._track
        seat = before.current
        assert track is not None
        if seat is None or seat not in before.hands:
            return False
        hand = before.hands[seat]
        number = len(record.moves) + 1
        move = choose(Prospect(number, track, hand, record.turtles.values(), self._refused))
        if move is None:
            return False
        player = self._game.name_of_seat(seat)
        kind = kind_of(track, move, self._rules)
        turn = Turn(number, seat, player, before.turtles[seat], hand, move, track, kind)
        if error := moves.why_illegal(move, track, hand, self._rules):
            if before.legal_moves is None and not self._blind_turns:  # else `play` may trust us
                self._offer_illegal_move(turn, error)
            return False

        self._begin(turn)
        if not self._blind_turns:
            record.experience.tried[kind] += 1
            record.experience.tried_by_rule.update(self._stop_suspects)
        self._display = self._game.play(move)
        if self._display == before:
            self._refused.append(move)
            if not self._blind_turns:
                self._add_refusal(turn)
            return True
        record.moves_taken += 1
        self._refused.clear()
        self._cards.play(seat, move.card, number)
        self._judge_turn(turn)
        return True

    def _begin(self, turn: Turn) -> None:
        self._turn = turn
        self._stop_suspects = self._suspects_of_a_stop(turn)
        self._record.moves.append(turn.move)

    def _judge_turn(self, turn: Turn) -> None:
        display, record = self._display, self._record
        shown = moves.track_shown(display.stacks, self._rules)
        if not self._blind_turns:
            record.boards_judged += 1
            with self._judging(turn.kind):
                moves.check_board(turn, display.stacks, shown, self._rules)
                self._count(*rules_tested(turn.kind, self._rules), kind=turn.kind)
        if isinstance(shown, TortuesError):
            if not self._blind_turns:
                self._note_stop(turn)
            self._blind_turns += 1
        else:
            self._track = shown
            self._blind_turns = 0
            self._check_end(shown)
        record.has_named_winners = bool(display.winners)
        self._check_players(next_seat=(turn.seat + 1) % self._players)

    def _check_end(self, track: Track) -> None:
        shown = self._display.winners
        with self._judging():
            winners.check_end(track, shown, self._cards.has_reshuffled)
            if shown:
                self._count("R1", "R14")
        turtles = self._record.turtles
        # A very short game may end before every player has been shown.
        if shown and self._record.has_the_right_seats:
            owned = [turtles[seat] for seat in range(self._players)]
            if len(set(owned)) < len(owned):
                return
            kind = winners.end_kind(track, owned, self._rules)
            with self._judging(kind):
                winners.check_winners(track, owned, shown, self._rules, self._game.name_of_seat)
                self._count(*kind.rules_tested(self._rules), kind=kind)

    def _check_players(self, next_seat: int) -> None:
        """Whose turn it is, and the turtles and cards that are shown."""
        display = self._display
        self._count("R18")
        with self._judging():
            players.check_turtles(display.turtles, self._record.turtles, self._game.name_of_seat)
            if display.current is not None:
                players.check_turn_order(
                    display.current, next_seat, self._turn, self._game.name_of_seat
                )
            self._count("R3")
        with self._judging():
            self._count(*self._cards.check(display))
        if display.legal_moves is not None and self._can_go_on() and not self._blind_turns:
            with self._judging():
                assert self._track is not None
                hand = display.hands[next_seat]
                moves.check_legal_moves(display.legal_moves, self._track, hand, self._rules)
        if self._also_check and self._track and not self._blind_turns:
            self._is_unspoilt = False
            with self._judging():
                self._count(*self._also_check(display, self._track, next_seat))
                self._is_unspoilt = True

    def _offer_illegal_move(self, turn: Turn, error: IllegalMove) -> None:
        """A game may refuse the move in any way, even by playing a legal move in its place."""
        self._begin(turn)
        try:
            display = self._display = self._game.play(turn.move)
        except GameStopped:
            self._count(error.rule)
            return
        legal = reference.legal_moves(turn.before, turn.hand, self._rules)
        results = [moves.track_after(turn.before, move, self._rules) for move in legal]
        if (
            display.current == turn.seat
            or moves.track_shown(display.stacks, self._rules) in results
        ):
            self._count(error.rule)
        else:
            self._add_fault(Violation([error.rule], refereeing.ACCEPTS_ILLEGAL(cause=error.text)))

    def _judge_stop(self, stop: GameStopped) -> None:
        turn = self._turn
        explanation = joined([checking.GOT, stop.cause], " ")
        if turn is None:
            if isinstance(stop, CannotJudge):
                self._record.obstacle = stop.cause
            else:
                self._add_fault(Violation(["R6", "R3"], explanation), stop)
            return
        suspects = self._stop_suspects
        if isinstance(stop, Crashed) or (isinstance(stop, Exited) and "R14" not in suspects):
            self._note_stop(turn)
            self._add_fault(Violation(suspects, explanation), stop)
        elif isinstance(stop, Unanswered) and rules_that_allow(turn.kind):
            self._add_refusal(turn)
        else:
            self._record.obstacle = stop.cause

    def _add_refusal(self, turn: Turn) -> None:
        self._note_stop(turn)
        involved = [rule for rule in rules_involved(turn.kind, self._rules) if rule != "R8"]
        last = ("R8", "R6") if "R8" in rules_that_allow(turn.kind) else ("R6", "R8")
        explanation = refereeing.SAME_PLAYER(player=turn.player)
        violation = Violation([*involved, *last, "R3"], explanation)
        self._add_fault(violation, GameStopped(refereeing.SAME_PLAYER))

    def _note_stop(self, turn: Turn) -> None:
        self._record.experience.stopped_by_rule.update(self._stop_suspects)
        if "R7" not in self._stop_suspects:  # or this kind of turn is probably innocent
            self._record.experience.stopped[turn.kind] += 1

    def _suspects_of_a_stop(self, turn: Turn) -> list[str]:
        """What is special in a turn, and then what every turn does."""
        suspects = ["R7"] if self._cards.next_draw_is_from_discards else []
        if not turn.move.discard and turn.kind.target >= Target.FINISH:
            suspects.append("R14")
        return [*suspects, *rules_involved(turn.kind, self._rules), "R6", "R3"]

    @contextmanager
    def _judging(self, kind: Hashable = None) -> Iterator[None]:
        """Record the `Violation` that a check raises, if it does, and go on."""
        try:
            yield
        except Violation as violation:
            self._add_fault(violation)
            if kind:
                self._record.wrong_kinds.add(kind)

    def _add_fault(self, violation: Violation, stop: GameStopped | None = None) -> None:
        game = self._game
        shown = None if stop else self._display.stacks
        violation = violation.with_traceback(None)  # which would keep the game in memory
        self._record.faults.append(
            Fault(
                violation, self._record.plan, self._turn, shown, game.printed(), game.typed(), stop
            )
        )

    def _count(self, *rule_ids: str, kind: Hashable = None) -> None:
        """Record that the game has followed each of these rules once more."""
        for rule in rule_ids:
            self._record.right[kind, rule] += 1

"""Follows one game, turn by turn.

The board, the turn order, the cards, the end and the winners are each judged on their own. After a
fault the game goes on from what it showed, so that one slip does not hide the other rules.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tortues.common.errors import IllegalMove, TortuesError
from tortues.common.messages import Text, joined
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import Color, Move, Track
from tortues.race.values.rules import Rules, deck_of
from tortues.verify import messages
from tortues.verify.blame import Ending
from tortues.verify.referee import turn_checks
from tortues.verify.referee.cards import CardTracker
from tortues.verify.referee.faults import Fault, Play, Symptom, Turn, Violation
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Display,
    FollowedGame,
    GameStopped,
    NoDisplay,
    Unanswered,
)
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.steering import Experience, Prospect
from tortues.verify.referee.turn_kinds import (
    Target,
    kind_of,
    rules_involved,
    rules_tested,
    rules_that_allow,
)

# What the referee saw in one game.


@dataclass
class GameRecord:
    plan: GamePlan
    cards: CardTracker
    first_display: Display | None = None
    start: Track | None = None  # if it is right
    turtles: dict[int, Color] = field(default_factory=dict)  # by seat, those that were shown
    moves: list[Move] = field(default_factory=list)
    moves_taken: int = 0  # those after which the game showed something new
    boards_judged: int = 0
    has_named_winners: bool = False
    experience: Experience = field(default_factory=Experience)
    # How often each rule held, by the kind of turn or of end; and the kinds that went wrong.
    right: Counter[tuple[Hashable, str]] = field(default_factory=Counter)
    wrong_kinds: set[Hashable] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    stop: GameStopped | None = None
    errors: Sequence[str] = ()  # its standard error, if it stopped before its first turn
    memory_error: Text | None = None
    obstacle: Text | None = None  # why the game could not be judged to its end

    @property
    def shows_the_pile(self) -> bool:
        return self.first_display is not None and self.first_display.pile is not None

    @property
    def has_been_tried(self) -> bool:
        """Whether it took a move, stopped on its first, or began on a board that allows none."""
        if self.moves:
            return self.moves_taken > 0 or not isinstance(self.stop, Unanswered | None)
        return self.first_display is not None and self.start is None

    def has_symptom(self, symptom: Symptom) -> bool:
        return any(fault.violation.symptom is symptom for fault in self.faults)

    def count(self, *rule_ids: str, kind: Hashable = None) -> None:
        """Record that the game has followed each of these rules once more."""
        for rule in rule_ids:
            self.right[kind, rule] += 1

    @property
    def has_the_right_seats(self) -> bool:
        return self.turtles.keys() == set(range(self.plan.players))


# Follows one game, turn by turn.


ChooseMove = Callable[[Prospect], Move | None]
"""It returns None to leave the game."""
ExtraCheck = Callable[[Display, Track, int], Iterable[str]]
"""Given the seat to move too. It returns the rules that held. Its `Violation` ends the game."""

_BLIND_ROUNDS = 2  # played on a board that cannot exist, to see the turn order and the hands
_MEMORY_ERROR = GameStopped(messages.AFTER_A_MEMORY_ERROR)


def follow(
    game: FollowedGame,
    rules: Rules,
    plan: GamePlan,
    choose: ChooseMove,
    also_check: ExtraCheck | None = None,
) -> GameRecord:
    """Play a game to its end."""
    return _RaceReferee(game, rules, plan, also_check).follow(choose)


def follow_cards(
    game: FollowedGame, rules: Rules, plan: GamePlan, places: Iterable[int]
) -> GameRecord:
    """Follow a game that deals and draws, and moves no turtle. Each turn plays the next place."""
    return _CardsReferee(game, rules, plan).follow_cards(places)


class _CardsReferee:
    """Judges the deal, the players' turtles and the cards, and keeps the record."""

    _display: Display  # the latest, set at the deal

    def __init__(self, game: FollowedGame, rules: Rules, plan: GamePlan) -> None:
        self._game = game
        self._rules = rules
        self._players = plan.players
        self._cards = CardTracker(rules, plan.players, game.name_of_seat)
        self._record = GameRecord(plan, self._cards)
        self._play: Play | None = None  # the one being judged; None for the deal
        self._damage: Fault | None = None

    def follow_cards(self, places: Iterable[int]) -> GameRecord:
        try:
            self._deal()
            self._check_hands()
            for number, place in enumerate(places, 1):
                if self._record.faults:  # the functions are given only states that can exist
                    break
                seat = (number - 1) % self._players
                play = self._play = self._play_of(seat, Move(self._display.hands[seat][place]))
                self._record.moves.append(play.move)
                self._display = self._game.play(play.move)
                self._cards.play(seat, play.move.card, number)
                self._check_hands()
        except GameStopped as stop:
            is_a_reshuffle = self._play is not None and self._play.pile_is_empty
            self._add_stop(stop, ["R7"] if is_a_reshuffle else ["R6"])
        return self._record

    def _deal(self) -> None:
        display = self._display = self._record.first_display = self._game.start()
        for rule, explanation in display.nonsense.items():
            self._add_fault(Violation([rule], explanation))
        start_rule = legality.rule_for("start", self._rules)
        with self._judging():
            turn_checks.check_start(display.stacks, self._rules)
            self._record.count("R2")
            track = turn_checks.track_shown(display.stacks, self._rules)
            if start_rule not in display.nonsense and not isinstance(track, TortuesError):
                self._record.start = track
                self._record.count(start_rule)

    def _play_of(self, seat: int, move: Move) -> Play:
        return Play(
            number=len(self._record.moves) + 1,
            seat=seat,
            player=self._game.name_of_seat(seat),
            turtle=self._display.turtles[seat],
            hand=self._display.hands[seat],
            move=move,
            pile_is_empty=self._cards.is_pile_empty,
        )

    def _check_hands(self) -> None:
        """The turtles and the cards that are shown."""
        display = self._display
        with self._judging():
            turn_checks.check_turtles(
                display.turtles, self._record.turtles, self._game.name_of_seat
            )
            self._record.count("R3")
        with self._judging():
            self._record.count(*self._cards.check(display))

    def _add_stop(self, stop: GameStopped, suspects: Sequence[str]) -> None:
        self._record.stop = stop
        if isinstance(stop, CannotJudge):
            self._record.obstacle = stop.cause
        else:
            self._add_fault(Violation(suspects, joined([messages.GOT, stop.cause], " ")), stop)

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
        self._record.faults.append(self._fault(violation, stop))

    def _fault(self, violation: Violation, stop: GameStopped | None) -> Fault:
        return Fault(
            violation.with_traceback(None),  # which would keep the game in memory
            self._record.plan,
            self._play,
            shown=None if stop else self._display.stacks,
            printed=self._game.printed(),
            typed=self._game.typed(),
            stop=stop,
            damage=self._damage,
        )


class _RaceReferee(_CardsReferee):
    """Judges the board, the turn order and the end too."""

    def __init__(
        self, game: FollowedGame, rules: Rules, plan: GamePlan, also_check: ExtraCheck | None
    ) -> None:
        super().__init__(game, rules, plan)
        self._also_check = also_check
        self._is_unspoilt = True  # by `also_check`
        self._track: Track | None = None  # the last one shown that can exist
        self._blind_turns = 0  # since then
        self._turn: Turn | None = None
        self._stop_suspects: Sequence[str] = ("R6", "R3")  # of the deal, and then of the turn
        self._refused: list[Move] = []
        self._had_memory_error = False

    def follow(self, choose: ChooseMove) -> GameRecord:
        try:
            self._start()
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
        if self._record.faults and len(self._record.moves) > 2 * len(deck_of(self._rules)):
            return False  # its race may never end
        return self._blind_turns <= _BLIND_ROUNDS * self._players

    def _start(self) -> None:
        self._deal()
        self._had_memory_error = self._game.has_memory_error()
        shown = turn_checks.track_shown(self._display.stacks, self._rules)
        self._track = None if isinstance(shown, TortuesError) else shown
        if self._display.winners:
            self._add_fault(Violation(["R14"], messages.ENDS_EARLY))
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
        kind = kind_of(track, move, self._rules)
        turn = Turn(**vars(self._play_of(seat, move)), before=track, kind=kind)
        if error := turn_checks.why_illegal(move, track, hand, self._rules):
            if before.legal_moves is None and not self._blind_turns:  # else `play` may trust us
                self._offer_illegal_move(turn, error)
            return False

        self._begin(turn)
        if not self._blind_turns and not self._damage:
            record.experience.tried[kind] += 1
            record.experience.tried_by_rule.update(self._stop_suspects)
        self._display = self._game.play(move)
        self._look_for_a_memory_error()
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
        self._play = self._turn = turn
        self._record.moves.append(turn.move)
        # What is special in this turn, and then what every turn does.
        suspects = ["R7"] if self._cards.has_reshuffled or turn.pile_is_empty else []
        if not turn.move.discard and turn.kind.target >= Target.FINISH:
            suspects += ["R14", "R18"]
        self._stop_suspects = [*suspects, *rules_involved(turn.kind, self._rules), "R6", "R3"]

    def _look_for_a_memory_error(self) -> None:
        """Whatever goes wrong from now on may be its effect. `Findings.blame` decides."""
        if self._had_memory_error or not self._game.has_memory_error():
            return
        self._had_memory_error = True
        self._record.experience.memory_errors_by_rule.update(self._stop_suspects)
        suspects = [rule for rule in self._stop_suspects if rule != "R18"]
        violation = Violation(suspects, _MEMORY_ERROR.cause)
        self._damage = self._damage or self._fault(violation, _MEMORY_ERROR)

    def _judge_turn(self, turn: Turn) -> None:
        shown = self._judge_board(turn, self._display.stacks)
        if shown is None:
            if not self._blind_turns:
                self._note_stop(turn)
                self._damage = self._damage or self._record.faults[-1]
            self._blind_turns += 1
        else:
            self._track = shown
            self._blind_turns = 0
            self._check_end(shown)
        self._record.has_named_winners = bool(self._display.winners)
        self._check_players(next_seat=(turn.seat + 1) % self._players)

    def _judge_board(self, turn: Turn, stacks: Stacks) -> Track | None:
        """Returns None for a board that cannot exist."""
        shown = turn_checks.track_shown(stacks, self._rules)
        if not self._blind_turns:
            self._record.boards_judged += 1
            with self._judging(turn.kind):
                turn_checks.check_board(turn, stacks, shown, self._rules)
                self._record.count(*rules_tested(turn.kind, self._rules), kind=turn.kind)
        return None if isinstance(shown, TortuesError) else shown

    def _check_end(self, track: Track) -> None:
        shown = self._display.winners
        with self._judging():
            turn_checks.check_end(track, shown, self._cards.has_reshuffled)
            if shown:
                self._record.count("R1", "R14")
        turtles = self._record.turtles
        # A very short game may end before every player has been shown.
        if shown and self._record.has_the_right_seats:
            owned = [turtles[seat] for seat in range(self._players)]
            if len(set(owned)) < len(owned):
                return
            ending = Ending(track, owned, self._rules)
            with self._judging(ending.kind):
                turn_checks.check_winners(ending, owned, shown, self._game.name_of_seat)
                self._record.count(*ending.kind.rules_tested(self._rules), kind=ending.kind)

    def _check_players(self, next_seat: int) -> None:
        """Whose turn it is, their cards, and the moves that they are offered."""
        display = self._display
        self._record.count("R18")
        if display.current is not None:
            with self._judging():
                turn_checks.check_turn_order(
                    display.current, next_seat, self._turn, self._game.name_of_seat
                )
        self._check_hands()
        if display.legal_moves is not None and self._can_go_on() and not self._blind_turns:
            with self._judging():
                assert self._track is not None
                hand = display.hands[next_seat]
                turn_checks.check_legal_moves(display.legal_moves, self._track, hand, self._rules)
        if self._also_check and self._track and not self._blind_turns:
            self._is_unspoilt = False
            with self._judging():
                self._record.count(*self._also_check(display, self._track, next_seat))
                self._is_unspoilt = True

    def _offer_illegal_move(self, turn: Turn, error: IllegalMove) -> None:
        """A game may refuse the move in any way, even by playing a legal move in its place."""
        self._begin(turn)
        try:
            display = self._display = self._game.play(turn.move)
        except GameStopped:
            self._record.count(error.rule)
            return
        legal = reference.legal_moves(turn.before, turn.hand, self._rules)
        results = [turn_checks.track_after(turn.before, move, self._rules) for move in legal]
        shown = turn_checks.track_shown(display.stacks, self._rules)
        if display.current == turn.seat or shown in results:
            self._record.count(error.rule)
        else:
            self._add_fault(Violation([error.rule], messages.ACCEPTS_ILLEGAL(cause=error.text)))

    def _judge_stop(self, stop: GameStopped) -> None:
        """What was seen counts: a game that stops has a fault in that turn."""
        turn = self._turn
        suspects = self._stop_suspects
        if turn is None:
            self._add_stop(stop, suspects)
        elif isinstance(stop, Unanswered) and rules_that_allow(turn.kind):
            self._add_refusal(turn)
        else:
            self._note_stop(turn)
            # At the finish, a crash is a fault of the ending, and a missing line of the display.
            innocent = "R14" if isinstance(stop, NoDisplay) else "R18"
            self._add_stop(stop, [rule for rule in suspects if rule != innocent])
            if isinstance(stop, NoDisplay) and stop.board and "R18" in suspects:
                self._display = Display(stop.board)
                self._judge_board(turn, stop.board)

    def _add_refusal(self, turn: Turn) -> None:
        self._note_stop(turn)
        involved = [rule for rule in rules_involved(turn.kind, self._rules) if rule != "R8"]
        last = ("R8", "R6") if "R8" in rules_that_allow(turn.kind) else ("R6", "R8")
        explanation = messages.SAME_PLAYER(player=turn.player)
        violation = Violation([*involved, *last, "R3"], explanation)
        self._add_fault(violation, GameStopped(messages.SAME_PLAYER))

    def _note_stop(self, turn: Turn) -> None:
        """So that later games avoid such turns. After some damage, it is the turn of that."""
        experience = self._record.experience
        suspects = self._stop_suspects
        if self._damage is None:
            experience.stopped_by_rule.update(suspects)
        elif isinstance(self._damage.turn, Turn):
            turn, suspects = self._damage.turn, self._damage.violation.suspects
        if "R7" not in suspects:  # or this kind of turn is probably innocent
            experience.stopped[turn.kind] += 1

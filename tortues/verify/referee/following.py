"""Follows one game, turn by turn, up to its first fault."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tortues.common.errors import IllegalMove
from tortues.common.messages import Text, joined
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import Card, Color, Move, Track, name_of
from tortues.race.values.rules import Rules
from tortues.verify.messages import checking, refereeing
from tortues.verify.referee import moves, winners
from tortues.verify.referee.cards import CardTracker
from tortues.verify.referee.faults import Fault, Turn, Violation
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Crashed,
    Display,
    FollowedGame,
    GameStopped,
)
from tortues.verify.referee.moves import ExpectedMove

ChooseMove = Callable[[int, Track, Sequence[Card]], Move | None]
"""From the turn's number, the track and the hand. It returns None to leave the game."""


@dataclass
class GameRecord:
    """What the referee saw in one game."""

    players: int
    cards: CardTracker
    start: Track | None = None
    was_dealt_rightly: bool = False
    turtles: dict[int, Color] = field(default_factory=dict)  # by seat, those that were shown
    moves: list[Move] = field(default_factory=list)
    rules_followed: Counter[str] = field(default_factory=Counter)  # how often each was put to use
    fault: Fault | None = None
    obstacle: Text | None = None  # why the game could not be judged to its end


def follow(game: FollowedGame, rules: Rules, players: int, choose: ChooseMove) -> GameRecord:
    return _Referee(game, rules, players).follow(choose)


class _Referee:
    _track: Track  # the right one, set at the deal

    def __init__(self, game: FollowedGame, rules: Rules, players: int) -> None:
        self._game = game
        self._rules = rules
        self._players = players
        self._cards = CardTracker(rules, players, game.name_of_seat)
        self._record = GameRecord(players, self._cards)
        self._turn: Turn | None = None  # the one being judged; None for the deal
        self._display: Display | None = None  # what followed it

    def follow(self, choose: ChooseMove) -> GameRecord:
        try:
            self._play_game(choose)
        except Violation as violation:
            self._record_fault(violation)
        except CannotJudge as stop:
            self._record.obstacle = stop.cause
        except GameStopped as stop:
            explanation = joined([checking.GOT, stop.cause], " ")
            self._record_fault(Violation(self._blame_stop(stop), explanation), stop)
        return self._record

    def _record_fault(self, violation: Violation, stop: GameStopped | None = None) -> None:
        shown = self._display.stacks if self._display else None
        printed = self._game.printed()
        self._record.fault = Fault(violation, self._players, self._turn, shown, printed, stop)

    def _play_game(self, choose: ChooseMove) -> None:
        display = self._deal()
        while not display.winners:
            number = len(self._record.moves) + 1
            seat = (number - 1) % self._players
            hand = display.hands[seat]
            move = choose(number, self._track, hand)
            if move is None:
                return
            self._record.moves.append(move)
            player = self._game.name_of_seat(seat)
            turtle = self._record.turtles[seat]
            self._turn = Turn(number, seat, player, turtle, hand, move, self._track)
            self._display = None
            if move not in reference.legal_moves(self._track, hand, self._rules):
                self._offer_illegal_move(self._turn)
                return
            display = self._play_turn(self._turn)

    def _deal(self) -> Display:
        display = self._display = self._game.start()
        self._track = self._record.start = moves.check_start(display.stacks, self._rules)
        winners.check_end(self._track, display.winners)
        self._check_players(display, next_seat=0)
        self._count("R2", legality.rule_for("start", self._rules))
        self._record.was_dealt_rightly = True
        return display

    def _play_turn(self, turn: Turn) -> Display:
        expected = ExpectedMove(turn.before, turn.move, self._rules)
        self._cards.play(turn.seat, turn.move.card, turn.number)
        display = self._display = self._game.play(turn.move)
        self._check_board(turn, expected, display.stacks)
        self._track = expected.after
        if display.winners and not reference.finished(self._track) and self._cards.has_reshuffled:
            raise Violation(["R7", "R14"], refereeing.ENDS_EARLY)
        winners.check_end(self._track, display.winners)
        if not display.winners and display.current == turn.seat:  # it asks the same player again
            suspects = (*expected.rules_that_allow_it(), "R3")
            raise Violation(suspects, refereeing.SAME_PLAYER(player=turn.player))
        self._check_players(display, next_seat=(turn.seat + 1) % self._players)
        self._count(*expected.rule_ids())
        if display.winners:
            self._check_winners(display.winners)
        return display

    def _check_board(self, turn: Turn, expected: ExpectedMove, shown: Stacks) -> None:
        """If the board is wrong, see whether the game has played another card of the hand."""
        try:
            expected.check(shown)
        except Violation as violation:
            for other in reference.legal_moves(turn.before, turn.hand, self._rules):
                result = moves.track_after(turn.before, other, self._rules)
                if other.card != turn.move.card and moves.shows(shown, result, self._rules):
                    explanation = refereeing.ANOTHER_CARD(
                        place=turn.hand.index(turn.move.card) + 1, card=name_of(other.card)
                    )
                    suspects = ("R6", *violation.suspects)
                    raise Violation(
                        suspects, explanation, expected.after, is_a_guess=True
                    ) from None
            raise

    def _check_players(self, display: Display, next_seat: int) -> None:
        """Whose turn it is, and the turtles and cards that are shown."""
        is_over = bool(display.winners)
        if not is_over and display.current != next_seat:
            assert display.current is not None
            name = self._game.name_of_seat
            explanation = refereeing.WRONG_PLAYER(
                shown=name(display.current), expected=name(next_seat)
            )
            raise Violation(["R3"], explanation)
        for seat, turtle in display.turtles.items():
            self._check_turtle(seat, turtle)
        for seat, hand in display.hands.items():
            self._count(*self._cards.check_hand(seat, hand))
        if display.discards is not None:
            self._cards.check_discards(display.discards)
        if display.pile is not None:
            self._cards.check_pile(display.pile)
        if display.legal_moves is not None and not is_over:
            self._check_legal_moves(display.legal_moves, display.hands[next_seat])
        self._count("R3", "R18")

    def _check_turtle(self, seat: int, turtle: Color) -> None:
        known = self._record.turtles
        player = self._game.name_of_seat(seat)
        if seat not in known and turtle in known.values():
            raise Violation(["R3"], refereeing.TURTLE_SHARED(player=player, turtle=name_of(turtle)))
        if known.setdefault(seat, turtle) is not turtle:
            explanation = refereeing.TURTLE_CHANGED(
                player=player, before=name_of(known[seat]), turtle=name_of(turtle)
            )
            raise Violation(["R3"], explanation)

    def _check_legal_moves(self, shown: Sequence[Move], hand: Sequence[Card]) -> None:
        legal = reference.legal_moves(self._track, hand, self._rules)
        for move in shown:
            if move not in legal:
                error = self._why_illegal(self._track, move, hand)
                explanation = refereeing.LISTS_ILLEGAL(move=name_of(move), cause=error.text)
                raise Violation([error.rule], explanation)
        for move in legal:
            if move not in shown:
                expected = ExpectedMove(self._track, move, self._rules)
                suspects = expected.rules_that_allow_it() or expected.rule_ids()
                raise Violation(suspects, refereeing.OMITS_LEGAL(move=name_of(move)))

    def _check_winners(self, shown: Sequence[int]) -> None:
        followed = ["R1", "R14"]
        turtles = self._record.turtles
        if len(turtles) == self._players:  # a very short game may end before all have played
            owned = [turtles[seat] for seat in range(self._players)]
            name = self._game.name_of_seat
            followed += winners.check_winners(self._track, owned, shown, self._rules, name)
        self._count(*followed)

    def _offer_illegal_move(self, turn: Turn) -> None:
        """A game may refuse the move in any way, even by playing a legal move in its place."""
        error = self._why_illegal(turn.before, turn.move, turn.hand)
        display = self._display = self._game.offer_illegal_move(turn.move)
        if display is not None and (display.winners or display.current != turn.seat):
            legal = reference.legal_moves(turn.before, turn.hand, self._rules)
            results = [moves.track_after(turn.before, move, self._rules) for move in legal]
            if not any(moves.shows(display.stacks, track, self._rules) for track in results):
                raise Violation([error.rule], refereeing.ACCEPTS_ILLEGAL(cause=error.text))
        self._count(error.rule)

    def _why_illegal(self, track: Track, move: Move, hand: Sequence[Card]) -> IllegalMove:
        try:
            legality.turtle_moved(track, move, self._rules, hand)
        except IllegalMove as error:
            return error
        raise AssertionError(f"{move} is legal")

    def _blame_stop(self, stop: GameStopped) -> list[str]:
        """The suspects of a crash, or of a display that is missing: what is special in the turn."""
        if self._turn is None:
            return ["R18"]
        expected = ExpectedMove(self._turn.before, self._turn.move, self._rules)
        suspects = []
        if self._cards.has_reshuffled:
            suspects.append("R7")
        suspects += expected.rules_that_allow_it()
        if not isinstance(stop, Crashed):
            return [*suspects, "R18"]
        if reference.finished(expected.after):
            suspects.append("R14")
        return [*suspects, *expected.rule_ids(), "R8", "R6"]

    def _count(self, *rules: str) -> None:
        """Record that the game has followed each of these rules once more."""
        self._record.rules_followed.update(set(rules))

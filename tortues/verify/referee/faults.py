"""A turn that could not have followed from the one before, and its description."""

from collections.abc import Sequence
from dataclasses import dataclass

from tortues.common.messages import Text, listed
from tortues.race.values.notation import Stacks, stacks_of
from tortues.race.values.pieces import Card, Color, Move, Track, name_of
from tortues.verify.messages import checking, dealing, refereeing
from tortues.verify.printed import excerpt
from tortues.verify.referee.followed_game import GameStopped
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.turn_kinds import TurnKind
from tortues.verify.report import Replay, ShownBoard, Story

FUNCTION = "main"
"""What a report names as the failing function."""


class Violation(Exception):
    """Raised by the check that finds a fault.

    :param suspects: the ids of the rules that it may break, the likeliest first.
    :param explanation: what is wrong.
    :param expected: the right board, if it is the board that is wrong.
    :param fits_another_card: whether another card of the hand gives the board that was shown.
    :param illegal_move: the move that the game should have refused.
    """

    def __init__(
        self,
        suspects: Sequence[str],
        explanation: Text,
        expected: Track | None = None,
        *,
        fits_another_card: bool = False,
        illegal_move: object = None,
    ) -> None:
        super().__init__(suspects, explanation)
        self.suspects = tuple(dict.fromkeys(suspects))
        self.explanation = explanation
        self.expected = expected
        self.fits_another_card = fits_another_card
        self.illegal_move = illegal_move


@dataclass(frozen=True)
class Turn:
    """A move, and how things stood before it."""

    number: int  # from 1
    seat: int
    player: Text  # the seat's name
    turtle: Color
    hand: Sequence[Card]
    move: Move
    before: Track
    kind: TurnKind


@dataclass(frozen=True)
class Fault:
    """A violation, and where it happened."""

    violation: Violation
    plan: GamePlan
    turn: Turn | None  # None for the deal
    shown: Stacks | None  # the board that the game showed after it, if any
    printed: Sequence[str]
    typed: Sequence[str] | None
    stop: GameStopped | None = None  # if the fault is that the game showed nothing

    @property
    def complexity(self) -> tuple[int, ...]:
        """The lowest is the best example: it has a board, points to few rules, and is early."""
        turn_number = self.turn.number if self.turn else 0
        violation = self.violation
        return (
            self.stop is not None,
            self.turn is not None and self.turn.kind.card != "color",
            len(violation.suspects),
            turn_number,
            self.plan.players,
        )

    def story(self) -> Story:
        sentences = (self._introduction(), self.violation.explanation)
        replay = None
        if self.typed is not None:
            replay = Replay(self.plan.players, self.plan.seed, tuple(self.typed))
        return Story(FUNCTION, sentences, tuple(self._boards()), excerpt(self.printed), replay)

    def _introduction(self) -> Text:
        turn = self.turn
        if turn is None:
            return refereeing.AT_THE_DEAL(players=self.plan.players)
        return refereeing.ON_TURN(
            turn=turn.number,
            players=self.plan.players,
            player=turn.player,
            turtle=name_of(turn.turtle),
            hand=cards_in_words(turn.hand),
            move=name_of(turn.move),
        )

    def _boards(self) -> list[ShownBoard]:
        boards = []
        if self.turn:
            boards.append(ShownBoard(checking.BEFORE, stacks_of(self.turn.before), "strong"))
        expected = self.violation.expected
        if expected is not None:
            boards.append(ShownBoard(checking.EXPECTED, stacks_of(expected), "good"))
        if self.shown is not None:
            if expected is None:
                boards.append(ShownBoard(refereeing.SHOWN, self.shown, "strong"))
            else:
                boards.append(ShownBoard(checking.GOT, self.shown, "bad"))
        return boards


def cards_in_words(cards: Sequence[Card]) -> Text:
    return listed(map(name_of, cards)) if cards else dealing.NO_CARDS

"""A turn that could not have followed from the one before, and its description."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tortues.common.messages import Text, listed
from tortues.race.values.notation import Stacks, stacks_of
from tortues.race.values.pieces import Card, Color, Move, Track, name_of
from tortues.verify import messages
from tortues.verify.printed import excerpt
from tortues.verify.referee.followed_game import GameStopped
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.turn_kinds import TurnKind
from tortues.verify.report import Replay, ShownBoard, Story, Wording


class Symptom(Enum):
    """What was wrong, where a later step depends on it."""

    ANOTHER_CARD = auto()  # another card of the hand gives the board that was shown
    WRONG_PLAYER = auto()
    ENDS_EARLY = auto()
    GOES_ON = auto()
    WRONG_LEGAL_MOVES = auto()


class Violation(Exception):
    """Raised by the check that finds a fault.

    :param suspects: the ids of the rules that it may break, the likeliest first.
    :param explanation: what is wrong.
    :param expected: the right board, if it is the board that is wrong.
    :param illegal_move: the move that the game should have refused.
    """

    def __init__(
        self,
        suspects: Sequence[str],
        explanation: Text,
        expected: Track | None = None,
        *,
        symptom: Symptom | None = None,
        illegal_move: object = None,
    ) -> None:
        super().__init__(suspects, explanation)
        self.suspects = tuple(dict.fromkeys(suspects))
        self.explanation = explanation
        self.expected = expected
        self.symptom = symptom
        self.illegal_move = illegal_move


@dataclass(frozen=True)
class Play:
    """A card that is played, and the cards before it."""

    number: int  # of the turn, from 1
    seat: int
    player: Text  # the seat's name
    turtle: Color
    hand: Sequence[Card]
    move: Move
    pile_is_empty: bool


@dataclass(frozen=True)
class Turn(Play):
    """The same on a board."""

    before: Track
    kind: TurnKind


@dataclass(frozen=True, eq=False)
class Fault:
    """A violation, and where it happened."""

    violation: Violation
    plan: GamePlan
    turn: Play | None  # None for the deal
    shown: Stacks | None  # the board that the game showed after it, if any
    printed: Callable[[], Sequence[str]] = tuple  # a function, since it may run the program again
    typed: Sequence[str] | None = None
    stop: GameStopped | None = None  # if the fault is that the game showed nothing
    # An earlier memory error or impossible board in its game, which may be the cause.
    damage: "Fault | None" = None

    @property
    def steps(self) -> int | None:
        return self.turn.move.card.steps if self.turn else None

    @property
    def complexity(self) -> tuple[int, ...]:
        """The lowest is the best example: it has a board, points to few rules, and is early."""
        return (
            self.damage is not None,
            self.stop is not None,
            self.turn is not None and self.turn.move.card.color is None,
            len(self.violation.suspects),
            self.turn.number if self.turn else 0,
            self.plan.players,
        )

    def story(self, wording: Wording) -> Story:
        sentences = [self._introduction(), self.violation.explanation]
        if self.turn and self.turn.pile_is_empty:
            sentences.insert(1, messages.PILE_HAD_RUN_OUT)
        replay = None
        if self.typed is not None:
            replay = Replay(self.plan.players, self.plan.seed, tuple(self.typed), wording.seeding)
        function = wording.drawing if self.turn else wording.dealing
        return Story(function, tuple(sentences), self._boards(), excerpt(self.printed()), replay)

    def _introduction(self) -> Text:
        turn = self.turn
        if turn is None:
            return messages.AT_THE_DEAL(players=self.plan.players)
        return messages.ON_TURN(
            turn=turn.number,
            players=self.plan.players,
            player=turn.player,
            turtle=name_of(turn.turtle),
            hand=cards_in_words(turn.hand),
            move=name_of(turn.move),
        )

    def _boards(self) -> tuple[ShownBoard, ...]:
        boards = []
        if isinstance(self.turn, Turn):
            boards.append(ShownBoard(messages.BEFORE, stacks_of(self.turn.before), "strong"))
        expected = self.violation.expected
        if expected is not None:
            boards.append(ShownBoard(messages.EXPECTED, stacks_of(expected), "good"))
        if self.shown:
            if expected is None:
                boards.append(ShownBoard(messages.SHOWN, self.shown, "strong"))
            else:
                boards.append(ShownBoard(messages.GOT, self.shown, "bad"))
        return tuple(boards)


def cards_in_words(cards: Sequence[Card]) -> Text:
    return listed(map(name_of, cards)) if cards else messages.NO_CARDS

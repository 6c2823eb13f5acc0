"""What the referee saw in one game."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from tortues.common.messages import Text
from tortues.race.values.pieces import Color, Move, Track
from tortues.verify.referee.cards import CardTracker
from tortues.verify.referee.faults import Fault, Symptom
from tortues.verify.referee.followed_game import Display, GameStopped, Unanswered
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.steering import Experience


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

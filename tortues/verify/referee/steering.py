"""How the referee chooses its moves: towards what it has not seen, and round what stops a game."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tortues.race.reference import moves as reference
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.turn_checks import track_after
from tortues.verify.referee.turn_kinds import (
    TurnKind,
    kind_of,
    rules_involved,
    rules_that_allow,
    turtle_of_move,
)

MAX_TURNS = 400
"""A game is left unfinished here. Under some house rules, races hardly ever end."""

_ROUNDS_AFTER_RESHUFFLE = 3
_STOPS_TO_BELIEVE = 2


class Prospect(NamedTuple):
    """What the referee knows when it chooses a move."""

    turn: int  # from 1
    track: Track
    hand: Sequence[Card]
    owned: Collection[Color]  # the players' turtles that have been shown
    refused: Collection[Move]  # on this turn


@dataclass
class Experience:
    """The turns of the games so far, and those that stopped one.

    A turn stops a game if the game crashes, refuses the move, or shows a board that cannot exist.
    """

    tried: Counter[TurnKind] = field(default_factory=Counter)
    stopped: Counter[TurnKind] = field(default_factory=Counter)
    # The same, for each rule that the turn involved.
    tried_by_rule: Counter[str] = field(default_factory=Counter)
    stopped_by_rule: Counter[str] = field(default_factory=Counter)
    memory_errors_by_rule: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Experience") -> None:
        self.tried.update(other.tried)
        self.stopped.update(other.stopped)
        self.tried_by_rule.update(other.tried_by_rule)
        self.stopped_by_rule.update(other.stopped_by_rule)
        self.memory_errors_by_rule.update(other.memory_errors_by_rule)

    def always_stops(self, rule: str) -> bool:
        return self.stopped_by_rule[rule] >= max(self.tried_by_rule[rule], _STOPS_TO_BELIEVE)

    def is_risky(self, kind: TurnKind, rules: Rules) -> bool:
        if not self.stopped:
            return False
        if 2 * self.stopped[kind] > self.tried[kind]:
            return True
        return any(map(self.always_stops, rules_involved(kind, rules)))


class Chooser:
    """Chooses the moves of one game."""

    def __init__(self, plan: GamePlan, rules: Rules, experience: Experience) -> None:
        self._style = plan.style
        if self._style is Style.HOLD_BACK and experience.always_stops("R7"):
            self._style = Style.EXPLORE
        self._rules = rules
        self._experience = experience
        self._tried_here: Counter[TurnKind] = Counter()
        self._rng = random.Random(plan.seed)
        pile_size = len(deck_of(rules)) - plan.players * rules.hand
        self._hold_back_turns = 2 * (pile_size + 1) + _ROUNDS_AFTER_RESHUFFLE * plan.players
        # No copy of this card is played, so none may be in the new pile. That exposes a game that
        # refills its pile with a fresh deck, in place of the discards.
        self._kept_card = self._rng.choice(_largest_cards(rules))

    def __call__(self, prospect: Prospect) -> Move | None:
        """The move to make, or None to leave the game here."""
        turn, track, hand, owned, refused = prospect
        rules = self._rules
        if self._style in (Style.DEAL_ONLY, Style.OWN_SEED) or turn > MAX_TURNS:
            return None
        if self._style is Style.TRY_ILLEGAL:
            illegal = illegal_moves(track, hand, rules)
            if illegal and self._rng.randrange(3) == 0:  # not always at the first opportunity
                return self._rng.choice(illegal)

        legal = [move for move in reference.legal_moves(track, hand, rules) if move not in refused]
        if not legal:
            return None
        kinds = {move: kind_of(track, move, rules) for move in legal}
        safe = [move for move in legal if not self._experience.is_risky(kinds[move], rules)]
        legal = safe or legal
        if self._style is Style.PROBE:
            return max(legal, key=lambda move: (not rules_that_allow(kinds[move]), move.card.steps))
        if self._style is Style.HOLD_BACK and turn <= self._hold_back_turns:
            others = [move for move in legal if move.card != self._kept_card]
            return slowest_move(track, others or legal, rules)
        if self._style is Style.LEAVE_ON_START:
            return max(legal, key=lambda move: self._staying_on_start(track, move, owned))
        return self._least_tried({move: kinds[move] for move in legal})

    def _least_tried(self, kinds: dict[Move, TurnKind]) -> Move:
        tries = {
            move: self._experience.tried[kind] + self._tried_here[kind]
            for move, kind in kinds.items()
        }
        fewest = min(tries.values())
        newest = [move for move in tries if tries[move] == fewest]
        move = self._rng.choice(newest)
        self._tried_here[kinds[move]] += 1
        return move

    def _staying_on_start(
        self, track: Track, move: Move, owned: Collection[Color]
    ) -> tuple[int, int, int]:
        """Prefer to leave owned turtles on the start, then any turtles, and then to go forward."""
        on_start = track_after(track, move, self._rules)[0]
        return sum(turtle in owned for turtle in on_start), len(on_start), move.card.steps


def _largest_cards(rules: Rules) -> list[Card]:
    """The kinds of card in the deck that move farthest."""
    kinds = list(dict.fromkeys(deck_of(rules)))
    most_steps = max(card.steps for card in kinds)
    return [card for card in kinds if card.steps == most_steps]


def slowest_move(track: Track, legal: Sequence[Move], rules: Rules) -> Move:
    """The move that best delays the end of the race.

    Every card of a hand must be played some time. So the best move uses up a large card while it
    advances few turtles, and those at the back. With five players under ``course``, this reaches
    the end of the pile in 86% of games; choosing the least advance, in 29%.
    """

    def cost(move: Move) -> tuple[bool, float]:
        origin = reference.square_of(track, turtle_of_move(track, move, rules)) - 1
        target = max(origin + move.card.steps, 0)
        after = track_after(track, move, rules)
        moving = len(track[origin]) - len(after[origin])
        # The exponent makes a step cost more near the finish than near the start.
        progress = moving * (target**1.3 - origin**1.3)
        return reference.finished(after), progress - 2 * move.card.steps

    return min(legal, key=cost)


def illegal_moves(track: Track, hand: Sequence[Card], rules: Rules) -> list[Move]:
    """The cards of a hand on turtles that they may not move (B3, B5)."""
    illegal = []
    for card in dict.fromkeys(hand):
        allowed = reference.turtles_allowed(track, card, rules)
        if reference.player_chooses(card, rules):
            illegal += [Move(card, turtle) for turtle in COLORS if turtle not in allowed]
        elif not allowed:
            illegal.append(Move(card))
    return illegal

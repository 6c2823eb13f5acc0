"""Which games the referee plays, and how it chooses their moves."""

import random
from collections.abc import Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from tortues.common.rng import seed_of
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import COLORS, Card, Move, Track
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.referee.moves import track_after

MAX_TURNS = 400
"""A game is left unfinished here. Under some house rules, races hardly ever end."""

_ROUNDS_AFTER_RESHUFFLE = 3


class Style(Enum):
    """How the moves of one game are chosen."""

    RANDOM = auto()
    HOLD_BACK = auto()
    """Keep the turtles from the finish until the pile has run out, and a while longer (R7)."""
    LEAVE_ON_START = auto()
    """Move as few turtles off the start as possible, so that the players may all tie (B7)."""
    TRY_ILLEGAL = auto()
    """Play at random, then offer one illegal move (B3, B5)."""
    DEAL_ONLY = auto()
    """Make no move. These games only add to the deals whose randomness is judged."""


class GamePlan(NamedTuple):
    players: int
    seed: int
    style: Style


def playing_styles(rules: Rules) -> list[Style]:
    """Those that make moves, and that can show something under these rules."""
    in_force = rules_in_force(rules)
    styles = [Style.RANDOM, Style.HOLD_BACK]
    if "B7" in in_force:
        styles.append(Style.LEAVE_ON_START)
    if "B3" in in_force or "B5" in in_force:
        styles.append(Style.TRY_ILLEGAL)
    return styles


def make_plans(counts: dict[Style, int], tables: Sequence[int]) -> list[GamePlan]:
    """So many games of each style, mixed so that the first few are of every style."""
    placed_plans = []  # each with its position, from 0 to 1, among the games of its style
    for style, count in counts.items():
        for number in range(count):
            if style in (Style.HOLD_BACK, Style.DEAL_ONLY):
                players = max(tables)  # more hands leave a shorter pile
            elif style is Style.LEAVE_ON_START:
                players = min(tables)
            else:
                players = tables[number % len(tables)]
            plan = GamePlan(players, seed_of(style.value, number) % 2**32, style)
            placed_plans.append((number / count, plan))
    return [plan for _, plan in sorted(placed_plans, key=itemgetter(0))]


class Chooser:
    """Chooses the moves of one game. Its first random choices come from `picks`, if given."""

    def __init__(self, plan: GamePlan, rules: Rules, picks: Sequence[int] = ()) -> None:
        self._style = plan.style
        self._rules = rules
        self._picks = iter(picks)
        self._rng = random.Random(plan.seed)
        pile_size = len(deck_of(rules)) - plan.players * rules.hand
        self._hold_back_turns = pile_size + 1 + _ROUNDS_AFTER_RESHUFFLE * plan.players
        # No copy of this card is played, so none may be in the new pile. That exposes a game that
        # refills its pile with a fresh deck, in place of the discards.
        self._kept_card = self._rng.choice(largest_cards(rules))

    def __call__(self, turn: int, track: Track, hand: Sequence[Card]) -> Move | None:
        """The move of a turn, which counts from 1; or None to leave the game here."""
        if self._style is Style.DEAL_ONLY or turn > MAX_TURNS:
            return None
        legal = reference.legal_moves(track, hand, self._rules)
        if self._style is Style.HOLD_BACK and turn <= self._hold_back_turns:
            others = [move for move in legal if move.card != self._kept_card]
            return slowest_move(track, others or legal, self._rules)
        if self._style is Style.LEAVE_ON_START:
            return max(legal, key=lambda move: self._staying_on_start(track, move))
        if self._style is Style.TRY_ILLEGAL:
            illegal = illegal_moves(track, hand, self._rules)
            if illegal and self._pick(3) == 0:  # not always at the first opportunity
                return illegal[self._pick(len(illegal))]
        return legal[self._pick(len(legal))]

    def _pick(self, count: int) -> int:
        """A number below `count`."""
        pick = next(self._picks, None)
        return self._rng.randrange(count) if pick is None else pick % count

    def _staying_on_start(self, track: Track, move: Move) -> tuple[int, bool]:
        """Prefer the move that leaves most turtles on the start, and then one that goes forward."""
        on_start = track_after(track, move, self._rules)[0]
        return len(on_start), move.card.steps > 0


def largest_cards(rules: Rules) -> list[Card]:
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
        after = track_after(track, move, rules)
        # The exponent makes a step cost more near the finish than near the start.
        progress = sum(len(stack) * index**1.3 for index, stack in enumerate(after))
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

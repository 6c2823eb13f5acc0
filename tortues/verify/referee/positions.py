"""The exhaustive check of a game that can start from any position.

Colours are interchangeable in the rules, so each arrangement of the turtles is set up once for each
move, and the colours change every time.
"""

import operator
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, cycle, permutations
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import joined
from tortues.race.board import Board, unchecked_board
from tortues.race.reference import moves as reference
from tortues.race.reference.shapes import all_shapes
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track
from tortues.race.values.rules import Rules, deck_of, table_sizes
from tortues.verify.messages import checking, refereeing
from tortues.verify.referee import moves, winners
from tortues.verify.referee.faults import Fault, Turn, Violation
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.followed_game import Crashed
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.python_game import (
    UsersObject,
    as_moves,
    as_seats,
    as_stacks,
    name_of_seat,
)
from tortues.verify.referee.strictness import check_refusal, forbidden_moves
from tortues.verify.referee.turn_kinds import Target, kind_of, rules_involved, rules_tested

FromPosition = Callable[[Board, tuple[Color, ...], tuple[tuple[Card, ...], ...]], object]

_ENOUGH_FAULTS = 300  # to see which rule is to blame


class Trial(NamedTuple):
    """A position with seat 0 to move, and its move."""

    track: Track
    owned: tuple[Color, ...]
    hands: tuple[tuple[Card, ...], ...]
    move: Move


class Trials:
    """Iterating gives every move of every arrangement, then every way to own a finished board."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._kinds = list(dict.fromkeys(deck_of(rules)))
        # Long steps through the 120 orders make each unlike the last.
        orders = list(permutations(COLORS))
        self._colourings = cycle([orders[49 * n % 120] for n in range(119)])
        self._seatings = cycle([orders[77 * n % 120] for n in range(113)])
        self._hands: dict[tuple[tuple[Card, ...], int], tuple[tuple[Card, ...], ...]] = {}

    def __iter__(self) -> Iterator[Trial]:
        finishing: dict[tuple[int, ...], tuple[Track, Move]] = {}
        for shape in reversed(all_shapes(self._rules)):
            if self._rules.squares in shape:
                continue
            track = reference.track_of(shape, next(self._colourings), self._rules)
            for move in self._moves(track):
                yield self._trial(track, next(self._seatings)[:2], move, (move.card,))
                after = moves.track_after(track, move, self._rules)
                if reference.finished(after):
                    finishing.setdefault(tuple(map(len, after)), (track, move))
            yield from self._discards(track)
        for track, move in finishing.values():
            for players in table_sizes(self._rules):
                for owners in combinations(COLORS, players):
                    owned = tuple(turtle for turtle in next(self._seatings) if turtle in owners)
                    yield self._trial(track, owned, move, (move.card,))

    def _moves(self, track: Track) -> Iterator[Move]:
        for card in self._kinds:
            yield from reference.moves_of_card(track, card, self._rules)

    def _discards(self, track: Track) -> Iterator[Trial]:
        """B6: each card that cannot be played, in a hand that has no other kind."""
        rules = self._rules
        if rules.back != "illegal" or not track[0]:
            return
        stuck = [
            card for card in deck_of(rules) if not reference.turtles_allowed(track, card, rules)
        ]
        if len(stuck) < rules.hand:
            return
        for card, copies in Counter(stuck).items():
            others = [other for other in stuck if other != card]
            hand = tuple([card] * copies + others)[: rules.hand]
            yield self._trial(track, next(self._seatings)[:2], Move(card, discard=True), hand)

    def _trial(
        self, track: Track, owned: Sequence[Color], move: Move, held: tuple[Card, ...]
    ) -> Trial:
        """Seat 0 has the cards `held`. The other places are filled from all through the deck."""
        key = held, len(owned)
        if key not in self._hands:
            rest = list((Counter(deck_of(self._rules)) - Counter(held)).elements())
            size = self._rules.hand
            cards = [*held, *(card for first in range(7) for card in rest[first::7])]
            self._hands[key] = tuple(
                tuple(cards[size * n : size * (n + 1)]) for n in range(len(owned))
            )
        return Trial(track, tuple(owned), self._hands[key], move)


class PositionCheck:
    """Call `run`. Then `findings` has the faults, and `rules_held` the rules that were tested."""

    def __init__(
        self, from_position: FromPosition, rules: Rules, skipped: Collection[str], strict: bool
    ) -> None:
        self._from_position = from_position
        self._rules = rules
        self._skipped = set(skipped)
        self._strict = strict
        self.findings = Findings(rules, skipped)
        self._shown: Stacks | None = None
        self.rules_held: set[str] = set()
        self.trial_of: dict[int, Trial] = {}  # by the id of its fault

    def run(self) -> None:
        experience = self.findings.experience
        last_track = None
        for trial in Trials(self._rules):
            track, owned, hands, move = trial
            kind = kind_of(track, move, self._rules)
            turn = Turn(1, 0, name_of_seat(0), owned[0], hands[0], move, track, kind)
            suspects = rules_involved(kind, self._rules)
            if kind.target >= Target.FINISH:
                suspects = ("R14", *suspects)
            experience.tried_by_rule.update(suspects)
            self._shown = None
            try:
                self._try(trial, turn, is_new_board=track is not last_track)
            except Violation as violation:
                self._add_fault(trial, turn, violation, None)
            except Crashed as crash:
                experience.stopped_by_rule.update(suspects)
                explanation = joined([checking.GOT, crash.cause], " ")
                self._add_fault(trial, turn, Violation(suspects, explanation), crash)
            last_track = track
            if len(self.findings.faults) >= _ENOUGH_FAULTS:
                return

    def _add_fault(
        self, trial: Trial, turn: Turn, violation: Violation, crash: Crashed | None
    ) -> None:
        if self._skipped.isdisjoint(violation.suspects):
            plan = GamePlan(len(trial.owned), 0, Style.EXPLORE)
            fault = Fault(violation, plan, turn, self._shown, (), None, crash)
            self.findings.faults.append(fault)
            self.trial_of[id(fault)] = trial

    def _try(self, trial: Trial, turn: Turn, is_new_board: bool) -> None:
        rules = self._rules
        track, owned, hands, move = trial
        game = UsersObject(lambda: self._from_position(unchecked_board(track, rules), owned, hands))
        # Where a card may be illegal, each hand is worth a look; elsewhere, each board.
        looks = is_new_board or rules.last == "choice" or rules.back == "illegal"
        if looks and (listed := game.read_optional("legal_moves", as_moves)) is not None:
            moves.check_legal_moves(listed, track, hands[0], rules)
        if is_new_board or move.card.color is None:
            self._offer_illegal_moves(game, track, hands[0])

        game.play(move)
        stacks = self._shown = game.read("board", as_stacks)
        after = moves.track_shown(stacks, rules)
        moves.check_board(turn, stacks, after, rules)
        assert not isinstance(after, TortuesError)
        self.rules_held.update(rules_tested(turn.kind, rules))

        shown_winners = game.read("winners", as_seats)
        winners.check_end(after, shown_winners, has_reshuffled=False)
        if shown_winners:
            winners.check_winners(after, owned, shown_winners, rules, name_of_seat)
            self.rules_held.update(
                ["R1", "R14"], winners.end_kind(after, owned, rules).rules_tested(rules)
            )
            if is_new_board:
                self._offer_illegal_moves(game, after, hands[1])
        elif move.discard and game.read("current", operator.index) == 0:
            raise Violation(["B6"], refereeing.SAME_PLAYER(player=turn.player))

    def _offer_illegal_moves(self, game: UsersObject, track: Track, hand: Sequence[Card]) -> None:
        if not self._strict:
            return

        def state() -> dict[str, object]:
            members = ("board", "hands", "current", "winners")
            return {name: game.read_optional(name, repr) for name in members}

        for move, error in forbidden_moves(track, hand, self._rules):
            if error.rule not in self._skipped:
                self.rules_held.add(check_refusal(move, error, game.play, state))

"""The check of a game that can start from any position.

Colours are interchangeable in the rules. So the reference answers each move of each arrangement
once, with the turtles in the order of their ranks, and each trial only changes the colours.
A trial whose result is not plainly the expected one goes to the checks of a whole game.
"""

import math
import operator
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, cycle, permutations
from typing import Any, NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import joined
from tortues.race.board import Board, recolouring, unchecked_board
from tortues.race.reference import moves as reference
from tortues.race.reference.shapes import all_shapes
from tortues.race.values.notation import Stacks, write_track
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track
from tortues.race.values.rules import START, Rules, deck_of
from tortues.verify import messages
from tortues.verify.blame import Ending, EndKind
from tortues.verify.referee import turn_checks
from tortues.verify.referee.faults import Fault, Turn, Violation
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.followed_game import CannotJudge, Crashed
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.python_game import (
    UsersObject,
    as_moves,
    as_seats,
    as_stacks,
    check_refusal,
    forbidden_moves,
    name_of_seat,
)
from tortues.verify.referee.turn_kinds import (
    Target,
    TurnKind,
    kind_of,
    rules_involved,
    rules_tested,
)

FromPosition = Callable[[Board, tuple[Color, ...], tuple[tuple[Card, ...], ...]], object]
Colouring = tuple[Color, ...]
"""The turtle that takes the place of green, of yellow, and so on."""

_ENOUGH_FAULTS = 300  # to see which rule is to blame
_COLOURINGS_PER_MOVE = 3  # at least, where there are as many


class Trial(NamedTuple):
    """A position with seat 0 to move, and its move."""

    track: Track
    owned: tuple[Color, ...]
    hands: tuple[tuple[Card, ...], ...]
    move: Move


class PositionCheck:
    """Call `run`. Then `findings` has the faults, and `rules_held` the rules that were tested."""

    def __init__(
        self,
        from_position: FromPosition,
        rules: Rules,
        tables: Sequence[int],
        skipped: Collection[str],
        strict: bool,
    ) -> None:
        self._from_position = from_position
        self._rules = rules
        self._tables = tables
        self._skipped = set(skipped)
        self._strict = strict
        self._shown: Stacks | None = None
        self._faults_not_skipped = 0
        self._fault_kinds: set[object] = set()
        self._kinds_judged: set[TurnKind | EndKind] = set()
        # Where a card may be illegal, each hand is worth a look; elsewhere, each board.
        self._looks_at_hands = rules.last == "choice" or rules.back == "illegal"
        self.findings = Findings(rules)
        self.rules_held: set[str] = set()
        self.trial_of: dict[Fault, Trial] = {}
        self.boards = 0
        self.moves = 0

    def run(self, exhaustive: bool) -> None:
        rules = self._rules
        seatings = cycle(_mixed_orders()[:113])  # a prime, so that it meets every colouring
        finishing: dict[tuple[int, ...], tuple[Track, Move]] = {}
        for number, shape in enumerate(reversed(all_shapes(rules))):
            if rules.squares in shape:
                continue
            track = reference.track_of(shape, COLORS, rules)
            arrangement = _Arrangement(track, rules)
            self._try_arrangement(arrangement, number, seatings, exhaustive)
            if self._faults_not_skipped >= _ENOUGH_FAULTS:
                return
            for case in arrangement.cases:
                if reference.finished(case.after):
                    coloured = _coloured_move(
                        track, case.move, _mixed_orders()[number % 120], rules
                    )
                    finishing.setdefault(tuple(map(len, case.after)), coloured)
            for move, hand in _forced_discards(track, rules):
                owned = next(seatings)[: self._tables[0]]
                self._judge(Trial(track, owned, _hands(hand, len(owned), rules), move))

        for track, move in finishing.values():
            self._try_owners(track, move, seatings)

    def _try_owners(self, track: Track, move: Move, seatings: Iterator[Colouring]) -> None:
        """Every way to own the board on which this move ends the race."""
        rules = self._rules
        board, case = unchecked_board(track, rules), _Case(track, move, rules)
        for players in self._tables:
            hands = _hands((move.card,), players, rules)
            for owners in combinations(COLORS, players):
                owned = tuple(turtle for turtle in next(seatings) if turtle in owners)
                is_known = Ending(case.after, owned, rules).kind in self._kinds_judged
                if not (is_known and self._passes(board, owned, hands, move, case, COLORS)):
                    self._judge(Trial(track, owned, hands, move))
        self._count_passes(case)

    def _try_arrangement(
        self,
        arrangement: "_Arrangement",
        offset: int,
        seatings: Iterator[Colouring],
        exhaustive: bool,
    ) -> None:
        """This loop runs millions of times. It judges in full only what is new."""
        rules, players = self._rules, self._tables[0]
        cases, colourings = arrangement.cases, arrangement.colourings
        trials = len(colourings) * len(cases)
        if not exhaustive:
            trials = min(trials, max(len(colourings), _COLOURINGS_PER_MOVE * len(cases)))
        # Each round of the colourings starts one case further on, so that no trial comes twice.
        period = math.lcm(len(colourings), len(cases))
        self.boards += len(colourings)
        for number in range(trials):
            colouring = colourings[(offset + number) % len(colourings)]
            case = cases[(number + number // period) % len(cases)]
            move = _coloured(case.move, colouring)
            owned = next(seatings)[:players]
            hands = _hands((move.card,), players, rules)
            is_known = number >= len(cases) or (number > 0 and self._is_familiar(case))
            board = arrangement.board(colouring)
            if not (is_known and self._passes(board, owned, hands, move, case, colouring)):
                self._judge(Trial(board.squares, owned, hands, move), is_new_board=number == 0)
        for case in cases:
            self._count_passes(case)

    def _is_familiar(self, case: "_Case") -> bool:
        return case.kind in self._kinds_judged and not (self._looks_at_hands or self._strict)

    def _count_passes(self, case: "_Case") -> None:
        self.moves += case.passes
        for rule in _suspects_of_a_crash(case.kind, self._rules):
            self.findings.experience.tried_by_rule[rule] += case.passes

    def _passes(
        self,
        board: Board,
        owned: tuple[Color, ...],
        hands: tuple[tuple[Card, ...], ...],
        move: Move,
        case: "_Case",
        colouring: Colouring,
    ) -> bool:
        try:
            game: Any = self._from_position(board, owned, hands)
            game.play(move)
            is_right = case.is_shown_by(game.board, game.winners, owned, colouring)
        except (Exception, SystemExit):
            return False  # `_judge` will meet it again, and describe it
        case.passes += is_right
        return is_right

    def _judge(self, trial: Trial, is_new_board: bool = False) -> None:
        track, owned, hands, move = trial
        kind = kind_of(track, move, self._rules)
        turn = Turn(1, 0, name_of_seat(0), owned[0], hands[0], move, False, track, kind)
        suspects = _suspects_of_a_crash(kind, self._rules)
        experience = self.findings.experience
        experience.tried_by_rule.update(suspects)
        self.moves += 1
        self._shown = None
        try:
            self._try(trial, turn, is_new_board)
        except Violation as violation:
            self._add_fault(trial, turn, violation, None)
        except Crashed as crash:
            experience.stopped_by_rule.update(suspects)
            explanation = joined([messages.GOT, crash.cause], " ")
            self._add_fault(trial, turn, Violation(suspects, explanation), crash)

    def _add_fault(
        self, trial: Trial, turn: Turn, violation: Violation, crash: Crashed | None
    ) -> None:
        """Of the faults that a skipped rule may explain, one of each kind is enough."""
        kind = turn.kind, violation.suspects
        if self._skipped.isdisjoint(violation.suspects):
            self._faults_not_skipped += 1
        elif kind in self._fault_kinds:
            return
        self._fault_kinds.add(kind)
        plan = GamePlan(len(trial.owned), 0, Style.EXPLORE)
        fault = Fault(violation, plan, turn, self._shown, stop=crash)
        self.findings.faults.append(fault)
        self.trial_of[fault] = trial

    def _try(self, trial: Trial, turn: Turn, is_new_board: bool) -> None:
        rules = self._rules
        track, owned, hands, move = trial
        game = UsersObject(lambda: self._from_position(unchecked_board(track, rules), owned, hands))
        looks = is_new_board or self._looks_at_hands
        if looks and (listed := game.read_optional("legal_moves", as_moves)) is not None:
            turn_checks.check_legal_moves(listed, track, hands[0], rules)
        if is_new_board or move.card.color is None:
            self._offer_illegal_moves(game, track, hands[0])

        game.play(move)
        try:
            stacks = self._shown = game.read("board", as_stacks)
            shown_winners = game.read("winners", as_seats)
        except CannotJudge as nonsense:
            if not self.rules_held:  # it has never been read
                raise
            raise Crashed(nonsense.cause) from None
        after = turn_checks.track_shown(stacks, rules)
        turn_checks.check_board(turn, stacks, after, rules)
        assert not isinstance(after, TortuesError)
        self.rules_held.update(rules_tested(turn.kind, rules))
        self._kinds_judged.add(turn.kind)

        turn_checks.check_end(after, shown_winners, has_reshuffled=False)
        if shown_winners:
            ending = Ending(after, owned, rules)
            turn_checks.check_winners(ending, owned, shown_winners, name_of_seat)
            self.rules_held.update(["R1", "R14"], ending.kind.rules_tested(rules))
            self._kinds_judged.add(ending.kind)
            if is_new_board:
                self._offer_illegal_moves(game, after, hands[1])
        elif move.discard and game.read("current", operator.index) == 0:
            raise Violation(["B6"], messages.SAME_PLAYER(player=turn.player))

    def _offer_illegal_moves(self, game: UsersObject, track: Track, hand: Sequence[Card]) -> None:
        if not self._strict:
            return

        def state() -> dict[str, object]:
            members = ("board", "hands", "current", "winners")
            return {name: game.read_optional(name, repr) for name in members}

        for move, error in forbidden_moves(track, hand, self._rules):
            if error.rule not in self._skipped:
                self.rules_held.add(check_refusal(move, error, game.play, state))


class _Arrangement:
    """A track, with its legal moves and the colourings that give different boards."""

    def __init__(self, track: Track, rules: Rules) -> None:
        self.track = track
        self.board = recolouring(track, rules)
        self.cases = [
            _Case(track, move, rules)
            for card in dict.fromkeys(deck_of(rules))
            for move in reference.moves_of_card(track, card, rules)
        ]
        self.colourings = _distinct_orders(track[0] if reference.side_by_side(START, rules) else ())


class _Case:
    """A move, and the track that it gives."""

    def __init__(self, track: Track, move: Move, rules: Rules) -> None:
        self.move = move
        self.kind = kind_of(track, move, rules)
        after = self.after = turn_checks.track_after(track, move, rules)
        self.passes = 0  # of the trials that were plainly right
        self._rules = rules
        self._is_finished = reference.finished(after)
        self._board = recolouring(after, rules)
        self._with_names, self._with_initials = _templates(after)

    def is_shown_by(
        self, board: object, named: object, owned: tuple[Color, ...], colouring: Colouring
    ) -> bool:
        """Whether a game's `board` and winners are right, and in one of the usual forms."""
        if isinstance(board, str):
            names, initials = _texts(colouring)
            is_right = board == self._with_names % names or board == self._with_initials % initials
        else:
            is_right = board == self._board(colouring)
        if not is_right or type(named) not in (list, tuple):
            return False
        if not self._is_finished:
            return not named
        uncoloured = [COLORS[colouring.index(turtle)] for turtle in owned]
        return as_seats(named) == reference.winners(self.after, uncoloured, self._rules)


@cache
def _suspects_of_a_crash(kind: TurnKind, rules: Rules) -> tuple[str, ...]:
    ending = ["R14"] if kind.target >= Target.FINISH else []
    return (*ending, *rules_involved(kind, rules))


@lru_cache(4096)
def _templates(track: Track) -> tuple[str, str]:
    """For the operator ``%``: ``1: %(G)s %(Y)s 3: %(B)s``, and ``1:%(G)s%(Y)s 3:%(B)s``."""
    with_initials = re.sub("[A-Z]", r"%(\g<0>)s", write_track(track))
    return with_initials.replace("%", " %"), with_initials


@cache
def _texts(colouring: Colouring) -> tuple[dict[str, str], dict[str, str]]:
    """What fills the two `_templates`: names, and initials."""
    names = {old[0].upper(): str(new) for old, new in zip(COLORS, colouring, strict=True)}
    return names, {initial: name[0].upper() for initial, name in names.items()}


@cache
def _mixed_orders() -> list[Colouring]:
    """Long steps through the 120 orders make each unlike the last."""
    orders = list(permutations(COLORS))
    return [orders[49 * number % len(orders)] for number in range(len(orders))]


@cache
def _distinct_orders(side_by_side: tuple[Color, ...]) -> list[Colouring]:
    """Turtles that stand side by side give the same board in any order, so only one is kept."""
    by_board = {}
    for colouring in _mixed_orders():
        pairs = zip(COLORS, colouring, strict=True)
        by_board[tuple(new for old, new in pairs if old not in side_by_side)] = colouring
    return list(by_board.values())


@cache
def _coloured(move: Move, colouring: Colouring) -> Move:
    card, chosen = move.card, move.chosen
    if card.color:
        card = Card("color", colouring[COLORS.index(card.color)], card.steps)
    return Move(card, chosen and colouring[COLORS.index(chosen)])


def _coloured_move(
    track: Track, move: Move, colouring: Colouring, rules: Rules
) -> tuple[Track, Move]:
    return recolouring(track, rules)(colouring).squares, _coloured(move, colouring)


def _forced_discards(track: Track, rules: Rules) -> Iterator[tuple[Move, tuple[Card, ...]]]:
    """B6: each card that cannot be played, in a hand that has no other kind."""
    if rules.back != "illegal" or not track[0]:
        return
    stuck = [card for card in deck_of(rules) if not reference.turtles_allowed(track, card, rules)]
    if len(stuck) < rules.hand:
        return
    for card, copies in Counter(stuck).items():
        others = [other for other in stuck if other != card]
        yield Move(card, discard=True), tuple([card] * copies + others)[: rules.hand]


@lru_cache(4096)
def _hands(held: tuple[Card, ...], players: int, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    """Seat 0 has the cards `held`. The other places are filled from all through the deck."""
    rest = list((Counter(deck_of(rules)) - Counter(held)).elements())
    cards = [*held, *(card for first in range(7) for card in rest[first::7])]
    return tuple(tuple(cards[rules.hand * n : rules.hand * (n + 1)]) for n in range(players))

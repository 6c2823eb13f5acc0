"""``--whole``: the games that ``deal_game`` and ``draw_card`` play, which the referee follows.

A draw does not depend on the board, so all the games are asked in one batch, and the referee is
shown the answers. No turtle moves: the board functions are checked on every board, and a race would
end before its pile has run out.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from tortues.common.messages import Text
from tortues.race.reference.legality import rule_for
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import CARDS, COLORS, Card, Move, Stack, card_order
from tortues.race.values.rules import Rules, deck_of, table_sizes
from tortues.verify import messages
from tortues.verify.functions.questions import (
    DEAL,
    DRAW,
    IMPOSSIBLE_SIZE,
    MORE_CARDS,
    UNSET,
    Accident,
    FunctionMissing,
    GameCall,
    PackedState,
    Program,
    as_numbers,
    ask,
    pack_calls,
    printed_by_last_case,
    unpack_states,
)
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.followed_game import CannotJudge, Crashed, Display, FollowedGame
from tortues.verify.referee.following import follow_cards
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.report import Wording
from tortues.verify.tally import Tally

DRAW_RULE_IDS = frozenset({"R6", "R7"})

_WORDING = Wording(messages.SEED_ANY_PROGRAM, dealing=DEAL, drawing=DRAW)
_GAMES = 3200  # enough for every start stack to come, and for the rarest card to be drawn first
_LONG_GAMES = 24  # these go on until the pile has run out twice; the others make one draw
_TURNS_AFTER_THE_PILE_IS_EMPTY = 5
_ENOUGH_FAULTS = 200  # to see which rule is to blame
_CARDS = {card_order(card): card for card in CARDS}


def deal_rule_ids(rules: Rules) -> frozenset[str]:
    """The rules that a deal can break."""
    return frozenset({"R2", "R3", rule_for("start", rules), rule_for("deck", rules), "R6"})


class _Script(NamedTuple):
    """One game: its deal, and the place of the card that each turn plays."""

    players: int
    places: Sequence[int]

    def calls(self, hand_size: int) -> Iterator[GameCall]:
        yield GameCall.deal(self.players, hand_size)
        for turn, place in enumerate(self.places):
            yield GameCall.draw(turn % self.players, place, hand_size)


class WholeGameCheck:
    """Checks ``deal_game`` and ``draw_card``. `done` and `total` are for a progress bar."""

    def __init__(self, rules: Rules, skipped: Collection[str]) -> None:
        self._rules = rules
        rule_ids = deal_rule_ids(rules) | DRAW_RULE_IDS
        self.tally = Tally(rule_ids, wanted=rule_ids - set(skipped))
        self.done = 0
        self.total = 1

    def run(self, program: Program) -> None:
        if self.tally.wanted:
            try:
                self._check(program)
            except FunctionMissing:
                self.tally.mark_missing(self.tally.rule_ids, DEAL)
        self.done = self.total

    def _check(self, program: Program) -> None:
        findings = Findings(self._rules)
        scripts = list(_scripts(self._rules))
        try:
            while scripts:
                scripts = self._play(program, scripts, findings)
        except FunctionMissing:
            self.tally.mark_missing(DRAW_RULE_IDS, DRAW)
            scripts = [_Script(script.players, ()) for script in scripts]
            while scripts:
                scripts = self._play(program, scripts, findings)

        obstacle = next((record.obstacle for record in findings.records if record.obstacle), None)
        if not obstacle and not any(record.first_display for record in findings.records):
            first = findings.records[0]
            assert first.stop is not None
            obstacle = messages.DEAL_FAILS(players=first.plan.players, cause=first.stop.cause)
        if obstacle:
            self.tally.mark_unfinished(self.tally.rule_ids, obstacle)
        else:
            findings.add_to(self.tally, _WORDING, program.is_seeded_by_clock)

    def _play(self, program: Program, scripts: list[_Script], findings: Findings) -> list[_Script]:
        """Play until an accident. Returns the games that are left, without what would repeat it."""
        function = DRAW if any(script.places for script in scripts) else DEAL
        calls = [call for script in scripts for call in script.calls(self._rules.hand)]
        answers, accident, memory_error = ask(program, pack_calls(function, calls))
        self.tally.note_memory_error(memory_error)
        states = unpack_states(answers)

        def printed_by(call: int) -> Sequence[str]:
            return printed_by_last_case(program, pack_calls(function, calls[: call + 1]))

        deal = 0  # the index of a game's first call
        for number, script in enumerate(scripts):
            game = _AnsweredGame(self._rules, script.players, states, deal, accident, printed_by)
            plan = GamePlan(script.players, number, Style.DEAL_ONLY)
            has_enough_faults = len(findings.faults) >= _ENOUGH_FAULTS
            places = script.places[:1] if has_enough_faults else script.places
            findings.add(follow_cards(game, self._rules, plan, places))
            answered = len(states) - deal
            if accident and answered <= len(script.places):  # it happened in this game
                return _without_the_accident(scripts[number + 1 :], script, answered, accident)
            deal += 1 + len(script.places)
        return []


def _scripts(rules: Rules) -> Iterator[_Script]:
    tables = table_sizes(rules)
    for number in range(_GAMES):
        games_at_this_table, table = divmod(number, len(tables))
        players = tables[table]
        turns = 1
        if number < _LONG_GAMES:
            pile_size = len(deck_of(rules)) - players * rules.hand
            turns = 2 * pile_size + _TURNS_AFTER_THE_PILE_IS_EMPTY
        # Any formula would do that varies the place from turn to turn and from game to game.
        places = [(games_at_this_table + turn * turn // 3) % rules.hand for turn in range(turns)]
        yield _Script(players, places)


def _without_the_accident(
    scripts: Sequence[_Script], failed: _Script, answered: int, accident: Accident
) -> list[_Script]:
    """`answered` counts the calls of the `failed` game that had an answer."""
    if not accident.breaks_a_rule or (answered == 0 and accident.is_slow):
        return []
    if answered == 0:
        return [script for script in scripts if script.players != failed.players]
    draws = min(answered - 1, 1)
    return [_Script(script.players, script.places[:draws]) for script in scripts]


class _AnsweredGame(FollowedGame):
    """One game among a batch's `states`, which end at the `accident` if there is one."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        states: Sequence[PackedState],
        deal: int,
        accident: Accident | None,
        printed_by: Callable[[int], Sequence[str]],
    ) -> None:
        self._rules = rules
        self._players = players
        self._states = states
        self._call = deal
        self._accident = accident
        self._printed_by = printed_by

    def start(self) -> Display:
        state = self._state()
        owned = state.owned[: self._players]
        nonsense = {}
        stacks = _stacks_in(state.board)
        heights = sorted(state.board[len(COLORS) :])
        right_heights = range(len(COLORS)) if self._rules.start == "stack" else [0] * len(COLORS)
        if heights != list(right_heights):
            text = messages.HEIGHTS(height=_array_text(state.board[len(COLORS) :]))
            nonsense[rule_for("start", self._rules)] = text
        if max(owned) >= len(COLORS):
            nonsense["R3"] = messages.OWNED(owned=_array_text(owned))
        self._turtles = {seat: COLORS[n] for seat, n in enumerate(owned) if n < len(COLORS)}
        try:
            return self._display(state, stacks, nonsense)
        except Crashed as wrong_cards:
            rule = "R6" if MORE_CARDS in state.hands else rule_for("deck", self._rules)
            return Display(
                stacks, turtles=self._turtles, nonsense=nonsense | {rule: wrong_cards.cause}
            )

    def play(self, move: Move) -> Display:
        self._call += 1
        return self._display(self._state(), {}, {})

    def name_of_seat(self, seat: int) -> Text:
        return messages.PLAYER(number=seat)

    def printed(self) -> Callable[[], Sequence[str]]:
        call, printed_by = self._call, self._printed_by
        return lambda: printed_by(call)

    def _state(self) -> PackedState:
        if self._call < len(self._states):
            return self._states[self._call]
        assert self._accident is not None
        if self._accident.breaks_a_rule:
            raise Crashed(self._accident.cause)
        raise CannotJudge(self._accident.cause)

    def _display(self, state: PackedState, stacks: Stacks, nonsense: dict[str, Text]) -> Display:
        if IMPOSSIBLE_SIZE in (state.pile_size, state.discards_size):
            raise Crashed(messages.IMPOSSIBLE_SIZE)
        size = self._rules.hand
        return Display(
            stacks,
            turtles=self._turtles,
            hands={seat: _cards_in(state.hand(seat, size)) for seat in range(self._players)},
            discards=_cards_in(state.discards),
            pile=_cards_in(state.pile),
            nonsense=nonsense,
        )


def _stacks_in(board: bytes) -> Stacks:
    """A turtle whose square was not set is left out."""
    squares, heights = as_numbers(board[: len(COLORS)]), board[len(COLORS) :]
    stacks: dict[int, Stack] = {}
    for turtle in sorted(range(len(COLORS)), key=heights.__getitem__):
        if squares[turtle] != UNSET:
            stacks[squares[turtle]] = (*stacks.get(squares[turtle], ()), COLORS[turtle])
    return stacks


def _cards_in(array: bytes) -> list[Card]:
    """An item that was not set is left out. Raises `Crashed` for a number that is no card."""
    try:
        return [_CARDS[number] for number in array if number != UNSET]
    except KeyError as error:
        if MORE_CARDS in array:
            raise Crashed(messages.LONG_HAND(size=len(array))) from None
        [number] = as_numbers(bytes(error.args))
        raise Crashed(messages.NO_SUCH_CARD(number=number)) from None


def _array_text(array: bytes) -> str:
    """An array as a message shows it, with ``?`` for an item that was not set: ``[1, 1, ?]``."""
    items = ("?" if number == UNSET else str(number) for number in as_numbers(array))
    return f"[{', '.join(items)}]"

"""Checks ``deal_game``: the start, the players' turtles, the hands and the pile."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from tortues.common.messages import Text
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, card_order
from tortues.race.values.rules import START, Rules, deck_of, table_sizes
from tortues.verify import chance
from tortues.verify.functions.card_texts import first_difference, hand_size_fault
from tortues.verify.functions.game_state import (
    IMPOSSIBLE_SIZE,
    UNSET,
    GameCall,
    PackedState,
    pack_calls,
    unpack_states,
)
from tortues.verify.functions.questions import (
    DEAL,
    Accident,
    Program,
    as_numbers,
    ask,
    printed_by_last_case,
)
from tortues.verify.messages import checking, dealing
from tortues.verify.observations import START_STACK_PROBABILITY, Observations
from tortues.verify.report import Story
from tortues.verify.tally import Tally

_TURTLES = range(len(COLORS))
_TURTLE_AT_A_TABLE_PROBABILITY = 1 / 20  # one turtle of five, at one table size of four


def deal_rule_ids(rules: Rules) -> frozenset[str]:
    """The rules that a deal can break."""
    return frozenset({"R2", "R3", rule_for("start", rules), rule_for("deck", rules), "R6"})


def rarest_card_probability(rules: Rules) -> float:
    copies = Counter(deck_of(rules))
    return min(copies.values()) / copies.total()


class DealCheck:
    """Asks for thousands of deals, at each size of table, and adds the verdicts to `tally`."""

    def __init__(self, program: Program, rules: Rules, tally: Tally) -> None:
        self._program = program
        self._rules = rules
        self._tally = tally
        self._deck = sorted(map(card_order, deck_of(rules)))
        self._deck_rule = rule_for("deck", rules)
        self._start_rule = rule_for("start", rules)
        self._starts_in_a_stack = rules.start == "stack"
        self._observations = Observations(rules)
        self._calls: list[GameCall] = []
        self._deals: list[PackedState] = []  # the answer to each call

    def run(self) -> bool:
        """Returns whether the hands and the pile are right, so that draws can be checked."""
        per_table = self._deals_per_table()
        for players in table_sizes(self._rules):
            self._calls += [GameCall.deal(players, self._rules.hand)] * per_table
        answers, accident = ask(self._program, pack_calls(DEAL, self._calls))
        self._deals = unpack_states(answers)

        for first in range(0, len(self._deals), per_table):
            players = self._calls[first].players
            deals = self._deals[first : first + per_table]
            self._judge_starts(players, deals)
            self._judge_turtles(players, deals)
            self._judge_cards(players, deals)
        if accident:
            self._count_accident(accident, self._calls[len(self._deals)].players)
            return False

        self._judge_chance("R3", self._observations.turtle_outcomes())
        if self._starts_in_a_stack and not self._tally.is_broken("R2"):
            self._judge_chance("R4", self._observations.start_stack_outcomes())
        if self._tally.is_broken(self._deck_rule) or self._tally.is_broken("R6"):
            return False
        self._judge_chance("R6", self._observations.hand_outcomes())
        return True

    def _deals_per_table(self) -> int:
        """Enough for the rarest outcome to be judged."""
        probabilities = [rarest_card_probability(self._rules), _TURTLE_AT_A_TABLE_PROBABILITY]
        if self._starts_in_a_stack:
            probabilities.append(START_STACK_PROBABILITY)
        deals = chance.trials_needed(min(probabilities))
        return math.ceil(deals / len(table_sizes(self._rules)))

    def _judge_starts(self, players: int, deals: Sequence[PackedState]) -> None:
        right_heights = list(_TURTLES) if self._starts_in_a_stack else [0] * len(COLORS)
        examples = {deal.board: deal for deal in reversed(deals)}  # the first deal with each board
        # The same board comes many times, and is judged once.
        for board, times in Counter([deal.board for deal in deals]).items():
            example = examples[board]
            squares = board[: len(COLORS)]
            heights = board[len(COLORS) :]
            fault = dealing.START(square=array_text(squares), height=array_text(heights))
            if UNSET in squares:
                self._fail("R2", players, example, fault, times)
                continue
            self._tally.count_right("R2", times)
            if set(squares) == {START} and sorted(heights) == right_heights:
                self._tally.count_right(self._start_rule, times)
                self._observations.add_start_stack(sorted(_TURTLES, key=heights.__getitem__), times)
            else:
                self._fail(self._start_rule, players, example, fault, times)

    def _judge_turtles(self, players: int, deals: Sequence[PackedState]) -> None:
        examples = {deal.owned[:players]: deal for deal in reversed(deals)}
        for owned, times in Counter([deal.owned[:players] for deal in deals]).items():
            if len(set(owned)) == players and max(owned) in _TURTLES:
                self._tally.count_right("R3", times)
                for seat, turtle in enumerate(owned):
                    self._observations.add_turtle(players, seat, turtle, times)
            else:
                self._fail(
                    "R3", players, examples[owned], dealing.OWNED(owned=as_numbers(owned)), times
                )

    def _judge_cards(self, players: int, deals: Sequence[PackedState]) -> None:
        """Together, the hands and the pile must be exactly the deck."""
        hand_size = self._rules.hand
        in_hands = players * hand_size
        wrong = [deal for deal in deals if sorted(deal.hands[:in_hands] + deal.pile) != self._deck]
        self._tally.count_right(self._deck_rule, len(deals) - len(wrong))
        self._tally.count_right("R6", len(deals) - len(wrong))
        if wrong:
            rule, fault = self._explain_wrong_cards(players, wrong[0])
            self._fail(rule, players, wrong[0], fault, len(wrong))
            return
        for seat in range(players):
            self._observations.add_hands(seat, [deal.hand(seat, hand_size) for deal in deals])

    def _explain_wrong_cards(self, players: int, deal: PackedState) -> tuple[str, Text]:
        """The rule that is broken, and a sentence that says how."""
        hand_size = self._rules.hand
        for seat in range(players):
            if fault := hand_size_fault(deal.hand(seat, hand_size), seat):
                return "R6", fault
        in_hands = deal.hands[: players * hand_size]
        total = len(in_hands) + deal.pile_size - deal.pile.count(UNSET)
        if total != len(self._deck) or UNSET in deal.pile:
            found = dealing.TOO_MANY if deal.pile_size == IMPOSSIBLE_SIZE else total
            return self._deck_rule, dealing.DECK_SIZE(found=found, expected=len(self._deck))
        return self._deck_rule, first_difference(self._deck, in_hands + deal.pile)

    def _count_accident(self, accident: Accident, players: int) -> None:
        """One call makes the whole deal, so nothing shows which of its rules is at fault."""
        cause = accident.cause
        if accident.breaks_a_rule:
            cause = dealing.DEAL_FAILS(players=players, cause=cause)
        self._tally.mark_unfinished(self._tally.rule_ids, cause)

    def _fail(self, rule: str, players: int, deal: PackedState, fault: Text, cases: int) -> None:
        call = checking.SIMPLEST(call=dealing.DEAL_CALL(players=players))
        story = Story(DEAL, (call, fault))
        if not self._tally.is_broken(rule):
            until_this_deal = self._calls[: self._deals.index(deal) + 1]
            printed = printed_by_last_case(self._program, pack_calls(DEAL, until_this_deal))
            story = story._replace(printed=printed)
        self._tally.count_failures(rule, story, cases)

    def _judge_chance(self, rule: str, outcomes: Iterable[chance.Outcome]) -> None:
        chance.judge_outcomes(self._tally, rule, outcomes, DEAL, self._program.is_seeded_by_clock)


def array_text(array: bytes) -> str:
    """An array as a message shows it, with ``?`` for an item that was not set: ``[1, 1, ?]``."""
    items = ("?" if number == UNSET else str(number) for number in as_numbers(array))
    return f"[{', '.join(items)}]"

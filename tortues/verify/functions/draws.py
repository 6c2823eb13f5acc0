"""Checks ``draw_card``, in games that the program itself has dealt.

The order of a hand, of the pile and of the discards is never judged: only which cards they hold.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tortues.common.messages import Text, joined
from tortues.race.values.rules import Rules, deck_of, table_sizes
from tortues.verify import chance
from tortues.verify.functions.card_texts import (
    card_text,
    cards_text,
    first_difference,
    hand_size_fault,
    real_cards,
)
from tortues.verify.functions.deals import rarest_card_probability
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
    DRAW,
    Accident,
    Program,
    ask,
    printed_by_last_case,
)
from tortues.verify.messages import checking, dealing
from tortues.verify.observations import Observations
from tortues.verify.report import Story
from tortues.verify.tally import Tally

# R6: play a card, then draw one at random. R7: the discards replace an empty pile.
DRAW_RULE_IDS = frozenset({"R6", "R7"})

_LONG_GAMES = 300
_TURNS_AFTER_THE_PILE_IS_EMPTY = 5


class _Game(NamedTuple):
    """The calls to make in one game."""

    deal: GameCall
    draws: list[GameCall]


class DrawCheck:
    """Plays the draws of many games, and adds the verdicts to `tally`."""

    def __init__(self, program: Program, rules: Rules, tally: Tally) -> None:
        self._program = program
        self._rules = rules
        self._tally = tally
        self._observations = Observations(rules)
        self._calls: list[GameCall] = []  # of all the games

    def run(self) -> None:
        games = list(_games_to_play(self._rules))
        self._calls = [call for game in games for call in (game.deal, *game.draws)]
        answers, accident = ask(self._program, pack_calls(DRAW, self._calls))
        all_states = unpack_states(answers)

        start = 0
        for game in games:
            end = start + 1 + len(game.draws)
            states = all_states[start:end]
            is_right = self._judge_game(game, states, start)
            if accident and end > len(all_states):  # the accident happened in this game
                if is_right:  # after a wrong draw, an accident proves nothing more
                    self._count_accident(accident, game, states, start)
                self._tally.mark_blocked(DRAW_RULE_IDS)
                return
            start = end

        self._judge_chance("R6", self._observations.first_draw_outcomes())
        if not self._tally.is_broken("R6"):
            self._judge_chance("R7", self._observations.reshuffle_outcomes())

    def _judge_game(self, game: _Game, states: Sequence[PackedState], start: int) -> bool:
        """Judge each draw, up to the first wrong one. Returns whether all were right.

        `start` is the index of this game's deal among all the calls.
        """
        played: list[int] = []
        turns = zip(game.draws, pairwise(states), strict=False)
        for turn, (draw, (before, after)) in enumerate(turns, start=1):
            rule = _rule_for_drawing_from(before)
            drawn = _card_drawn(draw, before, after)
            if drawn is None:
                call = dealing.DRAW_NUMBER(turn=turn, players=game.deal.players)
                sentences = tuple(_explain_wrong_draw(call, draw, before, after))
                self._fail(rule, sentences, start + turn)
                return False
            self._tally.count_right(rule)

            played.append(before.hand(draw.seat, draw.hand_size)[draw.place])
            if turn == 1:
                self._observations.add_first_draw(drawn)
            # Only in a game's first reshuffle is the new pile made of all the cards played so far.
            if rule == "R7" and len(played) == len(before.discards) + 1:
                self._observations.add_reshuffle(drawn, tuple(played))
        return True

    def _count_accident(
        self, accident: Accident, game: _Game, states: Sequence[PackedState], start: int
    ) -> None:
        """`states` are those of the game before the accident."""
        if not accident.breaks_a_rule:
            self._tally.mark_unfinished(DRAW_RULE_IDS, accident.cause)
            return
        rule = _rule_for_drawing_from(states[-1]) if states else "R6"
        call = dealing.DRAW_NUMBER(turn=len(states), players=game.deal.players)
        sentences = checking.SIMPLEST(call=call), joined([checking.GOT, accident.cause], " ")
        self._fail(rule, sentences, start + len(states))

    def _fail(self, rule: str, sentences: tuple[Text, ...], call_index: int) -> None:
        story = Story(DRAW, sentences)
        if not self._tally.is_broken(rule):
            until_this_call = self._calls[: call_index + 1]
            printed = printed_by_last_case(self._program, pack_calls(DRAW, until_this_call))
            story = story._replace(printed=printed)
        self._tally.count_failures(rule, story)

    def _judge_chance(self, rule: str, outcomes: Iterable[chance.Outcome]) -> None:
        # If a card is never the first one drawn, it is usually the deal that shuffles badly.
        function = DRAW if rule == "R7" else DEAL
        chance.judge_outcomes(
            self._tally, rule, outcomes, function, self._program.is_seeded_by_clock
        )


def _games_to_play(rules: Rules) -> Iterator[_Game]:
    """Some long games, which reach a reshuffle, and then many games of a single draw."""
    hand_size = rules.hand
    tables = table_sizes(rules)
    count = max(chance.trials_needed(rarest_card_probability(rules)), _LONG_GAMES)
    for number in range(count):
        games_at_this_table, table = divmod(number, len(tables))
        players = tables[table]
        turns = 1
        if number < _LONG_GAMES:
            pile_size = len(deck_of(rules)) - players * hand_size
            turns = pile_size + _TURNS_AFTER_THE_PILE_IS_EMPTY
        draws = []
        for turn in range(turns):
            # Any formula would do that varies the place from turn to turn and from game to game.
            place = (games_at_this_table + turn * turn // 3) % hand_size
            draws.append(GameCall.draw(turn % players, place, hand_size))
        yield _Game(GameCall.deal(players, hand_size), draws)


def _rule_for_drawing_from(state: PackedState) -> str:
    return "R6" if state.pile_size > 0 else "R7"


def _card_drawn(draw: GameCall, before: PackedState, after: PackedState) -> int | None:
    """The card that was drawn, or None if no draw leads from `before` to `after`."""
    _, seat, place, hand_size = draw
    old_hand = before.hand(seat, hand_size)
    new_hand = after.hand(seat, hand_size)
    kept = old_hand[:place] + old_hand[place + 1 :]
    drawn = sum(new_hand) - sum(kept)  # this finds the new card wherever it is in the hand
    if not 0 <= drawn < UNSET:
        return None

    pile = before.pile
    discards = before.discards + old_hand[place : place + 1]
    if not pile:  # R7
        pile = discards
        discards = b""
    is_right = (
        _same_cards(new_hand, kept + bytes([drawn]))
        and _same_cards(pile, after.pile + bytes([drawn]))
        and _same_cards(discards, after.discards)
        and before.other_hands(seat, hand_size) == after.other_hands(seat, hand_size)
    )
    return drawn if is_right else None


def _same_cards(cards: bytes, others: bytes) -> bool:
    return cards == others or sorted(cards) == sorted(others)


def _explain_wrong_draw(
    call: Text, draw: GameCall, before: PackedState, after: PackedState
) -> Iterator[Text]:
    old_hand = before.hand(draw.seat, draw.hand_size)
    new_hand = after.hand(draw.seat, draw.hand_size)
    yield checking.SIMPLEST(call=dealing.DRAW_AT(call=call, place=draw.place))
    yield _describe_cards(checking.BEFORE, old_hand, before)
    yield _describe_cards(checking.GOT, new_hand, after)

    played = card_text(old_hand[draw.place])
    if before.pile_size > 0:
        yield dealing.DRAW_EXPECTED(
            card=played, left=before.pile_size - 1, discarded=before.discards_size + 1
        )
    else:
        yield dealing.RESHUFFLE_EXPECTED(card=played, left=before.discards_size, discarded=0)

    if fault := hand_size_fault(new_hand, draw.seat):
        yield fault
        return
    old_cards = old_hand + before.pile + before.discards
    new_cards = new_hand + real_cards(after.pile + after.discards)
    sizes_are_possible = IMPOSSIBLE_SIZE not in (after.pile_size, after.discards_size)
    if sizes_are_possible and not _same_cards(old_cards, new_cards):
        yield first_difference(old_cards, new_cards)


def _describe_cards(title: Text, hand: bytes, state: PackedState) -> Text:
    def size_text(size: int) -> Text | int:
        return dealing.IMPOSSIBLE if size == IMPOSSIBLE_SIZE else size

    return dealing.CARDS(
        title=title,
        hand=cards_text(hand),
        left=size_text(state.pile_size),
        discarded=size_text(state.discards_size),
    )

"""Judging ``deal_game`` and ``draw_card``, on the states that the program itself produces."""

import struct
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from tortues.common.messages import Text, joined, number
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, card_order
from tortues.race.values.rules import MIN_PLAYERS, START, Rules, deck_of, most_players
from tortues.verify import chance
from tortues.verify.messages import checking, dealing
from tortues.verify.questions import (
    DEAL,
    DRAW,
    HANDS,
    OWNED,
    PILES,
    SIZES,
    STATE_SIZE,
    UNSET,
    Accident,
    Missing,
    Program,
    Questions,
    State,
    as_numbers,
    ask,
)
from tortues.verify.report import Story, Verdict

_TURTLES = len(COLORS)
_LONG_GAMES, _PAST_THE_PILE = 300, 5
_call = struct.Struct("4b2x").pack
Call = tuple[int, int, int]  # the number of players to deal to; or 0, a seat and a place


class WholeGames:
    """Like a series of cases, for the rules of the deal and the draw."""

    def __init__(self, rule_set: Rules, skipped: Collection[str]) -> None:
        self.rule_set = rule_set
        self.deck = sorted(map(card_order, deck_of(rule_set)))
        self.tables = range(MIN_PLAYERS, most_players(rule_set) + 1)
        self.start_rule, self.deck_rule = rule_for("start", rule_set), rule_for("deck", rule_set)
        self.rules = {"R2", "R3", self.start_rule, self.deck_rule, "R6", "R7"}
        self.wanted = self.rules - set(skipped)
        self.verdicts: dict[str, Verdict] = defaultdict(Verdict)
        self.unfinished: dict[str, Text] = {}
        self.hidden: set[str] = set()  # rules of which another fault hides a part
        self.missing: dict[str, str] = {}  # the function that each of some rules lacks
        self.remarks: list[Text] = []
        self.done, self.total = 0, 1

    def run(self, program: Program) -> None:
        lacking: Iterable[str] = self.rules
        function = DEAL
        try:
            if self.wanted and self._check_deals(program) and self.wanted & {"R6", "R7"}:
                lacking, function = ("R6", "R7"), DRAW
                self._check_draws(program)
            else:
                self.hidden |= {"R6", "R7"}
        except Missing:
            self.missing = dict.fromkeys(lacking, function)
        self.done = self.total

    def _ask(
        self, program: Program, function: str, calls: Sequence[Call]
    ) -> tuple[bytes, Accident | None]:
        packed = {call: _call(*call, self.rule_set.hand) for call in set(calls)}
        return ask(
            program, Questions(function, len(calls), b"", b"".join(map(packed.__getitem__, calls)))
        )

    def _fail(self, rule: str, function: str, lines: Iterable[Text], count: int = 1) -> None:
        verdict = self.verdicts[rule]
        verdict.failures += count
        verdict.example = verdict.example or Story(function, tuple(lines))

    def _stop(self, accident: Accident, rule: str, call: Text, rules: Collection[str]) -> None:
        if accident.proves_a_fault:
            got = joined([checking.GOT, accident.cause], " ")
            self._fail(rule, DEAL if len(rules) > 2 else DRAW, [checking.SIMPLEST(call=call), got])
            self.hidden |= set(rules)
        else:
            self.unfinished |= dict.fromkeys(rules, accident.cause)

    def _judge_chance(
        self, rule: str, outcomes: Iterable[chance.Outcome], program: Program
    ) -> None:
        if self.verdicts[rule].failures or rule not in self.wanted:
            return
        every = list(outcomes)
        if never := [outcome for outcome in every if outcome.never_comes]:
            if program.follows_the_clock():
                self.unfinished[rule] = dealing.FOLLOWS_THE_CLOCK
            else:
                story = dealing.NEVER(what=never[0].what, trials=number(never[0].trials))
                self._fail(rule, DEAL if rule != "R7" else DRAW, [story], count=len(never))
        elif every and (worst := max(every, key=lambda outcome: outcome.bias)).bias:
            self.remarks.append(worst.remark())

    # The deal

    def _check_deals(self, program: Program) -> bool:
        """Returns whether the cards are sound enough to play with."""
        rarest = min(Counter(self.deck).values()) / len(self.deck)
        count = chance.trials_for(min(rarest, 1 / 120 if self.start_rule == "R4" else 1 / 20))
        each = -(-count // len(self.tables))
        calls = [(players, 0, 0) for players in self.tables for _ in range(each)]
        states, accident = self._ask(program, DEAL, calls)
        deals = {
            players: states[n * each * STATE_SIZE : (n + 1) * each * STATE_SIZE]
            for n, players in enumerate(self.tables)
        }
        for players, dealt in deals.items():
            self._judge_deals(players, dealt)
        if accident:
            call = dealing.DEAL_CALL(players=calls[len(states) // STATE_SIZE][0])
            self._stop(accident, "R6", call, self.rules)
            return False
        self._judge_chance("R3", chance.turtles_given(deals), program)
        if self.start_rule == "R4" and not self.verdicts["R2"].failures:
            self._judge_chance("R4", chance.start_orders(deals), program)
        sound = not self.verdicts[self.deck_rule].failures and not self.verdicts["R6"].failures
        if sound:
            self._judge_chance("R6", chance.cards_dealt(deals, self.rule_set), program)
        return sound

    def _judge_deals(self, players: int, states: bytes) -> None:
        """The same start or turtles come again and again, so each is judged once."""
        held, call = players * self.rule_set.hand, dealing.DEAL_CALL(players=players)
        starts = range(0, len(states), STATE_SIZE)
        findings = [
            (*self._start_fault(board), count)
            for board, count in Counter(states[n : n + OWNED] for n in starts).items()
        ]
        for owned, count in Counter(
            states[n + OWNED : n + OWNED + players] for n in starts
        ).items():
            sound = len(set(owned)) == players and max(owned) < _TURTLES
            findings.append(
                ("R3", None if sound else dealing.OWNED(owned=as_numbers(owned)), count)
            )
        wrong = [
            n
            for n in starts
            if self.deck
            != sorted(
                states[n + HANDS : n + HANDS + held]
                + states[n + PILES : n + PILES + states[n + SIZES]]
            )
        ]
        if wrong:
            first = states[wrong[0] : wrong[0] + STATE_SIZE]
            findings.append((*self._cards_fault(first, players), len(wrong)))
        findings += [(rule, None, len(starts) - len(wrong)) for rule in (self.deck_rule, "R6")]
        for rule, fault, count in findings:
            if fault:
                self._fail(rule, DEAL, [checking.SIMPLEST(call=call), fault], count=count)
            else:
                self.verdicts[rule].right += count
            self.verdicts["R2"].right += count * (rule == self.start_rule)

    def _start_fault(self, board: bytes) -> tuple[str, Text | None]:
        squares, heights = as_numbers(board[:_TURTLES]), as_numbers(board[_TURTLES:])
        right = list(range(_TURTLES)) if self.start_rule == "R4" else [0] * _TURTLES
        if squares == [START] * _TURTLES and sorted(heights) == right:
            return self.start_rule, None
        rule = "R2" if UNSET in squares else self.start_rule
        return rule, dealing.START(square=_shown(squares), height=_shown(heights))

    def _cards_fault(self, data: bytes, players: int) -> tuple[str, Text]:
        state = State.read(data, players, self.rule_set.hand)
        for seat, hand in enumerate(state.hands):
            if UNSET in hand:
                cards = _shown(as_numbers(hand))
                return "R6", dealing.SHORT_HAND(seat=seat, hand=cards, size=self.rule_set.hand)
        found = Counter(b"".join(state.hands) + state.pile)
        total = players * self.rule_set.hand + data[SIZES]
        if total != len(self.deck):
            total_found = dealing.TOO_MANY if data[SIZES] == 255 else total
            return self.deck_rule, dealing.DECK_SIZE(found=total_found, expected=len(self.deck))
        return self.deck_rule, _difference(Counter(self.deck), found)

    # The draw

    def _games(self) -> Iterator[list[Call]]:
        """Some long games, past the end of the pile; then many that stop after one draw."""
        hand, rarest = self.rule_set.hand, min(Counter(self.deck).values()) / len(self.deck)
        for game in range(max(chance.trials_for(rarest), _LONG_GAMES)):
            players = self.tables[game % len(self.tables)]
            turns = len(self.deck) - players * hand + _PAST_THE_PILE if game < _LONG_GAMES else 1
            places = ((game // len(self.tables) + turn * turn // 3) % hand for turn in range(turns))
            yield [(players, 0, 0), *((0, n % players, place) for n, place in enumerate(places))]

    def _check_draws(self, program: Program) -> None:
        games = list(self._games())
        states, accident = self._ask(program, DRAW, [call for game in games for call in game])
        first_draws: list[int] = []
        reshuffles: list[tuple[int, bytes]] = []
        end = 0
        for game in games:
            start, end = end, end + len(game) * STATE_SIZE
            sound = self._judge_game(game, states[start:end], first_draws, reshuffles)
            if accident and len(states) < end:
                done = (len(states) - start) // STATE_SIZE
                empty = done and not states[-STATE_SIZE + SIZES]
                call = dealing.DRAW_NUMBER(turn=done, players=game[0][0])
                if sound:
                    self._stop(accident, "R7" if empty else "R6", call, ("R6", "R7"))
                self.hidden |= {"R6", "R7"}
                return
        self._judge_chance("R6", chance.cards_drawn(first_draws, self.rule_set), program)
        if not self.verdicts["R6"].failures:
            self._judge_chance("R7", chance.reshuffles(reshuffles), program)

    def _judge_game(
        self,
        calls: list[Call],
        states: bytes,
        first_draws: list[int],
        reshuffles: list[tuple[int, bytes]],
    ) -> bool:
        """Up to its first fault, after which nothing is expected. Returns whether it has none."""
        size, played, after = self.rule_set.hand, b"", states[:STATE_SIZE]
        for turn in range(1, len(states) // STATE_SIZE):
            before, after = after, states[turn * STATE_SIZE : (turn + 1) * STATE_SIZE]
            _, seat, place = calls[turn]
            own = slice(HANDS + seat * size, HANDS + (seat + 1) * size)
            card, kept = (
                before[own][place : place + 1],
                before[own][:place] + before[own][place + 1 :],
            )
            pile, discards = _piles(before)
            rule, played = "R6" if pile else "R7", played + card
            pile, discards = (pile, discards + card) if pile else (discards + card, b"")
            new_pile, new_discards = _piles(after)
            drawn = sum(after[own]) - sum(kept)
            if not (
                0 <= drawn < UNSET
                and _same(after[own], kept + bytes([drawn]))
                and _same(pile, new_pile + bytes([drawn]))
                and _same(discards, new_discards)
                and before[HANDS : own.start] + before[own.stop : SIZES]
                == after[HANDS : own.start] + after[own.stop : SIZES]
            ):
                story = _draw_story(calls[0][0], turn, place, own, before, after)
                self._fail(rule, DRAW, story)
                return False
            self.verdicts[rule].right += 1
            if turn == 1:
                first_draws.append(drawn)
            if rule == "R7" and len(played) == len(pile):
                reshuffles.append((drawn, played))
        return True


def _piles(state: bytes) -> tuple[bytes, bytes]:
    middle = PILES + state[SIZES]
    return state[PILES:middle], state[middle : middle + state[SIZES + 1]]


def _same(cards: bytes, others: bytes) -> bool:
    return cards == others or sorted(cards) == sorted(others)


def _shown(numbers: list[int]) -> str:
    return str(numbers).replace(str(UNSET), "?")


def _difference(expected: Counter[int], found: Counter[int]) -> Text:
    card = next(card for card in sorted(found | expected) if found[card] != expected[card])
    name = chance.CARD_NAMES.get(card, dealing.NO_CARD)
    return dealing.COPIES(
        card=as_numbers(bytes([card]))[0], name=name, found=found[card], expected=expected[card]
    )


def _draw_story(
    players: int, turn: int, place: int, own: slice, before: bytes, after: bytes
) -> Iterator[Text]:
    yield checking.SIMPLEST(
        call=dealing.DRAW_AT(call=dealing.DRAW_NUMBER(turn=turn, players=players), place=place)
    )
    for title, state in (checking.BEFORE, before), (checking.GOT, after):
        pile, discards = (_shown(as_numbers(cards)) for cards in _piles(state))
        hand = _shown(as_numbers(state[own]))
        sizes = {"left": state[SIZES], "discarded": state[SIZES + 1]}
        yield dealing.CARDS(title=title, hand=hand, pile=pile, discards=discards, **sizes)
    left, discarded = before[SIZES], before[SIZES + 1]
    card = before[own][place]
    yield (dealing.DRAW_EXPECTED if left else dealing.RESHUFFLE_EXPECTED)(
        card=card, left=left - 1 if left else discarded, discarded=discarded + 1 if left else 0
    )
    cards = [Counter(state[own] + b"".join(_piles(state))) for state in (before, after)]
    if cards[0] != cards[1] and 255 not in after[SIZES:PILES]:
        yield _difference(*cards)

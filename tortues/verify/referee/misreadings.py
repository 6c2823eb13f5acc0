"""Slips that spoil nearly every turn, although they break one rule.

A program that lists its stacks from the top seems to carry, land and rank wrongly. So if the first
games have faults, the referee plays them again under each `Reading` that might explain them. It
keeps one that leaves fewer rules broken, its own rule included, and plays all its games so.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, joined, listed
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import COLORS, Card, Move
from tortues.race.values.rules import Rules, check_deal, kind_of
from tortues.verify import messages
from tortues.verify.referee.faults import Symptom
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.followed_game import Display, FollowedGame

_LONGER_TRACKS_TRIED = 3


class Slip(NamedTuple):
    rule: str
    explanation: Text


@dataclass(frozen=True)
class Reading:
    """What the referee takes a program to mean, and the `slips` that this supposes."""

    rules: Rules
    tables: Sequence[int]
    stacks_from_the_top: bool = False
    first_place: int = 1  # in a hand
    first_player: int = 1
    first_winner: int = 1
    slips: tuple[Slip, ...] = ()

    def with_slip(self, rule: str, explanation: Text) -> "Reading":
        return replace(self, slips=(*self.slips, Slip(rule, explanation)))


class RereadGame(FollowedGame):
    """A game, with its displays put the right way round."""

    def __init__(self, game: FollowedGame, reading: Reading) -> None:
        self._game = game
        self._reading = reading

    def start(self) -> Display:
        return self._reread(self._game.start())

    def play(self, move: Move) -> Display:
        return self._reread(self._game.play(move))

    def name_of_seat(self, seat: int) -> Text:
        return self._game.name_of_seat(seat)

    def printed(self) -> Callable[[], Sequence[str]]:
        return self._game.printed()

    def has_memory_error(self) -> bool:
        return self._game.has_memory_error()

    def typed(self) -> Sequence[str] | None:
        return self._game.typed()

    def _reread(self, display: Display) -> Display:
        if self._reading.stacks_from_the_top:
            stacks = {square: stack[::-1] for square, stack in display.stacks.items()}
            display = replace(display, stacks=stacks)
        if display.winners:
            shift = 1 - self._reading.first_winner
            display = replace(display, winners=tuple(seat + shift for seat in display.winners))
        return display


def best_reading(
    reading: Reading, sample: Callable[[Reading], Findings]
) -> tuple[Reading, Findings]:
    """Returns it with the findings of its `sample` of games."""
    findings = sample(reading)
    for others in (
        _other_places,
        _other_hands,
        _other_tables,
        _other_stacks,
        _other_tracks,
        _other_winners,
    ):
        for other in list(others(reading, findings)):
            other_findings = sample(other)
            if explains(other, other_findings, reading, findings):
                reading, findings = other, other_findings
    return reading, findings


def explains(new: Reading, new_findings: Findings, old: Reading, old_findings: Findings) -> bool:
    """Whether it leaves fewer rules broken; or as many, with no new one or far fewer faults."""
    if new_findings.obstacle() or new_findings.plays_other_cards():
        return False
    if old_findings.obstacle():  # a reading that only blurs the cause must not give a mark
        return 4 * len(new_findings.faults) < len(old_findings.faults)
    new_rules = {rule for rule, _ in new_findings.blame()}
    old_rules = {rule for rule, _ in old_findings.blame()}
    new_count = len(new_rules | {slip.rule for slip in new.slips})
    old_count = len(old_rules | {slip.rule for slip in old.slips})
    if new_count != old_count:
        return new_count < old_count
    return new_rules < old_rules or 2 * len(new_findings.faults) < len(old_findings.faults)


def _other_places(reading: Reading, findings: Findings) -> Iterator[Reading]:
    if any(record.has_symptom(Symptom.ANOTHER_CARD) for record in findings.records):
        yield replace(reading, first_place=0).with_slip("R6", messages.PLACES_FROM_0)


def _other_hands(reading: Reading, findings: Findings) -> Iterator[Reading]:
    sizes = {len(hand) for each in findings.records for hand in each.cards.dealt_hands.values()}
    if len(sizes) == 1 and (size := sizes.pop()) != reading.rules.hand:
        explanation = messages.OTHER_HAND(found=size, size=reading.rules.hand)
        with suppress(TortuesError):
            yield _with_rules(reading, Rules(reading.rules, hand=size)).with_slip("R6", explanation)


def other_deck(reading: Reading, findings: Findings) -> Reading | None:
    """If the deck's rule is broken, the deck that all these games suggest."""
    rules = reading.rules
    deck_rule = rule_for("deck", rules)
    if all(rule != deck_rule for rule, _ in findings.blame()):
        return None
    copies = _smallest_deck([record.cards.received for record in findings.records], rules)
    differences = [
        messages.COPIES(kind=_name_of_kind(kind), found=found, copies=rules.deck[kind])
        for kind, found in copies.items()
        if found != rules.deck[kind]
    ]
    with suppress(TortuesError):
        if differences:
            other = _with_rules(reading, Rules(rules, deck=copies))
            return other.with_slip(deck_rule, messages.OTHER_DECK(cards=listed(differences)))
    return None


def _smallest_deck(games: Sequence[Sequence[Card]], rules: Rules) -> dict[str, int]:
    """The copies of each kind in the smallest deck that can give every game's first cards.

    A deck of n cards must hold the first n of each game, since only the next is from the discards.
    """
    copies = dict.fromkeys(rules.deck, 0)
    seen = [Counter[Card]() for _ in games]
    for place in range(max(map(len, games))):
        for cards, counts in zip(games, seen, strict=True):
            if place < len(cards):
                counts[cards[place]] += 1
                kind = kind_of(cards[place])
                copies[kind] = max(copies[kind], counts[cards[place]])
        size = sum(n * len(COLORS) if "color" in kind else n for kind, n in copies.items())
        if size <= place + 1:
            break
    return copies


def _name_of_kind(kind: str) -> Text:
    """Such as "color+2", which is an option of the rules, and is in English."""
    family, steps = kind[:-2], kind[-2:]
    return joined([messages.FAMILIES[family], steps], "")


def _with_rules(reading: Reading, rules: Rules) -> Reading:
    check_deal(rules, max(reading.tables))
    return replace(reading, rules=rules)


def _other_tables(reading: Reading, findings: Findings) -> Iterator[Reading]:
    works = {record.plan.players for record in findings.records if record.has_the_right_seats}
    if works and (others := sorted(set(reading.tables) - works)):
        explanation = messages.ONLY_SOME_TABLES(tables=listed(others))
        yield replace(reading, tables=sorted(works)).with_slip("R3", explanation)


def _other_stacks(reading: Reading, findings: Findings) -> Iterator[Reading]:
    if len({rule for rule, fault in findings.blame() if fault.violation.expected}) > 1:
        yield replace(reading, stacks_from_the_top=True).with_slip("R18", messages.FROM_THE_TOP)


def _other_tracks(reading: Reading, findings: Findings) -> Iterator[Reading]:
    squares = reading.rules.squares
    lengths: set[int] = set()
    for fault in findings.faults:
        if fault.violation.symptom is Symptom.ENDS_EARLY and fault.shown:
            lengths.add(max(fault.shown))
        elif fault.violation.symptom is Symptom.GOES_ON:
            lengths.update(range(squares + 1, squares + 1 + _LONGER_TRACKS_TRIED))
    for length in sorted(lengths)[:_LONGER_TRACKS_TRIED]:
        explanation = messages.OTHER_TRACK(found=length, squares=squares)
        with suppress(TortuesError):
            rules = Rules(reading.rules, squares=length)
            yield replace(reading, rules=rules).with_slip("R1", explanation)


def _other_winners(reading: Reading, findings: Findings) -> Iterator[Reading]:
    if any("R17" in fault.violation.suspects for fault in findings.faults):
        other = replace(reading, first_winner=0)
        # If @player counts from 0 too, then the program has only one possible meaning.
        yield (
            other if reading.first_player == 0 else other.with_slip("R18", messages.WINNERS_FROM_0)
        )

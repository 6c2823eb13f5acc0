"""The cases and answers of ``deal_game`` and ``draw_card``, as bytes.

A case is a `GameCall`. Its answer is the whole game after the call: the side that runs the program
writes it from a `GameState`, and the check reads it as a `PackedState`.
``classroom/check/functions/harness.c`` has the same layouts.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from tortues.verify.functions.questions import Questions

UNSET = 127
"""The value of an array item that the program did not fill in."""

MORE_CARDS = 126
"""Replaces the last card of a hand that has too many to fit."""

IMPOSSIBLE_SIZE = 255
"""Stands for the size of a pile that is negative, or too large for a byte."""

_CALL = struct.Struct("4b2x")  # the fields of GameCall
_STATE = struct.Struct("10s 5s 40s B B 135s")  # the fields of PackedState


class GameCall(NamedTuple):
    """A deal; or, if `players` is 0, a draw in the game that was dealt last."""

    players: int
    seat: int
    place: int  # in the seat's hand, of the card that was played
    hand_size: int

    @staticmethod
    def deal(players: int, hand_size: int) -> "GameCall":
        return GameCall(players, 0, 0, hand_size)

    @staticmethod
    def draw(seat: int, place: int, hand_size: int) -> "GameCall":
        return GameCall(0, seat, place, hand_size)

    @property
    def is_deal(self) -> bool:
        return self.players != 0


def pack_calls(function: str, calls: Sequence[GameCall]) -> Questions:
    packed = {call: _CALL.pack(*call) for call in set(calls)}  # few of the calls are different
    return Questions(function, len(calls), b"", b"".join([packed[call] for call in calls]))


def unpack_calls(questions: Questions) -> list[GameCall]:
    all_fields = list(_CALL.iter_unpack(questions.arguments))
    calls = {fields: GameCall(*fields) for fields in set(all_fields)}
    return [calls[fields] for fields in all_fields]


class GameState(NamedTuple):
    """A whole game, with one byte for each number."""

    board: bytes
    owned: bytes
    hands: list[bytes]
    pile: bytes
    discards: bytes

    def pack(self) -> bytes:
        return _STATE.pack(
            self.board,
            self.owned,
            b"".join(self.hands),
            min(len(self.pile), IMPOSSIBLE_SIZE),
            min(len(self.discards), IMPOSSIBLE_SIZE),
            self.pile + self.discards,
        )


class PackedState(NamedTuple):
    """A whole game, in fields of a fixed size."""

    board: bytes
    owned: bytes  # with room for 5 players
    hands: bytes  # one after another, with room for 5 hands of 8 cards
    pile_size: int
    discards_size: int
    cards: bytes  # the pile and then the discards, as far as they fit

    @property
    def pile(self) -> bytes:
        return self.cards[: self.pile_size]

    @property
    def discards(self) -> bytes:
        return self.cards[self.pile_size : self.pile_size + self.discards_size]

    def hand(self, seat: int, hand_size: int) -> bytes:
        return self.hands[seat * hand_size : (seat + 1) * hand_size]


def unpack_states(answers: bytes) -> list[PackedState]:
    return list(map(PackedState._make, _STATE.iter_unpack(answers)))

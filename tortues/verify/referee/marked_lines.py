"""Reads a program's displays in its output, and writes the line that answers each.

On every turn, among anything else, a program prints three marked lines::

    @player 1 red
    @board 1: green yellow blue 3: red purple
    @hand red+2 blue-1 last+1 green+1 green+1

At the end it prints ``@board`` again, and then ``@winner`` and the winning players. A line that
has one possible meaning is read: players or squares may count from 0, and a card may lack its plus.
Before a question of its own, a program may print ``@answer`` and what to type.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, listed, normalized, quoted
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import ENGLISH, Card, Color, Move, as_card, name_of
from tortues.verify import messages
from tortues.verify.printed import without_terminal_codes
from tortues.verify.referee.followed_game import Display, NoDisplay
from tortues.verify.referee.turn_checks import read_shown_board

T = TypeVar("T")

PLAYER, BOARD, HAND, WINNER = "@player", "@board", "@hand", "@winner"
_FRENCH_MARKS = {PLAYER: "@joueur", BOARD: "@plateau", HAND: "@main", WINNER: "@gagnant"}
_FROM_FRENCH = {french: english for english, french in _FRENCH_MARKS.items()}
_MARKS_OF_A_TURN = frozenset([PLAYER, BOARD, HAND])

# The one group makes `split` keep the marks.
MARK = re.compile(r"(@(?:player|board|hand|winner|joueur|plateau|main|gagnant))s?\b", re.IGNORECASE)
ANSWER = re.compile(r"@(?:answer|r[eé]ponse)\b[ :]*(?P<text>.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")
_DIGIT = re.compile("[0-9]")
_PUNCTUATION = re.compile(r"[][(){}'\",;|.]")
_CARD = re.compile(r"\s*([^\W\d]+)\s*([^\w\s]?)\s*([0-9]+)|\s*(\S+)")


class DisplayReader:
    """Takes the lines of one game. Of each mark, the latest since the last move counts."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}  # what follows each mark
        self._without_numbers: dict[str, str] = {}  # these may be a help text that names the marks
        self._marks_as_written: dict[str, str] = {}
        self._fresh_marks: set[str] = set()
        self.last_mark: str | None = None
        self.players_shown: list[str] = []  # the @player text of each whole display
        self.first_player: int | None = None  # the number of seat 0
        self._first_square: int | None = None
        self._hand: Sequence[Card] = ()
        self._spellings: dict[str, str] = {}  # from a colour's English name
        self._is_french = False

    def read_line(self, line: str) -> None:
        _, *parts = MARK.split(without_terminal_codes(line))
        for given, rest in zip(parts[::2], parts[1::2], strict=True):
            mark = _FROM_FRENCH.get(given.lower(), given.lower())
            text = rest.strip().removeprefix(":").strip()
            self._marks_as_written[mark] = given
            is_empty_list = not text and len(parts) == 2 and mark in (BOARD, HAND)
            if not _DIGIT.search(text) and not is_empty_list:
                self._without_numbers[mark] = text
            elif mark != WINNER or self.first_player is not None:  # else it is only an example
                self._texts[mark] = text
                self.last_mark = mark
                self._fresh_marks.add(mark)
                if self._fresh_marks >= _MARKS_OF_A_TURN:
                    self._fresh_marks.clear()
                    self.players_shown.append(self._texts[PLAYER])

    def begin_turn(self) -> None:
        self._texts.clear()
        self._without_numbers.clear()
        self._fresh_marks.clear()
        self.players_shown.clear()

    @property
    def has_turn(self) -> bool:
        return self._texts.keys() >= _MARKS_OF_A_TURN

    @property
    def has_any_mark(self) -> bool:
        return bool(self._texts or self._without_numbers)

    @property
    def has_winners(self) -> bool:
        return WINNER in self._texts

    @property
    def player_text(self) -> str | None:
        return self._texts.get(PLAYER)

    def last_board(self) -> Stacks | None:
        """The board since the last move, if there is one that can be read."""
        with suppress(NoDisplay):
            return self._parse(BOARD, self._read_board) if BOARD in self._texts else None
        return None

    def missing_marks(self) -> Text:
        """What the display still lacks. Raises `NoDisplay` if that is there, but unreadable."""
        for mark, text in self._without_numbers.items():
            if self._texts and mark not in self._texts:
                raise self._unreadable(mark, text, _HOW_TO_WRITE[mark])
        if self.first_player is not None and self._texts.keys() <= {BOARD}:
            return messages.LINES_OR_WINNER if self._texts else messages.ANY_LINES
        missing = [mark for mark in (PLAYER, BOARD, HAND) if mark not in self._texts]
        return listed(Text(mark, _FRENCH_MARKS[mark]) for mark in missing or [WINNER])

    def display(self) -> Display:
        """The turn, or the end. Raises `NoDisplay` if it makes no sense."""
        if self.has_winners:
            if BOARD not in self._texts:
                raise NoDisplay(messages.NO_FINAL_BOARD)
            return Display(self._parse(BOARD, self._read_board), self._parse(WINNER, _read_winners))
        number, turtle = self._parse(PLAYER, _read_player)
        if self.first_player is None:
            self.first_player = 0 if number == 0 else 1
            self._note_spellings()
        seat = number - self.first_player
        stacks = self._parse(BOARD, self._read_board)
        self._hand = self._parse(HAND, _read_hand)
        return Display(stacks, current=seat, turtles={seat: turtle}, hands={seat: self._hand})

    def line_for(self, move: Move, first_place: int) -> str:
        """The card's place in the hand last shown; then the turtle, if one is chosen."""
        place = self._hand.index(move.card) + first_place
        if move.chosen is None:
            return str(place)
        name = name_of(move.chosen)
        return f"{place} {self._spellings.get(name.en, name.fr if self._is_french else name.en)}"

    def _parse(self, mark: str, read: Callable[[str], T]) -> T:
        try:
            return read(self._texts[mark])
        except TortuesError as error:
            raise self._unreadable(mark, self._texts[mark], error.text) from None

    def _unreadable(self, mark: str, text: str, cause: Text) -> NoDisplay:
        line = quoted(f"{self._marks_as_written[mark]} {text}", limit=200)
        return NoDisplay(messages.UNREADABLE_LINE(line=line, cause=cause))

    def _read_board(self, text: str) -> Stacks:
        stacks = read_shown_board(_PUNCTUATION.sub(" ", text)) if text else {}
        if self._first_square is None:
            self._first_square = 0 if set(stacks) == {0} else 1
        return {square + 1 - self._first_square: stack for square, stack in stacks.items()}

    def _note_spellings(self) -> None:
        """The board comes last, so that its spelling counts if the lines differ."""
        for mark in (HAND, PLAYER, BOARD):
            for word in _WORD.findall(self._texts[mark]):
                if english := ENGLISH.get(normalized(word)):
                    self._spellings[english] = word
                    if english != normalized(word):
                        self._is_french = True


_HOW_TO_WRITE = {
    PLAYER: messages.PLAYER_LINE,
    BOARD: messages.BOARD_LINE,
    HAND: messages.HAND_LINE,
    WINNER: messages.WINNER_LINE,
}


@lru_cache(256)
def _read_player(text: str) -> tuple[int, Color]:
    match = re.fullmatch(r"(?P<number>-?[0-9]{1,9})\W+(?P<colour>\w+)\W*", text)
    if not match:
        raise TortuesError(messages.PLAYER_LINE)
    return int(match["number"]), Color.parse(match["colour"])


def _read_hand(text: str) -> list[Card]:
    cards = _CARD.findall(_PUNCTUATION.sub(" ", text))
    return [as_card(other or f"{name}{sign or '+'}{steps}") for name, sign, steps, other in cards]


def _read_winners(text: str) -> tuple[int, ...]:
    """Their seats, if they count from 1. Only many games can show that they do not."""
    numbers = _PUNCTUATION.sub(" ", text).rstrip("! ").split()
    if not all(re.fullmatch("-?[0-9]{1,9}", number) for number in numbers):
        raise TortuesError(messages.WINNER_LINE)
    return tuple(int(number) - 1 for number in numbers)

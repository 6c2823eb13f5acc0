"""Reads a program's displays in its output, and writes the line that answers each.

On every turn, among anything else, a program prints three marked lines::

    @player 1 red
    @board 1: green yellow blue 3: red purple
    @hand red+2 blue-1 last+1 green+1 green+1

At the end it prints ``@board`` again, and then ``@winner`` and the winning players.
"""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, listed, normalized, quoted
from tortues.race.position import as_items
from tortues.race.values.pieces import ENGLISH, Card, Color, Move, as_card, name_of
from tortues.verify.messages import refereeing
from tortues.verify.printed import without_terminal_codes
from tortues.verify.referee.followed_game import Display, Unreadable
from tortues.verify.referee.moves import read_shown_board

T = TypeVar("T")

PLAYER, BOARD, HAND, WINNER = "@player", "@board", "@hand", "@winner"
_FRENCH_MARKS = {PLAYER: "@joueur", BOARD: "@plateau", HAND: "@main", WINNER: "@gagnant"}
_FROM_FRENCH = {french: english for english, french in _FRENCH_MARKS.items()}
_MARKS_OF_A_TURN = (PLAYER, BOARD, HAND)

# The one group makes `split` keep the marks.
MARK = re.compile(r"(@(?:player|board|hand|winner|joueur|plateau|main|gagnant))s?\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")


class DisplayReader:
    """Takes the lines of one game, and gives a `Display` each time that one is complete."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._texts: dict[str, str] = {}  # what follows each mark, since the last display
        # The mark that completed the first turn. Waiting for it again lets a program show, for
        # example, the last player's new hand before it shows the next turn.
        self._last_mark_of_a_turn: str | None = None
        self._marks_as_written: dict[str, str] = {}
        self._hand: Sequence[Card] = ()
        self._spellings: dict[str, str] = {}  # from a colour's English name
        self._is_french = False

    def read_line(self, line: str) -> Display | None:
        """Raises `Unreadable` if the line completes a display that makes no sense."""
        if "@" not in line:
            return None
        _, *parts = MARK.split(without_terminal_codes(line))
        for given, text in zip(parts[::2], parts[1::2], strict=True):
            mark = _FROM_FRENCH.get(given.lower(), given.lower())
            self._marks_as_written[mark] = given
            self._texts[mark] = text.strip().removeprefix(":").strip()
            if mark == WINNER:
                return self._finish_with(self._final_display)
            has_all = all(needed in self._texts for needed in _MARKS_OF_A_TURN)
            if has_all and self._last_mark_of_a_turn in (None, mark):
                self._last_mark_of_a_turn = mark
                return self._finish_with(self._display_of_a_turn)
        return None

    @property
    def has_begun_a_display(self) -> bool:
        return bool(self._texts)

    def missing_marks(self) -> Text:
        """What the display still lacks, for a program that has stopped or waits."""
        if set(self._texts) == {BOARD}:
            return refereeing.LINES_OR_WINNER
        missing = [mark for mark in _MARKS_OF_A_TURN if mark not in self._texts]
        marks = missing or [self._last_mark_of_a_turn or HAND]
        return listed(Text(mark, _FRENCH_MARKS[mark]) for mark in marks)

    def answer_for(self, move: Move) -> str:
        """The card's place in the hand last shown, from 1; then the turtle, if one is chosen."""
        place = self._hand.index(move.card) + 1
        if move.chosen is None:
            return f"{place}\n"
        name = name_of(move.chosen)
        spelling = self._spellings.get(name.en, name.fr if self._is_french else name.en)
        return f"{place} {spelling}\n"

    def _finish_with(self, make_display: Callable[[], Display]) -> Display:
        display = make_display()
        self._texts = {}
        return display

    def _display_of_a_turn(self) -> Display:
        seat, turtle = self._parse(PLAYER, self._read_player)
        stacks = self._parse(BOARD, read_shown_board)
        self._hand = self._parse(HAND, lambda text: [as_card(card) for card in as_items(text)])
        self._note_spellings()
        return Display(stacks, current=seat, turtles={seat: turtle}, hands={seat: self._hand})

    def _final_display(self) -> Display:
        if BOARD not in self._texts:
            raise Unreadable(refereeing.NO_FINAL_BOARD)
        return Display(
            self._parse(BOARD, read_shown_board), self._parse(WINNER, self._read_winners)
        )

    def _parse(self, mark: str, read: Callable[[str], T]) -> T:
        text = self._texts[mark]
        try:
            return read(text)
        except TortuesError as error:
            line = quoted(f"{self._marks_as_written[mark]} {text}", limit=200)
            raise Unreadable(refereeing.UNREADABLE_LINE(line=line, cause=error.text)) from None

    def _read_player(self, text: str) -> tuple[int, Color]:
        match = re.fullmatch(r"(?P<number>-?[0-9]{1,9})\W+(?P<colour>\w+)\W*", text)
        if not match:
            raise TortuesError(refereeing.PLAYER_LINE)
        return self._seat(match["number"]), Color.parse(match["colour"])

    def _read_winners(self, text: str) -> tuple[int, ...]:
        if not re.fullmatch(r"-?[0-9]{1,9}([\s,;]+[0-9]{1,9})*[\s,;.]*", text):
            raise TortuesError(refereeing.WINNER_LINE)
        return tuple(self._seat(number) for number in re.findall(r"-?[0-9]+", text))

    def _seat(self, number: str) -> int:
        if not 1 <= int(number) <= self._players:
            raise TortuesError(refereeing.PLAYERS_COUNT_FROM_1(players=self._players))
        return int(number) - 1

    def _note_spellings(self) -> None:
        """The board comes last, so that its spelling counts if the lines differ."""
        for mark in (HAND, PLAYER, BOARD):
            for word in _WORD.findall(self._texts[mark]):
                if english := ENGLISH.get(normalized(word)):
                    self._spellings[english] = word
                    if english != normalized(word):
                        self._is_french = True

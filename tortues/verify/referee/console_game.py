"""A program that prints marked lines and reads lines, as a game that the referee can follow.

Outside a turn, it may ask questions of its own: a menu, the number of players, a name, or "press
Enter". A question is the last line that it printed before it waits.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache

from tortues.common.messages import Text, normalized, quoted
from tortues.race.values.pieces import ENGLISH, Move
from tortues.verify.messages import refereeing
from tortues.verify.printed import without_terminal_codes
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Display,
    Exited,
    FollowedGame,
    GameStopped,
    Unanswered,
)
from tortues.verify.referee.marked_lines import MARK, DisplayReader

_MAX_ANSWERS_IN_A_ROW = 30
_MAX_SILENT_REPEATS = 1  # getchar(); getchar(); needs Enter twice
_LINES_KEPT = 100  # of each end of a turn's output
_WORD = re.compile(r"[^\W\d_]+")


class Console(ABC):
    """The keyboard and the screen of a running program."""

    @abstractmethod
    def read(self, seems_to_wait: bool) -> str:
        """The next text that it prints, or "" once it waits for input. Raises `GameStopped`.

        With `seems_to_wait`, it has printed what it usually prints before it waits. Where the
        system cannot say whether it does, that is enough.
        """

    @abstractmethod
    def type(self, line: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def errors(self) -> Sequence[str]:
        """The lines that it wrote on standard error. `close` it first."""
        return ()


class Answer(Enum):
    """What is tried for each question, in order."""

    ENTER = ""
    PLAYERS = "{players}"
    ONE = "1"


@dataclass
class Habits:
    """What the referee learns about a program in its first games. Questions are by `_key`."""

    is_learning: bool = True
    answers: dict[str, Answer] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)  # as they were printed
    answers_are_proven: bool = False  # by a whole game
    prompt: str = ""  # the line that asks for a move
    last_mark: str | None = None  # of a turn
    first_player: int = 1  # the number of seat 0


class ConsoleGame(FollowedGame):
    """One game. `first_place` is the number that the program gives to the first card of a hand."""

    _display: Display  # the latest

    def __init__(self, console: Console, players: int, habits: Habits, first_place: int) -> None:
        self._console = console
        self._players = players
        self._habits = habits
        self._first_place = first_place
        self._reader = DisplayReader()
        self._turns = 0
        self._mover: str | None = None  # as @player showed them
        self._typed: list[str] = []
        self._unread = ""
        self._lines: list[str] = []  # since the last display
        self._lines_to_last_mark = 0
        self._lines_to_last_answer: int | None = None
        self._guessed: str | None = None  # a question of this turn whose answer is unsure

    def start(self) -> Display:
        display = self._next_display()
        if self._habits.is_learning:
            self._habits.prompt = self._question(self._lines_to_last_mark)
            self._habits.last_mark = self._reader.last_mark
            self._habits.first_player = 0 if self._reader.first_player == 0 else 1
        return display

    def play(self, move: Move) -> Display:
        self._turns += 1
        self._mover = self._reader.player_text
        self._reader.begin_turn()
        del self._lines[: self._lines_to_last_mark]
        self._lines_to_last_mark = 0
        self._lines_to_last_answer = self._guessed = None
        self._type(self._reader.line_for(move, self._first_place))
        return self._next_display()

    def name_of_seat(self, seat: int) -> Text:
        return refereeing.PLAYER(number=seat + self._habits.first_player)

    def printed(self) -> Sequence[str]:
        lines = self._lines[: self._lines_to_last_mark] if self._reader.has_turn else []
        lines = lines or [*self._lines, self._unread]
        del lines[_LINES_KEPT:-_LINES_KEPT]
        return lines

    def typed(self) -> Sequence[str]:
        return tuple(self._typed)

    def _type(self, line: str) -> None:
        self._typed.append(line)
        self._console.type(line)

    def _next_display(self) -> Display:
        try:
            if not self._answer_up_to_a_turn():
                return self._display
        except GameStopped as stop:
            raise self._explained(stop) from None
        if self._mover and set(self._reader.players_shown) - {
            self._mover,
            self._reader.player_text,
        }:
            raise CannotJudge(refereeing.COMPUTER_PLAYERS)  # a turn was played with no move of ours
        self._display = self._reader.display()
        return self._display

    def _explained(self, stop: GameStopped) -> GameStopped:
        if self._guessed is not None:  # a wrong answer may have caused it
            return self._unanswered(self._guessed)
        if not isinstance(stop, Exited):
            return stop
        if self._reader.has_turn:
            return Exited(refereeing.ENDED_WITHOUT_READING)
        return Exited(refereeing.ENDED_WITHOUT(missing=self._reader.missing_marks()))

    def _unanswered(self, question: str) -> Unanswered:
        if not question:
            return Unanswered(refereeing.WAITS_IN_SILENCE)
        missing = self._reader.missing_marks()
        return Unanswered(refereeing.UNANSWERED(question=quoted(question), missing=missing))

    def _answer_up_to_a_turn(self) -> bool:
        """Read on until it wants a move or has named its winners. False if it refuses the move."""
        question = ""
        silent_repeats = 0
        for _ in range(_MAX_ANSWERS_IN_A_ROW):
            if self._read_until_it_waits():
                return True
            if self._asks_for_the_move_again():
                return False
            if self._lines_to_last_answer == len(self._lines) and not self._unread:
                silent_repeats += 1
                if silent_repeats > _MAX_SILENT_REPEATS:
                    break
                self._type(Answer.ENTER.value)
            else:
                silent_repeats = 0
                question = self._question()
                self._answer(question)
        raise self._unanswered(question)

    def _answer(self, question: str) -> None:
        habits, key = self._habits, _key(question)
        if habits.is_learning:
            habits.answers.setdefault(key, Answer.ENTER)
            habits.questions.setdefault(key, question)
        elif key not in habits.answers or not habits.answers_are_proven:
            self._guessed = question
        self._end_line()
        self._lines_to_last_answer = len(self._lines)
        self._type(habits.answers.get(key, Answer.ENTER).value.format(players=self._players))

    def _read_until_it_waits(self) -> bool:
        """Returns whether it has shown a turn, or the end. Otherwise it is asking something."""
        reader = self._reader
        while True:
            while "\n" in self._unread:
                self._end_line()
                if reader.has_winners or self._has_surely_shown_a_turn():
                    return True
            try:
                text = self._console.read(self._seems_to_wait())
            except Exited:
                self._end_line()
                if reader.has_winners:
                    return True
                raise
            if not text:
                break
            self._unread += text
        if MARK.search(self._unread):
            self._end_line()
        # It may show the mover's new hand, and wait for Enter before it shows the next turn.
        is_a_pause = reader.player_text == self._mover and not self._is_at_the_prompt()
        return reader.has_winners or (reader.has_turn and not is_a_pause)

    def _end_line(self) -> None:
        line, _, self._unread = self._unread.partition("\n")
        self._lines.append(line)
        if "@" in line and MARK.search(line):
            self._reader.read_line(line)
            self._lines_to_last_mark = len(self._lines)

    def _has_surely_shown_a_turn(self) -> bool:
        """Once its habits are known, there is no need to wait until it is idle."""
        reader = self._reader
        if self._habits.is_learning and self._turns < self._players:
            return False
        is_whole = reader.has_turn and reader.last_mark == self._habits.last_mark
        return is_whole and reader.player_text != self._mover

    def _seems_to_wait(self) -> bool:
        if self._reader.has_turn:
            return (
                bool(self._habits.prompt)
                and not self._habits.is_learning
                and self._is_at_the_prompt()
            )
        if not self._habits.answers:
            return False
        key = _key(self._question())
        return bool(key) and key in self._habits.answers

    def _is_at_the_prompt(self) -> bool:
        return _key(self._question(self._lines_to_last_mark)) == _key(self._habits.prompt)

    def _asks_for_the_move_again(self) -> bool:
        prompt = _key(self._habits.prompt)
        if not prompt or not self._turns:
            return False
        printed = _key(" ".join([*self._lines, self._unread]))
        return printed.endswith(prompt) and printed.count(prompt) > 1

    def _question(self, first_line: int | None = None) -> str:
        """The last line with a word, by default since the last answer; or else ""."""
        if first_line is None:
            first_line = self._lines_to_last_answer or 0
        lines = reversed([*self._lines[first_line:], self._unread])
        line = without_terminal_codes(next(filter(_key, lines), "")).strip()
        if self._turns and self._habits.prompt:  # nothing echoes our move to end the prompt's line
            return line.removeprefix(self._habits.prompt).strip() or line
        return line


@lru_cache(1024)
def _key(line: str) -> str:
    """What stays the same when a question is asked again: not its numbers, nor its colours."""
    words = _WORD.findall(normalized(without_terminal_codes(line)))
    return " ".join(word for word in words if word not in ENGLISH)

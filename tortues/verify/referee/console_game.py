"""A program that prints marked lines and reads lines, as a game that the referee can follow.

Outside a turn, it may ask questions of its own: a menu, the number of players, a name, or "press
Enter". A question is the last line that it printed before it waits.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from tortues.common.messages import Text, normalized, quoted
from tortues.race.values.pieces import ENGLISH, Move
from tortues.verify import messages
from tortues.verify.printed import without_terminal_codes
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Display,
    FollowedGame,
    GameStopped,
    NoDisplay,
    Unanswered,
)
from tortues.verify.referee.marked_lines import ANSWER, MARK, DisplayReader

_MAX_ANSWERS_IN_A_ROW = 30
_MAX_SILENT_REPEATS = 1  # getchar(); getchar(); needs Enter twice
_LINES_KEPT = 100  # of each end of a turn's output
_WORD = re.compile(r"[^\W\d_]+")
_CHOICE_IN_A_MENU = re.compile(r"\b[0-9]\b")


class Exited(NoDisplay):
    """It ended by itself, with the exit status 0."""


class Console(ABC):
    """The keyboard and the screen of a running program."""

    has_memory_error = False
    """Whether a sanitizer found one, before the text that was last read."""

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

    def memory_error(self) -> Text | None:
        """What the sanitizer said of the first one. `close` it first."""
        return None


class Varying(Enum):
    """An answer that is not always the same text."""

    PLAYERS = auto()
    NEW_EACH_TIME = auto()  # 1, then 2, and so on, for names that must differ


ENTER = ""


@dataclass
class Question:
    """One of a program's own questions, and the answers that are left to try. The first is used."""

    text: str
    answers: list[str | Varying]
    is_before_the_game: bool
    is_proven: bool = False  # the program has gone on to show a turn, or its end


@dataclass
class Habits:
    """What the referee learns about a program in its first games."""

    is_learning: bool = True
    questions: dict[str, Question] = field(default_factory=dict)  # by `_key`
    prompt: str = ""  # the line that asks for a move
    last_mark: str | None = None  # the one after which it asks for a move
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
        self._times_asked: Counter[str] = Counter()
        self._told_answer: str | None = None  # by @answer, for the next question
        self._asks_inside_a_turn = False  # after its marked lines, and before the move
        self._guesses: list[Question] = []  # of this turn

        # What it has printed in this turn, in three parts
        self._earlier_lines: list[str] = []
        self._recent_lines: list[str] = []  # since the last marked line, or the last answer
        self._unread = ""  # what is not yet cut into lines

    def start(self) -> Display:
        display = self._next_display()
        if self._habits.is_learning:
            self._habits.prompt = self._question()
            self._habits.last_mark = None if self._asks_inside_a_turn else self._reader.last_mark
            self._habits.first_player = 0 if self._reader.first_player == 0 else 1
        return display

    def play(self, move: Move) -> Display:
        self._turns += 1
        self._mover = self._reader.player_text
        self._reader.begin_turn()
        self._earlier_lines = []
        self._guesses = []
        self._type(self._reader.line_for(move, self._first_place))
        return self._next_display()

    def name_of_seat(self, seat: int) -> Text:
        return messages.PLAYER(number=seat + self._habits.first_player)

    def printed(self) -> Callable[[], Sequence[str]]:
        # What follows a whole turn is left out, since how much of it has come depends on timing.
        lines = list(self._earlier_lines) if self._reader.has_turn else self._all_lines()
        del lines[_LINES_KEPT:-_LINES_KEPT]
        return lambda: lines

    def has_memory_error(self) -> bool:
        return self._console.has_memory_error

    def typed(self) -> Sequence[str]:
        return tuple(self._typed)

    def _type(self, line: str) -> None:
        self._typed.append(line)
        self._console.type(line)

    def _next_display(self) -> Display:
        try:
            if self._answer_up_to_a_turn():
                self._display = self._read_display()
        except GameStopped as stop:
            raise self._explained(stop) from None
        return self._display

    def _read_display(self) -> Display:
        if self._habits.is_learning:
            for question in self._guesses:
                question.is_proven = True
        self._guesses = []
        others = set(self._reader.players_shown) - {self._mover, self._reader.player_text}
        if self._mover and others:
            raise CannotJudge(messages.COMPUTER_PLAYERS)  # a turn was played with no move of ours
        return self._reader.display()

    def _explained(self, stop: GameStopped) -> GameStopped:
        try:
            for question in reversed(self._guesses):
                if not question.is_proven:  # a wrong answer may have caused it
                    return self._unanswered(question.text)
            if isinstance(stop, Exited) and self._reader.has_turn:
                stop = NoDisplay(messages.ENDED_WITHOUT_READING)
            elif isinstance(stop, Exited):
                stop = NoDisplay(messages.ENDED_WITHOUT(missing=self._reader.missing_marks()))
        except NoDisplay as unreadable_line:
            stop = unreadable_line
        if isinstance(stop, NoDisplay):
            stop.board = self._reader.last_board()
        return stop

    def _unanswered(self, question: str) -> Unanswered:
        if not question:
            return Unanswered(messages.WAITS_IN_SILENCE)
        missing = self._reader.missing_marks()
        return Unanswered(messages.UNANSWERED(question=quoted(question), missing=missing))

    def _answer_up_to_a_turn(self) -> bool:
        """Read on until it wants a move or has named its winners. False if it refuses the move."""
        question = ""
        silent_repeats = 0
        lines_at_last_answer = None
        for _ in range(_MAX_ANSWERS_IN_A_ROW):
            if self._read_until_it_waits():
                return True
            if self._told_answer is None and self._asks_for_a_move():
                if not self._reader.has_any_mark:
                    return False
                raise NoDisplay(messages.ASKS_WITHOUT(missing=self._reader.missing_marks()))
            if lines_at_last_answer == self._all_lines():
                silent_repeats += 1
                if silent_repeats > _MAX_SILENT_REPEATS:
                    break
                self._type(ENTER)
            else:
                silent_repeats = 0
                question = self._question()
                self._answer(question)
                lines_at_last_answer = self._all_lines()
        raise self._unanswered(question or _last_line_with_a_word(self._all_lines()))

    def _answer(self, question: str) -> None:
        self._end_line()
        answer = self._guess(question) if self._told_answer is None else self._told_answer
        self._asks_inside_a_turn |= self._reader.has_turn
        self._told_answer = None
        self._earlier_lines += self._recent_lines
        self._recent_lines = []
        self._type(answer)

    def _guess(self, text: str) -> str:
        key = _key(text)
        question = self._habits.questions.get(key)
        if question is None:
            answers: list[str | Varying] = [ENTER, Varying.PLAYERS, "1"]
            if not self._turns:
                menu = without_terminal_codes(" ".join(self._recent_lines))
                answers += [*_CHOICE_IN_A_MENU.findall(menu), Varying.NEW_EACH_TIME]
            text = text or _last_line_with_a_word(self._all_lines())
            question = Question(text, list(dict.fromkeys(answers)), not self._turns)
            if self._habits.is_learning:
                self._habits.questions[key] = question
        self._guesses.append(question)
        self._times_asked[key] += 1
        answer = question.answers[0]
        if isinstance(answer, str):
            return answer
        return str(self._players if answer is Varying.PLAYERS else self._times_asked[key])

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
        if MARK.search(self._unread) or ANSWER.search(self._unread):
            self._end_line()
        if reader.has_winners:
            return True
        # It may show the mover's new hand, and wait for Enter before it shows the next turn.
        is_a_pause = reader.player_text == self._mover and not self._is_at_the_prompt()
        return reader.has_turn and not is_a_pause and self._told_answer is None

    def _end_line(self) -> None:
        line, _, self._unread = self._unread.partition("\n")
        self._recent_lines.append(line)
        if "@" not in line:
            return
        if MARK.search(line):
            self._reader.read_line(line)
            self._earlier_lines += self._recent_lines
            self._recent_lines = []
        elif told := ANSWER.search(without_terminal_codes(line)):
            self._told_answer = told["text"].strip()

    def _all_lines(self) -> list[str]:
        return [*self._earlier_lines, *self._recent_lines, self._unread]

    def _has_surely_shown_a_turn(self) -> bool:
        """Once its habits are known, there is no need to wait until it is idle."""
        reader = self._reader
        if self._habits.is_learning and self._turns < self._players:
            return False
        is_whole = reader.has_turn and reader.last_mark == self._habits.last_mark
        return is_whole and reader.player_text != self._mover

    def _seems_to_wait(self) -> bool:
        habits = self._habits
        if self._told_answer is not None:
            return True
        if self._reader.has_turn:
            return bool(habits.prompt) and not habits.is_learning and self._is_at_the_prompt()
        if not habits.questions:
            return False
        key = _key(self._question())
        return bool(key) and key in habits.questions

    def _is_at_the_prompt(self) -> bool:
        return _key(self._question()) == _key(self._habits.prompt)

    def _asks_for_a_move(self) -> bool:
        """The prompt of the move just made is among this turn's lines, so this is a second one."""
        prompt = _key(self._habits.prompt)
        if not prompt or not self._turns:
            return False
        printed = _key(" ".join(self._all_lines()))
        return printed.endswith(prompt) and printed.count(prompt) > 1

    def _question(self) -> str:
        line = _last_line_with_a_word([*self._recent_lines, self._unread])
        if self._turns and self._habits.prompt:  # nothing echoes our move to end the prompt's line
            return line.removeprefix(self._habits.prompt).strip() or line
        return line


def _last_line_with_a_word(lines: Sequence[str]) -> str:
    return without_terminal_codes(next(filter(_key, reversed(lines)), "")).strip()


@lru_cache(1024)
def _key(line: str) -> str:
    """What stays the same when a question is asked again: not its numbers, nor its colours."""
    words = _WORD.findall(normalized(without_terminal_codes(line)))
    return " ".join(word for word in words if word not in ENGLISH)

"""A program in any language, asked one line at a time."""

import errno
import os
import shlex
import struct
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from tortues.classroom.check.limits import CASE_SECONDS, START_SECONDS, Limits
from tortues.classroom.messages import marking
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import printable, quoted
from tortues.verify.questions import (
    ANSWER_SIZE,
    DEAL,
    DRAW,
    LAST,
    MOVE,
    Accident,
    Answers,
    Missing,
    Questions,
    State,
    as_bytes,
    as_numbers,
)

_ANSWER = b"= "  # any other line is the program's own business
_REPEATS = 200  # of one request, to see whether its answer varies

Check = Callable[[int, list[int]], bool]
"""Whether some numbers have the form of the answer to the n-th request."""


def _line(function: str, numbers: Sequence[int]) -> bytes:
    return function.encode() + b" %d" * len(numbers) % tuple(numbers) + b"\n"


def request_lines(questions: Questions) -> Iterator[bytes]:
    boards = struct.iter_unpack("10b", questions.boards)
    for board, arguments in zip(boards, struct.iter_unpack("6b", questions.arguments), strict=True):
        given = {MOVE: 2, LAST: 0}.get(questions.function, 1 + arguments[0])
        yield _line(questions.function, board + arguments[:given])


def _piles_in(numbers: list[int], count: int) -> list[list[int]] | None:
    """So many lists, each after its size, if that is all there is."""
    piles = []
    while numbers and 0 <= numbers[0] < len(numbers):
        piles.append(numbers[1 : 1 + numbers[0]])
        numbers = numbers[1 + numbers[0] :]
    return piles if len(piles) == count and not numbers else None


class Command:
    def __init__(self, command: str, stop: threading.Event) -> None:
        self.text, self.stop = command, stop
        self.start_seconds = START_SECONDS
        self._samples: dict[str, bytes] = {}  # a request whose answer should vary, by function
        try:
            self.command = command if os.name == "nt" else shlex.split(command)
        except ValueError as error:
            raise self._cannot_run(str(error)) from None
        if not command.strip():
            raise self._cannot_run(marking.EMPTY_COMMAND)

    def _cannot_run(self, cause: object) -> TortuesError:
        return TortuesError(marking.CANNOT_RUN(command=printable(self.text), cause=cause))

    def __call__(self, questions: Questions) -> Answers:
        if questions.function in (DEAL, DRAW):
            return self._play(questions)
        size, lines = ANSWER_SIZE[questions.function], list(request_lines(questions))
        answers, accident = self._ask(lines, lambda _, numbers: len(numbers) == size)
        return as_bytes([number for answer in answers for number in answer]), accident

    def _play(self, questions: Questions) -> Answers:
        """The program may hold back its answers, so all the games go on a turn at a time."""
        games: list[list[tuple[int, ...]]] = []
        for call in struct.iter_unpack("4b2x", questions.arguments):
            if call[0]:
                games.append([])
            games[-1].append(call)
        hand, states, accident = games[0][0][3], [list[State]() for _ in games], None
        for turn in range(max(map(len, games))):
            playing = [n for n, game in enumerate(games) if len(states[n]) == turn < len(game)]
            if not playing:
                break
            if turn:
                answers, mishap = self._draws(
                    [(states[n][-1], games[n][turn][1], games[n][turn][2]) for n in playing], hand
                )
            else:
                answers, mishap = self._deals([game[0][0] for game in games], hand)
            for n, state in zip(playing, answers, strict=False):
                states[n].append(state)
            if mishap:  # the games before it still go on, since answers are given in order
                accident = mishap
                del games[playing[len(answers)] + 1 :], states[playing[len(answers)] + 1 :]
        return b"".join(state.written() for game in states for state in game), accident

    def _deals(self, tables: list[int], hand: int) -> tuple[list[State], Accident | None]:
        lines = [_line(DEAL, [players]) for players in tables]
        self._samples[DEAL] = lines[0]
        answers, accident = self._ask(
            lines, lambda n, numbers: bool(_piles_in(numbers[10 + tables[n] * (1 + hand) :], 1))
        )
        states = []
        for players, answer in zip(tables, answers, strict=False):
            data, first, end = as_bytes(answer), 10 + players, 10 + players * (1 + hand)
            hands = [data[n : n + hand] for n in range(first, end, hand)]
            states.append(State(data[:10], data[10:first], hands, data[end + 1 :], b""))
        return states, accident

    def _draws(
        self, turns: list[tuple[State, int, int]], hand: int
    ) -> tuple[list[State], Accident | None]:
        def line(state: State, seat: int, place: int) -> bytes:
            pile, discards = as_numbers(state.pile), as_numbers(state.discards)
            held = as_numbers(state.hands[seat])
            return _line(DRAW, [place, *held, len(pile), *pile, len(discards), *discards])

        lines = [line(*turn) for turn in turns]
        self._samples.setdefault(DRAW, lines[0])
        answers, accident = self._ask(lines, lambda _, numbers: bool(_piles_in(numbers[hand:], 2)))
        states = []
        for (state, seat, _), answer in zip(turns, answers, strict=False):
            pile, discards = map(as_bytes, _piles_in(answer[hand:], 2) or ())
            hands = [*state.hands[:seat], as_bytes(answer[:hand]), *state.hands[seat + 1 :]]
            states.append(state._replace(hands=hands, pile=pile, discards=discards))
        return states, accident

    def follows_the_clock(self) -> bool:
        def answers(line: bytes) -> set[str]:
            return set(map(str, self._run([line] * _REPEATS, lambda *_: True)[0]))

        steady = {line: seen for line in self._samples.values() if len(seen := answers(line)) < 4}
        for _ in range(3 if steady else 0):
            time.sleep(1)
            if any(answers(line) - seen for line, seen in steady.items()):
                return True
        return False

    def _ask(self, lines: list[bytes], check: Check) -> tuple[list[list[int]], Accident | None]:
        answers, accident = self._run(lines, check)
        done = len(answers)
        if accident and accident.costly and accident.proves_a_fault and done + 1 < len(lines):
            # Its answers may be held in a buffer. Only that case alone shows whether it hangs.
            _, alone = self._run([lines[done]], lambda *_: True)
            accident = alone or Accident(marking.UNFLUSHED, costly=True, proves_a_fault=False)
        return answers, accident

    def _run(self, lines: list[bytes], check: Check) -> tuple[list[list[int]], Accident | None]:
        answers: list[list[int]] = []
        nonsense: list[bytes] = []

        def listen(output: IO[bytes]) -> bool:
            for line in iter(lambda: output.readline(2**14), b""):
                if line.startswith(_ANSWER):
                    try:
                        numbers = list(map(int, line.split()[1:]))
                    except ValueError:
                        numbers = []
                    if not (numbers and check(len(answers), numbers)):
                        nonsense.append(line.strip())
                        return True
                    answers.append(numbers)
                    if len(answers) == len(lines):
                        return True
            return False

        limits = Limits(answers.__len__, self.stop, start_seconds=self.start_seconds)
        with tempfile.TemporaryFile() as requests:
            requests.writelines(lines)
            requests.seek(0)
            try:
                accident = limits.run(self.command, listen=listen, stdin=requests)
            except OSError as error:
                if error.errno not in (errno.ENOENT, errno.EACCES, errno.ENOEXEC, errno.ENOTDIR):
                    raise
                raise self._cannot_run(files.cause_of(error)) from None
        # Now that its start-up time is known, a hang in a first case need not take so long.
        if answers or accident.costly:
            self.start_seconds = min(START_SECONDS, CASE_SECONDS + 4 * limits.ready_after)

        if nonsense == [_ANSWER + b"missing"] and not answers:
            raise Missing
        if nonsense:
            accident = Accident(marking.BAD_LINE(line=quoted(files.decoded(nonsense[0]))))
        elif not answers:
            accident = accident._replace(cause=marking.NO_ANSWER(cause=accident.cause))
        return answers, None if len(answers) == len(lines) else accident

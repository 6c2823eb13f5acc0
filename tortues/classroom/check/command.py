"""A program in any language, which is started with ``--command`` and speaks in lines."""

import errno
import os
import shlex
import struct
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

from tortues.classroom.check.limits import CASE_SECONDS, START_SECONDS, Limits
from tortues.classroom.messages import marking
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import printable, quoted
from tortues.verify.functions.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    DEAL,
    DRAW,
    MOVE,
    WINNER,
    Accident,
    Answers,
    FunctionMissing,
    GameCall,
    GameState,
    Program,
    Questions,
    as_bytes,
    as_numbers,
    unpack_calls,
)

# The text of a ``--command``: its words, and the error if it cannot be started.


_CANNOT_START = (errno.ENOENT, errno.EACCES, errno.ENOEXEC, errno.ENOTDIR)


def split_command(command_line: str) -> list[str] | str:
    """What to give to `subprocess.Popen`. On Windows, that is the text itself."""
    if not command_line.strip():
        raise _cannot_run(command_line, marking.EMPTY_COMMAND)
    try:
        return command_line if os.name == "nt" else shlex.split(command_line)
    except ValueError as error:
        raise _cannot_run(command_line, str(error)) from None


@contextmanager
def explaining_failure_to_start(command_line: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _CANNOT_START:
            raise
        raise _cannot_run(command_line, files.cause_of(error)) from None


def _cannot_run(command_line: str, cause: object) -> TortuesError:
    return TortuesError(marking.CANNOT_RUN(command=printable(command_line), cause=cause))


# Running the command.


_MAX_LINE_BYTES = 2**14

# To see whether a program seeds its generator with the clock:
_REPEATS = 200  # of one request
_FEW_ANSWERS = 4  # a fair program gives at least so many different answers to them
_SECONDS_TO_WATCH = 3

T = TypeVar("T")
Parser = Callable[[int, list[int]], T | None]
"""Takes a request's index and the numbers of its answer. Returns None for a wrong form."""


class _AnswerReader(Generic[T]):
    """Collects the answers in a program's output, up to the first that has a wrong form."""

    def __init__(self, expected: int, parse: Parser[T]) -> None:
        self._expected = expected
        self._parse = parse
        self.answers: list[T] = []
        self.bad_line: bytes | None = None

    def read(self, output: IO[bytes]) -> bool:
        """Returns True when nothing more is needed, and False if the output ends first."""
        while line := output.readline(_MAX_LINE_BYTES):
            if not line.startswith(ANSWER_PREFIX):
                continue
            numbers = numbers_in(line)
            answer = self._parse(len(self.answers), numbers) if numbers else None
            if answer is None:
                self.bad_line = line.strip()
                return True
            self.answers.append(answer)
            if len(self.answers) == self._expected:
                return True
        return False


class _Game:
    """One game's calls, a deal and then draws, and the state after each call made so far."""

    def __init__(self, deal: GameCall) -> None:
        self.calls = [deal]
        self.states: list[GameState] = []

    def next_request(self) -> bytes:
        call = self.calls[len(self.states)]
        if call.is_deal:
            return deal_request(call)
        return draw_request(self.states[-1], call)

    def next_state(self, answer: list[int]) -> GameState | None:
        call = self.calls[len(self.states)]
        if call.is_deal:
            return read_deal(call, answer)
        return read_draw(self.states[-1], call, answer)


class Command(Program):
    """The command is started again for each batch of requests, which it reads from a file."""

    def __init__(self, command_line: str, stop: threading.Event) -> None:
        self._command_line = command_line
        self._stop = stop
        self._start_seconds = START_SECONDS
        self._sample_requests: dict[str, bytes] = {}  # one for DEAL, and one for DRAW
        self._command = split_command(command_line)

    def answer(self, questions: Questions) -> Answers:
        if questions.function in (DEAL, DRAW):
            return self._play_games(unpack_calls(questions))
        size = ANSWER_SIZE[questions.function]

        def parse(index: int, numbers: list[int]) -> list[int] | None:
            return numbers if len(numbers) == size else None

        answers, accident = self._ask(list(board_requests(questions)), parse)
        return Answers(as_bytes([number for answer in answers for number in answer]), accident)

    def _play_games(self, calls: Sequence[GameCall]) -> Answers:
        """Each draw depends on the answer before it, which a program that does not flush gives
        only when it ends. So each run of the program plays one turn of all the games."""
        games: list[_Game] = []
        for call in calls:
            if call.is_deal:
                games.append(_Game(call))
            else:
                games[-1].calls.append(call)

        accident = None
        playing = list(games)
        while playing:
            answered, new_accident = self._play_one_turn(playing)
            if new_accident:
                # The answers must end at the accident, so only the games before it go on.
                accident = new_accident
                del games[games.index(playing[answered]) + 1 :]
            playing = [game for game in playing[:answered] if len(game.states) < len(game.calls)]
        return Answers(b"".join(state.pack() for game in games for state in game.states), accident)

    def _play_one_turn(self, games: Sequence[_Game]) -> tuple[int, Accident | None]:
        """Returns how many of the games were answered, and the accident in the next one."""
        requests = [game.next_request() for game in games]
        self._sample_requests.setdefault(DRAW if games[0].states else DEAL, requests[0])
        states, accident = self._ask(requests, lambda n, numbers: games[n].next_state(numbers))
        for game, state in zip(games, states, strict=False):
            game.states.append(state)
        return len(states), accident

    def is_seeded_by_clock(self) -> bool:
        """True if a request always gets the same few answers, but others a second later."""
        first_answers = {}
        for request in self._sample_requests.values():
            answers = self._different_answers(request)
            if len(answers) < _FEW_ANSWERS:
                first_answers[request] = answers
        if not first_answers:
            return False
        for _ in range(_SECONDS_TO_WATCH):
            time.sleep(1)
            for request, answers in first_answers.items():
                if self._different_answers(request) - answers:
                    return True
        return False

    def _different_answers(self, request: bytes) -> set[tuple[int, ...]]:
        answers, _ = self._run([request] * _REPEATS, _any_numbers)
        return set(answers)

    def _ask(self, requests: list[bytes], parse: Parser[T]) -> tuple[list[T], Accident | None]:
        """Like `_run`, but makes sure that an endless loop is blamed on the right case."""
        answers, accident = self._run(requests, parse)
        unanswered = requests[len(answers) :]
        if accident and accident.is_slow and accident.breaks_a_rule and len(unanswered) > 1:
            # It may have gone further, with answers still in its buffer. Try that case alone.
            _, accident = self._run(unanswered[:1], _any_numbers)
            if accident is None:
                accident = Accident(marking.UNFLUSHED, is_slow=True, breaks_a_rule=False)
        return answers, accident

    def _run(self, requests: list[bytes], parse: Parser[T]) -> tuple[list[T], Accident | None]:
        """Start the program once. There is an accident unless every request is answered."""
        reader = _AnswerReader(len(requests), parse)
        answers = reader.answers
        limits = Limits(lambda: len(answers), self._stop, start_seconds=self._start_seconds)
        with tempfile.TemporaryFile() as input_file:
            input_file.writelines(requests)
            input_file.seek(0)
            with explaining_failure_to_start(self._command_line):
                accident = limits.run(self._command, read_output=reader.read, stdin=input_file)
        # Now that its start-up time is known, an endless loop in a first case can be seen sooner.
        if answers or accident.is_slow:
            self._start_seconds = min(START_SECONDS, CASE_SECONDS + 4 * limits.seconds_to_start)

        if len(answers) == len(requests):
            return answers, None
        if reader.bad_line == MISSING_ANSWER and not answers:
            raise FunctionMissing
        if reader.bad_line is not None:
            return answers, Accident(marking.BAD_LINE(line=quoted(files.decoded(reader.bad_line))))
        if not answers:
            return answers, accident._replace(cause=marking.NO_ANSWER(cause=accident.cause))
        return answers, accident


def _any_numbers(index: int, numbers: list[int]) -> tuple[int, ...]:
    """A `Parser` that accepts every answer."""
    return tuple(numbers)


# The lines that a ``--command`` reads and writes: one request, or one answer, to a line.
#
#     move_turtle 1 1 1 1 1 0 1 2 3 4 3 2
#     = 1 1 1 3 3 0 1 2 0 1
#
# The manual's page on the checker lists them all. `command` runs the program.


ANSWER_PREFIX = b"= "  # any other line of output is ignored
MISSING_ANSWER = b"= missing"


def _request(function: str, numbers: Sequence[int]) -> bytes:
    template = function.encode() + b" %d" * len(numbers) + b"\n"
    return template % tuple(numbers)


def board_requests(questions: Questions) -> Iterator[bytes]:
    function = questions.function
    boards = struct.iter_unpack(f"{BOARD_SIZE}b", questions.boards)
    all_arguments = struct.iter_unpack(f"{ARGUMENTS_SIZE}b", questions.arguments)
    for board, arguments in zip(boards, all_arguments, strict=True):
        if function == MOVE:
            yield _request(function, board + arguments[:2])  # the turtle and its steps
        elif function == WINNER:
            players = arguments[0]
            yield _request(function, board + arguments[: 1 + players])
        else:
            yield _request(function, board)


def deal_request(deal: GameCall) -> bytes:
    return _request(DEAL, [deal.players])


def draw_request(state: GameState, draw: GameCall) -> bytes:
    hand = as_numbers(state.hands[draw.seat])
    pile = as_numbers(state.pile)
    discards = as_numbers(state.discards)
    return _request(DRAW, [draw.place, *hand, len(pile), *pile, len(discards), *discards])


def numbers_in(answer_line: bytes) -> list[int] | None:
    """None if the line has no numbers after its prefix, or has anything else."""
    try:
        return list(map(int, answer_line.removeprefix(ANSWER_PREFIX).split())) or None
    except ValueError:
        return None


def read_deal(deal: GameCall, answer: list[int]) -> GameState | None:
    """The game that was dealt, or None if the answer does not have the right form."""
    hands_start = BOARD_SIZE + deal.players
    hands_end = hands_start + deal.players * deal.hand_size
    piles = _read_piles(answer[hands_end:])
    if piles is None or len(piles) != 1:
        return None
    data = as_bytes(answer[:hands_end])
    starts = range(hands_start, hands_end, deal.hand_size)
    return GameState(
        board=data[:BOARD_SIZE],
        owned=data[BOARD_SIZE:hands_start],
        hands=[data[start : start + deal.hand_size] for start in starts],
        pile=piles[0],
        discards=b"",
    )


def read_draw(before: GameState, draw: GameCall, answer: list[int]) -> GameState | None:
    """The game after a draw, or None if the answer does not have the right form."""
    piles = _read_piles(answer[draw.hand_size :])
    if piles is None or len(piles) != 2:
        return None
    pile, discards = piles
    hands = list(before.hands)
    hands[draw.seat] = as_bytes(answer[: draw.hand_size])
    return GameState(before.board, before.owned, hands, pile, discards)


def _read_piles(numbers: list[int]) -> list[bytes] | None:
    """Piles that each start with their size: ``2 7 7 0`` is two cards, and then an empty pile."""
    piles = []
    while numbers:
        size, *numbers = numbers
        if not 0 <= size <= len(numbers):
            return None
        piles.append(as_bytes(numbers[:size]))
        numbers = numbers[size:]
    return piles

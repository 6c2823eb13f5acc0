"""A program in any language, which is started with ``--command`` and speaks `line_protocol`."""

import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO, Generic, TypeVar

from tortues.classroom.check.command_line import explaining_failure_to_start, split_command
from tortues.classroom.check.functions import line_protocol
from tortues.classroom.check.limits import CASE_SECONDS, START_SECONDS, Limits
from tortues.classroom.messages import marking
from tortues.common import files
from tortues.common.messages import quoted
from tortues.verify.functions.questions import (
    ANSWER_SIZE,
    DEAL,
    DRAW,
    Accident,
    Answers,
    FunctionMissing,
    GameCall,
    GameState,
    Program,
    Questions,
    as_bytes,
    unpack_calls,
)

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
            if not line.startswith(line_protocol.ANSWER_PREFIX):
                continue
            numbers = line_protocol.numbers_in(line)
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
            return line_protocol.deal_request(call)
        return line_protocol.draw_request(self.states[-1], call)

    def next_state(self, answer: list[int]) -> GameState | None:
        call = self.calls[len(self.states)]
        if call.is_deal:
            return line_protocol.read_deal(call, answer)
        return line_protocol.read_draw(self.states[-1], call, answer)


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

        answers, accident = self._ask(list(line_protocol.board_requests(questions)), parse)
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
        if reader.bad_line == line_protocol.MISSING_ANSWER and not answers:
            raise FunctionMissing
        if reader.bad_line is not None:
            return answers, Accident(marking.BAD_LINE(line=quoted(files.decoded(reader.bad_line))))
        if not answers:
            return answers, accident._replace(cause=marking.NO_ANSWER(cause=accident.cause))
        return answers, accident


def _any_numbers(index: int, numbers: list[int]) -> tuple[int, ...]:
    """A `Parser` that accepts every answer."""
    return tuple(numbers)

"""Whether a program was written for a track of another length (R1).

Its answers near the finish would break most of the rules, for that one cause. So before the cases,
each function is asked where it takes the finish to be.
"""

from collections.abc import Collection
from contextlib import suppress
from struct import iter_unpack
from typing import NamedTuple

from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.shapes import places_of
from tortues.race.values.options import ALLOWED
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import START, Rules
from tortues.verify.questions import ANSWER_SIZE, MOVE, WINNER, Missing, Program, Questions
from tortues.verify.report import Example, Numbers, Verdict

_LONGEST = ALLOWED["squares"][-1]
_ARGUMENTS = {MOVE: (0, 2, 0, 0, 0, 0), WINNER: (2, 0, 1, 0, 0, 0)}  # green+2; green and yellow
_RESTS_ON = {MOVE: "R13", WINNER: "R14"}


class Measure(NamedTuple):
    verdict: Verdict
    """R1's. It has no cases if the functions disagree, or neither shows the right finish."""
    sound_before: int | None = None
    """If R1 is broken, the first square on which the two tracks differ."""


def measure_track(program: Program, rule_set: Rules, skipped: Collection[str]) -> Measure:
    found: dict[str, tuple[int | None, dict[int, Numbers]]] = {}
    for function, rule in _RESTS_ON.items():
        if rule in rules_in_force(rule_set) and rule not in skipped:
            with suppress(Missing):
                found[function] = _finish_of(program, function, rule_set)
    finishes = {finish for finish, _ in found.values()}
    asked = sum(len(answers) for _, answers in found.values())
    if finishes - {None} == {rule_set.squares}:  # one that shows no finish breaks its own rule
        return Measure(Verdict(right=asked))
    if len(finishes) != 1 or (finish := finishes.pop()) is None:
        return Measure(Verdict())

    function, square = next(iter(found)), min(finish, rule_set.squares)
    if function == MOVE:
        expected = _green_on(min(square + 1, rule_set.squares), rule_set)
    else:
        expected = (0 if square == rule_set.squares else -1,)
    board, got = _board(function, square, rule_set), found[function][1][square]
    example = Example(function, board, _ARGUMENTS[function], expected, got, None)
    failures = sum(s >= square for _, answers in found.values() for s in answers)
    return Measure(Verdict(asked - failures, failures, example), square)


def _finish_of(
    program: Program, function: str, rule_set: Rules
) -> tuple[int | None, dict[int, Numbers]]:
    """The square where green is stopped, or wins, and the answers on the way there."""
    answers: dict[int, Numbers] = {}
    # Only a program that has run past the real finish is asked about squares beyond it.
    for squares in range(3, rule_set.squares + 1), range(rule_set.squares + 1, _LONGEST + 1):
        boards = b"".join(bytes(_board(function, square, rule_set)) for square in squares)
        arguments = bytes(_ARGUMENTS[function]) * len(squares)
        replies, accident = (
            program(Questions(function, len(squares), boards, arguments))
            if squares
            else (b"", None)
        )
        for square, answer in zip(
            squares, iter_unpack(f"{ANSWER_SIZE[function]}b", replies), strict=False
        ):
            answers[square] = answer
            stops, is_running = (square, square + 1) if function == MOVE else (0, -1)
            if answer[0] != is_running:
                return square if answer[0] == stops else None, answers
        if accident:
            break
    return None, answers


def _board(function: str, square: int, rule_set: Rules) -> Numbers:
    """The board that asks whether this square is the finish."""
    return _green_on(square - 1 if function == MOVE else square, rule_set)


def _green_on(square: int, rule_set: Rules) -> Numbers:
    long = Rules(rule_set, squares=_LONGEST)
    return places_of(reference.track_of([square, *[START] * 4], COLORS, long), long)

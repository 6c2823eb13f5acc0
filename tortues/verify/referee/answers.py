"""The search for the answers to a program's own questions.

Each new question is answered with Enter. If whole games do not follow, the last question that was
met gets its next answer; when it has had all three, so does the one before it.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy

from tortues.common.messages import Text, joined, quoted
from tortues.common.remark import Remark
from tortues.verify.messages import checking, refereeing
from tortues.verify.referee.console_game import Answer, Habits
from tortues.verify.referee.game_record import GameRecord

MAX_TRIES = 40
_QUESTIONS_LISTED = 8

Probe = Callable[[Habits], Sequence[GameRecord]]
"""Plays a few games, in which the habits learn. It plays none once it has run out of time."""


def find_answers(probe: Probe) -> tuple[Habits, Sequence[GameRecord]]:
    """The first habits with which whole games are played, or else the best; and those games."""
    habits = Habits()
    tries: list[tuple[Habits, Sequence[GameRecord]]] = []
    while len(tries) < MAX_TRIES and (records := probe(habits)):
        tries.append((deepcopy(habits), records))
        if all(map(_is_whole, records)) or not _try_next_answer(habits.answers):
            break
    habits, records = max(tries, key=lambda each: _progress(each[1]))
    habits.is_learning = False
    habits.answers_are_proven = any(record.has_named_winners for record in records)
    return habits, records


def _is_whole(record: GameRecord) -> bool:
    return record.has_named_winners and record.has_the_right_seats


def _progress(records: Sequence[GameRecord]) -> tuple[int, ...]:
    return (
        sum(map(_is_whole, records)),
        sum(record.has_named_winners for record in records),
        sum(record.has_the_right_seats for record in records),
        sum(record.moves_taken > 0 for record in records),
        sum(record.first_display is not None for record in records),
    )


def _try_next_answer(answers: dict[str, Answer]) -> bool:
    """Returns False if all have been tried."""
    order = list(Answer)
    while answers:
        question, answer = answers.popitem()
        if answer is not order[-1]:
            answers[question] = order[order.index(answer) + 1]
            return True
    return False


def remark_on_answers(habits: Habits) -> Remark:
    names: dict[Answer, Text | str] = {
        Answer.ENTER: refereeing.ENTER,
        Answer.PLAYERS: refereeing.THE_NUMBER_OF_PLAYERS,
        Answer.ONE: Answer.ONE.value,
    }
    pairs = [
        refereeing.ANSWER(question=quoted(habits.questions[key]), answer=names[answer])
        for key, answer in habits.answers.items()
    ]
    listing = joined(pairs[:_QUESTIONS_LISTED], checking.SEMICOLON)
    return Remark(refereeing.QUESTIONS_ANSWERED, listing, is_routine=True)

"""The search for the answers to a program's own questions.

Each new question is answered with Enter. If whole games do not follow, the last question that was
met gets its next answer; when it has had them all, so does the one before it.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy

from tortues.common.messages import Text, joined, quoted
from tortues.common.remark import Remark
from tortues.verify import messages
from tortues.verify.referee.console_game import ENTER, Habits, Question, Varying
from tortues.verify.referee.faults import Symptom
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.game_record import GameRecord

MAX_TRIES = 40
_QUESTIONS_LISTED = 8
_NAMES: dict[str | Varying, Text] = {
    ENTER: messages.ENTER,
    Varying.PLAYERS: messages.THE_NUMBER_OF_PLAYERS,
    Varying.NEW_EACH_TIME: messages.A_NEW_NUMBER,
}

Probe = Callable[[Habits], Sequence[GameRecord]]
"""Plays a few games, in which the habits learn. It plays none once it has run out of time."""


def find_answers(probe: Probe) -> tuple[Habits, Sequence[GameRecord]]:
    """The first habits with which whole games are played, or else the best; and those games."""
    habits = Habits()
    tries: list[tuple[Habits, Sequence[GameRecord]]] = []
    while len(tries) < MAX_TRIES and (records := probe(habits)):
        tries.append((deepcopy(habits), records))
        if all(map(_is_whole, records)) or not _try_next_answer(habits.questions):
            break
    habits, records = max(tries, key=lambda each: _progress(each[1]))
    habits.is_learning = False
    return habits, records


def _is_whole(record: GameRecord) -> bool:
    return record.has_named_winners and record.has_the_right_seats


def _progress(records: Sequence[GameRecord]) -> tuple[int, ...]:
    return (
        sum(map(_is_whole, records)),
        sum(record.has_the_right_seats for record in records),
        sum(record.has_named_winners for record in records),
        sum(record.moves_taken > 0 for record in records),
        sum(record.first_display is not None for record in records),
    )


def _try_next_answer(questions: dict[str, Question]) -> bool:
    """Returns False if all have been tried."""
    while questions:
        key, question = questions.popitem()
        if len(question.answers) > 1:
            questions[key] = Question(
                question.text, question.answers[1:], question.is_before_the_game
            )
            return True
    return False


def doubtful_guess(habits: Habits, findings: Findings) -> Text | None:
    """If the referee's own answers may explain the faults, why that leaves no mark."""
    guesses = [each for each in habits.questions.values() if each.answers[0] != ENTER]
    before_the_game = [each for each in guesses if each.is_before_the_game]
    has_wrong_seats = any(record.has_symptom(Symptom.WRONG_PLAYER) for record in findings.records)
    if before_the_game and has_wrong_seats:
        return messages.SEATS_MAY_BE_OURS(question=quoted(before_the_game[-1].text))
    during_the_game = [each for each in habits.questions.values() if not each.is_before_the_game]
    if during_the_game and findings.plays_other_cards():
        return messages.CARDS_MAY_BE_OURS(question=quoted(during_the_game[0].text))
    return None


def remark_on_answers(habits: Habits) -> Remark:
    pairs = []
    for question in habits.questions.values():
        answer = question.answers[0]
        name = _NAMES.get(answer, answer)
        pairs.append(messages.ANSWER(question=quoted(question.text), answer=name))
    listing = joined(pairs[:_QUESTIONS_LISTED], messages.SEMICOLON)
    return Remark(messages.QUESTIONS_ANSWERED, listing, is_routine=True)

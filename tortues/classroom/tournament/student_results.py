"""A tournament's result by student: the names to show, the spreadsheet and the feedback pages."""

from collections.abc import Iterator
from typing import NamedTuple

from tortues.arena import messages as arena_messages
from tortues.classroom.messages import bot_files, marking
from tortues.classroom.moodle.class_files import ClassResults, Row
from tortues.classroom.submissions.submission import Author, Submission
from tortues.classroom.tournament.entrants import Entrants
from tortues.classroom.tournament.standings import Standing, Tournament
from tortues.common.messages import Text, number, percent, printable, translate

_HEADINGS = [
    *bot_files.COLUMNS.values(),
    bot_files.RANK,
    bot_files.STUDENT,
    marking.NUMBER,
    marking.REMARK,
]


class Ranked(NamedTuple):
    rank: int  # from 1; entrants with equal wins and forfeits share a rank
    standing: Standing
    submission: Submission | None


class StudentResults:
    def __init__(self, result: Tournament, entrants: Entrants) -> None:
        self._result = result
        self._submissions = entrants.submissions
        owners = {
            entrants.names[bot]: each for each, bots in self._submissions.items() for bot in bots
        }
        scores = [(row.wins, row.forfeits) for row in result.standings]
        self.ranking = [
            Ranked(1 + scores.index((row.wins, row.forfeits)), row, owners.get(row.name))
            for row in result.standings
        ]

    def shown_name(self, name: str) -> str:
        """What a teacher calls an entrant: the student, and the file too if there are several."""
        submission = next(row.submission for row in self.ranking if row.standing.name == name)
        if submission is None or not submission.is_in_a_class:
            return printable(name)
        title = submission.author.title
        if len(self._submissions[submission]) == 1:
            return printable(title)
        _folder, _, file = name.rpartition(f"{submission.path.name}/")
        return printable(f"{title}: {file}")

    def for_files(self, language: str) -> ClassResults:
        rows = [_row(ranked) for ranked in self.ranking]
        rows += [
            _row_without_score(each, each.problem.text)
            for each in self._submissions
            if each.problem
        ]
        by_author = {submission.author: submission for submission in self._submissions}

        def page_of(author: Author) -> str:
            lines = self._page_lines(by_author[author])
            return "".join(f"{translate(line, language)}\n" for line in lines)

        row_of = {author: self._single_row(submission) for author, submission in by_author.items()}
        return ClassResults(_HEADINGS, rows, row_of, page_of)

    def _ranks_of(self, submission: Submission) -> list[Ranked]:
        return [ranked for ranked in self.ranking if ranked.submission is submission]

    def _single_row(self, submission: Submission) -> Row:
        if submission.problem:
            return _row_without_score(submission, submission.problem.text)
        ranks = self._ranks_of(submission)
        if len(ranks) > 1:  # only the teacher can say which one counts
            numbers = ", ".join(str(ranked.rank) for ranked in ranks)
            return _row_without_score(submission, bot_files.SEVERAL_BOTS(ranks=numbers))
        return _row(ranks[0])

    def _page_lines(self, submission: Submission) -> Iterator[Text | str]:
        """The page names no other student, so it has no command that repeats a game."""
        yield printable(submission.author.title)
        if submission.problem:
            yield ""
            yield bot_files.DID_NOT_PLAY(cause=submission.problem.text)
        for rank, standing, _ in self._ranks_of(submission):
            name = printable(standing.name)
            yield ""
            yield bot_files.OWN_RANK(name=name, rank=rank, entrants=len(self.ranking))
            yield bot_files.OWN_SCORE(
                rate=percent(standing.rate),
                interval=arena_messages.FROM_TO(
                    low=percent(standing.low), high=percent(standing.high)
                ),
                games=number(standing.games),
                forfeits=number(standing.forfeits),
            )
            for failure in self._result.failures:
                if failure.name == standing.name:
                    yield bot_files.FIRST_FORFEIT(name=name, cause=failure.message)
                    if failure.dropped:
                        yield bot_files.WAS_DROPPED


def _row(ranked: Ranked) -> Row:
    scores = [getattr(ranked.standing, field) for field in bot_files.COLUMNS]
    return [*scores, ranked.rank, *_student_cells(ranked.submission), ""]


def _row_without_score(submission: Submission, remark: Text) -> Row:
    """Its numbers are empty, since a 0 would be taken for a mark."""
    scores = [submission.path.name if field == "name" else "" for field in bot_files.COLUMNS]
    no_rank = ""
    return [*scores, no_rank, *_student_cells(submission), remark]


def _student_cells(submission: Submission | None) -> Row:
    if submission is None or not submission.is_in_a_class:
        return ["", ""]
    author = submission.author
    return [author.name, "" if author.number is None else author.number]

"""A tournament's result by student: the names to show, the spreadsheet and the feedback pages."""

from collections.abc import Iterator
from typing import NamedTuple

from tortues.classroom.bots.finder import HandIn
from tortues.classroom.messages import marking
from tortues.classroom.moodle.class_files import ClassResults, Row
from tortues.classroom.submissions.download_names import Author
from tortues.classroom.tournament.entrants import Entrants
from tortues.classroom.tournament.standings import Standing, Tournament
from tortues.common.messages import Text, number, percent, printable, results, translate

_HEADINGS = [
    *results.COLUMNS.values(),
    results.RANK,
    results.STUDENT,
    marking.NUMBER,
    marking.REMARK,
]


class Ranked(NamedTuple):
    rank: int  # from 1; entrants with equal wins and forfeits share a rank
    standing: Standing
    hand_in: HandIn | None


class StudentResults:
    def __init__(self, result: Tournament, entrants: Entrants) -> None:
        self._result = result
        self._hand_ins = entrants.hand_ins
        owners = {name: work for work in self._hand_ins for name in entrants.names_in(work)}
        scores = [(row.wins, row.forfeits) for row in result.standings]
        self.ranking = [
            Ranked(1 + scores.index((row.wins, row.forfeits)), row, owners.get(row.name))
            for row in result.standings
        ]

    def shown_name(self, name: str) -> str:
        """What a teacher calls an entrant: the student, and the file too if there are several."""
        hand_in = next(row.hand_in for row in self.ranking if row.standing.name == name)
        if hand_in is None or not hand_in.is_in_a_class:
            return printable(name)
        title = hand_in.author.title
        if len(hand_in.bots) == 1:
            return printable(title)
        _folder, _, file = name.rpartition(f"{hand_in.entry_name}/")
        return printable(f"{title}: {file}")

    def for_files(self, language: str) -> ClassResults:
        rows = [_row(ranked) for ranked in self.ranking]
        rows += [_row_without_score(work, work.problem) for work in self._hand_ins if work.problem]
        by_author = {hand_in.author: hand_in for hand_in in self._hand_ins}

        def page_of(author: Author) -> str:
            lines = self._page_lines(by_author[author])
            return "".join(f"{translate(line, language)}\n" for line in lines)

        row_of = {author: self._single_row(hand_in) for author, hand_in in by_author.items()}
        return ClassResults(_HEADINGS, rows, row_of, page_of)

    def _ranks_of(self, hand_in: HandIn) -> list[Ranked]:
        return [ranked for ranked in self.ranking if ranked.hand_in is hand_in]

    def _single_row(self, hand_in: HandIn) -> Row:
        if hand_in.problem:
            return _row_without_score(hand_in, hand_in.problem)
        ranks = self._ranks_of(hand_in)
        if len(ranks) > 1:  # only the teacher can say which one counts
            numbers = ", ".join(str(ranked.rank) for ranked in ranks)
            return _row_without_score(hand_in, results.SEVERAL_BOTS(ranks=numbers))
        return _row(ranks[0])

    def _page_lines(self, hand_in: HandIn) -> Iterator[Text | str]:
        """The page names no other student, so it has no command that repeats a game."""
        yield printable(hand_in.author.title)
        if hand_in.problem:
            yield ""
            yield results.DID_NOT_PLAY(cause=hand_in.problem)
        for rank, standing, _ in self._ranks_of(hand_in):
            name = printable(standing.name)
            yield ""
            yield results.OWN_RANK(name=name, rank=rank, entrants=len(self.ranking))
            yield results.OWN_SCORE(
                rate=percent(standing.rate),
                interval=results.FROM_TO(low=percent(standing.low), high=percent(standing.high)),
                games=number(standing.games),
                forfeits=number(standing.forfeits),
            )
            for failure in self._result.failures:
                if failure.name == standing.name:
                    yield results.FIRST_FORFEIT(name=name, cause=failure.message)
                    if failure.dropped:
                        yield results.WAS_DROPPED


def _row(ranked: Ranked) -> Row:
    scores = [getattr(ranked.standing, field) for field in results.COLUMNS]
    return [*scores, ranked.rank, *_student_cells(ranked.hand_in), ""]


def _row_without_score(hand_in: HandIn, remark: Text) -> Row:
    """Its numbers are empty, since a 0 would be taken for a mark."""
    scores = [hand_in.entry_name if field == "name" else "" for field in results.COLUMNS]
    no_rank = ""
    return [*scores, no_rank, *_student_cells(hand_in), remark]


def _student_cells(hand_in: HandIn | None) -> Row:
    if hand_in is None or not hand_in.is_in_a_class:
        return ["", ""]
    author = hand_in.author
    return [author.name, "" if author.number is None else author.number]

"""``--review``: prints the moves that cost most, after a race."""

from collections.abc import Sequence
from typing import Any

from tortues.cli import messages
from tortues.cli.screen import Screen
from tortues.cli.seats import Seat
from tortues.cli.tables import table
from tortues.common.errors import TortuesError
from tortues.common.game import Game
from tortues.common.messages import listed, percent, problems, shortened
from tortues.race.display.pictures import track_lines
from tortues.race.game import Race
from tortues.race.review import MAX_TURNS, Mistake, require_review, review
from tortues.race.values.pieces import name_of
from tortues.race.values.rules import as_rules

_OPTION = "--review"
_LONGEST_NAME = 14  # so that the table fits in 80 columns


def reviewable_start(start: Game[Any]) -> Race:
    """A copy of a game before its first move. Raise TortuesError if it cannot be reviewed."""
    if not isinstance(start, Race):
        raise TortuesError(problems.FOR_THE_RACE(what=_OPTION))
    require_review(start.rules, _OPTION)
    return start.copy()


def show_review(start: Race, game: Game[Any], seats: Sequence[Seat], screen: Screen) -> None:
    """Review the humans' moves, or everybody's if no human played."""
    if not game.over:  # the best moves would reveal cards that are still in the hands
        screen.problem(messages.NOT_OVER)
        return
    reviewed = [seat for seat in seats if seat.human] or seats
    moves = [turn.move for turn in game.history]
    screen.heading(messages.TITLE)
    mistakes = review(start, moves, [seat.number - 1 for seat in reviewed])

    if mistakes:
        screen.say(messages.INTRODUCTION)
        rows = [_row(mistake, seats[mistake.seat], screen) for mistake in mistakes]
        screen.show(table("><<><>", [messages.HEADINGS, *rows], screen.language))
    for mistake in sorted(mistakes):
        screen.say()
        screen.say(
            messages.BEFORE_TURN(turn=mistake.turn, turtle=name_of(start.turtles[mistake.seat]))
        )
        screen.show(track_lines(mistake.board.squares, as_rules(start.rules), screen.language))
    listed_seats = {mistake.seat for mistake in mistakes}
    others = [seat.name for seat in reviewed if seat.number - 1 not in listed_seats]
    if others:
        screen.say(messages.NO_MISTAKE(players=listed(others)))
    if len(moves) > MAX_TURNS:
        screen.say(messages.ONLY_LAST_TURNS(turns=MAX_TURNS))


def _row(mistake: Mistake, seat: Seat, screen: Screen) -> list[object]:
    return [
        mistake.turn,
        shortened(screen.translate(seat.name), _LONGEST_NAME),
        name_of(mistake.played),
        percent(mistake.played_chance, decimals=0),
        name_of(mistake.best),
        percent(mistake.best_chance, decimals=0),
    ]

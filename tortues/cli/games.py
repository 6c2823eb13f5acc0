"""The commands about one game: ``race``, ``islands``, ``replay`` and ``rules``."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tortues.arena.catalog import game_named, settings_of
from tortues.arena.playing import MAX_TURNS, is_running
from tortues.arena.records import keep_earlier_game, read_record, save
from tortues.cli import messages
from tortues.cli.arguments import command_line, locale_language
from tortues.cli.screen import Quit, Screen
from tortues.cli.seats import DEFAULT_SEATS, Seat, named_seats, playing_seats, saved_seats
from tortues.cli.session import Session
from tortues.cli.tables import table
from tortues.common import files
from tortues.common.errors import TortuesError, checked_seconds
from tortues.common.game import Game
from tortues.common.messages import (
    Text,
    listed,
    narration,
    normalized,
    percent,
    problems,
    shortened,
)
from tortues.common.rng import checked_seed
from tortues.race.analysis import MAX_REVIEWED_TURNS, Mistake, require_review, review
from tortues.race.game import Race
from tortues.race.pictures import track_lines
from tortues.race.values.pieces import name_of
from tortues.race.values.rules import as_rules

# The commands that show one game: ``race``, ``islands`` and ``replay``.


# Seconds between turns
_TERMINAL_DELAY = 1.0
_LONGEST_DELAY = 3600


def play(options: Namespace, screen: Screen) -> int:
    """Play a new game."""
    given = options.seats or DEFAULT_SEATS
    settings = game_named(options.name).settings(len(given), options.rules, options.engine)
    seats = playing_seats(given, settings)
    game = settings.new_game(checked_seed(options.seed))
    to_review = reviewable_start(game) if options.review else None
    path = None if options.save is None else files.as_path(options.save)
    secret = any(seat.human for seat in seats) and not options.open
    session = _session(game, seats, options, screen, secret, path)
    if path is not None and (note := keep_earlier_game(path, game, given)):
        screen.message(note)
    session.save(game)
    if settings.lacks_c:
        screen.message(messages.SLOW_ENGINE)
    session.narrator.opening()
    _play_to_the_end(session, options)
    if to_review is not None:
        show_review(to_review, game, seats, screen)
    return 0


def replay(options: Namespace, screen: Screen) -> int:
    """Show a saved game. With ``--resume``, go on to play the rest of it."""
    if not options.file and options.resume:  # in "--resume FILE", argparse takes FILE for a seat
        options.file = [options.resume.pop(0)]
    if len(options.file) != 1:
        raise TortuesError(messages.ONE_FILE)
    path = files.as_path(options.file[0])
    game, start, saved = read_record(path)
    to_review = reviewable_start(start) if options.review else None
    resuming = options.resume is not None and is_running(game, MAX_TURNS)
    if resuming:
        seats = _resumed_seats(game, options.resume, saved)
    else:
        seats = named_seats(saved or [""] * game.players)
    # Whoever played an unfinished game, a human may take a seat in it later.
    bots_finish_it = resuming and not any(seat.human for seat in seats)
    secret = not game.over and not bots_finish_it
    session = _session(start, seats, options, screen, secret, path)
    if resuming:
        session.save(game)  # not session.game, which has no moves yet

    session.narrator.opening()
    session.replay(game.history, 0 if resuming else session.delay)
    if resuming:
        _play_to_the_end(session, options)
    elif is_running(game, MAX_TURNS):
        advice = how_to_resume(path, seats, options, screen.language)
        screen.write("\n" + screen.translate(advice) + "\n")
    else:
        session.end()
    if to_review is not None:
        show_review(to_review, session.game, seats, screen)
    return 0


def _resumed_seats(game: Game[Any], given: list[str], saved: list[str] | None) -> list[Seat]:
    """The seats given after ``--resume``, or else those in the file."""
    if not given:
        return saved_seats(saved or ["random"] * game.players, settings_of(game))
    if len(given) != game.players:
        raise TortuesError(messages.SEAT_COUNT(players=game.players, seats=len(given)))
    return playing_seats(given, settings_of(game))


def _session(
    game: Game[Any],
    seats: Sequence[Seat],
    options: Namespace,
    screen: Screen,
    secret: bool,
    path: Path | None,
) -> Session:
    if options.delay is None:
        delay = _TERMINAL_DELAY if screen.terminal else 0
    else:
        delay = checked_seconds(options.delay, "--delay", 0, _LONGEST_DELAY)
    return Session(
        game, seats, screen, with_odds=options.odds, delay=delay, secret=secret, path=path
    )


def _play_to_the_end(session: Session, options: Namespace) -> None:
    """Play the game. If it is interrupted, tell the user how to resume it."""
    screen = session.screen
    try:
        session.play()
    except (KeyboardInterrupt, TortuesError) as cause:
        path = session.path
        if isinstance(cause, Quit) and path is None and screen.interactive:
            path = offer_to_save(session)
        if path and not session.game.over:
            screen.message(how_to_resume(path, session.seats, options, screen.language))
        raise
    session.end()


# Leaving a game before its end: the offer to save it, and the command that resumes it.


_YES = ("", "y", "yes", "o", "oui")
_NO = ("n", "no", "non")


def offer_to_save(session: Session) -> Path | None:
    """Ask whether to save the game, and where. Return the new file, or None if it is not saved."""
    with suppress(TortuesError):  # the input has ended
        if _wants_to_save(session.screen):
            return _save_to_new_file(session)
    return None


def _wants_to_save(screen: Screen) -> bool:
    while True:
        answer = normalized(screen.ask(messages.OFFER_TO_SAVE))
        if answer in _YES or answer in _NO:
            return answer in _YES


def _save_to_new_file(session: Session) -> Path:
    """Ask for a name until the game is saved. No file is ever overwritten."""
    suggestion = _unused_name(session.game_type.name)
    while True:
        answer = session.screen.ask(messages.FILE_NAME(name=suggestion)) or suggestion
        try:
            path = files.as_path(os.path.expanduser(answer))  # no shell has expanded the "~"
            if os.path.lexists(path):
                raise files.cannot_write(path, problems.FILE_EXISTS)
            save(session.game, path, seats=[seat.given for seat in session.seats])
        except TortuesError as error:
            session.screen.refuse(error)
        else:
            return path


def _unused_name(stem: str) -> str:
    """Such as "race.json", or "race-2.json" if that exists."""
    name = f"{stem}.json"
    number = 1
    while os.path.lexists(name):
        number += 1
        name = f"{stem}-{number}.json"
    return name


def how_to_resume(path: Path, seats: Sequence[Seat], options: Namespace, language: str) -> Text:
    """A message that ends with the command to go on with the game, with the same options."""
    file = str(path)
    if file.startswith("-"):  # it would be read as an option
        file = os.path.join(os.curdir, file)
    arguments = ["replay", file, "--resume"]
    # A saved game never runs code, so a bot's file must be named again.
    if any(seat.given and not seat.built_in for seat in seats):
        arguments += [seat.given for seat in seats]
    if options.odds:
        arguments.append("--odds")
    if options.review:
        arguments.append("--review")
    if options.delay is not None:
        arguments += ["--delay", f"{options.delay:g}"]
    if language != locale_language():
        arguments += ["--lang", language]
    return messages.UNFINISHED(command=command_line(*arguments))


# ``--review``: prints the moves that cost most, after a race.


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

    # The boards come first, so that the table and the winner stay on the screen.
    for mistake in sorted(mistakes):
        screen.say(
            messages.BEFORE_TURN(turn=mistake.turn, turtle=name_of(start.turtles[mistake.seat]))
        )
        screen.show(track_lines(mistake.board.squares, as_rules(start.rules), screen.language))
        screen.say()
    if mistakes:
        screen.say(messages.INTRODUCTION)
        rows = [_row(mistake, seats[mistake.seat], screen) for mistake in mistakes]
        screen.show(table("><<><>", [messages.HEADINGS, *rows], screen.language))
    listed_seats = {mistake.seat for mistake in mistakes}
    others = [seat.name for seat in reviewed if seat.number - 1 not in listed_seats]
    if others:
        screen.say(messages.NO_MISTAKE(players=listed(others)))
    if len(moves) > MAX_REVIEWED_TURNS:
        screen.say(messages.ONLY_LAST_TURNS(turns=MAX_REVIEWED_TURNS))
    screen.say(
        narration.WON_BY(players=listed(seats[seat].title for seat in game.winners)), "strong"
    )


def _row(mistake: Mistake, seat: Seat, screen: Screen) -> list[object]:
    return [
        mistake.turn,
        shortened(screen.translate(seat.name), _LONGEST_NAME),
        name_of(mistake.played),
        percent(mistake.played_chance, decimals=0),
        name_of(mistake.best),
        percent(mistake.best_chance, decimals=0),
    ]


# The ``rules`` command, which prints the rules of a game for a teacher to hand out.


def rules(options: Namespace, screen: Screen) -> int:
    name = options.named_game or options.game
    screen.write(game_named(name).handout(options.rules, screen.language))
    return 0

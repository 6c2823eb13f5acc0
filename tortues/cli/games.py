"""The commands that show one game: ``race``, ``islands`` and ``replay``."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tortues.arena.catalog import game_named, settings_of
from tortues.arena.playing import MAX_TURNS, is_running
from tortues.arena.records import keep_earlier_game, read_record
from tortues.cli import messages
from tortues.cli.quitting import how_to_resume, offer_to_save
from tortues.cli.reviews import reviewable_start, show_review
from tortues.cli.screen import Quit, Screen
from tortues.cli.seats import DEFAULT_SEATS, Seat, named_seats, playing_seats, saved_seats
from tortues.cli.session import Session
from tortues.common import files
from tortues.common.errors import TortuesError, checked_seconds
from tortues.common.game import Game
from tortues.common.rng import checked_seed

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

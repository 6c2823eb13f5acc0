"""Leaving a game before its end: the offer to save it, and the command that resumes it."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tortues.arena.records import save
from tortues.cli import messages
from tortues.cli.arguments import command_line, locale_language
from tortues.cli.screen import Screen
from tortues.cli.seats import Seat
from tortues.cli.session import Session
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, normalized, problems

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

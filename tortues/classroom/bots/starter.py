"""``tortues tournament --starter``: a simple working bot, for a student to improve."""

from pathlib import Path
from typing import Any

from tortues.arena.external_bots import BOT_SUFFIXES
from tortues.classroom import compiling
from tortues.classroom.bots.c_view import takes_c_bots
from tortues.classroom.messages import bot_files, starters
from tortues.common import files
from tortues.common.game_type import GameSettings
from tortues.common.messages import translate

_HEADER = Path(compiling.__file__).with_name("include") / "tortues_bot.h"
_RACE_BOT_IN_C = """
#include <stdlib.h>

#include "tortues_bot.h"

int choose(const tortues_view *view) {
    for (int i = 0; i < view->move_count; i++) {
        int forward = view->moves[i].card % 3 != 2;
        if (forward && view->moves[i].turtle == view->turtle)
            return i;
    }
    return rand() % view->move_count;
}
"""
_RACE_BOT_IN_PYTHON = """

def choose(view, rng):
    for move in view.legal_moves():
        forward = move.card.steps > 0
        if forward and view.board.turtle_moved(move) == view.turtle:
            return move
    return rng.choice(view.legal_moves())
"""
_RANDOM_BOT_IN_PYTHON = """

def choose(view, rng):
    return rng.choice(view.legal_moves())
"""


def write_starter_bot(path: Path, settings: GameSettings[Any], command: str, language: str) -> None:
    """Write a new bot in the language of the file's suffix. Its comment shows `command`."""
    suffix = path.suffix.lower()
    if suffix not in BOT_SUFFIXES:
        raise files.cannot_write(path, bot_files.NOT_A_BOTS_FILE)
    is_race = takes_c_bots(settings)
    race_strategy, *instructions = translate(starters.FIRST_BOT, language).splitlines()
    instructions.append(f"    {command}")

    if suffix == ".c":
        if not is_race:
            raise files.cannot_write(path, bot_files.C_IS_FOR_RACES)
        header = path.with_name(_HEADER.name)
        if not header.exists() and not path.exists():  # first, since it blocks no second try
            files.write_new(header, _HEADER.read_text(encoding="utf-8"))
        files.write_new(path, _comment("//", [race_strategy, *instructions]) + _RACE_BOT_IN_C)
    elif is_race:
        files.write_new(path, _comment("#", [race_strategy, *instructions]) + _RACE_BOT_IN_PYTHON)
    else:
        files.write_new(path, _comment("#", instructions) + _RANDOM_BOT_IN_PYTHON)


def _comment(marker: str, lines: list[str]) -> str:
    return "".join(f"{marker} {line}\n" for line in lines)

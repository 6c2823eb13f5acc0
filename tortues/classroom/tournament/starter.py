"""A working first bot, for a student to improve."""

from pathlib import Path
from typing import Any

from tortues.classroom import compiling
from tortues.classroom.messages import bot_files, starters
from tortues.classroom.tournament.c_view import takes_c_bots
from tortues.common import files
from tortues.common.game_type import GameSettings
from tortues.common.messages import translate

_HEADER = Path(compiling.__file__).with_name("include") / "tortues_bot.h"
_IN_C = """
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
_IN_PYTHON = """

def choose(view, rng):
    for move in view.legal_moves():
        forward = move.card.steps > 0
        if forward and view.board.turtle_moved(move) == view.turtle:
            return move
    return rng.choice(view.legal_moves())
"""
_FOR_ANY_GAME = """

def choose(view, rng):
    return rng.choice(view.legal_moves())
"""


def write_starter_bot(path: Path, settings: GameSettings[Any], command: str, language: str) -> None:
    if path.suffix.lower() not in (".c", ".py"):
        raise files.cannot_write(path, bot_files.NOT_A_BOTS_FILE)
    in_c = path.suffix.lower() == ".c"
    if in_c and not takes_c_bots(settings):
        raise files.cannot_write(path, bot_files.C_IS_FOR_RACES)
    lines = [*translate(starters.FIRST_BOT, language).splitlines(), f"    {command}"]
    code = _IN_C if in_c else _IN_PYTHON
    if not takes_c_bots(settings):
        lines, code = lines[1:], _FOR_ANY_GAME
    files.write_new(path, "".join(f"{'//' if in_c else '#'} {line}\n" for line in lines) + code)
    if in_c and not path.with_name(_HEADER.name).exists():
        files.write_new(path.with_name(_HEADER.name), _HEADER.read_text(encoding="utf-8"))

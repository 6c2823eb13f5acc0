"""Runs a student's whole Python program, for ``tortues check --play``::

    python play_host.py SEED PLAYERS PROGRAM

PROGRAM is a `Script`, as a JSON array.
It is started for every game, so it imports nothing of tortues.
"""

import importlib.util
import json
import os
import pkgutil  # noqa: F401 (runpy needs it, and must not get a student's module instead)
import random
import re
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from typing import NamedTuple

ERROR_PREFIX = "tortues: exception: "
LOAD_ERROR_PREFIX = "tortues: cannot load: "

_CONSOLE_COMMAND = re.compile(r"\W*(cls|clear|pause|sleep|timeout|color|chcp)\b")


class Script(NamedTuple):
    script: str
    project: str  # the folder that paths in messages start from
    import_folders: list[str]
    package: tuple[str, str, str] | None  # as in `imports.Package`
    uses_numpy: bool


def do_nothing(*arguments: object, **options: object) -> int:
    return 0


def disable_pauses_and_console() -> None:
    """Make sleeping and clearing the screen do nothing, for the rest of this process."""
    vars(time)["sleep"] = do_nothing
    vars(os)["system"] = do_nothing
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    success = subprocess.CompletedProcess[str]("", 0)
    vars(subprocess)["run"] = _ignoring_console_commands(subprocess.run, result=success)
    vars(subprocess)["call"] = _ignoring_console_commands(subprocess.call, result=0)


def _ignoring_console_commands(run: Callable[..., object], result: object) -> Callable[..., object]:
    """Like `run`, but a command such as ``cls`` or ``pause`` only returns `result`."""

    def run_or_ignore(args: object, *more: object, **options: object) -> object:
        if _CONSOLE_COMMAND.match(str(args)):
            return result
        return run(args, *more, **options)

    return run_or_ignore


def _vary_with_the_game(seed: int, uses_numpy: bool) -> None:
    """Each game has its own time and random numbers, and they are the same in every check."""
    random.seed(seed)
    if uses_numpy:
        with suppress(ImportError):  # the program's own import will report it
            importlib.import_module("numpy.random").seed(seed % 2**32)
    now = 1_000_000_000.0 + seed

    def leaping_time() -> float:  # so that a loop that waits ends at once
        nonlocal now
        now += 1
        return now

    vars(time)["time"] = leaping_time


def _location(error: BaseException, project: str) -> str:
    """The innermost line in the student's files, such as ``"game.py:12: "``."""
    places = []
    traceback = error.__traceback__
    while traceback:
        places.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    for file, line in reversed(places):
        if file.startswith(project):
            return f"{os.path.relpath(file, project)}:{line}: "
    return ""


def _forget_hidden_modules(folders: list[str]) -> None:
    """Let a student's random.py be imported, although this file has imported Python's."""
    entries = {entry.removesuffix(".py") for folder in folders for entry in os.listdir(folder)}
    hidden = set()
    for name in entries & sys.modules.keys() - {"__main__"}:
        if BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name):
            continue
        spec = PathFinder.find_spec(name, folders)
        if spec and spec.origin:
            hidden.add(name)
    for name in list(sys.modules):
        if name.partition(".")[0] in hidden:
            del sys.modules[name]


def _run_in_package(folder: str, name: str, module: str) -> None:
    """Like ``python -m module``, even if `name` is not the name of the package's `folder`."""
    spec: ModuleSpec | None = ModuleSpec(name, loader=None)
    init = os.path.join(folder, "__init__.py")
    if os.path.isfile(init):
        spec = importlib.util.spec_from_file_location(name, init)
    assert spec
    spec.submodule_search_locations = [folder]
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    assert spec.loader
    spec.loader.exec_module(package)
    runpy.run_module(module, run_name="__main__", alter_sys=True)


def main() -> None:
    seed, players, fields = sys.argv[1:]
    program = Script(*json.loads(fields))
    sys.argv[:] = [program.script, players]
    del sys.path[0]  # this file's folder
    _vary_with_the_game(int(seed), program.uses_numpy)
    disable_pauses_and_console()
    _forget_hidden_modules(program.import_folders)
    sys.path[:0] = program.import_folders
    try:
        if program.package:
            sys.path.append(os.path.dirname(program.script))  # for a helper's plain imports
            _run_in_package(*program.package)
        else:
            runpy.run_path(program.script, run_name="__main__")
    except Exception as error:
        prefix = LOAD_ERROR_PREFIX if isinstance(error, SyntaxError | ImportError) else ERROR_PREFIX
        message = error.msg if isinstance(error, SyntaxError) else error
        cause = type(error).__name__
        if str(message):
            cause += f": {message}"
        sys.exit(f"\n{prefix}{_location(error, program.project)}{cause}")


if __name__ == "__main__":
    main()

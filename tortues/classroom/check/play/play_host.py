"""Runs a student's whole Python program, for ``tortues check --play``::

    python play_host.py PLAYERS PROGRAM

PROGRAM is a `Script`, as a JSON array. The game's seed is in the environment.
It is started for every game, so it imports nothing of tortues.
"""

import importlib.util
import io
import itertools
import json
import os
import pkgutil  # noqa: F401 (runpy needs it, and must not get a student's module instead)
import random
import re
import runpy
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from typing import Any, NamedTuple

ERROR_PREFIX = "tortues: exception: "
LOAD_ERROR_PREFIX = "tortues: cannot load: "

_CONSOLE_COMMAND = re.compile(r"\W*(cls|clear|pause|sleep|timeout|color|chcp)\b")


class Script(NamedTuple):
    script: str
    project: str  # the folder that paths in messages start from
    import_folders: list[str]
    package: tuple[str, str, str] | None  # as in `imports.Package`
    packages: list[str]  # those that it imports


def do_nothing(*arguments: object, **options: object) -> int:
    return 0


def disable_pauses_and_console(uses_subprocess: bool = True) -> None:
    """Make sleeping and clearing the screen do nothing, for the rest of this process."""
    vars(time)["sleep"] = do_nothing
    vars(os)["system"] = do_nothing
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    if not uses_subprocess:  # importing it would be an eighth of a game's time
        return
    import subprocess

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


def _fix_generators(seed: int, seeds_itself: bool, uses_numpy: bool) -> None:
    """Make every usual generator depend on the game's seed, unless the program `seeds_itself`."""
    seeds = itertools.count(seed)
    replacements: dict[str, int] = {}

    def in_place_of(given: object) -> object:
        if given is None:
            return next(seeds)
        return given if seeds_itself else replacements.setdefault(repr(given), next(seeds))

    random.seed(seed)
    if not seeds_itself:
        vars(random)["seed"] = do_nothing
    vars(os)["urandom"] = vars(random)["_urandom"] = random.Random(f"urandom {seed}").randbytes
    real_seed: Callable[..., None] = random.Random.seed
    random.Random.seed = lambda self, a=None, version=2: real_seed(self, in_place_of(a))  # type: ignore[method-assign]
    if uses_numpy:
        with suppress(ImportError):  # the program's own import will report it
            generators = vars(importlib.import_module("numpy.random"))
            generators["seed"](seed)
            if not seeds_itself:
                generators["seed"] = do_nothing
            real_rng = generators["default_rng"]
            generators["default_rng"] = lambda seed=None: real_rng(in_place_of(seed))


def _fix_clock(seed: int) -> None:
    now = 1_000_000_000.0 + seed

    def leaping_time() -> float:  # so that a loop that waits ends at once
        nonlocal now
        now += 1
        return now

    vars(time)["time"] = leaping_time


class _FlushingInput(io.FileIO):
    """The standard input. As at a terminal, all that was printed is shown before a read waits."""

    def readinto(self, buffer: Any) -> int | None:
        sys.stdout.flush()
        return super().readinto(buffer)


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
    players, fields = sys.argv[1:]
    seed = int(os.environ["TORTUES_GAME_SEED"])
    program = Script(*json.loads(fields))
    sys.argv[:] = [program.script, players]
    del sys.path[0]  # this file's folder
    _fix_generators(seed, "TORTUES_OWN_SEED" in os.environ, "numpy" in program.packages)
    _fix_clock(seed)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_FlushingInput(0, closefd=False)), "utf-8")
    disable_pauses_and_console("subprocess" in program.packages)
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

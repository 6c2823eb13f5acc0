"""Runs a student's whole Python program, for ``tortues check --play``::

    python play_host.py PLAYERS PROGRAM

PROGRAM is the arguments of `run`, as a Python tuple. The game's seed is in the environment.
It is started for every game, so it imports little, and nothing of tortues: `json`, `re` and
`typing` alone would double the time of a game.
"""

from __future__ import annotations

import importlib
import io
import itertools
import os
import random
import sys
import time
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ERROR_PREFIX = "tortues: exception: "
LOAD_ERROR_PREFIX = "tortues: cannot load: "

_CONSOLE_COMMAND = r"\W*(cls|clear|pause|sleep|timeout|color|chcp)\b"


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
    import re

    def run_or_ignore(args: object, *more: object, **options: object) -> object:
        if re.match(_CONSOLE_COMMAND, str(args)):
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
    if uses_numpy and PathFinder.find_spec("numpy"):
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


def _run_script(path: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, vars(main))


def _package_runner(folder: str, name: str, module: str) -> Callable[[str], None]:
    """Like ``python -m module``, even if `name` is not the name of the package's `folder`."""
    import runpy
    from importlib.util import module_from_spec, spec_from_file_location

    def run_module(path: str) -> None:
        sys.path.append(os.path.dirname(path))  # for a helper's plain imports
        spec: ModuleSpec | None = ModuleSpec(name, loader=None)
        init = os.path.join(folder, "__init__.py")
        if os.path.isfile(init):
            spec = spec_from_file_location(name, init)
        assert spec
        spec.submodule_search_locations = [folder]
        package = sys.modules[name] = module_from_spec(spec)
        assert spec.loader
        spec.loader.exec_module(package)
        runpy.run_module(module, run_name="__main__", alter_sys=True)

    return run_module


def run(
    script: str,
    project: str,
    import_folders: list[str],
    package: tuple[str, str, str] | None,
    imported: list[str],
) -> None:
    """Paths in messages start from `project`. `package` is as in `imports.Package`."""
    seed = int(os.environ["TORTUES_GAME_SEED"])
    sys.argv[:] = [script, sys.argv[1]]
    del sys.path[0]  # this file's folder
    _fix_generators(seed, "TORTUES_OWN_SEED" in os.environ, "numpy" in imported)
    _fix_clock(seed)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_FlushingInput(0, closefd=False)), "utf-8")
    disable_pauses_and_console("subprocess" in imported)
    start = _package_runner(*package) if package else _run_script
    _forget_hidden_modules(import_folders)
    sys.path[:0] = import_folders
    try:
        start(script)
    except Exception as error:
        prefix = LOAD_ERROR_PREFIX if isinstance(error, SyntaxError | ImportError) else ERROR_PREFIX
        message = error.msg if isinstance(error, SyntaxError) else error
        cause = type(error).__name__
        if str(message):
            cause += f": {message}"
        sys.exit(f"\n{prefix}{_location(error, project)}{cause}")


if __name__ == "__main__":
    run(*eval(sys.argv[2]))  # which the checker wrote

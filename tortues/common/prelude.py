"""What comes before a student's Python runs: fixed generators, no pauses, and its own modules.

Every way to run such code uses this. As a script, it starts one game of ``tortues check --play``::

    python prelude.py PLAYERS PROGRAM

PROGRAM is the arguments of `run`, as a Python tuple. The game's seed is in the environment.
So this file imports little, and nothing of tortues: `json`, `re` and `typing` alone would double
the time of a game.
"""

from __future__ import annotations

import importlib
import io
import itertools
import os
import random
import sys
import time
from functools import partial
from importlib.machinery import (
    BuiltinImporter,
    FrozenImporter,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Set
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


class FixedGenerators:
    """Makes every usual generator depend on `seed` alone, until the end of any ``with`` block.

    The program's own seeds are ignored, unless it `seeds_itself`. A deal that calls
    ``random.seed(int(time.time()))`` is fair in real play, but would give many equal deals here.
    NumPy's generators are fixed only if `numpy.random` is already imported.

    :param loaded: the global variables of code that may have run ``from random import seed``.
    """

    def __init__(
        self, seed: int, *, seeds_itself: bool = False, loaded: Iterable[dict[str, Any]] = ()
    ) -> None:
        self._undo: list[Callable[[], None]] = []
        self._undo.append(partial(random.setstate, random.getstate()))
        seeds = itertools.count(seed)

        def in_place_of(given: Any) -> Any:
            return given if seeds_itself and given is not None else next(seeds)

        set_seed: Callable[..., None] = random.Random.seed
        random.setstate(random.Random(seed).getstate())
        random_bytes = random.Random(f"urandom {seed}").randbytes
        self._replace(os, "urandom", random_bytes)
        self._replace(random, "_urandom", random_bytes)
        self._replace(
            random.Random, "seed", lambda rng, a=None, version=2: set_seed(rng, in_place_of(a))
        )
        if not seeds_itself:
            seed_function = random.seed
            for names in [vars(random), *loaded]:
                for name in [name for name in list(names) if names[name] is seed_function]:
                    self._undo.append(partial(names.__setitem__, name, seed_function))
                    names[name] = do_nothing
        if numpy := sys.modules.get("numpy.random"):
            numpy.set_state(numpy.RandomState(seed).get_state())
            new_generator = numpy.default_rng
            self._replace(numpy, "default_rng", lambda seed=None: new_generator(in_place_of(seed)))
            if not seeds_itself:
                self._replace(numpy, "seed", do_nothing)

    def _replace(self, owner: object, name: str, value: object) -> None:
        self._undo.append(partial(setattr, owner, name, getattr(owner, name)))
        setattr(owner, name, value)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        for undo in reversed(self._undo):
            undo()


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


def names_it_may_hide(folders: Iterable[str]) -> set[str]:
    """The modules that are already imported, and that have a namesake in a student's folders.

    Python finds a part of the interpreter, such as `time`, before it looks in any folder.
    """
    entries = [entry for folder in filter(os.path.isdir, folders) for entry in os.listdir(folder)]
    names = {entry.removesuffix(".py") for entry in entries} & sys.modules.keys() - {"__main__"}
    return {
        name
        for name in names
        if not BuiltinImporter.find_spec(name) and not FrozenImporter.find_spec(name)
    }


def take_modules(top_level_names: Set[str]) -> dict[str, ModuleType]:
    """Remove these modules and their submodules from ``sys.modules``, and return them."""
    if sys.modules.keys().isdisjoint(
        top_level_names
    ):  # usual, and this runs for a bot's every move
        return {}
    names = [name for name in list(sys.modules) if name.partition(".")[0] in top_level_names]
    return {name: sys.modules.pop(name) for name in names}


def package_spec(name: str, folder: str) -> ModuleSpec:
    """A folder as the package `name`, even if that is not the folder's name."""
    spec = ModuleSpec(name, loader=None)
    init = os.path.join(folder, "__init__.py")
    if os.path.isfile(init):
        spec = ModuleSpec(name, SourceFileLoader(name, init), origin=init)
        spec.has_location = True
    spec.submodule_search_locations = [folder]
    return spec


def _run_script(path: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, vars(main))


def _package_runner(folder: str, name: str, module: str) -> Callable[[str], None]:
    """Like ``python -m module``. It imports now what a student's file might later hide."""
    import runpy
    from importlib.util import module_from_spec

    def run_module(path: str) -> None:
        sys.path.append(os.path.dirname(path))  # for a helper's plain imports
        spec = package_spec(name, folder)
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
    """Paths in messages start from `project`. `package` is as in `python_source.Package`."""
    seed = int(os.environ["TORTUES_GAME_SEED"])
    sys.argv[:] = [script, sys.argv[1]]
    del sys.path[0]  # this file's folder
    if "numpy" in imported and PathFinder.find_spec("numpy"):
        importlib.import_module("numpy.random")
    FixedGenerators(seed, seeds_itself="TORTUES_OWN_SEED" in os.environ)
    _fix_clock(seed)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_FlushingInput(0, closefd=False)), "utf-8")
    disable_pauses_and_console("subprocess" in imported)
    start = _package_runner(*package) if package else _run_script
    specs = (
        PathFinder.find_spec(name, import_folders) for name in names_it_may_hide(import_folders)
    )
    take_modules({spec.name for spec in specs if spec and spec.origin})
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

"""Loads a student's Python file as a module in the current process.

    student = StudentModule("/class/ana/bot.py", source, ["/class/ana"])
    with student:
        student.load().choose(view, rng)

Two students may both have a helper named utils.py, and a helper may be named random.py. So a
student's modules are in ``sys.modules`` only inside the ``with`` block, which must surround every
call to their code. Any other module of the same name is out of it for that time.
"""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from tortues.classroom.submissions.python_source import (
    INPUT_REQUESTED_NAME,
    compile_module,
    compile_statements,
    is_installed,
    package_of,
)
from tortues.common.messages import Text
from tortues.common.prelude import names_it_may_hide, package_spec, take_modules
from tortues.common.tracebacks import STUDENT_MODULE_MARK, InputRequested, describe_exception

_MODULE_NAME = "tortues_student"  # not "__main__", so that a script's main block does not run

_cached_package_of = lru_cache(64)(package_of)  # a bot is loaded again for each game


class SkippedStatement(NamedTuple):
    """A top-level statement that failed, and that a forgiving module went past."""

    file: str
    names: set[str]
    """The names that it might have defined. They include "*" after ``from x import *``."""
    cause: Text


class StudentModule:
    """The module of a student's file, with the helper modules that it imports from `folders`.

    As when Python runs a script, a helper hides an installed module of the same name, unless
    `may_hide` is false for the helper's path.

    A `forgiving` module is for a script that was not written to be imported. Its top-level
    statements run one by one. One that reads the keyboard, exits, or fails to import is skipped,
    so that the functions after it are still defined. After one such statement, any other that
    fails is skipped too.
    """

    def __init__(
        self,
        path: str,
        source: bytes,
        folders: Sequence[str],
        *,
        forgiving: bool = False,
        may_hide: Callable[[str], bool] = lambda path: True,
    ) -> None:
        self.skipped: list[SkippedStatement] = []
        self._path = path
        self._source = source
        self._forgiving = forgiving
        self._may_hide = may_hide
        self._package = _cached_package_of(Path(path), source)
        self.folders = list(folders)
        """The folders that Python would have at the start of ``sys.path``."""
        if self._package:
            import_folders = self._package.import_folders([Path(folder) for folder in folders])
            self.folders = [str(folder) for folder in import_folders]
        self._all_folders = [*self.folders, *folders]
        self._own_names = set(self._names_to_hide())  # top-level names; imports add to them
        self._own_modules: dict[str, ModuleType] = {}
        self._hidden_modules: dict[str, ModuleType] = {}
        self._script = ModuleType(_MODULE_NAME)
        self._changed_start_method = False

    def __enter__(self) -> None:
        self._changed_start_method = _fork_by_default()
        self._hidden_modules = take_modules(self._own_names)
        sys.modules[_MODULE_NAME] = self._script  # pickle and dataclasses look for it there
        sys.modules.update(self._own_modules)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        self._own_modules = take_modules(self._own_names)
        sys.modules.update(self._hidden_modules)
        if self._changed_start_method:
            sys.modules["multiprocessing"].set_start_method(None, force=True)

    def load(self) -> ModuleType:
        """Run the file, as a module of its package if it needs one."""
        if self._package:
            return import_module(self._package.module)
        self._execute(self._script, self._path, self._source)
        return self._script

    def _names_to_hide(self) -> Iterator[str]:
        """The modules that are already imported, and that the student has a file for."""
        names = names_it_may_hide(self.folders)
        if self._package and self._package.name in sys.modules:
            names.add(self._package.name)
        for name in names:
            spec = self._top_level_spec(name)
            if spec and not self._is_shared(sys.modules[name], spec):
                yield name

    def _is_shared(self, module: ModuleType, spec: ModuleSpec) -> bool:
        """Whether a module that is already imported is the one that the student's code means."""
        if self._package and spec.name == self._package.name and not self._forgiving:
            return False  # the file itself is in it, and must run afresh
        loaded = getattr(module, "__spec__", None)
        return loaded is not None and _real_paths(loaded) == _real_paths(spec)

    def _top_level_spec(self, name: str) -> ModuleSpec | None:
        if self._package and name == self._package.name:
            return package_spec(name, str(self._package.folder))
        spec = PathFinder.find_spec(name, self.folders)
        if spec and spec.origin and self._may_hide(spec.origin):
            return spec
        spec = PathFinder.find_spec(name, self._all_folders)  # such as a folder with no __init__.py
        return spec if spec and not is_installed(name) else None

    def _execute(self, module: ModuleType, path: str, source: bytes) -> None:
        """Run `source`, the content of the file `path`, in the namespace of `module`."""
        module.__file__ = path
        namespace = vars(module)
        if not self._forgiving:
            exec(compile_module(path, source), namespace)
            return
        namespace[INPUT_REQUESTED_NAME] = InputRequested
        for statement in compile_statements(path, source):
            try:
                exec(statement, namespace)
            except (Exception, SystemExit, InputRequested) as error:
                # Once a statement has been skipped, any later error may be a result of that.
                if not self.skipped and not _is_forgivable(error):
                    raise
                cause = describe_exception(error, path)
                self.skipped.append(SkippedStatement(path, _names_in(statement), cause))

    # The import system calls the next three methods, because this object is in sys.meta_path.

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if path is None:
            spec = self._top_level_spec(name)
        elif package in self._own_names:
            spec = PathFinder.find_spec(name, path)
        else:
            return None
        if spec is None:
            return None
        self._own_names.add(package)
        if str(spec.origin).endswith(".py"):
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None  # asks for an ordinary module

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        with open(path, "rb") as file:
            source = file.read()
        vars(module)[STUDENT_MODULE_MARK] = True
        self._execute(module, path, source)


def load_alone(path: str, source: bytes) -> ModuleType:
    """The module of a file that imports no helper, and so needs no `StudentModule`."""
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    module.__file__ = path
    exec(compile_module(path, source), vars(module))
    return module


def _real_paths(spec: ModuleSpec) -> list[str]:
    paths = [spec.origin] if spec.origin else spec.submodule_search_locations or []
    return [os.path.realpath(path) for path in paths]


def _is_forgivable(error: BaseException) -> bool:
    """Whether the statement might have worked on the student's machine, with a person there."""
    has_no_screen = type(error).__name__ == "TclError"  # importing tkinter to check could fail
    return has_no_screen or isinstance(error, EOFError | SystemExit | InputRequested | ImportError)


def _names_in(statement: CodeType) -> set[str]:
    names = set(statement.co_names)
    if ("*",) in statement.co_consts:  # from x import *
        names.add("*")
    return names


def _fork_by_default() -> bool:
    """Make `multiprocessing` fork on Linux, as before Python 3.14. Returns whether that changed it.

    A worker that is not forked imports a function's module by name, and cannot find a student's.
    """
    if sys.platform != "linux" or sys.version_info < (3, 14):
        return False
    import multiprocessing

    if multiprocessing.get_start_method(allow_none=True):  # the calling program has chosen
        return False
    multiprocessing.set_start_method("fork")
    return True


# A standard input for a student's Python code, which must not wait for a person.


class NoKeyboard(io.RawIOBase):
    """Replaces ``sys.stdin``, so that code that waits for the keyboard is stopped.

    The first `allowed_reads` reads find no input, and any further read raises `InputRequested`. The
    count starts again whenever `current_case` returns a new value.
    """

    def __init__(
        self, allowed_reads: int = 0, current_case: Callable[[], object] = lambda: None
    ) -> None:
        self.reads = 0
        self._allowed_reads = allowed_reads
        self._current_case = current_case
        self._counted_case = current_case()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        case = self._current_case()
        if case != self._counted_case:
            self._counted_case = case
            self.reads = 0
        self.reads += 1
        if self.reads > self._allowed_reads:
            raise InputRequested
        return 0

    def fileno(self) -> int:
        return 0

"""Other people's Python, run in this process."""

import __future__

import ast
import io
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from tortues.common import files
from tortues.common.messages import Text
from tortues.common.tracebacks import OWN_MODULE_MARK, ReadInput, describe_exception

_MODULE = "tortues_guest"  # never "__main__", so that a script's own main does not run
_LET_THROUGH = "try: pass\nexcept __tortues_read_input__: raise"


class NoKeyboard(io.RawIOBase):
    """Takes the place of standard input. It is empty for `patience` reads in each `moment`."""

    def __init__(self, patience: int = 0, moment: Callable[[], object] = lambda: None) -> None:
        self.reads, self._patience, self._moment, self._last = 0, patience, moment, moment()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        before, self._last = self._last, self._moment()
        self.reads = self.reads + 1 if before == self._last else 1
        if self.reads > self._patience:
            raise ReadInput
        return 0

    def fileno(self) -> int:
        return 0


def _fork_by_default() -> bool:
    """Have `multiprocessing` fork on Linux, as before Python 3.14. Returns whether it had to.

    A worker that is not forked imports its function by the module's name, and cannot find ours.
    """
    if sys.platform != "linux" or sys.version_info < (3, 14):
        return False
    import multiprocessing

    if multiprocessing.get_start_method(allow_none=True):  # the calling program has chosen
        return False
    multiprocessing.set_start_method("fork")
    return True


class StudentModule:
    """One file's module, and the helpers that it imports from some folders. They are its alone.

    A `forgiving` guest is loaded past a game that it starts, and past imports that fail.
    """

    def __init__(self, folders: Sequence[str], *, forgiving: bool = False) -> None:
        self.module = ModuleType(_MODULE)
        self.skipped: list[tuple[str, set[str], Text]] = []  # a file, the names it lacks, and why
        self._folders, self._forgiving = list(folders), forgiving
        self._packages: set[str] = set()
        self._helpers: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        """Around each call. Guests share a name, by which pickle and dataclasses find them."""
        sys.modules[_MODULE] = self.module
        sys.modules.update(self._helpers)
        # A bot's helper never hides an installed package. A submission's does, as in a script.
        place = sys.meta_path.index(PathFinder) if self._forgiving else len(sys.meta_path)
        sys.meta_path.insert(place, self)
        self._sets_start_method = _fork_by_default()

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        if self._sets_start_method:
            sys.modules["multiprocessing"].set_start_method(None, force=True)
        for name in list(sys.modules) if self._packages else ():
            if name.partition(".")[0] in self._packages:
                self._helpers[name] = sys.modules.pop(name)

    def execute(self, module: ModuleType, path: str, source: bytes) -> None:
        module.__file__ = path
        if self._forgiving:
            vars(module)["__tortues_read_input__"] = ReadInput
        for statement in _compiled(path, source, self._forgiving):
            try:
                exec(statement, vars(module))
            except (Exception, SystemExit, ReadInput) as error:
                stopped = isinstance(error, EOFError | SystemExit | ReadInput | ImportError)
                stopped |= type(error).__name__ == "TclError"  # there is no screen
                if not (self._forgiving and (stopped or self.skipped)):
                    raise
                names = {*statement.co_names, *["*"] * (("*",) in statement.co_consts)}
                self.skipped.append((path, names, describe_exception(error, path)))

    # As a finder and a loader of modules

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if path is not None and package not in self._packages:
            return None
        spec = PathFinder.find_spec(name, path or self._folders)
        if spec is None or (spec.origin is None and self._forgiving):  # a mere folder
            return None
        self._packages.add(package)
        if str(spec.origin).endswith(".py"):
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        with open(path := str(module.__file__), "rb") as file:
            source = file.read()
        vars(module)[OWN_MODULE_MARK] = True
        self.execute(module, path, source)


@lru_cache(64)
def _compiled(path: str, source: bytes, forgiving: bool) -> list[CodeType]:
    """If it is forgiving, one statement at a time, and no bare ``except`` keeps asking."""
    tree, parts, flags = ast.parse(files.decoded(source), path), [], 0
    for node in list(ast.walk(tree)) if forgiving else ():
        if isinstance(node, ast.Try) and node.handlers:
            node.handlers[:0] = ast.parse(_LET_THROUGH).body[0].handlers  # type: ignore[attr-defined]
    for body in [[statement] for statement in tree.body] if forgiving else [tree.body]:
        parts.append(compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True))
        flags |= parts[-1].co_flags & __future__.annotations.compiler_flag
    return parts

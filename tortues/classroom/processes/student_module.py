"""Loads a student's Python file as a module in the current process.

    student = StudentModule(["/class/ana"])
    with student:
        student.execute(student.module, "/class/ana/bot.py", source)
        student.module.choose(view, rng)

Two students may both have a helper named utils.py. So a student's modules are in ``sys.modules``
only inside the ``with`` block, which must surround every call to their code.
"""

import __future__

import ast
import io
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from tortues.classroom.processes.python_source import parse_python
from tortues.common.messages import Text
from tortues.common.tracebacks import STUDENT_MODULE_MARK, InputRequested, describe_exception

_MODULE_NAME = "tortues_student"  # not "__main__", so that a script's main block does not run
_INPUT_REQUESTED_NAME = (
    "__tortues_input_requested__"  # the name of InputRequested in a student's module
)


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


class SkippedStatement(NamedTuple):
    """A top-level statement that failed, and that a forgiving module went past."""

    file: str
    names: set[str]
    """The names that it might have defined. They include "*" after ``from x import *``."""
    cause: Text


class StudentModule:
    """The module of a student's file, with the helper modules that it imports from `folders`.

    A `forgiving` module is for a script that was not written to be imported. Its top-level
    statements run one by one. One that reads the keyboard, exits, or fails to import is skipped,
    so that the functions after it are still defined. After one such statement, any other that
    fails is skipped too.
    """

    def __init__(self, folders: Sequence[str], *, forgiving: bool = False) -> None:
        self.module = ModuleType(_MODULE_NAME)
        self.skipped: list[SkippedStatement] = []
        self._folders = list(folders)
        self._forgiving = forgiving
        self._helper_packages: set[str] = set()  # the top-level names of the helpers
        self._helpers: dict[str, ModuleType] = {}
        self._changed_start_method = False

    def __enter__(self) -> None:
        sys.modules[_MODULE_NAME] = self.module  # pickle and dataclasses look for it there
        sys.modules.update(self._helpers)
        if self._forgiving:
            # As when a script is run, a helper hides an installed package of the same name.
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        else:
            sys.meta_path.append(self)
        self._changed_start_method = _fork_by_default()

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        if self._changed_start_method:
            sys.modules["multiprocessing"].set_start_method(None, force=True)
        if self._helper_packages:  # most bots have none, and this runs after every move
            for name in list(sys.modules):
                if _top_level_name(name) in self._helper_packages:
                    self._helpers[name] = sys.modules.pop(name)

    def execute(self, module: ModuleType, path: str, source: bytes) -> None:
        """Run `source`, the content of the file `path`, in the namespace of `module`."""
        module.__file__ = path
        namespace = vars(module)
        if not self._forgiving:
            exec(_compile_module(path, source), namespace)
            return
        namespace[_INPUT_REQUESTED_NAME] = InputRequested
        for statement in _compile_statements(path, source):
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
        package = _top_level_name(name)
        is_submodule = path is not None
        if is_submodule and package not in self._helper_packages:
            return None
        spec = PathFinder.find_spec(name, path or self._folders)
        if spec is None:
            return None
        if spec.origin is None and self._forgiving:
            return None  # a folder with no __init__.py must not hide an installed package
        self._helper_packages.add(package)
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
        self.execute(module, path, source)


def _top_level_name(module_name: str) -> str:
    package, _, _ = module_name.partition(".")
    return package


def _is_forgivable(error: BaseException) -> bool:
    """Whether the statement might have worked on the student's machine, with a person there."""
    has_no_screen = type(error).__name__ == "TclError"  # importing tkinter to check could fail
    return has_no_screen or isinstance(error, EOFError | SystemExit | InputRequested | ImportError)


def _names_in(statement: CodeType) -> set[str]:
    names = set(statement.co_names)
    if ("*",) in statement.co_consts:  # from x import *
        names.add("*")
    return names


@lru_cache(64)
def _compile_module(path: str, source: bytes) -> CodeType:
    return compile(parse_python(source, path), path, "exec", dont_inherit=True)


@lru_cache(64)
def _compile_statements(path: str, source: bytes) -> list[CodeType]:
    """Compile each top-level statement separately."""
    tree = parse_python(source, path)
    _reraise_input_requested(tree)
    statements = []
    flags = 0
    for node in tree.body:
        module = ast.Module(body=[node], type_ignores=[])
        statement = compile(module, path, "exec", flags, dont_inherit=True)
        statements.append(statement)
        # "from __future__ import annotations" applies to the statements after it.
        flags |= statement.co_flags & __future__.annotations.compiler_flag
    return statements


def _reraise_input_requested(tree: ast.Module) -> None:
    """Put ``except InputRequested: raise`` before the handlers of every ``try``.

    Otherwise a loop that asks for input again after a bare ``except:`` would never end.
    """
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Try) and node.handlers:
            (template,) = ast.parse(f"try: pass\nexcept {_INPUT_REQUESTED_NAME}: raise").body
            assert isinstance(template, ast.Try)
            node.handlers = template.handlers + node.handlers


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

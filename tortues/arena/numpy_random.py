"""Seeds NumPy's global generator for a bot, without importing NumPy for the others.

NumPy imports ``numpy.random`` at its first use, which may be in the middle of a move.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_NAME = "numpy.random"


class NumpySeeded:
    """Inside a ``with`` block, the generator starts from `secret`, whenever it is imported."""

    def __init__(self, secret: int) -> None:
        self._seed = secret % 2**32

    def __enter__(self) -> None:
        if module := sys.modules.get(_NAME):
            module.seed(self._seed)
        else:
            sys.meta_path = [self, *sys.meta_path]  # another thread may be reading the old list

    def __exit__(self, *error: object) -> None:
        if self in sys.meta_path:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]

    # The import system calls the next three methods, because this object is in sys.meta_path.

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NAME else None
        if spec:
            self._loader: Any = spec.loader
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None  # asks for an ordinary module

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        module.seed(self._seed)


def numpy_state() -> object:
    """The generator's state, or None if it has not been imported."""
    module = sys.modules.get(_NAME)
    return module.get_state(legacy=False) if module else None


def restore_numpy_state(state: object) -> None:
    module = sys.modules.get(_NAME)
    if module and state:
        module.set_state(state)
    elif module:  # a bot imported it, and the caller must not inherit that bot's seed
        module.seed()

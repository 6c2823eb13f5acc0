"""Lets a bot that runs in the user's working folder also read the files beside it.

``open("weights.json")`` looks in the working folder first, and then in the bot's folder.
"""

import builtins
import genericpath
import io
import os
from collections.abc import Callable
from typing import Any

# pathlib, os.path, glob and NumPy all go through these.
_FUNCTIONS = ((builtins, "open"), (io, "open"), (os, "stat"), (os, "listdir"), (os, "scandir"))
# On Windows, these functions of os.path are written in C and do not call `os.stat`. So they are
# replaced with the portable versions in genericpath, which do call it.
_PATH_TESTS = ("exists", "isfile", "isdir")


class DataFolder:
    """Inside a ``with`` block, a relative path that leads nowhere is tried again in `folder`."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.replaced: list[tuple[object, str, Callable[..., Any]]] = []  # empty outside the block
        self._has_data = os.path.isdir(folder) and any(map(_may_be_data, os.listdir(folder)))

    def __enter__(self) -> None:
        if not self._has_data:
            return
        for module, name in _FUNCTIONS:
            function = getattr(module, name)
            self.replaced.append((module, name, function))
            setattr(module, name, _WithSecondTry(function, self))
        if os.name == "nt":
            for name in _PATH_TESTS:
                self.replaced.append((os.path, name, getattr(os.path, name)))
                setattr(os.path, name, getattr(genericpath, name))

    def __exit__(self, *error: object) -> None:
        while self.replaced:
            setattr(*self.replaced.pop())


class _WithSecondTry:
    """A class and not a closure: like a built-in function, it never becomes a bound method."""

    def __init__(self, function: Callable[..., Any], data: DataFolder) -> None:
        self._function = function
        self._data = data

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self._function(*arguments, **options)
        except FileNotFoundError:
            # A library may have kept this object after the block ended.
            if not self._data.replaced or not arguments:
                raise
            path = os.path.join(self._data.folder, os.fsdecode(arguments[0]))
            if not os.access(path, os.F_OK):
                raise
        return self._function(path, *arguments[1:], **options)


def _may_be_data(name: str) -> bool:
    return not name.endswith(".py") and name != "__pycache__"

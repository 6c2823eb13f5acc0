"""Finds the compiled C extension.

Python run from a clone of the repository imports the clone's ``tortues`` and not the installed
one. The clone may have no extension, so it then uses the installed extension, provided that this
was built from the same C sources.
"""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_EXTENSION = "tortues.race._core"
_ROOT = Path(__file__).parents[3]
CLONE = _ROOT if (_ROOT / "csrc" / "tortues.h").exists() else None
"""The root of the repository, if tortues runs from a clone."""


def load_core() -> ModuleType | None:
    """The extension, or None if it was not built. A broken extension raises its own error."""
    try:
        return import_module(_EXTENSION)
    except ModuleNotFoundError as error:
        if error.name != _EXTENSION:
            raise
    disabled = _EXTENSION in sys.modules  # None in sys.modules forbids an import
    if CLONE is None or disabled:
        return None
    return _load_installed(CLONE)


def _load_installed(clone: Path) -> ModuleType | None:
    """An installed extension that was built from the same sources as the clone has."""
    for entry in sys.path:
        package = Path(entry, "tortues", "race")
        spec = PathFinder.find_spec(_EXTENSION, [str(package.absolute())])
        if spec is None or spec.loader is None:
            continue
        if _sources(package / "_csrc") == _sources(clone / "csrc"):
            core = module_from_spec(spec)
            sys.modules[_EXTENSION] = core
            spec.loader.exec_module(core)
            return core
    return None


def _sources(folder: Path) -> dict[Path, bytes]:
    """The contents of each C file and header under a folder."""
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.[ch]")}

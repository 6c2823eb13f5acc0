"""Find the extension module, even from a clone that hides the installed package."""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_EXTENSION = "tortues.race._core"
_ROOT = Path(__file__).parents[3]
CLONE = _ROOT if (_ROOT / "csrc" / "tortues.h").exists() else None


def load_core() -> ModuleType | None:
    try:
        return import_module(_EXTENSION)
    except ModuleNotFoundError as error:
        if error.name != _EXTENSION:
            raise
    blocked = _EXTENSION in sys.modules
    return _borrow(CLONE) if CLONE and not blocked else None


def _borrow(clone: Path) -> ModuleType | None:
    """An installed extension that was built from the very sources that the clone has."""
    for entry in sys.path:
        package = Path(entry, "tortues", "race")
        spec = PathFinder.find_spec(_EXTENSION, [str(package.absolute())])
        if spec and spec.loader and _sources(package / "_csrc") == _sources(clone / "csrc"):
            sys.modules[_EXTENSION] = core = module_from_spec(spec)
            spec.loader.exec_module(core)
            return core
    return None


def _sources(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.[ch]")}

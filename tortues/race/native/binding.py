"""The C extension (`ffi` and `lib`), and the conversion of rules, boards and cards to C."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from tortues.common.errors import TortuesError
from tortues.race import messages
from tortues.race.values.notation import pack
from tortues.race.values.pieces import Card, Track
from tortues.race.values.rules import ALLOWED, FIELDS, as_rules, deck_of

# Finds the compiled C extension.
#
# Python run from a clone of the repository imports the clone's ``tortues`` and not the installed
# one. The clone may have no extension, so it then uses the installed extension, provided that this
# was built from the same C sources.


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


# The C extension (`ffi` and `lib`), and the conversion of rules, boards and cards to C.


_core = load_core()
BUILT = _core is not None
ffi: Any = _core.ffi if _core else None
lib: Any = _core.lib if _core else None


def require(what: str) -> None:
    """Raise TortuesError if the C core, which `what` needs, was not built."""
    if BUILT:
        return
    if CLONE:
        raise TortuesError(messages.NEEDS_C_IN_CLONE(what=what, folder=str(CLONE)))
    raise TortuesError(messages.NEEDS_C(what=what))


@lru_cache(256)
def c_rules(text: str) -> Any:
    """A ``tt_rules *``. It takes their text, which is faster to hash than a `Rules`."""
    rules = as_rules(text)
    fields: dict[str, object] = {"deck": c_counts(deck_of(rules))}
    for name in FIELDS:
        value = getattr(rules, name)
        if isinstance(value, str):
            value = ALLOWED[name].index(value)  # C's enums list the words in the same order
        fields[name] = value
    return ffi.new("tt_rules *", fields)


def c_board(track: Track, rules: str) -> Any:
    """A ``tt_board``."""
    return lib.tt_unpack(pack(track, as_rules(rules).start == "apart"))


def c_cards(cards: Iterable[Card]) -> bytes:
    """The number of each card."""
    return bytes(card._number for card in cards)


def c_counts(cards: Iterable[Card]) -> bytes:
    """For each card number, how many of these cards have it."""
    counts = bytearray(lib.TT_CARDS)
    for card in cards:
        counts[card._number] += 1
    return bytes(counts)

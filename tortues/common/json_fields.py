"""Reading the fields of a saved game, with errors that name the field or the move at fault."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from tortues.common.errors import TortuesError, as_list, error_context, unknown_name, wrong_kind
from tortues.common.messages import problems, quoted

T = TypeVar("T")


class Fields:
    """A JSON object, whose errors name the field at fault."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise wrong_kind(problems.AN_OBJECT, value)
        self.values: dict[str, Any] = value

    def only(self, *known: str) -> "Fields":
        """Refuse any other field. A misspelt one would be ignored, and lost at the next save."""
        for name in self.values:
            if name not in known:
                raise unknown_name(problems.FIELD, name, known)
        return self

    def get(self, name: str, read: Callable[[Any], T]) -> T:
        """Return ``read(value)`` for a required field."""
        if name not in self.values:
            raise TortuesError(problems.FIELD_MISSING(field=name))
        try:
            return read(self.values[name])
        except TortuesError:
            with error_context(problems.IN_FIELD(field=name)):  # which is slow to word
                raise

    def optional(self, name: str, read: Callable[[Any], T]) -> T | None:
        """Return ``read(value)``, or None if the field is missing or null."""
        if self.values.get(name) is None:
            return None
        return self.get(name, read)

    def for_each_move(self, play: Callable[[Any], None]) -> None:
        """Call `play` on each item of the field "moves"."""
        for number, move in enumerate(self.get("moves", as_list), 1):
            try:
                play(move)
            except TortuesError:
                # Only on failure, because wording the context of every move is slow.
                with error_context(problems.IN_MOVE(number=number, move=quoted(move))):
                    raise


def as_texts(value: object) -> object:
    """Convert a value for JSON: tuples become lists, and objects such as cards become strings."""
    if isinstance(value, tuple):
        return [as_texts(item) for item in value]
    if value is None or isinstance(value, int | float):
        return value
    return str(value)


def texts_of(thing: object, names: str) -> dict[str, Any]:
    """`as_texts` of some attributes, whose names are separated by spaces."""
    return {name: as_texts(getattr(thing, name)) for name in names.split()}


def lenient_number(value: object) -> Any:
    """Convert ``"3"`` or ``3.0`` to ``3``. Return any other value unchanged."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", value):
        return int(value)
    # A larger float may have been rounded.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def check_count(found: int, players: int) -> None:
    """Check that a list has one entry for each player."""
    if found != players:
        raise TortuesError(problems.COUNT_DIFFERS(found=found, wanted=players))

"""The fields of a saved game's JSON, with errors that say where they were met."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from tortues.common.errors import TortuesError, as_list, error_context, unknown_name, wrong_kind
from tortues.common.messages import problems, quoted, storage

T = TypeVar("T")


class Fields:
    """A JSON object, whose errors name the field at fault."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise wrong_kind(problems.AN_OBJECT, value)
        self.values: dict[str, Any] = value

    def only(self, *known: str) -> "Fields":
        """A misspelt field would be ignored now, and lost at the next save."""
        for name in self.values:
            if name not in known:
                raise unknown_name(problems.FIELD, name, known)
        return self

    def get(self, name: str, read: Callable[[Any], T]) -> T:
        if name not in self.values:
            raise TortuesError(storage.FIELD_MISSING(field=name))
        with error_context(storage.IN_FIELD(field=name)):
            return read(self.values[name])

    def optional(self, name: str, read: Callable[[Any], T]) -> T | None:
        return None if self.values.get(name) is None else self.get(name, read)

    def for_each_move(self, play: Callable[[Any], None]) -> None:
        for number, move in enumerate(self.get("moves", as_list), 1):
            try:
                play(move)
            except TortuesError:
                with error_context(storage.IN_MOVE(number=number, move=quoted(move))):
                    raise


def as_texts(value: object) -> object:
    if isinstance(value, tuple):
        return [as_texts(item) for item in value]
    return value if value is None or isinstance(value, int) else str(value)


def lenient_number(value: object) -> Any:
    """A whole number, even if it was written as a text or as 3.0. The caller checks the rest."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", value):
        return int(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:  # so not rounded
        return int(value)
    return value


def check_count(found: int, players: int) -> None:
    if found != players:
        raise TortuesError(storage.COUNT_DIFFERS(found=found, wanted=players))

"""The errors, and the checks on plain values that raise them."""

import operator
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tortues.common.messages import Text, hint, normalized, problems, quoted, translate


class TortuesError(ValueError):
    """A value, a move or a file that tortues refuses. The message names the cause.

    :param text: the message, in one language or both.
    """

    def __init__(self, text: Text | str) -> None:
        super().__init__(text)
        self.text = text if isinstance(text, Text) else Text(text, text)

    def __str__(self) -> str:
        return self.text.en

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class IllegalMove(TortuesError):
    """A move that can be read, but that the rules do not allow. The game is unchanged.

    :param cause: why not.
    :param rule: the id of the rule that forbids it, such as ``"B3"``. It is kept as ``rule``.
    """

    rule: str

    def __init__(self, cause: Text | str, rule: str) -> None:
        super().__init__(problems.WITH_RULE(cause=cause, rule=rule))
        self.args = (cause, rule)
        self.rule = rule


class TortuesWarning(UserWarning):
    """Something odd that is let through. Its argument is a Text."""

    def __str__(self) -> str:
        return translate(self.args[0], "en")


@contextmanager
def error_context(place: Text | str) -> Iterator[None]:
    """Say where an error was met, and keep its class."""
    try:
        yield
    except TortuesError as error:
        error.text = problems.IN_PLACE(place=place, cause=error.text)
        raise


def wrong_kind(kind: Text, value: object) -> TortuesError:
    return TortuesError(problems.EXPECTED(kind=kind, value=quoted(value)))


def unknown_name(name: Text, value: object, known: Iterable[Text | str]) -> TortuesError:
    return TortuesError(problems.UNKNOWN(name=name, value=quoted(value), hint=hint(value, known)))


def whole_number(value: Any, name: Text | str, low: int, high: int) -> int:
    """The value as an int. NumPy's integers pass; a bool or a float does not."""
    if type(value) is int and low <= value <= high:
        return value
    try:
        if not isinstance(value, bool) and low <= operator.index(value) <= high:
            return int(value)
    except TypeError:
        pass
    raise TortuesError(problems.WHOLE_NUMBER(name=name, low=low, high=high, value=quoted(value)))


def checked_seconds(value: object, name: str, low: float, high: float) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
        return float(value)
    raise TortuesError(problems.SECONDS(name=name, low=low, high=high, value=quoted(value)))


def one_of(value: object, name: Text, known: Collection[str]) -> str:
    """The known word that the value spells, in any letter case."""
    if isinstance(value, str):
        if value in known:
            return value
        if (word := normalized(value)) in known:
            return word
    raise unknown_name(name, value, known)


def as_list(value: object) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise wrong_kind(problems.A_LIST, value)
    return list(value)


def as_text(value: object, kind: Text = problems.A_TEXT) -> str:
    if not isinstance(value, str):
        raise wrong_kind(kind, value)
    return value


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_kind(problems.A_FLAG, value)
    return value


@contextmanager
def needs_extra(extra: str, module: str) -> Iterator[None]:
    """Wrap the import of an optional partner."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = problems.MISSING_EXTRA(module=module, extra=extra).en
        raise ModuleNotFoundError(message, name=error.name) from error

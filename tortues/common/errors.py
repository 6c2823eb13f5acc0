"""The exception classes, and the functions that validate a user's arguments."""

import operator
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from tortues.common.messages import (
    Text,
    english_only,
    hint,
    joined,
    normalized,
    problems,
    quoted,
)


class TortuesError(ValueError):
    """A value, a move or a file that tortues refuses. The message names the cause.

    :param text: the message, in one language or both.
    """

    def __init__(self, text: Text | str) -> None:
        super().__init__(text)
        self.text = text if isinstance(text, Text) else english_only(text)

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
        self.args = (cause, rule)  # pickle calls the constructor with these
        self.rule = rule


class TortuesWarning(UserWarning):
    """A problem that does not stop the work. For example, a saved roll that cannot be replayed."""

    @property
    def text(self) -> Text:
        return joined(self.args)

    def __str__(self) -> str:
        return self.text.en


@contextmanager
def error_context(place: Text | str) -> Iterator[None]:
    """Put "`place`: " before the message of any `TortuesError` raised in the block."""
    try:
        yield
    except TortuesError as error:
        error.text = problems.WITH_CONTEXT(place=place, cause=error.text)
        raise


def wrong_kind(kind: Text, value: object) -> TortuesError:
    """Make an error such as "expected a list, not 3"."""
    return TortuesError(problems.EXPECTED(kind=kind, value=quoted(value)))


def unknown_name(name: Text, value: object, known: Iterable[Text | str]) -> TortuesError:
    """Make an error such as "unknown engine 'pyton': did you mean 'python'?"."""
    return TortuesError(problems.UNKNOWN(name=name, value=quoted(value), hint=hint(value, known)))


def whole_number(value: Any, name: Text | str, low: int, high: int) -> int:
    """Check that a value is an integer from `low` to `high`. `name` is for the error message.

    NumPy's integers are accepted. A bool or a float is not.
    """
    if type(value) is int and low <= value <= high:  # the usual case, which must be fast
        return value
    if not isinstance(value, bool):
        with suppress(TypeError):
            if low <= operator.index(value) <= high:
                return int(value)
    raise TortuesError(problems.WHOLE_NUMBER(name=name, low=low, high=high, value=quoted(value)))


def checked_seconds(value: object, name: str, low: float, high: float) -> float:
    """Check that a value is a number from `low` to `high`."""
    if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
        return float(value)
    raise TortuesError(problems.SECONDS(name=name, low=low, high=high, value=quoted(value)))


def one_of(value: object, name: Text, known: Collection[str]) -> str:
    """Check that a value is one of the known words, ignoring case and accents. Return that word."""
    if isinstance(value, str):
        if value in known:
            return value
        word = normalized(value)
        if word in known:
            return word
    raise unknown_name(name, value, known)


def as_list(value: object) -> list[Any]:
    """Make a list of any iterable, except a string or a mapping."""
    if type(value) in (list, tuple):  # the usual case, which must be fast
        return list(value)  # type: ignore[call-overload, no-any-return]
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
    """Wrap the import of an optional dependency. If it is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = problems.MISSING_EXTRA(module=module, extra=extra).en
        raise ModuleNotFoundError(message, name=error.name) from error

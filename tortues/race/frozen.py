"""A fast way to make the frozen dataclasses that a Python bot receives on every move."""

from typing import TypeVar

T = TypeVar("T")


def make_frozen(cls: type[T], fields: dict[str, object]) -> T:
    """Make a frozen dataclass without running its ``__init__``. The fields are not checked.

    The ``__init__`` of a frozen dataclass makes one slow call for each field. Measured on a
    `RaceView`, it takes 3.7 microseconds, and this takes 0.7.
    """
    instance = object.__new__(cls)
    instance.__dict__.update(fields)
    return instance

"""What the pieces of both games share: they stand for their text."""

from enum import Enum
from typing import TypeVar

from tortues.common.errors import TortuesError

T = TypeVar("T")


class NamedPiece(str, Enum):
    """A member equals its own text, but members sort in the order of their definition."""

    def _compared_with(self, other: str) -> int:
        members = list(type(self))
        return members.index(self) - members.index(type(self)(other))

    def __lt__(self, other: object) -> bool:
        return self._compared_with(other) < 0 if isinstance(other, str) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._compared_with(other) <= 0 if isinstance(other, str) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return self._compared_with(other) > 0 if isinstance(other, str) else NotImplemented

    def __ge__(self, other: object) -> bool:
        return self._compared_with(other) >= 0 if isinstance(other, str) else NotImplemented

    def __str__(self) -> str:
        return str.__str__(self)

    def __format__(self, spec: str) -> str:
        return str.__format__(self, spec)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class FormatsAsText:
    """So that ``f"{move:>10}"`` works."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Pieces(tuple[T, ...]):
    """A tuple whose ``in`` also takes a piece's text, as ``play`` does."""

    __slots__ = ()

    def _as_piece(self, item: object) -> object:
        """Raises `TortuesError` if it stands for none."""
        return item

    def __contains__(self, item: object) -> bool:
        if tuple.__contains__(self, item):
            return True
        try:
            return tuple.__contains__(self, self._as_piece(item))
        except TortuesError:
            return False

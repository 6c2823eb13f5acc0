"""What the pieces of both games share: each equals its own text, and hashes like it."""

from abc import abstractmethod
from enum import Enum
from typing import Any, TypeVar

from tortues.common.errors import TortuesError

T = TypeVar("T")
PieceT = TypeVar("PieceT", bound=str)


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


def new_piece(cls: type[PieceT], text: str, /, **fields: object) -> PieceT:
    """An instance of a frozen subclass of `str`."""
    piece = str.__new__(cls, text)
    for name, value in fields.items():
        object.__setattr__(piece, name, value)
    return piece


def frozen(cls: type[T], fields: dict[str, Any]) -> T:
    """An instance of a frozen dataclass, five times as fast as by its ``__init__``."""
    instance = object.__new__(cls)
    object.__setattr__(instance, "__dict__", fields)
    return instance


class ByPiece(dict[PieceT, T]):
    """Tells a type checker that a piece's text is a key too. The objects are plain dictionaries."""

    @abstractmethod
    def __getitem__(self, key: str, /) -> T: ...

    @abstractmethod
    def get(self, key: str, default: Any = None, /) -> Any: ...


class Pieces(tuple[T, ...]):
    """A tuple whose ``in`` takes every spelling that ``play`` does, such as ``"Rouge +2"``."""

    __slots__ = ()

    def _as_piece(self, item: object) -> object:
        """Raises `TortuesError` if it stands for none."""
        return item

    def __contains__(self, item: object) -> bool:
        if tuple.__contains__(self, item):
            return True
        if self and type(item) is type(self[0]):  # a piece has no other spelling
            return False
        try:
            return tuple.__contains__(self, self._as_piece(item))
        except TortuesError:
            return False

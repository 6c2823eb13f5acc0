"""What `legal_moves` returns in the islands. Its ``in`` says whether `play` would take a move."""

from tortues.common.errors import TortuesError
from tortues.common.pieces import Pieces
from tortues.islands import sea
from tortues.islands.moves import ANIMALS, IslandsMove, Landed, Roll, as_move
from tortues.islands.rules import check_roll


class Asks(Pieces[IslandsMove]):
    __slots__ = ()

    def _as_piece(self, item: object) -> IslandsMove:
        return as_move(item)


class _Throws(Pieces[IslandsMove]):
    """There are endless legal rolls, and 512 landings. It lists one for each island."""

    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        try:
            move = as_move(item)
            if isinstance(move, Roll):
                check_roll(move)
        except TortuesError:
            return False
        return type(move) is type(self[0])


ROLLS = _Throws(sea.aim(animal) for animal in ANIMALS)
LANDINGS = _Throws([Landed(), *(Landed([animal]) for animal in ANIMALS)])

"""A game of D'île en île.

A turn is one or two moves: a roll and then, if the turtle touched an island, a question.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

from tortues.common.errors import IllegalMove, TortuesError, as_flag, whole_number, wrong_kind
from tortues.common.game import SEAT_TO_MOVE, Default, Game, call_text
from tortues.common.messages import joined, problems
from tortues.common.narrator import SeatNames
from tortues.common.pieces import Pieces, frozen
from tortues.common.rng import Generator, checked_seed
from tortues.islands import messages, scenes, sea
from tortues.islands.pieces import (
    ANIMALS,
    Animal,
    Animals,
    Ask,
    IslandsMove,
    Landed,
    Point,
    Roll,
    as_move,
    in_order,
    name_of,
)
from tortues.islands.position import IslandsPosition, checked_position
from tortues.islands.rules import CARDS_DEALT, CARDS_TO_WIN, MAX_PLAYERS, MIN_PLAYERS, check_roll
from tortues.islands.view import IslandsTurn, ViewFields, possible_holders

# What `legal_moves` returns in the islands. Its ``in`` says whether `play` would take a move.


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


@cache
def _with(hand: tuple[Animal, ...], card: Animal) -> tuple[Animal, ...]:
    return in_order([*hand, card])


@cache
def _without(animals: tuple[Animal, ...], left_out: Animal | None) -> Animals:
    return Animals(animal for animal in animals if animal is not left_out)


@cache
def _questions(touched: tuple[Animal, ...], asker: int, players: int) -> Asks:
    others = [seat for seat in range(players) if seat != asker]  # I6, I11
    return Asks(Ask(animal, seat) for animal in touched for seat in others)


ROLLS = _Throws(sea.aim(animal) for animal in ANIMALS)
LANDINGS = _Throws([Landed(), *(Landed([animal]) for animal in ANIMALS)])


# A game of D'île en île.


@dataclass(frozen=True)
class IslandsView(ViewFields):
    """What one seat may know of the islands. It is immutable, and has no way back to the game.

    :ivar seat: whose view this is.
    :ivar players: how many play.
    :ivar current: the seat to move.
    :ivar hand: this seat's cards, sorted.
    :ivar hand_sizes: how many cards each seat holds.
    :ivar disc: the animal under the disc.
    :ivar touched: the animals that may be asked for now.
    :ivar history: the rolls, questions and answers so far.
    """

    def sample(self, rng: random.Random) -> "Islands":
        """A whole game that agrees with this view, from the present position on.

        :param rng: the random generator. Every placement of the hidden cards that fits the view is
            equally likely.
        :raises TortuesError: if it is no ``random.Random``.
        """
        if not (hasattr(rng, "choice") and hasattr(rng, "getrandbits")):
            raise wrong_kind(problems.A_RANDOM, rng)
        holders = rng.choice(possible_holders(self))
        holder_of = dict(zip(ANIMALS, holders, strict=True))
        hands = tuple(
            tuple(animal for animal in ANIMALS if holder_of[animal] == seat)
            for seat in range(self.players)
        )
        position = IslandsPosition(hands, self.disc, self.touched, self.current)
        return Islands._starting_at(position, rng.getrandbits(64), self._manual_rolls)


class Islands(Game[IslandsMove]):
    """D'île en île.

    :param players: 2 to 4.
    :param seed: 0 to 2**64 - 1; by default one from the system.
    :param manual_rolls: take `Landed` in place of `Roll`, so the caller says what was touched.
    :param moves: are played first.
    :raises TortuesError: for a value out of range.

    >>> game = Islands(players=2, seed=7, manual_rolls=True)
    >>> game.play("landed:crab")
    >>> game.touched
    (Animal.CRAB,)
    """

    __slots__ = (
        "_current",
        "_disc",
        "_earlier",
        "_hands",
        "_history",
        "_manual_rolls",
        "_position",
        "_rng",
        "_touched",
        "_turns_ended",
        "_winners",
    )

    def __init__(
        self,
        players: int = 3,
        seed: int | None = None,
        manual_rolls: bool = False,
        *,
        moves: Iterable[IslandsMove | str] = (),
    ):
        self._players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
        self._seed = checked_seed(seed)
        self._manual_rolls = as_flag(manual_rolls)
        self._rng = Generator(self._seed)
        self._hands = self._deal()
        self._winners: tuple[int, ...] = ()
        self._current = 0  # I3
        self._disc: Animal | None = None  # I9
        self._touched: tuple[Animal, ...] = ()
        self._position: IslandsPosition | None = None  # set if the game did not start from its deal
        self._turns_ended = 0
        self._moves = []
        self._history: list[IslandsTurn] = []
        self._earlier: list[tuple[Any, ...]] = []  # before each move, for `undo`
        self._play_all(moves)

    def _deal(self) -> tuple[tuple[Animal, ...], ...]:
        """I2. The cards that are left over stay in the box."""
        box = list(ANIMALS)
        hands: list[tuple[Animal, ...]] = []
        for _ in range(self._players):
            cards = [self._rng.take(box) for _ in range(CARDS_DEALT[self._players])]
            hands.append(reduce(_with, cards, ()))
        return tuple(hands)

    @classmethod
    def from_position(
        cls,
        hands: Iterable[Iterable[Animal | str]],
        *,
        disc: Animal | str | None = None,
        touched: Iterable[Animal | str] = (),
        current: int = 0,
        seed: int | None = None,
        manual_rolls: bool = False,
        moves: Iterable[IslandsMove | str] = (),
    ) -> "Islands":
        """A game from a position, given as objects or their texts.

        It does not check that some moves lead there. For example, the hands may differ in size
        although the disc is off the board.

        :param hands: each seat's cards: 6 in all for two players, 9 for three, and 8 for four.
            The other cards are in the box.
        :param disc: the animal under the disc, whose card is in a hand. None is off the board.
        :param touched: the animals that may be asked for now. With none, the next move is a roll.
        :param current: the seat to move.
        :param seed: for the rolls to come; by default one from the system.
        :param manual_rolls: as for `Islands`.
        :param moves: are played first.
        :raises TortuesError: for a card held twice, a wrong number of cards, a disc whose animal
            is in the box or in `touched`, or a game that has gone on after a win.

        >>> hands = ["crab seal otter monkey", "lizard pelican"]
        >>> game = Islands.from_position(hands, disc="monkey", touched="lizard")
        >>> game.play("ask:lizard@1")
        >>> game.winners
        (0,)
        """
        position = checked_position(hands, disc, touched, current)
        game = cls._starting_at(position, seed, manual_rolls)
        game._play_all(moves)
        return game

    @classmethod
    def _starting_at(
        cls, position: IslandsPosition, seed: int | None, manual_rolls: bool
    ) -> "Islands":
        """A game with no history, at a position that needs no check."""
        game = cls.__new__(cls)
        # This deals cards that are not used. Saved positions rely on the rolls that follow a deal.
        Islands.__init__(game, len(position.hands), seed, manual_rolls)
        game._position = position
        game._set_hands(tuple(map(Animals, position.hands)))
        game._disc = position.disc
        game._touched = position.touched
        game._current = position.current
        return game

    @property
    def current(self) -> int:
        return self._current

    @property
    def hands(self) -> tuple[tuple[Animal, ...], ...]:
        return self._hands

    @property
    def disc(self) -> Animal | None:
        """The animal under the wooden disc, which nobody may ask for."""
        return self._disc

    @property
    def touched(self) -> tuple[Animal, ...]:
        """The animals that may be asked for now; empty before the roll."""
        return self._touched

    @property
    def winners(self) -> tuple[int, ...]:
        return self._winners

    def _set_hands(self, hands: tuple[tuple[Animal, ...], ...]) -> None:
        goal = CARDS_TO_WIN[self._players]  # I10
        self._hands = hands
        self._winners = tuple([seat for seat, hand in enumerate(hands) if len(hand) >= goal])

    @property
    def over(self) -> bool:
        return bool(self._winners)

    @property
    def history(self) -> tuple[IslandsTurn, ...]:
        return tuple(self._history)

    @property
    def _turns(self) -> int:
        return self._turns_ended

    def legal_moves(self) -> tuple[IslandsMove, ...]:
        if self._winners:
            return ()
        if not self._touched:
            return LANDINGS if self._manual_rolls else ROLLS
        return _questions(self._touched, self._current, self._players)

    def play(self, move: IslandsMove | str, seat: int | Default = SEAT_TO_MOVE) -> None:
        if seat is not SEAT_TO_MOVE:
            self._check_turn(seat, "I3")
        move = as_move(move)
        self._check(move)
        self._remember()
        if isinstance(move, Ask):
            self._ask(move)
        elif isinstance(move, Landed):
            self._land(move, None, move.animals)
        else:
            stop = self._roll(move)
            self._land(move, stop, sea.touched(move.start, stop))

    def _replay(self, entry: IslandsTurn) -> None:
        if isinstance(entry.move, Roll):
            self._replay_roll(entry.move, entry.landing, entry.touched)
        else:
            self.play(entry.move)

    def _replay_roll(self, roll: Roll, stop: Point | None, touched: tuple[Animal, ...]) -> None:
        self._check(roll)
        self._remember()
        for _ in range(sea.WORDS_PER_ROLL):  # so that later rolls match
            self._rng.word()
        self._land(roll, stop, touched)

    def _remember(self) -> None:
        table = self._hands, self._current, self._disc, self._touched
        self._earlier.append((table, self._turns_ended, self._rng.state))

    def _go_back(self) -> None:
        table, self._turns_ended, self._rng.state = self._earlier.pop()
        self._hands, self._current, self._disc, self._touched = table
        self._winners = ()
        self._history.pop()

    def _check(self, move: IslandsMove) -> None:
        """Raise IllegalMove if the rules forbid this move now."""
        if self._winners:
            raise IllegalMove(problems.GAME_OVER, "I10")
        if isinstance(move, Ask):
            self._check_question(move)
        elif self._touched:
            animals = joined(map(name_of, self._touched))
            raise IllegalMove(messages.ASK_NOW(animals=animals), "I6")
        elif isinstance(move, Landed):
            if not self._manual_rolls:
                raise IllegalMove(messages.ROLLS_ARE_NOT_MANUAL, "I4")
        elif self._manual_rolls:
            raise IllegalMove(messages.ROLLS_ARE_MANUAL, "I4")
        else:
            check_roll(move)

    def _check_question(self, move: Ask) -> None:
        if move.animal is self._disc:
            raise IllegalMove(messages.UNDER_THE_DISC(animal=name_of(move.animal)), "I9")
        if not self._touched:
            raise IllegalMove(messages.ROLL_FIRST, "I6")
        if move.animal not in self._touched:
            raise IllegalMove(messages.NOT_TOUCHED(animal=name_of(move.animal)), "I6")
        if move.seat == self._current:
            raise IllegalMove(messages.ASK_ANOTHER, "I6")
        if not 0 <= move.seat < self._players:
            raise IllegalMove(messages.NO_SUCH_SEAT(seat=move.seat), "I6")

    def _roll(self, move: Roll) -> Point:
        """Draw the roll's two errors, and return where the turtle stops."""
        along = sea.random_error(self._rng)
        across = sea.random_error(self._rng)
        return sea.landing(move, along, across)

    def _land(self, move: IslandsMove, stop: Point | None, touched: tuple[Animal, ...]) -> None:
        self._record(move, stop, touched, None)
        self._touched = _without(touched, self._disc)  # I9
        if not self._touched:
            self._end_turn()  # I5

    def _ask(self, move: Ask) -> None:
        given = move.animal in self._hands[move.seat]
        self._record(move, None, (), given)
        if given:  # I8
            hands = list(self._hands)
            hands[move.seat] = _without(hands[move.seat], move.animal)
            hands[self._current] = _with(hands[self._current], move.animal)
            self._set_hands(tuple(hands))
            self._disc = move.animal
        self._end_turn()  # I7, I8

    def _record(
        self,
        move: IslandsMove,
        landing: Point | None,
        touched: tuple[Animal, ...],
        given: bool | None,
    ) -> None:
        fields = {
            "seat": self._current,
            "move": move,
            "landing": landing,
            "touched": touched,
            "given": given,
            "_disc": self._disc,
        }
        self._moves.append(move)
        self._history.append(frozen(IslandsTurn, fields))

    def _end_turn(self) -> None:
        self._touched = ()
        self._turns_ended += 1
        self._current = (self._current + 1) % self._players  # I3

    def view(self, seat: int | Default = SEAT_TO_MOVE) -> IslandsView:
        seat = self._current if seat is SEAT_TO_MOVE else self._seat(seat)
        fields = {
            "seat": seat,
            "players": self._players,
            "current": self._current,
            "hand": self._hands[seat],
            "hand_sizes": tuple(map(len, self._hands)),
            "disc": self._disc,
            "touched": self._touched,
            "history": tuple(self._history),
            "_legal_moves": self.legal_moves() if seat == self._current else (),
            "_manual_rolls": self._manual_rolls,
            "_turns": self._turns_ended,
            "_first_disc": self._position.disc if self._position else None,
        }
        return frozen(IslandsView, fields)

    def copy(self, *, seed: int | None = None) -> "Islands":
        """An independent game.

        :param seed: with none, the copy's rolls land where this game's would. With one, the
            copy starts at the present position, with new rolls and no history.
        :raises TortuesError: for a seed out of range.

        >>> game = Islands(2, seed=7)
        >>> game.copy().seed, game.copy(seed=8).hands == game.hands
        (7, True)
        """
        if seed is not None:
            position = IslandsPosition(self._hands, self._disc, self._touched, self._current)
            return self._starting_at(position, seed, self._manual_rolls)
        other = object.__new__(type(self))
        other._players = self._players
        other._seed = self._seed
        other._manual_rolls = self._manual_rolls
        other._position = self._position
        other._hands = self._hands
        other._winners = self._winners
        other._current = self._current
        other._disc = self._disc
        other._touched = self._touched
        other._turns_ended = self._turns_ended
        other._moves = self._moves.copy()
        other._history = self._history.copy()
        other._earlier = self._earlier.copy()
        other._rng = self._rng.copy()
        return other

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        names = ["_moves", "_players", "_seed", *Islands.__slots__]
        return None, {name: getattr(self, name) for name in names}

    def _starting_call(self) -> str:
        options: dict[str, object] = {"seed": self._seed}
        if self._manual_rolls:
            options["manual_rolls"] = True
        if self._position is None:
            return call_text("Islands", players=self._players, **options)
        return call_text("Islands.from_position", **self._position.as_texts(), **options)

    def __repr__(self) -> str:
        return f"<Islands disc={self._disc} {self._status()}>"

    def _repr_svg_(self) -> str:
        return scenes.picture(self.view(), "en", SeatNames(), private=False)

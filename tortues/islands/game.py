"""A game of D'île en île."""

import copy
import random
from dataclasses import dataclass
from typing import NamedTuple

from tortues.common.errors import IllegalMove, TortuesError, as_flag, whole_number, wrong_kind
from tortues.common.game import Game
from tortues.common.messages import islands_errors, joined, problems
from tortues.common.rng import Generator, checked_seed
from tortues.islands import pictures, sea
from tortues.islands.moves import (
    ANIMALS,
    Animal,
    Ask,
    IslandsMove,
    Landed,
    Point,
    Roll,
    as_move,
    in_order,
    name_of,
    write_point,
)
from tortues.islands.view import IslandsTurn, Knowledge, possible_holders

MIN_PLAYERS, MAX_PLAYERS = 2, 4  # I1
DEALT = {2: 3, 3: 3, 4: 2}  # I2, by the number of players
GOAL = {2: 5, 3: 5, 4: 4}  # I10

_ROLLS = tuple(sea.aim(animal) for animal in ANIMALS)
_LANDINGS = (Landed(), *(Landed([animal]) for animal in ANIMALS))


class Position(NamedTuple):
    """Where a game starts when it was not dealt."""

    hands: tuple[tuple[Animal, ...], ...]
    disc: Animal | None
    touched: tuple[Animal, ...]
    current: int


@dataclass(frozen=True)
class IslandsView(Knowledge):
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

        :param rng: the chance from which the hidden cards are placed, evenly.
        :raises TortuesError: if it is no ``random.Random``.
        """
        if not (hasattr(rng, "choice") and hasattr(rng, "getrandbits")):
            raise wrong_kind(problems.A_RANDOM, rng)
        holders = dict(zip(ANIMALS, rng.choice(possible_holders(self)), strict=True))
        hands = tuple(
            tuple(animal for animal in ANIMALS if holders[animal] == seat)
            for seat in range(self.players)
        )
        game = Islands(self.players, rng.getrandbits(64), self._manual_rolls)
        game._set_up(Position(hands, self.disc, self.touched, self.current))
        return game


class Islands(Game[IslandsMove]):
    """D'île en île.

    :param players: 2 to 4.
    :param seed: 0 to 2**64 - 1; by default one from the system.
    :param manual_rolls: take `Landed` in place of `Roll`, so the caller says what was touched.
    :raises TortuesError: for a value out of range.

    >>> game = Islands(players=2, seed=7, manual_rolls=True)
    >>> game.play("landed:crab")
    >>> game.touched
    (Animal.CRAB,)
    """

    def __init__(self, players: int = 3, seed: int | None = None, manual_rolls: bool = False):
        self._players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
        self._seed = checked_seed(seed)
        self._manual_rolls = as_flag(manual_rolls)
        self._rng = Generator(self._seed)
        box, dealt = list(ANIMALS), DEALT[self._players]
        self._hands = tuple(
            in_order([self._rng.take(box) for _ in range(dealt)]) for _ in range(self._players)
        )  # I2
        self._current = 0  # I3
        self._disc: Animal | None = None  # I9
        self._touched: tuple[Animal, ...] = ()
        self._position: Position | None = None
        self._turns_ended = 0
        self._moves = []
        self._history: list[IslandsTurn] = []

    def _set_up(self, position: Position) -> None:
        """Replace the deal."""
        held = sum(position.hands, ())
        cards = DEALT[self._players] * self._players
        if len(position.hands) != self._players or not len(held) == len(set(held)) == cards:
            raise TortuesError(islands_errors.BAD_ISLAND_HANDS(players=self._players, cards=cards))
        if position.disc is not None and position.disc not in held:
            raise TortuesError(islands_errors.DISC_IN_BOX(animal=name_of(position.disc)))
        if position.disc in position.touched:
            raise TortuesError(islands_errors.UNDER_THE_DISC(animal=name_of(position.disc)))
        goal, sizes = GOAL[self._players], sorted(map(len, position.hands))
        if sizes[-1] > goal or sizes[-2] >= goal or (sizes[-1] == goal and position.touched):
            raise TortuesError(islands_errors.PAST_THE_END(goal=goal))  # I10
        self._hands, self._disc, self._touched, _ = self._position = position
        self._current = self._seat(position.current)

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
        goal = GOAL[self._players]  # I10
        return tuple(seat for seat, hand in enumerate(self._hands) if len(hand) >= goal)

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def history(self) -> tuple[IslandsTurn, ...]:
        return tuple(self._history)

    @property
    def _turns(self) -> int:
        return self._turns_ended

    def legal_moves(self) -> tuple[IslandsMove, ...]:
        if self.over:
            return ()
        if not self._touched:
            return _LANDINGS if self._manual_rolls else _ROLLS
        others = [seat for seat in range(self._players) if seat != self._current]  # I6, I11
        return tuple(Ask(animal, seat) for animal in self._touched for seat in others)

    def play(self, move: IslandsMove | str) -> None:
        move = as_move(move)
        self._check(move)
        if isinstance(move, Ask):
            self._ask(move)
        elif isinstance(move, Landed):
            self._land(move, None, move.animals)
        else:
            stop = self._roll(move)
            self._land(move, stop, sea.touched(move.start, stop))

    def _replay(self, entry: IslandsTurn) -> None:
        if not isinstance(entry.move, Roll):
            return self.play(entry.move)
        self._check(entry.move)
        self._roll(entry.move)  # later rolls must meet the same chance
        return self._land(entry.move, entry.landing, entry.touched)

    def _check(self, move: IslandsMove) -> None:
        if self.over:
            raise IllegalMove(problems.GAME_OVER, "I10")
        if isinstance(move, Ask):
            self._check_question(move)
        elif self._touched:
            raise IllegalMove(
                islands_errors.ASK_NOW(animals=joined(map(name_of, self._touched))), "I6"
            )
        elif isinstance(move, Landed):
            if not self._manual_rolls:
                raise IllegalMove(islands_errors.ROLLS_ARE_NOT_MANUAL, "I4")
        elif self._manual_rolls:
            raise IllegalMove(islands_errors.ROLLS_ARE_MANUAL, "I4")
        else:
            for point, area, cause in (
                (move.start, sea.START_ZONE, islands_errors.OUTSIDE_START),
                (move.target, sea.MAP, islands_errors.OUTSIDE_MAP),
            ):
                if not area.holds(point):
                    low, high = map(write_point, area)
                    raise IllegalMove(cause(point=write_point(point), low=low, high=high), "I4")

    def _check_question(self, move: Ask) -> None:
        if move.animal is self._disc:
            raise IllegalMove(islands_errors.UNDER_THE_DISC(animal=name_of(move.animal)), "I9")
        if not self._touched:
            raise IllegalMove(islands_errors.ROLL_FIRST, "I6")
        if move.animal not in self._touched:
            raise IllegalMove(islands_errors.NOT_TOUCHED(animal=name_of(move.animal)), "I6")
        if move.seat == self._current:
            raise IllegalMove(islands_errors.ASK_ANOTHER, "I6")
        if not 0 <= move.seat < self._players:
            raise IllegalMove(islands_errors.NO_SUCH_SEAT(seat=move.seat), "I6")

    def _roll(self, move: Roll) -> Point:
        return sea.landing(move, along=sea.error(self._rng), across=sea.error(self._rng))

    def _land(self, move: IslandsMove, stop: Point | None, touched: tuple[Animal, ...]) -> None:
        self._note(IslandsTurn(self._current, move, stop, touched, None))
        self._touched = tuple(animal for animal in touched if animal is not self._disc)  # I9
        if not self._touched:
            self._end_turn()  # I5

    def _ask(self, move: Ask) -> None:
        given = move.animal in self._hands[move.seat]
        self._note(IslandsTurn(self._current, move, None, (), given))
        if given:  # I8
            hands = [[card for card in hand if card is not move.animal] for hand in self._hands]
            hands[self._current].append(move.animal)
            self._hands = tuple(map(in_order, hands))
            self._disc = move.animal
        self._end_turn()  # I7, I8

    def _note(self, turn: IslandsTurn) -> None:
        self._moves.append(turn.move)
        self._history.append(turn)

    def _end_turn(self) -> None:
        self._touched = ()
        self._turns_ended += 1
        self._current = (self._current + 1) % self._players  # I3

    def view(self, seat: int | None = None) -> IslandsView:
        seat = self._seat(seat)
        return IslandsView(
            seat=seat,
            players=self._players,
            current=self._current,
            hand=self._hands[seat],
            hand_sizes=tuple(map(len, self._hands)),
            disc=self._disc,
            touched=self._touched,
            history=self.history,
            _legal_moves=self.legal_moves() if seat == self._current else (),
            _manual_rolls=self._manual_rolls,
        )

    def copy(self) -> "Islands":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _rng=copy.copy(self._rng), _history=self._history.copy())
        twin._players, twin._seed, twin._moves = self._players, self._seed, self._moves.copy()
        return twin

    def __getstate__(self) -> tuple[dict[str, object], dict[str, object]]:
        return vars(self), {name: getattr(self, name) for name in Game.__slots__}

    def __repr__(self) -> str:
        return f"<Islands disc={self._disc} {self._status()}>"

    def _repr_svg_(self) -> str:
        cards = ", ".join(f"player {n} has {len(hand)}" for n, hand in enumerate(self._hands, 1))
        return pictures.picture(last_roll(self), self._disc, [self._caption(), f"Cards: {cards}"])


def last_roll(game: Islands) -> tuple[Point, Point] | None:
    """Where the turtle last left from, and where it stopped."""
    for turn in reversed(game.history):
        if isinstance(turn.move, Roll) and turn.landing:
            return turn.move.start, turn.landing
    return None

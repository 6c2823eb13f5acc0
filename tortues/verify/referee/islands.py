"""The referee for somebody's game of the islands, in which it says where the turtle lands.

The rolls are given, so nothing is random after the deal. Each move is made in the game and in a
reference that starts from what the game showed, and the two are compared.
"""

import operator
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from tortues.common.errors import IllegalMove, TortuesError, as_list
from tortues.common.messages import Text, joined
from tortues.islands.game import Islands
from tortues.islands.pieces import ANIMALS, Animal, Ask, IslandsMove, Landed, as_animals, name_of
from tortues.islands.rules import CARDS_DEALT
from tortues.verify import messages
from tortues.verify.referee.chance import Outcome
from tortues.verify.referee.faults import Violation
from tortues.verify.referee.followed_game import Crashed
from tortues.verify.referee.python_game import UsersObject, as_seats, check_refusal

RULE_IDS = [f"I{number}" for number in range(1, 12)]
_MAX_MOVES = 300


class IslandsFault(NamedTuple):
    rule: str
    sentences: tuple[Text, ...]
    players: int
    seed: int
    moves: tuple[IslandsMove, ...]
    exception: BaseException | None


class IslandsReferee:
    """Call `follow` for each game. A game ends at its first fault that is not `skipped`."""

    def __init__(
        self, new_game: Callable[[int, int], object], skipped: Collection[str], strict: bool
    ) -> None:
        self._new_game = new_game
        self._skipped = set(skipped)
        self._strict = strict
        self._rng = random.Random(0)
        self.faults: list[IslandsFault] = []
        self.rules_held: set[str] = set()
        self._deals: Counter[int] = Counter()  # by the number of players
        self._dealt: Counter[tuple[int, int, Animal]] = Counter()  # by that number, and the seat

    def follow(self, players: int, seed: int, moves: Sequence[IslandsMove] | None) -> None:
        """It makes the `moves`, or a whole game. It chooses in place of a move that is illegal."""
        length = _MAX_MOVES if moves is None else len(moves)
        rng = self._rng
        played: list[IslandsMove] = []
        story: tuple[Text, ...] = (messages.AT_THE_DEAL(players=players),)
        suspects: Sequence[str] = ["I2"]
        try:
            game = UsersObject(lambda: self._new_game(players, seed))
            right = self._check_deal(_state(game), players)
            while right is not None:
                self._offer_illegal_moves(game, right)
                if right.over or len(played) >= length:
                    return
                given = moves[len(played) :] if moves else ()
                move = (
                    given[0] if given and not _why_illegal(right, given[0]) else _choose(right, rng)
                )
                played.append(move)
                story = (
                    messages.AFTER_MOVE(
                        turn=len(played), players=players, seat=right.current, move=move
                    ),
                    messages.BEFORE_MOVE(
                        hands=_text(right.hands), disc=right.disc, touched=_text(right.touched)
                    ),
                )
                suspects = _rules_of(right, move)
                game.play(move)
                right.play(move)
                right = self._compare(_state(game), right, suspects)
        except Violation as violation:
            suspects, explanation, exception = violation.suspects, violation.explanation, None
        except Crashed as crash:
            explanation, exception = joined([messages.GOT, crash.cause], " "), crash.__cause__
        else:
            return
        if self._skipped.isdisjoint(suspects):
            sentences = (*story, explanation)
            self.faults.append(
                IslandsFault(suspects[0], sentences, players, seed, tuple(played), exception)
            )

    def _check_deal(self, shown: dict[str, Any], players: int) -> Islands | None:
        hands, size = shown["hands"], CARDS_DEALT[players]
        is_right = list(map(len, hands)) == [size] * players
        if not is_right or len(set(sum(hands, ()))) < size * players:
            raise Violation(["I2"], messages.WRONG_DEAL(hands=_text(hands), size=size))
        self._deals[players] += 1
        self._dealt.update(
            (players, seat, card) for seat, hand in enumerate(hands) for card in hand
        )
        return self._compare(
            shown, Islands.from_position(hands, seed=0, manual_rolls=True), ["I2", "I1"]
        )

    def _compare(
        self, shown: dict[str, Any], right: Islands, suspects: Sequence[str]
    ) -> Islands | None:
        """Returns the reference to go on with, or None if a skipped fault has left none."""
        expected = {name: getattr(right, name) for name in shown}
        for name in expected:
            if shown[name] == expected[name] or (right.over and name in ("current", "touched")):
                continue
            rule_ids = _blame(name, shown[name], right, suspects)
            if self._skipped.isdisjoint(rule_ids):
                explanation = messages.WRONG_MEMBER(
                    name=name, shown=_text(shown[name]), expected=_text(expected[name])
                )
                raise Violation(rule_ids, explanation)
            return _starting_from(shown) if not shown["winners"] else None
        self.rules_held.update(suspects, ["I3"], ["I10"] if right.over else [])
        return right

    def _offer_illegal_moves(self, game: UsersObject, right: Islands) -> None:
        if not self._strict:
            return
        other = (right.current + 1) % right.players
        untouched = next(animal for animal in ANIMALS if animal not in (*right.touched, right.disc))
        candidates: list[IslandsMove] = [Landed([untouched]), Ask(untouched, other)]
        candidates += [Ask(animal, right.current) for animal in right.touched[:1]]
        candidates += [Ask(right.disc, other)] if right.disc else []
        for move in candidates:
            error = _why_illegal(right, move)
            if error and error.rule not in self._skipped:
                check_refusal(move, error, game.play, lambda: _state(game))

    def deal_outcomes(self) -> Iterator[Outcome]:
        """Each animal, in the hand of each seat."""
        for players, trials in sorted(self._deals.items()):
            probability = CARDS_DEALT[players] / len(ANIMALS)
            for seat in range(players):
                for animal in ANIMALS:
                    what = messages.TURTLE_GIVEN(
                        player=messages.PLAYERS[seat], players=players, name=name_of(animal)
                    )
                    yield Outcome(what, self._dealt[players, seat, animal], trials, probability)


def _state(game: UsersObject) -> dict[str, Any]:
    return {
        "hands": game.read("hands", lambda hands: tuple(map(_animals, as_list(hands)))),
        "disc": game.read("disc", lambda disc: Animal(disc) if disc else None),
        "touched": game.read("touched", lambda touched: _animals(touched or ())),
        "winners": game.read("winners", as_seats),
        "current": game.read("current", lambda seat: seat and operator.index(seat)),
    }


def _animals(value: object) -> tuple[Animal, ...]:
    return tuple(sorted(as_animals(value), key=ANIMALS.index))


def _text(value: object) -> str:
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, tuple) else str(value)


def _starting_from(shown: dict[str, Any]) -> Islands | None:
    position = {name: value for name, value in shown.items() if name != "winners"}
    try:
        return Islands.from_position(**position, seed=0, manual_rolls=True)
    except TortuesError:
        return None


def _why_illegal(game: Islands, move: IslandsMove) -> IllegalMove | None:
    try:
        game.copy().play(move)
    except IllegalMove as error:
        return error
    return None


def _choose(game: Islands, rng: random.Random) -> IslandsMove:
    """It lands on the disc, and asks the holder of a card, more often than chance would."""
    if not game.touched:
        animals = rng.sample(ANIMALS, rng.randrange(3))
        if game.disc and animals and rng.random() < 1 / 3:
            animals[0] = game.disc
        return Landed(animals)
    asks = [move for move in game.legal_moves() if isinstance(move, Ask)]
    sure = [ask for ask in asks if ask.animal in game.hands[ask.seat]]
    return rng.choice(sure if sure and rng.random() < 2 / 3 else asks)


def _rules_of(game: Islands, move: IslandsMove) -> list[str]:
    """The rules that decide a move, the most specific first."""
    if isinstance(move, Ask):
        if move.animal in game.hands[move.seat]:
            return ["I8"]
        is_odd = move.animal in game.hands[game.current] or not game.hands[move.seat]
        return ["I11", "I7"] if is_odd else ["I7"]
    assert isinstance(move, Landed)
    if game.disc in move.animals:
        return ["I9"]
    return ["I6"] if move.animals else ["I5"]


def _blame(name: str, shown: object, right: Islands, suspects: Sequence[str]) -> list[str]:
    """The rules that a wrong member may break, the likeliest first."""
    if name == "winners":
        return ["I10"]
    if name == "disc" and suspects[0] not in ("I7", "I8", "I11"):
        return ["I9"]
    if name == "current" and not right.touched:
        has_ended_the_turn = not right.history or shown != right.history[-1].seat
        return ["I3"] if has_ended_the_turn else [*suspects, "I3"]
    return list(suspects)

"""The games of a tournament: who meets whom, and what happens when a bot misbehaves."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from tortues.arena.bots import Bot, BotFile, BuiltIn, move_text, one_way
from tortues.arena.isolating import Forfeit, Stable
from tortues.arena.playing import Setup, as_guest, choice_of, goes_on, loading_secret
from tortues.errors import TortuesError
from tortues.game import Game
from tortues.guests import failure_of, file_of
from tortues.words import Text, problems, quoted, short_number


class Fixture(NamedTuple):
    deal: int
    entrants: tuple[int, ...]  # by seat


def schedule(entrants: int, players: int, games: int, seed: int) -> tuple[int, Iterator[Fixture]]:
    """How many games each entrant gets, and the games: each table's deals, in every rotation.

    Every possible table meets, unless that takes more games than were asked for. Then the
    entrants stand in a ring, shuffled for each deal, and each run of neighbours is a table.
    """
    everyone = math.comb(entrants - 1, players - 1) * players
    in_rings = everyone > max(games, players * players)
    per_deal = players * players if in_rings else everyone
    deals = -(-games // per_deal)

    def tables() -> Iterator[tuple[int, Sequence[int]]]:
        if in_rings:
            for deal in range(deals):
                ring = Random(one_way(seed, f"ring {deal}")).sample(range(entrants), entrants) * 2
                yield from ((deal, ring[first : first + players]) for first in range(entrants))
        else:
            for table in combinations(range(entrants), players):
                for deal in range(deals):  # shuffled, so that nobody always follows the same rival
                    yield deal, Random(one_way(seed, (table, deal))).sample(table, players)

    return deals * per_deal, (
        Fixture(deal, (*table[turn:], *table[:turn]))
        for deal, table in tables()
        for turn in range(players)
    )


def deal_seed(seed: int, deal: int) -> int:
    """One way, so that a deal that a bot has worked out says nothing of the next."""
    return one_way(seed, f"deal {deal}") % 2**64


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    forfeits: dict[int, tuple[Text, int]]  # by seat: the cause, and the strikes that it earns


class Work(NamedTuple):
    """Some games in a row, and all that it takes to play them on any machine."""

    setup: Setup
    seed: int
    timeout: float
    max_turns: int
    fixtures: Sequence[Fixture]
    bots: dict[int, Bot | BotFile | None]  # None for an entrant that was dropped


def play_work(work: Work, stable: Stable | None = None) -> list[Outcome]:
    """Play the games, but stop after one in which a bot hangs: it may have to be dropped."""
    if stable is None:
        with closing(Stable()) as own:
            return play_work(work, own)
    outcomes = []
    for fixture in work.fixtures:
        with ExitStack() as borrowed:
            outcomes.append(_play_fixture(work, fixture, stable, borrowed))
        if any(strikes for _, strikes in outcomes[-1].forfeits.values()):
            break
    return outcomes


Player = Callable[[Game[Any]], Any]


def _play_fixture(work: Work, fixture: Fixture, stable: Stable, borrowed: ExitStack) -> Outcome:
    game = work.setup.new(deal_seed(work.seed, fixture.deal))
    players: dict[int, Player] = {}
    forfeits: dict[int, tuple[Text, int]] = {}

    def seat_bot(seat: int, bot: Bot | BotFile | None) -> Player:
        if bot is None:
            raise Forfeit(problems.DROPPED)
        if isinstance(bot, BuiltIn):
            return lambda game: choice_of(bot, game)
        if not isinstance(bot, BotFile):
            return _in_process(bot, work.timeout)
        process = borrowed.enter_context(stable.borrow(bot))
        process.load(loading_secret(game.seed, seat), work.timeout)
        return lambda game: process.move(
            one_way(game.seed, len(game._moves)), game.view(), work.timeout
        )

    def give_up(seat: int, forfeit: Forfeit) -> None:
        forfeits[seat] = forfeit.cause, forfeit.strikes
        players[seat] = seat_bot(seat, BuiltIn("random"))

    for seat, entrant in enumerate(fixture.entrants):
        try:
            players[seat] = seat_bot(seat, work.bots[entrant])
        except Forfeit as forfeit:
            give_up(seat, forfeit)
    while goes_on(game, work.max_turns):
        if stable.closed.is_set():
            raise CancelledError
        try:
            _play_choice(game, players[game.current](game))
        except Forfeit as forfeit:
            give_up(game.current, forfeit)
    return Outcome(game.winners, forfeits)


def _play_choice(game: Game[Any], move: Any) -> None:
    try:
        game.play(move)
    except TortuesError as error:
        raise Forfeit(problems.ILLEGAL_CHOICE(move=quoted(str(move)), cause=error.text)) from None


def _in_process(bot: Bot, timeout: float) -> Player:
    """A function cannot be interrupted, so it is timed once it has returned."""

    def timed(view: Any, rng: Random) -> str:
        started = time.monotonic()
        try:
            move = move_text(bot(view, rng))
        except (Exception, SystemExit) as error:
            raise Forfeit(failure_of(error, file_of(bot))) from None
        if time.monotonic() - started > timeout:
            raise Forfeit(problems.TOO_SLOW(seconds=short_number(timeout)), strikes=1)
        return move

    return lambda game: choice_of(as_guest(timed), game)

"""Hypothesis strategies for both games, and the checker for use in your own tests."""

from collections.abc import Callable, Iterable
from typing import Any

from tortues.canvas import plain
from tortues.check.judging import checked_skips
from tortues.check.questions import FUNCTIONS
from tortues.check.report_text import report_lines
from tortues.check.submissions import check_in_process
from tortues.errors import TortuesError, needs_extra
from tortues.islands.game import Islands
from tortues.race.board import Board
from tortues.race.game import Race
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import COLORS, Card, Move
from tortues.race.values.rules import START, Rules, as_rules, deck_of
from tortues.rng import MASK_64
from tortues.words import checking, problems

with needs_extra("hypothesis", __name__):
    from hypothesis import strategies as st

__all__ = ["boards", "cards", "check_functions", "islands_games", "moves", "races"]


def _simplicity(card: Card) -> tuple[bool, int]:
    return card.steps < 0, card.steps


def _simplest_first(rules: Rules) -> list[Card]:
    return sorted(dict.fromkeys(deck_of(rules)), key=_simplicity)


@st.composite
def boards(
    draw: st.DrawFn, rules: Rules | str = "course", *, finished: bool | None = False
) -> Board:
    """Boards, shrinking to ``1:GYBRP``. With ``finished=None``, finished or not."""
    rules = as_rules(rules)
    farthest = rules.squares - 1 if finished is False else rules.squares
    squares = [draw(st.integers(START, farthest)) for _ in COLORS]
    if finished and rules.squares not in squares:
        squares[-1] = rules.squares
    return Board(reference.track_of(squares, draw(st.permutations(COLORS)), rules), rules)


def cards(rules: Rules | str = "course") -> st.SearchStrategy[Card]:
    """The cards of a deck, shrinking to ``green+1``."""
    return st.sampled_from(_simplest_first(as_rules(rules)))


def moves(board: Board | None = None, *, rules: Rules | str = "course") -> st.SearchStrategy[Move]:
    """The moves that an unfinished board allows; with no board, all that `rules` may allow."""
    if board is None:
        every = legality.all_moves(as_rules(rules))
        return st.sampled_from(
            sorted(every, key=lambda move: (move.discard, _simplicity(move.card)))
        )
    if board.finished:
        raise TortuesError(problems.GAME_OVER)
    rules = as_rules(board.rules)
    kinds = _simplest_first(rules)
    return st.sampled_from(
        [move for card in kinds for move in reference.moves_of_card(board.squares, card, rules)]
    )


def _play_some(draw: st.DrawFn, game: Race | Islands, max_moves: int) -> None:
    """Stops short of the move that would end the game."""
    for _ in range(draw(st.integers(0, max_moves))):
        ahead = game.copy()
        move: Any = draw(st.sampled_from(game.legal_moves()))
        ahead.play(move)
        if ahead.over:
            return
        game.play(move)


@st.composite
def races(
    draw: st.DrawFn,
    players: int | None = None,
    rules: Rules | str | None = None,
    engine: str = "auto",
    *,
    max_moves: int = 60,
) -> Race:
    """Races in progress, shrinking to two players, seed 0 and no move. None means any."""
    game = Race(
        draw(st.integers(2, 5)) if players is None else players,
        draw(st.integers(0, MASK_64)),
        draw(st.sampled_from(["course", "boxed"])) if rules is None else rules,
        engine,
    )
    _play_some(draw, game, max_moves)
    return game


@st.composite
def islands_games(draw: st.DrawFn, players: int | None = None, *, max_moves: int = 60) -> Islands:
    """Games of islands in progress, shrinking as `races` does."""
    seats = draw(st.integers(2, 4)) if players is None else players
    game = Islands(seats, draw(st.integers(0, MASK_64)))
    _play_some(draw, game, max_moves)
    return game


def check_functions(
    move_turtle: Callable[..., None] | None = None,
    last_turtle: Callable[..., int] | None = None,
    race_winner: Callable[..., int] | None = None,
    *,
    rules: Rules | str = "course",
    skip: Iterable[str] = (),
) -> None:
    """Check the functions given on every board, as ``tortues check`` does.

    Raises AssertionError, with the report, if one breaks a rule. They run in this process, so
    nothing stops an endless loop.
    """
    __tracebackhide__ = True
    functions = dict(zip(FUNCTIONS, (move_turtle, last_turtle, race_winner), strict=True))
    if not any(functions.values()):
        raise TortuesError(checking.NO_FUNCTIONS)
    report = check_in_process(functions, as_rules(rules), checked_skips(skip))
    report.missing.clear()  # they were not asked for
    if report.failed:
        raise AssertionError("\n" + plain(report_lines(report, "en")))

"""Hypothesis strategies."""

from contextlib import suppress
from typing import Any

from tortues.common.errors import TortuesError, as_text, needs_extra
from tortues.common.messages import problems
from tortues.common.rng import MASK_64
from tortues.islands.game import Islands
from tortues.race.board import Board
from tortues.race.game import Race
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.reference.odds import check_races_end
from tortues.race.values.options import ALLOWED, FIELDS, KINDS
from tortues.race.values.pieces import COLORS, Card, Move
from tortues.race.values.rules import (
    BOXED,
    COURSE,
    MIN_PLAYERS,
    START,
    Rules,
    as_rules,
    check_deal,
    deck_of,
    most_players,
)
from tortues.testing._rare_races import race_reaching, rare_rules

with needs_extra("hypothesis", "tortues.testing"):
    from hypothesis import strategies as st


@st.composite
def rule_sets(draw: st.DrawFn) -> Rules:
    """Rule sets under which at least two can play, shrinking to ``course``.

    Their races all end soon enough for `odds`.
    """
    while True:
        values: dict[str, Any] = {}
        for name in FIELDS:
            usual = getattr(COURSE, name)
            values[name] = draw(st.sampled_from(sorted(ALLOWED[name], key=lambda v: v != usual)))
        if values["start"] == "apart":
            values["last"] = "choice"
        base = draw(st.sampled_from([COURSE, BOXED]))
        deck = draw(st.dictionaries(st.sampled_from(KINDS), st.integers(0, 8)))
        with suppress(TortuesError):
            rules = Rules(base, **values, deck=deck)
            check_deal(rules, MIN_PLAYERS)
            check_races_end(rules)
            return rules


def _simplicity(card: Card) -> tuple[bool, int]:
    return card.steps < 0, card.steps


def _simplest_first(rules: Rules) -> list[Card]:
    return sorted(dict.fromkeys(deck_of(rules)), key=_simplicity)


@st.composite
def boards(
    draw: st.DrawFn, rules: Rules | str = "course", *, finished: bool | None = False
) -> Board:
    """Boards, shrinking to ``1:GYBRP``.

    :param rules: any `Rules`, or their text.
    :param finished: whether a turtle is on the finish; None for either.
    """
    rules = as_rules(rules)
    farthest = rules.squares - 1 if finished is False else rules.squares
    squares = [draw(st.integers(START, farthest)) for _ in COLORS]
    if finished and rules.squares not in squares:
        squares[-1] = rules.squares
    return Board(reference.track_of(squares, draw(st.permutations(COLORS)), rules), rules)


def cards(rules: Rules | str = "course") -> st.SearchStrategy[Card]:
    """The cards of a deck, shrinking to ``green+1``.

    :param rules: any `Rules`, or their text.
    """
    return st.sampled_from(_simplest_first(as_rules(rules)))


def moves(
    board: Board | str | None = None, *, rules: Rules | str = "course"
) -> st.SearchStrategy[Move]:
    """The moves that a board allows.

    :param board: a board or its text; with None, all the moves that `rules` may allow.
    :param rules: those of a text, or of no board.
    :raises TortuesError: for a finished board.
    """
    if board is None:
        every = legality.all_moves(as_rules(rules))
        return st.sampled_from(
            sorted(every, key=lambda move: (move.discard, _simplicity(move.card)))
        )
    if not isinstance(board, Board):
        board = Board.parse(as_text(board, problems.A_BOARD), rules)
    if board.finished:
        raise TortuesError(problems.GAME_OVER)
    rules = as_rules(board.rules)
    kinds = _simplest_first(rules)
    return st.sampled_from(
        [move for card in kinds for move in reference.moves_of_card(board.squares, card, rules)]
    )


def _picks(draw: st.DrawFn, fewest: int, most: int) -> list[int]:
    """A number for each move to make."""
    return [draw(st.integers(0, 59)) for _ in range(draw(st.integers(fewest, most)))]


def _play_some(game: Race | Islands, picks: list[int]) -> None:
    """Stops short of the move that would end the game."""
    for pick in picks:
        ahead, legal = game.copy(), game.legal_moves()
        move: Any = legal[pick % len(legal)]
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
    """Races in progress, shrinking to two players, seed 0 and no move.

    Some are steered to a reshuffle (R7) or a forced discard (B6), where those can come in time.

    :param players: None for any number.
    :param rules: None for either of ``course`` and ``boxed``.
    :param engine: as for `Race`.
    :param max_moves: the most that have been played.
    """
    choices = [COURSE, BOXED] if rules is None else [as_rules(rules)]
    rules = draw(st.sampled_from(choices))
    sizes = range(MIN_PLAYERS, max(MIN_PLAYERS, most_players(rules)) + 1)
    tables = sizes if players is None else [Race(players, 0, rules).players]
    game = Race(draw(st.sampled_from(tables)), draw(st.integers(0, MASK_64)), rules, engine)
    rare = [(one, rule) for one in choices for rule in rare_rules(one, tables, max_moves)]
    steered = draw(st.booleans()) and rare
    # A steered race draws many moves too, or the shrinker would take it for a simple one.
    picks = _picks(draw, max_moves // 2 if steered else 0, max_moves)
    if steered:
        # Examples come in runs of like ones. This varies within a run, as a draw would not.
        game = race_reaching(*rare[sum(picks) % len(rare)], game, tables, max_moves)
    _play_some(game, picks[len(game.history) :])
    return game


@st.composite
def islands_games(draw: st.DrawFn, players: int | None = None, *, max_moves: int = 60) -> Islands:
    """Games of islands in progress, shrinking as `races` does.

    :param players: None for any number.
    :param max_moves: the most that have been played.
    """
    seats = draw(st.integers(2, 4)) if players is None else players
    game = Islands(seats, draw(st.integers(0, MASK_64)))
    _play_some(game, _picks(draw, 0, max_moves))
    return game

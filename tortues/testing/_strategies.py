"""Hypothesis strategies for rule sets, boards, cards, moves and games in progress.

Hypothesis shrinks `sampled_from` towards the first item, so every list here is simplest first.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tortues.common.errors import TortuesError, as_text, needs_extra
from tortues.common.messages import problems
from tortues.common.rng import MASK_64, seed_of
from tortues.islands import rules as islands_rules
from tortues.islands.game import Islands
from tortues.race.board import Board
from tortues.race.game import Race
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.moves import turtles_allowed
from tortues.race.reference.odds import check_races_end
from tortues.race.values.pieces import COLORS, Card, Move
from tortues.race.values.rules import (
    ALLOWED,
    BOXED,
    COURSE,
    FIELDS,
    KINDS,
    MIN_PLAYERS,
    START,
    Rules,
    as_rules,
    check_deal,
    deck_of,
    table_sizes,
)
from tortues.verify.referee.steering import slowest_move

with needs_extra("hypothesis", "tortues.testing"):
    from hypothesis import strategies as st

# A pick is an index into the legal moves, modulo their number. 60 picks divide evenly among any
# number of moves up to six.
_LARGEST_PICK = 59


@st.composite
def rule_sets(draw: st.DrawFn) -> Rules:
    """Rule sets under which at least two can play, shrinking to ``course``.

    Their races all end soon enough for `odds`.
    """
    while True:
        values = {name: draw(st.sampled_from(_values_of_option(name))) for name in FIELDS}
        if values["start"] == "apart":
            values["last"] = "choice"  # the only value that goes with that start
        base = draw(st.sampled_from([COURSE, BOXED]))
        deck = draw(st.dictionaries(st.sampled_from(KINDS), st.integers(0, 8)))
        with suppress(TortuesError):  # if these rules cannot be played, draw others
            rules = Rules(base, **values, deck=deck)
            check_deal(rules, MIN_PLAYERS)
            check_races_end(rules)
            return rules


def _values_of_option(name: str) -> list[Any]:
    """The values that an option of the rules may have, with that of ``course`` first."""
    usual = getattr(COURSE, name)
    return sorted(ALLOWED[name], key=lambda value: value != usual)


def _simplicity(card: Card) -> tuple[bool, int]:
    """A sort key for the order +1, +2, -1."""
    return card.steps < 0, card.steps


def _simplest_first(rules: Rules) -> list[Card]:
    """Each kind of card in the deck, once."""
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
    stacking_order = draw(st.permutations(COLORS))
    return Board(reference.track_of(squares, stacking_order, rules), rules)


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
    :param rules: the rules to use if `board` is a text or None.
    :raises TortuesError: for a finished board.
    """
    if board is None:
        all_moves = legality.all_moves(as_rules(rules))
        return st.sampled_from(
            sorted(all_moves, key=lambda move: (move.discard, _simplicity(move.card)))
        )
    if not isinstance(board, Board):
        board = Board.parse(as_text(board, problems.A_BOARD), rules)
    if board.finished:
        raise TortuesError(problems.GAME_OVER)
    rules = as_rules(board.rules)
    allowed: list[Move] = []
    for card in _simplest_first(rules):
        allowed += reference.moves_of_card(board.squares, card, rules)
    return st.sampled_from(allowed)


def _picks(draw: st.DrawFn, fewest: int, most: int) -> list[int]:
    """Draw how many moves to make, and for each one a number that picks it."""
    count = draw(st.integers(fewest, most))
    return [draw(st.integers(0, _LARGEST_PICK)) for _ in range(count)]


def _play_some(game: Race | Islands, picks: list[int]) -> None:
    """Make the picked moves, but stop before one that would end the game."""
    for pick in picks:
        legal = game.legal_moves()
        move: Any = legal[pick % len(legal)]
        ahead = game.copy()
        ahead.play(move)
        if ahead.over:
            return
        game.play(move)


def _tables_to_draw(rules: Rules, players: int | None) -> Sequence[int]:
    """The numbers of players to draw from."""
    if players is not None:
        return [Race(players, 0, rules).players]  # the constructor checks the number
    check_deal(rules, MIN_PLAYERS)
    return table_sizes(rules)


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
    Hypothesis prints a failing race as code that rebuilds it, with the same later draws.

    :param players: None for any number.
    :param rules: None for either of ``course`` and ``boxed``.
    :param engine: as for `Race`.
    :param max_moves: the largest number of moves already played.
    """
    possible_rules = [COURSE, BOXED] if rules is None else [as_rules(rules)]
    rules = draw(st.sampled_from(possible_rules))
    tables = _tables_to_draw(rules, players)
    game = Race(draw(st.sampled_from(tables)), draw(st.integers(0, MASK_64)), rules, engine)

    targets = [
        (rules, rule_id)
        for rules in possible_rules
        for rule_id in rare_rules(rules, tables, max_moves)
    ]
    steer = draw(st.booleans())
    if steer and targets:
        # A steered race draws many moves too, or the shrinker would take it for a simple one.
        picks = _picks(draw, max_moves // 2, max_moves)
        # Hypothesis makes runs of similar examples. A drawn target would stay the same through a
        # run, whereas the sum of the picks varies.
        rules, rule_id = targets[sum(picks) % len(targets)]
        game = race_reaching(rules, rule_id, game, tables, max_moves)
    else:
        picks = _picks(draw, 0, max_moves)
    _play_some(game, picks[len(game.history) :])
    return game


@st.composite
def islands_games(draw: st.DrawFn, players: int | None = None, *, max_moves: int = 60) -> Islands:
    """Games of islands in progress, which shrink and are printed as `races` are.

    :param players: None for any number.
    :param max_moves: the largest number of moves already played.
    """
    if players is None:
        players = draw(st.integers(islands_rules.MIN_PLAYERS, islands_rules.MAX_PLAYERS))
    game = Islands(players, draw(st.integers(0, MASK_64)))
    _play_some(game, _picks(draw, 0, max_moves))
    return game


# Dealt races that reach a rule which random play hardly ever does.


_MOVES_TRIED = 5000  # in one search
# Searches are cached and few, or Hypothesis would find the strategy too slow.
_SEARCHES = 16


def rare_rules(rules: Rules, tables: Sequence[int], max_moves: int) -> list[str]:
    """The ids of the rare rules that a race at one of these tables might reach in `max_moves`."""
    rare = []
    if len(deck_of(rules)) - max(tables) * rules.hand < max_moves:
        rare.append("R7")
    if "B6" in rules_in_force(rules) and max_moves > 0:
        rare.append("B6")
    return rare


def race_reaching(
    rules: Rules, rule: str, like: Race, tables: Sequence[int], max_moves: int
) -> Race:
    """A race whose last move met the rule; or `like`, if none is found."""
    found = _search(rule, rules, tuple(tables), max_moves, like.seed % _SEARCHES)
    if found is None:
        return like
    game = Race(found.players, found.seed, rules, like.engine)
    for turn in found.history:
        game.play(turn.move)
    return game


@lru_cache(256)
def _search(
    rule: str, rules: Rules, tables: tuple[int, ...], max_moves: int, series: int
) -> Race | None:
    """Steer one deal after another towards the rule."""
    steer = _steer_to_reshuffle if rule == "R7" else _steer_to_discard
    players = tables[-1 - series % len(tables)]
    moves_tried = 0
    while moves_tried < _MOVES_TRIED:
        game = Race(players, seed_of(series, moves_tried), rules)
        if steer(game, max_moves):
            return game
        moves_tried += 1 + len(game.history)
        players = min(players + 1, max(tables))  # more hands leave a shorter pile
    return None


def _steer_to_reshuffle(game: Race, max_moves: int) -> bool:
    """R7. Hold the turtles back, as the referee does."""
    rules = as_rules(game.rules)
    for _ in range(max_moves):
        game.play(slowest_move(game.board.squares, game.legal_moves(), rules))
        if game.over:
            return False
        if not game.discards:
            return True
    return False


def _steer_to_discard(game: Race, max_moves: int) -> bool:
    """B6. Follow a deal only while some hand has at most one card that can be played."""

    def fewest_playable_after(move: Move) -> int:
        ahead = game.copy()
        ahead.play(move)
        return _fewest_playable(ahead)

    for _ in range(max_moves):
        if _fewest_playable(game) > 1:
            return False
        move = min(game.legal_moves(), key=fewest_playable_after)
        game.play(move)
        if game.over:
            return False
        if move.discard:
            return True
    return False


def _fewest_playable(game: Race) -> int:
    """How many cards can be played in the hand that is nearest to having none."""
    track = game.board.squares
    rules = as_rules(game.rules)

    def is_playable(card: Card) -> bool:
        return card.steps > 0 or bool(turtles_allowed(track, card, rules))

    return min(sum(map(is_playable, hand)) for hand in game.hands)

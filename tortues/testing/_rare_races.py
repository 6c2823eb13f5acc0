"""Dealt races that reach a rule which random play hardly ever does."""

from collections.abc import Sequence
from functools import lru_cache

from tortues.common.rng import seed_of
from tortues.race.game import Race
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.moves import turtles_allowed
from tortues.race.values.pieces import Card, Move
from tortues.race.values.rules import Rules, as_rules, deck_of
from tortues.verify.referee.steering import slowest_move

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

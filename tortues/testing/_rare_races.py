"""Dealt races that reach a rule which random play hardly ever does."""

import math
from collections.abc import Sequence
from functools import lru_cache
from heapq import nsmallest
from operator import itemgetter

from tortues.common.rng import seed_of
from tortues.race import native
from tortues.race.game import Race
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.moves import turtles_allowed
from tortues.race.values.rules import Rules, as_rules, deck_of

_POSITIONS_TRIED = 5000
_HOPELESS = math.inf
_KEPT = 4  # lines of play followed at once
# Searches are kept and few, or Hypothesis would find the strategy too slow.
_SEARCHES = 32 if native.BUILT else 1


def rare_rules(rules: Rules, tables: Sequence[int], max_moves: int) -> list[str]:
    """Those that one of these numbers of players might reach in time."""
    rare = ["R7"] if len(deck_of(rules)) - max(tables) * rules.hand < max_moves else []
    return rare + ["B6"] * ("B6" in rules_in_force(rules) and max_moves > 0)


def race_reaching(
    rules: Rules, rule: str, like: Race, tables: Sequence[int], max_moves: int
) -> Race:
    """A race whose last move met the rule; or `like`, if none is found."""
    found = _search(rule, str(rules), tuple(tables), max_moves, like.seed % _SEARCHES)
    if found is None:
        return like
    game = Race(found.players, found.seed, rules, like.engine)
    for turn in found.history:
        game.play(turn.move)
    return game


@lru_cache(256)
def _search(
    rule: str, rules: str, tables: tuple[int, ...], max_moves: int, series: int
) -> Race | None:
    """A beam search for the lowest cost, on one deal after another."""
    cost = _progress if rule == "R7" else _fewest_playable
    players, tried = tables[-1 - series % len(tables)], 0
    while tried < _POSITIONS_TRIED:
        deal, tried = Race(players, seed_of(series, tried), rules), tried + 1
        beam = [deal] if cost(deal) < _HOPELESS else []
        for _ in range(max_moves):
            following = []
            for game, move in [(line, move) for line in beam for move in line.legal_moves()]:
                after, tried = game.copy(), tried + 1
                after.play(move)
                if after.over:
                    continue
                if not after.discards if rule == "R7" else move.discard:
                    return after
                following.append((cost(after), after))
            best = nsmallest(_KEPT, following, itemgetter(0))
            if not (beam := [game for score, game in best if score < _HOPELESS]):
                break
        players = min(players + 1, max(tables))  # more hands leave a shorter pile
    return None


def _progress(game: Race) -> float:
    """Low while the turtles are held back, and the leaders most of all."""
    return sum(len(stack) * square**3 for square, stack in enumerate(game.board.squares) if stack)


def _fewest_playable(game: Race) -> float:
    """How many cards can be played in the hand that is nearest to having none."""
    track, rules = game.board.squares, as_rules(game.rules)
    fewest = min(
        sum(card.steps > 0 or bool(turtles_allowed(track, card, rules)) for card in hand)
        for hand in game.hands
    )
    return fewest if fewest <= 1 else _HOPELESS

"""Which games the referee plays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from tortues.common.rng import seed_of
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import Rules


class Style(Enum):
    """How the moves of one game are chosen."""

    EXPLORE = auto()
    """Make the kinds of turn that have been tried least."""
    HOLD_BACK = auto()
    """Keep the turtles from the finish until the pile has run out, twice if possible (R7)."""
    LEAVE_ON_START = auto()
    """Keep the players' turtles on the start, so that the winner is found there (R17, B7)."""
    TRY_ILLEGAL = auto()
    """Explore, then offer one illegal move (B3, B5)."""
    DEAL_ONLY = auto()
    """Make no move. These games only add to the deals whose randomness is judged."""
    OWN_SEED = auto()
    """Make no move, and leave a program to seed its own generator, to see that it does (R6)."""
    PROBE = auto()
    """Finish soon, with moves that no game refuses, to find the answers to its questions."""


class GamePlan(NamedTuple):
    players: int
    seed: int
    style: Style


def playing_styles(rules: Rules) -> list[Style]:
    """Those whose moves are judged, and that can show something under these rules."""
    in_force = rules_in_force(rules)
    styles = [Style.EXPLORE, Style.HOLD_BACK, Style.LEAVE_ON_START]
    if "B3" in in_force or "B5" in in_force:
        styles.append(Style.TRY_ILLEGAL)
    return styles


def make_plans(counts: Mapping[Style, int], tables: Sequence[int]) -> list[GamePlan]:
    """So many games of each style, mixed so that the first few are of every style."""
    placed_plans = []  # each with its position, from 0 to 1, among the games of its style
    for style, count in counts.items():
        for number in range(count):
            if style is Style.HOLD_BACK:
                players = max(tables)  # more hands leave a shorter pile
            elif style in (Style.LEAVE_ON_START, Style.OWN_SEED):
                players = min(tables)
            else:
                players = tables[number % len(tables)]
            seed = seed_of(style.value, number) % 2**31  # it fits in C's int
            placed_plans.append((number / count, GamePlan(players, seed, style)))
    return [plan for _, plan in sorted(placed_plans, key=itemgetter(0))]


def more_deals(plans: Sequence[GamePlan], tables: Sequence[int], each: int) -> list[GamePlan]:
    """The games to deal, so that with `plans` there are `each` for every number of players."""
    planned = Counter(plan.players for plan in plans)
    deals = make_plans({Style.DEAL_ONLY: each * len(tables)}, tables)
    return [
        plan for number, plan in enumerate(deals) if number // len(tables) >= planned[plan.players]
    ]

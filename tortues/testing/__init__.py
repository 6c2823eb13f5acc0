"""Hypothesis strategies for both games, and checks of your own implementation of either."""

import os
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout

from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError
from tortues.race.values.rules import Rules, as_rules
from tortues.testing._check_game import check_game
from tortues.testing._check_positions import check_positions
from tortues.testing._strategies import boards, cards, islands_games, moves, races, rule_sets
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import Assignment, parse_rule_ids
from tortues.verify.functions.examination import check_in_process
from tortues.verify.functions.questions import DEAL, DRAW, LAST, MOVE, WINNER
from tortues.verify.report_text import report_lines

__all__ = [
    "boards",
    "cards",
    "check_functions",
    "check_game",
    "check_positions",
    "islands_games",
    "moves",
    "races",
    "rule_sets",
]


def check_functions(
    move_turtle: Callable[..., None] | None = None,
    last_turtle: Callable[..., int] | None = None,
    race_winner: Callable[..., int] | None = None,
    *,
    rules: Rules | str = "course",
    skip: Iterable[str] = (),
    deal_game: Callable[..., object] | None = None,
    draw_card: Callable[..., None] | None = None,
) -> None:
    """Call your functions on every possible board, as ``tortues check`` does.

    Give only the functions that you want checked. They run in this process, so nothing stops an
    endless loop.

    :param move_turtle: changes ``square`` and ``height`` for a move.
    :param last_turtle: returns the turtle that a ``last`` card moves.
    :param race_winner: returns the winning player, or -1.
    :param rules: any `Rules`, or their text.
    :param skip: the ids of rules whose cases are left out.
    :param deal_game: returns ``(square, height, owned, hands, pile)`` for a number of players.
    :param draw_card: discards a card and draws one. It needs `deal_game`.
    :raises AssertionError: with the report, if a function breaks a rule.
    :raises TortuesError: if there is nothing to check.

    >>> def last_turtle(square, height):
    ...     return min(range(5), key=lambda turtle: (square[turtle], -height[turtle]))
    >>> check_functions(last_turtle=last_turtle, rules="course squares:5")
    """
    __tracebackhide__ = True
    given = {
        MOVE: move_turtle,
        LAST: last_turtle,
        WINNER: race_winner,
        DEAL: deal_game,
        DRAW: draw_card,
    }
    functions = {name: function for name, function in given.items() if function is not None}
    assignment = Assignment(as_rules(rules), parse_rule_ids(skip), whole=DEAL in functions)
    if DRAW in functions and DEAL not in functions:
        raise TortuesError(verify_messages.DRAW_NEEDS_DEAL)
    if not any(name in functions for name in assignment.functions):
        raise TortuesError(verify_messages.NO_FUNCTIONS)

    # A function that prints would do so millions of times.
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        report = check_in_process(functions, assignment)
    report.missing.clear()  # the caller left those functions out on purpose
    if report.status != 0:
        raise AssertionError("\n" + plain_text(report_lines(report, "en")))

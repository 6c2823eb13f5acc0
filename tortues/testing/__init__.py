"""Hypothesis strategies for both games, and the checker for use in your own tests."""

from collections.abc import Callable, Iterable

from tortues.classroom.check.runner import check_in_process
from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError
from tortues.race.values.rules import Rules, as_rules
from tortues.testing._strategies import boards, cards, islands_games, moves, races, rule_sets
from tortues.verify.examination import Assignment
from tortues.verify.judging import checked_skips
from tortues.verify.messages import checking
from tortues.verify.questions import FUNCTIONS
from tortues.verify.report_text import report_lines

__all__ = ["boards", "cards", "check_functions", "islands_games", "moves", "races", "rule_sets"]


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
    """Check the functions given, as ``tortues check`` does.

    They run in this process, so nothing stops an endless loop.

    :param move_turtle: changes ``square`` and ``height`` for a move.
    :param last_turtle: returns the turtle that a ``last`` card moves.
    :param race_winner: returns the winning player, or -1.
    :param rules: any `Rules`, or their text.
    :param skip: the ids of rules whose cases are left out.
    :param deal_game: returns ``(square, height, owned, hands, pile)`` for a number of players.
    :param draw_card: discards a card and draws one. It needs `deal_game`.
    :raises AssertionError: with the report, if one breaks a rule.
    :raises TortuesError: if there is nothing to check.
    """
    __tracebackhide__ = True
    every = zip(
        FUNCTIONS, (move_turtle, last_turtle, race_winner, deal_game, draw_card), strict=True
    )
    functions = {name: function for name, function in every if function is not None}
    assignment = Assignment(as_rules(rules), checked_skips(skip), whole=deal_game is not None)
    if draw_card and not deal_game:
        raise TortuesError(checking.DRAW_NEEDS_DEAL)
    if not any(name in functions for name in assignment.functions):
        raise TortuesError(checking.NO_FUNCTIONS)
    report = check_in_process(functions, assignment)
    report.missing.clear()  # they were not asked for
    if report.status:
        raise AssertionError("\n" + plain_text(report_lines(report, "en")))

"""Hypothesis strategies for both games, and the checker for use in your own tests."""

from collections.abc import Callable, Iterable

from tortues.canvas import plain
from tortues.check.examination import Assignment
from tortues.check.judging import checked_skips
from tortues.check.questions import FUNCTIONS
from tortues.check.report_text import report_lines
from tortues.check.submissions import check_in_process
from tortues.errors import TortuesError
from tortues.race.values.rules import Rules, as_rules
from tortues.testing._strategies import boards, cards, islands_games, moves, races, rule_sets
from tortues.words import checking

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
    """Check the functions given on every board, as ``tortues check`` does.

    Raises AssertionError, with the report, if one breaks a rule. They run in this process, so
    nothing stops an endless loop.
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
        raise AssertionError("\n" + plain(report_lines(report, "en")))

"""Hypothesis strategies for both games, and the checker for use in your own tests."""

from collections.abc import Callable, Iterable

from tortues.canvas import plain
from tortues.check.cases import functions_for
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
) -> None:
    """Check the functions given on every board, as ``tortues check`` does.

    Raises AssertionError, with the report, if one breaks a rule. They run in this process, so
    nothing stops an endless loop.
    """
    __tracebackhide__ = True
    functions = dict(zip(FUNCTIONS, (move_turtle, last_turtle, race_winner), strict=True))
    if not any(functions[name] for name in functions_for(as_rules(rules))):
        raise TortuesError(checking.NO_FUNCTIONS)
    report = check_in_process(functions, as_rules(rules), checked_skips(skip))
    report.missing.clear()  # they were not asked for
    if report.failed:
        raise AssertionError("\n" + plain(report_lines(report, "en")))

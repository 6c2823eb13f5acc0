"""A note about a submission, which does not change its verdict."""

from typing import NamedTuple

from tortues.common.messages import Text, joined


class Remark(NamedTuple):
    summary: Text
    """One line, for a table or a cell of a spreadsheet."""
    detail: Text | str = ""
    """What a full report adds, such as the compiler's words."""
    is_routine: bool = False
    """Whether it only says what tortues left out or replaced. A class's table omits it."""
    likely_cause_in: tuple[str, ...] = ()
    """The functions whose failure it would explain. If one fails, a report shows it first."""
    files: tuple[str, ...] = ()
    """The student's files that it accounts for. No other remark need name them."""

    @property
    def text(self) -> Text:
        if not self.detail:
            return self.summary
        return joined([self.summary, " (", self.detail, ")"], "")

"""Writing a command's results so that one that fails does not lose the others."""

from collections.abc import Callable, Iterable

from tortues.cli.screen import Screen
from tortues.cli.signals import interrupts_deferred
from tortues.common.errors import TortuesError
from tortues.common.messages import problems


def write_then_show(
    writers: Iterable[Callable[[], None]], show: Callable[[], None], screen: Screen
) -> bool:
    """Write each file, then print. One that fails is reported, and does not stop the others.

    Returns whether all of them succeeded.
    """
    errors = []

    def attempt(output: Callable[[], None]) -> None:
        try:
            output()
        except TortuesError as error:
            errors.append(error)

    with interrupts_deferred():
        for write in writers:
            attempt(write)
    attempt(show)
    for error in errors:
        screen.message(problems.IN_PLACE(place="tortues", cause=error.text))
    return not errors

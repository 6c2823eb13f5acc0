"""Writing a command's results so that one that fails does not lose the others."""

from collections.abc import Callable, Iterable

from tortues.classroom.report_files import Writer
from tortues.cli.screen import Screen
from tortues.cli.signals import interrupts_deferred
from tortues.common.errors import TortuesError


def write_then_show(writers: Iterable[Writer], show: Callable[[], None], screen: Screen) -> bool:
    """Call each of the `writers`, which write files, and then `show`, which prints.

    A failure is reported at the end, and does not stop the others. Returns whether all succeeded.
    """
    errors = []
    notes = []

    def attempt(output: Writer) -> None:
        try:
            if note := output():
                notes.append(note)
        except TortuesError as error:
            errors.append(error)

    with interrupts_deferred():
        for write in writers:
            attempt(write)
    attempt(show)
    for note in notes:
        screen.message(note)
    for error in errors:
        screen.problem(error.text)
    return not errors

"""What a program printed as it failed, cut down to fit in a report."""

import re
from collections.abc import Iterable
from itertools import groupby

from tortues.common.messages import printable

_MAX_LINES = 25
_MAX_LINE_LENGTH = 200
_MAX_REPEATS = 2
_ELLIPSIS = "..."

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B|c)")


def without_terminal_codes(line: str) -> str:
    """The line without the codes that colour the text or clear the screen."""
    return _TERMINAL_CODE.sub("", line)


def excerpt(lines: Iterable[str]) -> tuple[str, ...]:
    """The first lines and the last, without blank ones or long repeats, and safe to print."""
    kept: list[str] = []
    for line, repeats in groupby(line for line in lines if line.strip()):
        count = len(list(repeats))
        kept += [line] * min(count, _MAX_REPEATS)
        if count > _MAX_REPEATS:
            kept.append(_ELLIPSIS)
    if len(kept) > _MAX_LINES:
        half = _MAX_LINES // 2
        kept = [*kept[:half], _ELLIPSIS, *kept[-half:]]
    texts = (without_terminal_codes(line)[:_MAX_LINE_LENGTH] for line in kept)
    return tuple(printable(text.expandtabs().rstrip()) for text in texts)

"""Enforces a sandbox on macOS, with ``sandbox-exec``.

This has never run on a Mac. The self-test in `confinement` decides whether it is used.
"""

import os
from collections.abc import Sequence
from pathlib import Path

# Where two rules apply, the later one wins. The dynamic loader reads the root folder.
_BASE_PROFILE = """\
(version 1)
(allow default)
(deny network* signal process-info* file-read-data file-write*)
(allow signal process-info* (target same-sandbox))
(allow file-read-data (literal "/"))
(allow file-read-data file-write-data (subpath "/dev/fd"))
"""


def confined_command(
    command: Sequence[str], readable: Sequence[Path], writable: Sequence[Path]
) -> list[str]:
    """The paths are parameters of the profile, so that no character in them needs an escape."""
    rules = [("file-read-data", path) for path in readable]
    rules += [("file-read-data file-write*", path) for path in writable]
    profile = _BASE_PROFILE
    parameters = []
    for number, (rights, path) in enumerate(rules):
        profile += f'(allow {rights} (subpath (param "PATH_{number}")))\n'
        parameters += ["-D", f"PATH_{number}={os.path.realpath(path)}"]
    return ["/usr/bin/sandbox-exec", "-p", profile, *parameters, *command]

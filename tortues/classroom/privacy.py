"""No submission, report or scratch folder may lie under a path that a program is given."""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.processes.confinement import Confinement, can_confine
from tortues.classroom.processes.sandbox import python_sandbox
from tortues.classroom.submissions.submission import Submission
from tortues.common.machine import MachineFault


def require_private(
    submissions: Iterable[Submission],
    other_paths: Iterable[Path],
    confinement: Confinement,
    also_given: Iterable[Path] = (),
) -> None:
    """Call it before the work starts. It raises MachineFault, which names both paths."""
    if confinement is Confinement.OFF or not can_confine():
        return
    sandbox = python_sandbox(is_enforced=True).allowing(read=also_given)
    with suppress(MachineFault):  # there may be no compiler
        sandbox = sandbox.allowing(read=find_compiler(confinement).sandbox().readable)
    private = [*other_paths, Path(tempfile.gettempdir())]
    for submission in submissions:
        private += [submission.path, *submission.entries.values()]
    sandbox.require_hidden(private)

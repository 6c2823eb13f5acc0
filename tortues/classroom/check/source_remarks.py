"""Remarks on which of a submission's source files were judged, and which were not."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tortues.classroom.check.play.launchers import with_marks
from tortues.classroom.messages import marking, submitted
from tortues.classroom.submissions.python.imports import packages_imported_by
from tortues.classroom.submissions.sources import is_c, names_called_in, names_defined_in
from tortues.classroom.submissions.submission_files import PROGRAM_SUFFIXES, SubmissionFiles, walk
from tortues.common.errors import TortuesError
from tortues.common.files import decoded
from tortues.common.messages import Text, listed, printable
from tortues.common.remark import Remark
from tortues.race.values.rules import Rules
from tortues.verify.functions.questions import FUNCTIONS

_MAX_NEIGHBOURS = 50
_COMMAND = re.compile(r"^\W*tortues check \S+\.(?:c|py)\b.*", re.MULTILINE)
_RULES_OPTION = re.compile(r"""--rules ("[^"]*"|'[^']*'|\S+)""")


def remark_on_sources(files: SubmissionFiles, judged: Collection[str]) -> None:
    """Afterwards, every source file is judged, or is named in a remark."""
    paths = [path for path in walk(files.folder) if path.suffix.lower() in PROGRAM_SUFFIXES]
    has_own_tortues = any(
        "tortues" in path.relative_to(files.folder).with_suffix("").parts for path in paths
    )
    unexplained = []
    for path in paths:
        name = files.name_of(path)
        if name not in judged:
            if not any(name in remark.files for remark in files.remarks):
                unexplained.append(name)
        elif not is_c(path) and not has_own_tortues and "tortues" in packages_imported_by(path):
            files.remarks.append(Remark(submitted.IMPORTS_TORTUES(name=name)))
    if unexplained and judged:
        remark = submitted.UNNEEDED_FILES(names=listed(unexplained))
        files.remarks.append(Remark(remark, is_routine=True))


def advice_to_play(files: SubmissionFiles) -> Text | None:
    """For a submission with no function that can be called: it may be a whole game."""
    marked = with_marks([*files.programs(".c"), *files.programs(".py")])
    return marking.ADD_PLAY(name=files.name_of(marked[0])) if marked else None


def remark_on_the_header(files: SubmissionFiles, judged: Collection[str], rules: Rules) -> None:
    """A starter quotes the command that checks it, which may have other rules than this check."""
    for path in walk(files.folder):
        if files.name_of(path) in judged and (
            command := _COMMAND.search(decoded(path.read_bytes()))
        ):
            option = _RULES_OPTION.search(command[0])
            with suppress(TortuesError):
                theirs = Rules(option[1].strip("\"'") if option else "course")
                if theirs != rules:
                    remark = marking.OTHER_RULES(
                        name=files.name_of(path), theirs=theirs, ours=rules
                    )
                    files.remarks.append(Remark(remark, likely_cause_in=(*FUNCTIONS, "main")))


def rest_of_the_project(file: Path, wanted: Collection[str]) -> Text | None:
    """A hint, if a file beside this one defines a function that it calls or that is `wanted`.

    A neighbour that shares a wanted function with it is another version, or another student's.
    """
    with suppress(OSError, TortuesError):
        own = set(names_defined_in(file))
        # A Python file's imports already bring the files that it needs.
        lacking = {*wanted, *(names_called_in(file) if is_c(file) else ())} - own
        for neighbour in sorted(file.parent.glob(f"*{file.suffix}"))[:_MAX_NEIGHBOURS]:
            defined = set(names_defined_in(neighbour))
            if defined & lacking and not defined & own & set(wanted):
                return submitted.REST_IS_BESIDE(
                    name=printable(min(defined & lacking)), file=printable(neighbour.name)
                )
    return None

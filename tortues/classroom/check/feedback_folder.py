"""The folder of ``--feedback``, with a page for each submission."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.messages import marking
from tortues.classroom.report_files import Writer, is_named_like_work, is_same_file
from tortues.classroom.submissions.download_names import moodle_name
from tortues.classroom.submissions.submission_files import walk
from tortues.common import files
from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable
from tortues.verify.report import Report
from tortues.verify.report_text import page

_UNSAFE_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_MAX_STEM_BYTES = 200
_AFTER_THE_NAME = ",(règles)?(course|boxed)"  # in checking.TITLE, without its spaces


class FeedbackFolder:
    def __init__(self, given: str, inputs: Sequence[Path]) -> None:
        """Raises now, before the long work, if pages cannot or should not be written there."""
        self.path = files.as_path(given)
        if self.path.is_dir() and _could_be_a_submission(self.path, inputs):
            raise files.cannot_write(self.path, marking.FEEDBACK_IN_A_SUBMISSION)
        nearest = next(path for path in (self.path, *self.path.parents) if os.path.lexists(path))
        try:
            files.write_atomically(nearest / "page", b"", dry_run=True)
        except TortuesError as error:
            raise files.cannot_write(self.path, marking.NOT_A_WRITABLE_FOLDER) from error

    def writers(self, reports: Sequence[Report], language: str) -> Iterator[Writer]:
        """For each report, a function that writes its page as ``NAME.txt``.

        If another submission or another file has that name, the page is ``NAME (2).txt``.
        """
        names_taken: set[str] = set()
        for report in reports:
            stem = _file_stem(report.name)
            path = self.path / f"{stem}.txt"
            copy = 1
            while path.name.casefold() in names_taken or not _may_write_page(path, report):
                copy += 1
                path = self.path / f"{stem} ({copy}).txt"
            names_taken.add(path.name.casefold())
            yield partial(_write_page, path, page_text(report, language))


def page_text(report: Report, language: str) -> str:
    return plain_text(page(report, language)).rstrip() + "\n"


def _write_page(path: Path, text: str) -> Text | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.cannot_write(path.parent, files.cause_of(error)) from None
    return files.write_keeping_earlier(path, text.encode())


def _could_be_a_submission(folder: Path, inputs: Sequence[Path]) -> bool:
    """In ``--feedback rendus/*``, the shell gives the option the first student's folder."""
    real = folder.resolve()
    others = [path.resolve() for path in inputs if not is_same_file(path, folder)]
    is_an_input = len(others) < len(inputs)
    if not is_an_input and (real == Path.cwd().resolve() or any(real in p.parents for p in others)):
        return False
    contents = list(walk(folder))
    if moodle_name(real.name) or any(map(is_named_like_work, contents)):
        return True
    if contents:
        return not any(_is_a_page(path, name="") for path in contents)

    # An empty folder: it is suspect if it and the inputs are all that a * would have given.
    siblings = {path.resolve() for path in real.parent.glob("[!.]*")}
    is_one_of_several = len(others) > 1 or real.parent != Path.cwd().resolve()
    return is_an_input or (
        is_one_of_several and siblings == {real, *others} and _sorts_first(real, others)
    )


def _sorts_first(folder: Path, others: Sequence[Path]) -> bool:
    return all(  # shells differ on letter case
        folder.name.casefold() < other.name.casefold() or folder.name < other.name
        for other in others
    )


def _file_stem(name: str) -> str:
    safe = _UNSAFE_IN_A_FILE_NAME.sub("_", printable(name))
    return safe.encode()[-_MAX_STEM_BYTES:].decode(errors="ignore")


def _may_write_page(path: Path, report: Report) -> bool:
    """Whether the path is free, or has an earlier page about the same submission."""
    return not os.path.lexists(path) or _is_a_page(path, printable(report.name))


def _is_a_page(path: Path, name: str) -> bool:
    """Whether it has a page's title. That may be wrapped, or come after a teacher's comment."""
    if path.suffix != ".txt" or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    start = "".join(files.first_bytes(path).decode(errors="replace").split())
    return bool(re.search(re.escape("".join(name.split())) + _AFTER_THE_NAME, start))

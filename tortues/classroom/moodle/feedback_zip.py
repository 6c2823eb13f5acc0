"""The archive for Moodle's "Upload multiple feedback files in a zip".

Moodle cuts a folder's name at its underscores, and takes the second piece for the participant's
number (``mod/assign/feedback/file/importziplib.php``). It ignores the name in the first piece.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tortues.classroom.report_files import ReportFile
from tortues.classroom.submissions.download_names import Author

_COMMENT = b"Feedback written by tortues"
_PAGE_NAME = "tortues.txt"
_NOT_IN_A_NAME = re.compile(r'[_\0-\x1f<>:"/\\|?*]')


class FeedbackZip(ReportFile):
    def __init__(self, given: str) -> None:
        super().__init__(given, openings=[])

    def _is_a_report(self, path: Path) -> bool:
        """All zips start alike, so an earlier feedback zip is recognised by its comment."""
        try:
            with zipfile.ZipFile(path) as archive:
                has_only_pages = all(name.endswith(_PAGE_NAME) for name in archive.namelist())
                return archive.comment == _COMMENT and has_only_pages
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            return False

    def packed(self, pages: Mapping[Author, str]) -> bytes:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.comment = _COMMENT
            for author, page in pages.items():
                member = zipfile.ZipInfo(_page_path(author))  # undated: same pages, same bytes
                # Without a byte order mark, a browser may guess the wrong encoding.
                archive.writestr(member, page.encode("utf-8-sig"), zipfile.ZIP_DEFLATED)
        return data.getvalue()


def _page_path(author: Author) -> str:
    # An underscore in the name would make Moodle read another number. Versions before 4.1 need the
    # final underscore, and later ones accept it.
    name = _NOT_IN_A_NAME.sub(" ", author.name)
    return f"{name}_{author.number}_assignsubmission_file_/{_PAGE_NAME}"
